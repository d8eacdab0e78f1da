import type { Picture, Rect } from "./protocol.ts";
import { Sheet } from "./sheet.ts";

const SIDE = 256;
const MOST_KEPT = 256;
const FARTHEST = 2 ** 40;

export function clipped(rect: Rect, to: Rect | null): Rect {
  const bounds = to ?? { x: -FARTHEST, y: -FARTHEST, width: 2 * FARTHEST, height: 2 * FARTHEST };
  const [x, y] = [Math.max(rect.x, bounds.x), Math.max(rect.y, bounds.y)];
  const width = Math.min(rect.x + rect.width, bounds.x + bounds.width) - x;
  const height = Math.min(rect.y + rect.height, bounds.y + bounds.height) - y;
  return { x, y, width: Math.max(0, width), height: Math.max(0, height) };
}

export function covers(outer: Rect, inner: Rect): boolean {
  const shared = clipped(inner, outer);
  return shared.width === inner.width && shared.height === inner.height;
}

/** Makes a region of the world that is shown; null if it cannot. */
export type ChunkSource = (region: Rect) => Promise<Picture | null>;

/** The world around the first picture, fetched one square at a time from the middle of the view outwards. */
export class Chunks {
  private readonly kept = new Map<string, { sheet: Sheet; source: ChunkSource }>();
  private source: ChunkSource | null = null;
  private fetching = false;

  constructor(private readonly arrived: () => void) {}

  /** Squares of the world before stay, as stale ones, until they are replaced. */
  drawFrom(source: ChunkSource | null): void {
    this.source = source;
    if (!source) this.kept.clear();
  }

  /** What there is of the squares in `seen` that `home` does not cover. It asks for the nearest that is missing. */
  within(seen: Rect, home: Rect, bounds: Rect | null): { sheet: Sheet; stale: boolean }[] {
    const found = [];
    let nearest: { region: Rect; distance: number } | undefined;
    for (let y = Math.floor(seen.y / SIDE) * SIDE; y < seen.y + seen.height; y += SIDE) {
      for (let x = Math.floor(seen.x / SIDE) * SIDE; x < seen.x + seen.width; x += SIDE) {
        const region = clipped({ x, y, width: SIDE, height: SIDE }, bounds);
        if (region.width === 0 || region.height === 0 || covers(home, region)) continue;
        const entry = this.kept.get(`${x},${y}`);
        if (entry) found.push({ sheet: entry.sheet, stale: entry.source !== this.source });
        const distance = Math.hypot(x + SIDE / 2 - seen.x - seen.width / 2, y + SIDE / 2 - seen.y - seen.height / 2);
        if (entry?.source !== this.source && distance < (nearest?.distance ?? Infinity)) nearest = { region, distance };
      }
    }
    if (nearest && this.source && !this.fetching) void this.fetch(nearest.region, this.source, seen);
    return found;
  }

  get busy(): boolean {
    return this.fetching;
  }

  private async fetch(region: Rect, source: ChunkSource, seen: Rect): Promise<void> {
    this.fetching = true;
    const picture = await source(region);
    if (picture) this.kept.set(`${region.x},${region.y}`, { sheet: await Sheet.of(picture), source });
    // After a failure, asking again would only fail again.
    if (!picture && source === this.source) this.source = null;
    for (const [key, { sheet }] of this.kept) {
      const { width, height } = clipped(sheet.picture.area, seen);
      if (this.kept.size > MOST_KEPT && width * height === 0) this.kept.delete(key);
    }
    this.fetching = false;
    this.arrived();
  }
}
