import { blobOf } from "./dom.ts";
import type { Cell, Marker, Picture } from "./protocol.ts";

/** Where cells lie on the canvas: `zoom` is device pixels for each cell, and `left`, `top` the cell at its corner. */
export interface Frame {
  left: number;
  top: number;
  zoom: number;
  /** Device pixels for each CSS pixel. */
  density: number;
}

type Context = CanvasRenderingContext2D;

/** Outlines from -1 to 1; any other shape is round. */
const OUTLINES: Record<string, Cell[]> = {
  square: [[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]],
  diamond: [[0, -1.1], [1.1, 0], [0, 1.1], [-1.1, 0]],
  triangle: [[0, -1], [1, 0.85], [-1, 0.85]],
  cross: [[-0.36, -1], [0.36, -1], [0.36, -0.36], [1, -0.36], [1, 0.36], [0.36, 0.36],
          [0.36, 1], [-0.36, 1], [-0.36, 0.36], [-1, 0.36], [-1, -0.36], [-0.36, -0.36]],
};

/** More points than this are a texture, such as a forest, and are not enlarged to stand out. */
const FEW = 150;

export function stampOf({ shape, color }: Marker, side: number): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = side;
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  context.setTransform(side * 0.42, 0, 0, side * 0.42, side / 2, side / 2);
  const outline = OUTLINES[shape];
  for (const [x, y] of outline ?? []) context.lineTo(x, y);
  if (!outline) context.arc(0, 0, 0.95, 0, 2 * Math.PI);
  context.closePath();
  if (shape === "ring") {
    context.moveTo(0.42, 0);
    context.arc(0, 0, 0.42, 0, 2 * Math.PI, true);
  }
  Object.assign(context, { fillStyle: color, strokeStyle: "#14161c", lineWidth: Math.min(0.3, 5 / side), lineJoin: "round" });
  if (side >= 8) context.stroke();
  context.fill();
  return canvas;
}

function eachPoint(flat: number[], visit: (x: number, y: number) => void): void {
  for (let i = 0; i < flat.length; i += 2) visit(flat[i] ?? 0, flat[i + 1] ?? 0);
}

/** One rectangle of a world, ready to draw. */
export class Sheet {
  /** The dense points at one pixel each, for a distant view. */
  private dust: { canvas: HTMLCanvasElement; hidden: ReadonlySet<string> } | undefined;

  private constructor(
    readonly picture: Picture,
    private readonly cells: ImageBitmap,
  ) {}

  static async of(picture: Picture): Promise<Sheet> {
    return new Sheet(picture, await createImageBitmap(blobOf(picture.png), { colorSpaceConversion: "none" }));
  }

  drawCells(context: Context, frame: Frame): void {
    this.cover(context, frame, this.cells);
  }

  /** `dense` says that the sheet is one of many, whose points together may be more than a few. */
  drawMarkers(context: Context, frame: Frame, hidden: ReadonlySet<string>, dense: boolean): void {
    const { left, top, zoom, density } = frame;
    const many = (marker: Marker) => dense || marker.points.length > 2 * FEW;
    const markers = this.picture.markers.filter((marker) => !hidden.has(marker.kind));
    const distant = zoom < 4 * density;
    for (const { color, paths } of markers) {
      context.beginPath();
      for (const { closed, points } of paths) {
        const shift = closed ? 0 : 0.5;
        let pen = context.moveTo.bind(context);
        eachPoint(closed ? [...points, ...points.slice(0, 2)] : points, (x, y) => {
          pen((x + shift - left) * zoom, (y + shift - top) * zoom);
          pen = context.lineTo.bind(context);
        });
      }
      Object.assign(context, { strokeStyle: color, lineWidth: (distant ? 1 : 1.5) * density });
      context.stroke();
    }
    if (distant && markers.some(many)) this.cover(context, frame, this.dustOf(markers.filter(many), hidden));
    for (const marker of markers) {
      if (marker.points.length === 0 || (distant && many(marker))) continue;
      const side = Math.round(many(marker) ? zoom * 1.2 : Math.max(zoom * 1.1, 9 * density));
      const stamp = stampOf(marker, side);
      const { width, height } = context.canvas;
      eachPoint(marker.points, (x, y) => {
        const [u, v] = [Math.round((x + 0.5 - left) * zoom - side / 2), Math.round((y + 0.5 - top) * zoom - side / 2)];
        if (u > -side && v > -side && u < width && v < height) context.drawImage(stamp, u, v);
      });
    }
  }

  /** Whole pixels, so that neighbouring sheets meet without a seam. */
  private cover(context: Context, { left, top, zoom }: Frame, image: CanvasImageSource): void {
    const { x, y, width, height } = this.picture.area;
    const [u, v] = [Math.round((x - left) * zoom), Math.round((y - top) * zoom)];
    context.imageSmoothingEnabled = zoom < 1;
    context.drawImage(image, u, v, Math.round((x + width - left) * zoom) - u, Math.round((y + height - top) * zoom) - v);
  }

  private dustOf(markers: Marker[], hidden: ReadonlySet<string>): HTMLCanvasElement {
    if (this.dust?.hidden === hidden) return this.dust.canvas;
    const { area } = this.picture;
    const canvas = Object.assign(document.createElement("canvas"), { width: area.width, height: area.height });
    const image = new ImageData(area.width, area.height);
    const pixels = new DataView(image.data.buffer);
    for (const { color, points } of markers) {
      const rgba = parseInt(`${color.slice(1)}ff`, 16);
      eachPoint(points, (x, y) => {
        pixels.setUint32(((y - area.y) * area.width + x - area.x) * 4, rgba);
      });
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    this.dust = { canvas, hidden };
    return canvas;
  }
}
