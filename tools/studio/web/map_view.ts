import { Chunks, type ChunkSource, clipped, covers } from "./chunks.ts";
import { part, put, typedPart } from "./dom.ts";
import type { Cell, Rect } from "./protocol.ts";
import type { Frame, Sheet } from "./sheet.ts";

export const FAULT_COLOR = "#ff2d55";
const MOST_ZOOM = 64;
/** Farther out, a streamed world would need too many chunks. */
const LEAST_STREAMED_ZOOM = 0.5;

/** The map: pans, zooms and picks cells, by pointer or keyboard. */
export class MapView {
  private readonly canvas = typedPart("map", HTMLCanvasElement);
  private readonly chunks = new Chunks(this.redraw.bind(this));
  private home: Sheet | undefined;
  private bounds: Rect | null = null;
  private streams = false;
  private centre: Cell = [0, 0];
  private zoom = 1;
  /** Until the user moves the view, it follows the size of the window. */
  private fitted = true;
  private picked: Cell | null = null;
  private hidden: ReadonlySet<string> = new Set();
  private queued = false;

  constructor(private readonly onPick: (cell: Cell) => void) {
    new ResizeObserver(() => {
      if (this.fitted) this.fit();
      this.draw();
    }).observe(this.canvas);
    this.listenToPointer();
    this.listenToKeys();
  }

  /** `source` is null where nothing more can be fetched. */
  show(home: Sheet, bounds: Rect | null, source: ChunkSource | null): void {
    const resized = JSON.stringify(home.picture.area) !== JSON.stringify(this.home?.picture.area);
    this.home = home;
    this.bounds = bounds;
    this.streams = source !== null && (bounds === null || !covers(home.picture.area, bounds));
    this.chunks.drawFrom(this.streams ? source : null);
    if (resized) this.fit();
    this.draw();
    this.canvas.dataset.pictures = String(Number(this.canvas.dataset.pictures ?? 0) + 1);
  }

  /** The cells in view, if the world is more than its first picture. */
  get streamedRegion(): Rect | undefined {
    return this.streams ? clipped(this.seen(), this.bounds) : undefined;
  }

  mark(cell: Cell | null): void {
    this.picked = cell;
    this.redraw();
  }

  hide(kinds: ReadonlySet<string>): void {
    this.hidden = kinds;
    this.redraw();
  }

  fit(): void {
    if (!this.home) return;
    const { x, y, width, height } = this.home.picture.area;
    const zoom = Math.min((this.canvas.clientWidth - 40) / width, (this.canvas.clientHeight - 40) / height);
    // A whole number of pixels for each cell is sharper, where it costs little room.
    this.moveTo([x + width / 2, y + height / 2], Math.floor(zoom) > zoom * 0.85 ? Math.floor(zoom) : zoom);
    this.fitted = true;
  }

  zoomBy(factor: number, about: Cell = this.centre): void {
    const shrink = this.zoom / this.allowed(this.zoom * factor);
    const toward = (axis: 0 | 1) => about[axis] + (this.centre[axis] - about[axis]) * shrink;
    this.moveTo([toward(0), toward(1)], this.zoom * factor);
  }

  visit([x, y]: Cell): void {
    this.moveTo([x + 0.5, y + 0.5], Math.max(this.zoom, 12));
  }

  private moveTo(centre: Cell, zoom = this.zoom): void {
    const area = this.streams ? this.bounds : this.home?.picture.area;
    const limits = clipped({ x: -(2 ** 41), y: -(2 ** 41), width: 2 ** 42, height: 2 ** 42 }, area ?? null);
    const clamp = (value: number, from: number, length: number) => Math.min(Math.max(value, from), from + length);
    this.centre = [clamp(centre[0], limits.x, limits.width), clamp(centre[1], limits.y, limits.height)];
    this.zoom = this.allowed(zoom);
    this.fitted = false;
    this.redraw();
  }

  private allowed(zoom: number): number {
    return Math.min(MOST_ZOOM, Math.max(this.streams ? LEAST_STREAMED_ZOOM : 1 / 32, zoom));
  }

  private seen(): Rect {
    const [width, height] = [this.canvas.clientWidth / this.zoom, this.canvas.clientHeight / this.zoom];
    const [x, y] = [Math.floor(this.centre[0] - width / 2), Math.floor(this.centre[1] - height / 2)];
    return { x, y, width: Math.ceil(width) + 1, height: Math.ceil(height) + 1 };
  }

