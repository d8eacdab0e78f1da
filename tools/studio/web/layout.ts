import type { Cell, Rect, World } from "./protocol.ts";

/** The size of `.node` in studio.css. */
export const NODE = { width: 168, height: 54 };

export interface Arrow {
  from: number;
  to: number;
  /** A start, then three points for each cubic curve. */
  curve: Cell[];
  tip: Cell;
  label: Cell;
  /** It runs down the side of the graph, and is faint until one of its ends is selected. */
  aside: boolean;
}

export interface Layout {
  width: number;
  height: number;
  centres: Cell[];
  groups: { name: string; box: Rect }[];
  arrows: Arrow[];
}

interface Graphviz {
  bb: string;
  objects?: { name: string; pos?: string; bb?: string }[];
  edges?: { tail: number; head: number; pos?: string; lp?: string }[];
}

function numbers(text: string): number[] {
  return text.replace("e,", "").split(",").map(Number);
}

/** Without Graphviz, the passes are a plain list. */
function stacked(world: World): Layout {
  const pitch = NODE.height + 10;
  const centres = world.passes.map((_, i): Cell => [NODE.width / 2, i * pitch + NODE.height / 2]);
  return { width: NODE.width, height: centres.length * pitch, centres, groups: [], arrows: [] };
}

/** Leaves and arrives on a side where no other pass is in the way, or else slips under that pass. */
function arrowAside({ centres, width }: Layout, from: number, to: number): Arrow {
  const [[x0, y0], [x1, y1]] = [centres[from] ?? [0, 0], centres[to] ?? [0, 0]];
  const blocked = (x: number, y: number, side: number) => centres.some(([u, v]) => v === y && (u - x) * side > 0);
  const side = blocked(x1, y1, -1) || (blocked(x0, y0, -1) && !blocked(x1, y1, 1)) ? 1 : -1;
  // Arrows from one pass share a lane, so that a fan of them reads as one line.
  const lane = width / 2 + side * (width / 2 + 12 + 4 * (from % 3));
  const [startX, endX] = [x0, x1].map((x) => x + (side * NODE.width) / 2) as Cell;
  const foot = y0 + NODE.height / 2;
  const start: Cell[] = blocked(x0, y0, side) ? [[startX - side * 16, foot], [startX - side * 16, foot + 6]] : [[startX, y0 + 8]];
  const tip: Cell = [endX, y1 - 12];
  const corners: Cell[] = [...start, [lane, start.at(-1)?.[1] ?? y0], [lane, tip[1]], [endX + side * 6, tip[1]]];
  return { from, to, curve: rounded(corners), tip, label: [x1 + side * 44, y1 - NODE.height / 2 - 7], aside: true };
}

/** Straight lines through the points, with round corners, as an arrow's `curve`. */
function rounded(points: Cell[]): Cell[] {
  return points.flatMap((point, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    if (!before || !after) return before ? [point, point, point] : [point];
    const [enter, leave] = [before, after].map(([x, y]): Cell => {
      const share = Math.min(0.5, 7 / Math.hypot(x - point[0], y - point[1]));
      return [point[0] + (x - point[0]) * share, point[1] + (y - point[1]) * share];
    }) as [Cell, Cell];
    return [enter, enter, enter, point, point, leave];
  });
}

export function readLayout(world: World): Layout {
  const layout = world.layout ? fromGraphviz(world) : stacked(world);
  for (const { from, to } of world.edges) {
    if (!layout.arrows.some((arrow) => arrow.from === from && arrow.to === to)) layout.arrows.push(arrowAside(layout, from, to));
  }
  return layout;
}

function fromGraphviz(world: World): Layout {
  const graph = JSON.parse(world.layout) as Graphviz;
  const [, , width = 0, height = 0] = numbers(graph.bb);
  const point = (text: string): Cell => {
    const [x = 0, y = 0] = numbers(text);
    return [x, height - y];
  };
  const layout: Layout = { width, height, centres: [], groups: [], arrows: [] };
  const objects = graph.objects ?? [];
  for (const { name, pos, bb } of objects) {
    if (pos) layout.centres[Number(name.slice(1))] = point(pos);
    if (!bb) continue;
    // A group is named cluster_PASS_DEPTH, after its first pass.
    const [, first = 0, depth = 1] = name.split("_").map(Number);
    const [left = 0, bottom = 0, right = 0, top = 0] = numbers(bb);
    layout.groups.push({
      name: world.passes[first]?.id.split("/")[depth - 1] ?? "",
      box: { x: left, y: height - top, width: right - left, height: top - bottom },
    });
  }
  const passOf = (object: number) => Number(objects[object]?.name.slice(1));
  for (const edge of graph.edges ?? []) {
    const [tip, ...curve] = edge.pos?.split(" ").map(point) ?? [];
    if (tip && edge.lp) layout.arrows.push({ from: passOf(edge.tail), to: passOf(edge.head), curve, tip, label: point(edge.lp), aside: false });
  }
  return layout;
}
