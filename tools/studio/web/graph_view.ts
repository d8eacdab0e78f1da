import { duration, html, part, pngUrl, put, svg } from "./dom.ts";
import { type Arrow, NODE, readLayout } from "./layout.ts";
import type { Pass, World } from "./protocol.ts";

const MARGIN = { x: 26, y: 16 };
/** Below this the labels could not be read, so a wider graph scrolls. */
const LEAST_SCALE = 0.8;

/** The engine names the first guarantee that broke, so those after it are unknown. */
export function statusOf(world: World, index: number): "held" | "broken" | "unchecked" | "blamed" | "made" {
  const pass = world.passes[index];
  const failure = world.failure;
  if (failure?.pass === pass?.id) return "broken";
  if (failure?.blamed === pass?.id) return "blamed";
  if (failure && index > world.passes.findIndex(({ id }) => id === failure.pass)) return "unchecked";
  if (pass?.guarantee && failure?.guarantee === false) return "unchecked";
  return pass?.guarantee ? "held" : "made";
}

function drawArrow(world: World, { from, to, curve, tip, label, aside }: Arrow): SVGElement {
  const [x, y] = curve.at(-1) ?? tip;
  const [across, down] = [(tip[1] - y) * 0.45, (x - tip[0]) * 0.45];
  const layers = world.edges.filter((edge) => edge.from === from && edge.to === to).map((edge) => edge.layer);
  return svg(
    "g",
    { class: aside ? "arrow aside" : "arrow", "data-from": from, "data-to": to },
    svg("path", { d: `M${curve.slice(0, 1).join()}C${curve.slice(1).join(" ")}` }),
    svg("polygon", { points: [tip, [x + across, y + down], [x - across, y - down]].join(" ") }),
    svg("text", { x: label[0] + 3, y: label[1] + 3 }, layers.join(", ")),
  );
}

function fillNode(node: HTMLElement, pass: Pass, status: string): void {
  const cached = !pass.ran && pass.ms !== null;
  const time = pass.ms === null ? "" : duration(pass.ms);
  const verdict = { held: "held", broken: pass.guarantee ? "broken" : "failed", blamed: "to blame", unchecked: pass.guarantee ? "unknown" : "not run" }[status];
  const name = pass.id.slice(pass.id.lastIndexOf("/") + 1);
  node.className = `node ${status}`;
  node.dataset.ran = String(pass.ran);
  node.title = `${pass.id} (${pass.use}), ${pass.place}${cached ? "; from the cache" : ""}`;
  const image = node.querySelector("img") ?? html("img", { alt: "", draggable: "false" });
  if (pass.thumbnail && image.src !== pngUrl(pass.thumbnail)) image.src = pngUrl(pass.thumbnail);
  put(
    node,
    pass.thumbnail ? image : html("span", { class: "badge" }, { held: "✓", broken: "✕" }[status] ?? "–"),
    html(
      "span",
      { class: "words" },
      html("b", {}, name),
      (verdict ?? (name !== pass.use && pass.use)) && html("span", { class: "kind" }, verdict ?? pass.use),
      time && html("span", { class: cached ? "time cached" : "time" }, cached ? `${time} · cached` : time),
    ),
  );
}

/** The pass graph, with a button for each pass. */
export class GraphView {
  private readonly scroller = part("graph");
  private readonly sheet = html("div", { class: "sheet" });
  private nodes: HTMLElement[] = [];
  private shape = "";
  private width = 1;

  constructor(private readonly choose: (id: string) => void) {
    put(this.scroller, this.sheet);
    new ResizeObserver(() => {
      this.fit();
    }).observe(this.scroller);
  }

  show(world: World): void {
    const shape = world.layout + JSON.stringify(world.passes.map((pass) => pass.id));
    if (shape !== this.shape) this.build(world);
    this.shape = shape;
    world.passes.forEach((pass, i) => {
      const node = this.nodes[i];
      if (node) fillNode(node, pass, statusOf(world, i));
    });
  }

  select(index: number, reveal: boolean): void {
    this.nodes.forEach((node, i) => {
      node.setAttribute("aria-pressed", String(i === index));
      // The graph is one tab stop; the arrow keys move within it.
      node.tabIndex = i === Math.max(index, 0) ? 0 : -1;
    });
    const labels = new Map<string | undefined, number>();
    for (const arrow of this.sheet.querySelectorAll<SVGElement>(".arrow")) {
      const { from, to } = arrow.dataset;
      if (!arrow.classList.toggle("lit", [from, to].includes(String(index)))) continue;
      // On top of the others in its lane.
      arrow.parentNode?.append(arrow);
      if (!arrow.matches(".aside")) continue;
      // Arrows that come down the side to one pass stack their labels above it.
      arrow.querySelector("text")?.setAttribute("dy", String(-11 * (labels.get(to) ?? 0)));
      labels.set(to, (labels.get(to) ?? 0) + 1);
    }
    if (!reveal) return;
    if (this.sheet.contains(document.activeElement)) this.nodes[index]?.focus({ preventScroll: true });
    this.nodes[index]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  private build(world: World): void {
    const layout = readLayout(world);
    const [width, height] = [layout.width + 2 * MARGIN.x, layout.height + 2 * MARGIN.y];
    this.nodes = world.passes.map((pass, i) => {
      const [x, y] = layout.centres[i] ?? [0, 0];
      const node = html("button", { type: "button", "data-pass": pass.id });
      node.style.left = `${MARGIN.x + x - NODE.width / 2}px`;
      node.style.top = `${MARGIN.y + y - NODE.height / 2}px`;
      node.onclick = () => {
        this.choose(pass.id);
      };
      return node;
    });
    const lines = svg("svg", { width, height, viewBox: `${-MARGIN.x} ${-MARGIN.y} ${width} ${height}`, "aria-hidden": "true" });
    for (const { name, box } of layout.groups) {
      lines.append(svg("rect", { ...box, rx: 10, class: "group" }), svg("text", { x: box.x + 8, y: box.y + 15, class: "title" }, name));
    }
    for (const arrow of [...layout.arrows].reverse()) lines.append(drawArrow(world, arrow));
    this.sheet.replaceChildren(lines, ...this.nodes);
    this.sheet.style.width = `${width}px`;
    this.width = width;
    document.body.style.setProperty("--graph", `${width * 0.92}px`);
    this.fit();
    this.scroller.scrollLeft = (this.scroller.scrollWidth - this.scroller.clientWidth) / 2;
  }

  private fit(): void {
    const scale = (this.scroller.clientWidth - 1) / this.width;
    this.sheet.style.zoom = String(Math.min(1, Math.max(LEAST_SCALE, scale)));
    part("widen").hidden = scale > 0.85 && !document.body.matches(".wide");
  }
}