  private under(event: MouseEvent): Cell {
    const [dx, dy] = [event.offsetX - this.canvas.clientWidth / 2, event.offsetY - this.canvas.clientHeight / 2];
    return [this.centre[0] + dx / this.zoom, this.centre[1] + dy / this.zoom];
  }

  private pick([across, down]: Cell): void {
    const [x, y] = [Math.floor(across), Math.floor(down)];
    if (!this.bounds || covers(this.bounds, { x, y, width: 1, height: 1 })) this.onPick([x, y]);
  }

  private listenToPointer(): void {
    const canvas = this.canvas;
    let drag: { x: number; y: number; from: Cell; moved: boolean } | undefined;
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      drag = { x: event.clientX, y: event.clientY, from: this.centre, moved: false };
    };
    canvas.onpointermove = (event) => {
      put(part("pointer"), this.under(event).map(Math.floor).join(", "));
      if (!drag) return;
      const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
      drag.moved ||= Math.hypot(dx, dy) > 4;
      if (drag.moved) this.moveTo([drag.from[0] - dx / this.zoom, drag.from[1] - dy / this.zoom]);
    };
    canvas.onpointerup = (event) => {
      if (drag?.moved === false) this.pick(this.under(event));
      drag = undefined;
    };
    canvas.onpointercancel = canvas.onpointerleave = () => {
      put(part("pointer"));
      drag = undefined;
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), this.under(event));
    };
  }

  private listenToKeys(): void {
    const steps: Record<string, Cell> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    this.canvas.onkeydown = (event) => {
      const step = steps[event.key];
      const [x, y] = this.picked ?? this.centre;
      if (event.key === "Enter") {
        this.pick(this.centre);
      } else if (step && event.shiftKey) {
        this.moveTo([this.centre[0] + (step[0] * 96) / this.zoom, this.centre[1] + (step[1] * 96) / this.zoom]);
      } else if (step && (event.ctrlKey || event.metaKey)) {
        this.pick([x + step[0], y + step[1]]);
      } else {
        return;
      }
      event.preventDefault();
    };
  }

  private redraw(): void {
    if (this.queued) return;
    this.queued = true;
    requestAnimationFrame(() => {
      this.queued = false;
      this.draw();
    });
  }

  private draw(): void {
    const { canvas, home } = this;
    const density = devicePixelRatio;
    const [width, height] = [Math.round(canvas.clientWidth * density), Math.round(canvas.clientHeight * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    if (!context || !home) return;
    const zoom = this.zoom * density;
    const frame = { left: this.centre[0] - width / 2 / zoom, top: this.centre[1] - height / 2 / zoom, zoom, density };
    const around = this.streams ? this.chunks.within(this.seen(), home.picture.area, this.bounds) : [];
    const sheets = [...around, { sheet: home, stale: false }];
    context.clearRect(0, 0, width, height);
    for (const { sheet, stale } of sheets) {
      context.globalAlpha = stale ? 0.4 : 1;
      sheet.drawCells(context, frame);
    }
    const fresh = sheets.filter(({ stale }) => !stale).map(({ sheet }) => sheet);
    const dense = this.streams && home.picture.markers.some((marker) => marker.points.length > 300);
    for (const sheet of fresh) sheet.drawMarkers(context, frame, this.hidden, dense);
    const broken = fresh.flatMap((sheet) => sheet.picture.failure?.cells ?? []);
    context.fillStyle = `${FAULT_COLOR}c0`;
    for (const [x, y] of broken) context.fillRect((x - frame.left) * zoom, (y - frame.top) * zoom, Math.max(zoom, 2), Math.max(zoom, 2));
    if (broken[0]) frameCell(context, frame, broken[0], FAULT_COLOR, 26);
    if (this.picked) frameCell(context, frame, this.picked, "#ffffff", 10);
    put(part("zoom"), `${Math.round(this.zoom * 100)}%`);
    canvas.dataset.chunks = this.chunks.busy ? "loading" : String(around.length);
  }
}

/** A box around a cell, at least `least` CSS pixels wide, that shows on any colour. */
function frameCell(context: CanvasRenderingContext2D, frame: Frame, [x, y]: Cell, color: string, least: number): void {
  const side = Math.max(frame.zoom + 3 * frame.density, least * frame.density);
  for (const [strokeStyle, width] of [["#14161c", 4.5], [color, 2]] as const) {
    Object.assign(context, { strokeStyle, lineWidth: width * frame.density, lineJoin: "round" });
    context.strokeRect((x + 0.5 - frame.left) * frame.zoom - side / 2, (y + 0.5 - frame.top) * frame.zoom - side / 2, side, side);
  }
}
