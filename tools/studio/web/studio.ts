import { flagsOf, settingsOf, yamlOf } from "./changes.ts";
import { Controls } from "./controls.ts";
import { blobOf, counted, duration, html, part, put, typedPart, words } from "./dom.ts";
import { declarationOf, knobFields, parameterFields, writtenValue } from "./fields.ts";
import { Gallery } from "./gallery.ts";
import { GraphView } from "./graph_view.ts";
import { MapView } from "./map_view.ts";
import { showFacts, showFailure, showFormats, showHistory, showLegend, showProblem } from "./panels.ts";
import type { Cell, Choice, History, Picture, Rect, Snapshot, View, World } from "./protocol.ts";
import { ask, interrupt, pictureIn, Problem } from "./server.ts";
import { Sheet } from "./sheet.ts";

/** How long a request may keep a newer one waiting. Interrupting it costs the cache. */
const PATIENCE_MS = 1500;

export function randomSeed(): string {
  return String(1 + Math.floor(Math.random() * 999_999));
}

/** What the user has chosen, and the last world that came of it. */
export class Studio {
  readonly map = new MapView(this.pick.bind(this));
  readonly view: View = { pass: "", layer: "", changes: false };
  readonly changes = new Map<string, string>();
  private readonly graph = new GraphView((id) => {
    this.look({ pass: id === this.view.pass ? "" : id });
  });
  private readonly gallery = new Gallery(this.chooseSeed.bind(this));
  private readonly knobs: Controls;
  private readonly parameters: Controls;
  /** Empty until the user names one; the file or the command line then decides, or else `spare`. */
  private seed = "";
  private spare = Number(randomSeed());
  private good: { world: World; choice: Choice } | undefined;
  private problem: Problem | undefined;
  private reported = "";
  private listed = "";
  private cell: Cell | null = null;
  private hidden: ReadonlySet<string> = new Set();
  private wanted = { world: false, picture: false, history: false };
  private working = false;
  private startedAt = 0;

  constructor(private readonly snapshot: Snapshot | null) {
    const edited = snapshot ? null : this.regenerate.bind(this);
    this.knobs = new Controls(part("knobs"), this.changes, edited);
    this.parameters = new Controls(part("parameters"), this.changes, edited);
    if (!snapshot) this.recall();
  }

  regenerate(): void {
    this.showChanges();
    this.want("world");
    setTimeout(() => {
      if (this.wanted.world && performance.now() - this.startedAt >= PATIENCE_MS) interrupt();
    }, PATIENCE_MS + 50);
  }

  chooseSeed(seed: string): void {
    this.seed = seed;
    this.regenerate();
  }

  look(change: Partial<View>): void {
    Object.assign(this.view, change);
    this.showSelection(true);
    this.want("picture");
  }

  /** The finished world comes after the last pass, and before the first. */
  step(by: number): void {
    const ids = [...(this.good?.world.passes.map(({ id }) => id) ?? []), ""];
    this.look({ pass: ids.at((ids.indexOf(this.view.pass) + by) % ids.length) ?? "" });
  }

  pick(cell: Cell | null): void {
    if (this.snapshot) return;
    this.cell = cell;
    this.map.mark(cell);
    if (cell) this.want("history");
    else part("cell").hidden = true;
  }

  reset(): void {
    this.changes.clear();
    this.knobs.refresh();
    this.parameters.refresh();
    this.regenerate();
  }

  openGallery(): void {
    if (this.good && !this.snapshot) this.gallery.open(this.good.choice);
  }

  report(error: unknown): void {
    const problem = error instanceof Problem ? error : new Problem("mistake", String(error));
    if (problem.kind === "interrupted" && this.wanted.world) return;
    // Drawing the same words again would drop a selection in them, and have them read aloud again.
    const text = problem.message + String(this.changes.size);
    if (text === this.reported) return;
    this.reported = text;
    showProblem(problem, this.good?.world, this.changes.size > 0 && problem.kind !== "offline" ? this.reset.bind(this) : null);
  }

  /** One request is under way at a time, and the next is made from the latest choices, so a slider builds no queue. */
  private want(what: keyof Studio["wanted"]): void {
    this.wanted[what] = true;
    if (!this.working) void this.work();
  }

  private async work(): Promise<void> {
    this.working = true;
    document.body.dataset.state = "busy";
    while (Object.values(this.wanted).includes(true)) {
      const { world, picture } = this.wanted;
      this.wanted = { world: false, picture: false, history: false };
      this.startedAt = performance.now();
      try {
        if (world) await this.fetchWorld();
        else if (picture) await this.fetchPicture();
        if (!this.wanted.world) await this.fetchHistory();
      } catch (error) {
        if (world && error instanceof Problem) this.problem = error;
        this.report(this.problem ?? error);
      }
    }
    this.working = false;
    document.body.dataset.state = "idle";
    if (this.problem?.diagnostics.some(({ file }) => !file.startsWith("--set"))) this.retryLater(this.problem);
  }

  /** The mistake may be in a file that has never loaded, such as a missing map, which the server does not watch. */
  private retryLater(problem: Problem): void {
    setTimeout(() => {
      if (this.problem === problem) this.want("world");
    }, 1000);
  }

  private async fetchWorld(): Promise<void> {
    const [set, view] = [settingsOf(this.changes), { ...this.view }];
    const { world, picture } = this.snapshot
      ? { world: this.snapshot.world, picture: pictureIn(this.snapshot, view) }
      : await ask<{ world: World; picture: Picture }>({ ask: "world", seed: this.seed, spare: this.spare, set, view });
    const sheet = await Sheet.of(picture);
    if (this.good) this.yieldToFile(this.good.world, world);
    this.good = { world, choice: { seed: world.seed, set } };
    this.problem = undefined;
    if (!world.passes.some(({ id }) => id === this.view.pass)) this.view.pass = "";
    if (!world.layers.some(({ name }) => name === this.view.layer)) this.view.layer = "";
    this.showWorld(world);
    this.showPicture(sheet, view);
  }

  /** Editing a value in the file ends the page's change to it, which would otherwise hide the edit. */
  private yieldToFile(before: World, now: World): void {
    const edited = [...this.changes.keys()].filter((key) => writtenValue(before, key) !== writtenValue(now, key));
    for (const key of edited) this.changes.delete(key);
    if (edited.length > 0) this.want("world");
  }

  private async fetchPicture(): Promise<void> {
    if (!this.good) return;
    const view = { ...this.view };
    const picture = this.snapshot ? pictureIn(this.snapshot, view) : await ask<Picture>({ ask: "picture", ...this.good.choice, view });
    this.showPicture(await Sheet.of(picture), view);
  }

  private async fetchHistory(): Promise<void> {
    const { good, cell } = this;
    if (!good || !cell) return;
    const { bounds } = good.world;
    if (bounds && (cell[0] < 0 || cell[1] < 0 || cell[0] >= bounds.width || cell[1] >= bounds.height)) {
      this.pick(null);
      return;
    }
    showHistory(good.world, cell, await ask<History>({ ask: "history", ...good.choice, cell }), (pass) => {
      this.look({ pass });
    });
    part("cell").hidden = this.cell === null;
  }

  private async download(format: string): Promise<void> {
    part("formats").hidePopover();
    try {
      const request = { ask: "export", ...this.good?.choice, format, view: this.view, region: this.map.streamedRegion };
      for (const { name, bytes } of (await ask<{ files: { name: string; bytes: string }[] }>(request)).files) {
        const href = URL.createObjectURL(blobOf(bytes));
        html("a", { href, download: name }).click();
        setTimeout(URL.revokeObjectURL.bind(URL, href), 60_000);
      }
    } catch (error) {
      this.report(error);
    }
  }

  private showWorld(world: World): void {
    document.body.classList.remove("empty");
    document.title = `${world.name} · Landweave`;
    put(part("name"), world.name);
    const ran = world.passes.filter((pass) => pass.ran).length;
    put(part("status"), this.snapshot ? `seed ${world.seed}` : `${ran} of ${world.passes.length} ran in ${duration(world.ms)}`);
    const seedBox = typedPart("seed", HTMLInputElement);
    if (document.activeElement !== seedBox) seedBox.value = this.seed || world.seed;
    this.showMenus(world);
    part("tuning").hidden = world.knobs.length === 0;
    this.knobs.show(knobFields(world));
    this.graph.show(world);
    this.showSelection(false);
    this.showChanges();
    this.showFailureOf(world.failure);
  }

  /** Only when they differ, since building a menu again closes it. */
  private showMenus({ layers, formats }: World): void {
    if (JSON.stringify(layers) === this.listed) return;
    this.listed = JSON.stringify(layers);
    const options = layers.map(({ name, type }) => html("option", { value: name }, `${name} (${type})`));
    put(part("layer"), html("option", { value: "" }, "Automatic layer"), ...options);
    showFormats(formats, (format) => void this.download(format));
  }

  private showFailureOf(failure: World["failure"]): void {
    this.reported = "";
    const inspect = (pass: string) => {
      this.look({ pass, changes: true });
    };
    showFailure(failure, inspect, (cell) => {
      this.map.visit(cell);
      this.pick(cell);
    });
  }

  private showSelection(reveal: boolean): void {
    if (!this.good) return;
    const { world } = this.good;
    const index = world.passes.findIndex(({ id }) => id === this.view.pass);
    const pass = world.passes[index];
    this.graph.select(index, reveal);
    showFacts(world, pass, (pass && declarationOf(world, pass)?.summary) ?? "");
    this.parameters.show(pass ? parameterFields(world, pass) : []);
    typedPart("layer", HTMLSelectElement).value = this.view.layer;
    part("result").setAttribute("aria-pressed", String(!pass));
    const toggle = typedPart("only-changes", HTMLButtonElement);
    toggle.disabled = index < 0 || index >= world.made;
    toggle.setAttribute("aria-pressed", String(this.view.changes && !toggle.disabled));
    if (!this.snapshot) this.remember();
  }

  private showPicture(sheet: Sheet, view: View): void {
    if (!this.good) return;
    const { world, choice } = this.good;
    const { picture } = sheet;
    const source = async (region: Rect) => {
      try {
        const chunk = await ask<Picture>({ ask: "picture", ...choice, view, region, range: picture.range });
        if (chunk.failure && !this.problem) this.showFailureOf(chunk.failure);
        return chunk;
      } catch (error) {
        this.report(this.problem ?? error);
        return null;
      }
    };
    showLegend(world, picture, this.hidden, (kind) => {
      const others = [...this.hidden].filter((other) => other !== kind);
      this.map.hide((this.hidden = new Set(this.hidden.has(kind) ? others : [...others, kind])));
    });
    const made = world.passes.slice(0, world.made).some(({ id }) => id === view.pass);
    const features = picture.markers.reduce((sum, { points, paths }) => sum + points.length / 2 + paths.length, 0);
    const changed = `changed ${counted(picture.changedCells, "cell")}${features > 0 ? ` and ${counted(features, "feature")}` : ""}`;
    const whole = world.failure ? "The broken world" : "The finished world";
    put(part("caption"), ...(!made ? [whole] : view.changes ? [html("b", {}, view.pass), ` ${changed}`] : ["After ", html("b", {}, view.pass)]));
    this.map.show(sheet, world.bounds, this.snapshot ? null : source);
    const extent = this.map.streamedRegion ? "The cells in view" : "The whole map";
    put(part("exported"), `${extent}, ${made ? `after “${view.pass}”` : "after all passes"}`);
  }

  private showChanges(): void {
    part("changes").hidden = this.changes.size === 0;
    put(part("flags"), ...words(flagsOf(this.changes)));
    if (!this.good) return;
    put(part("yaml"), yamlOf(this.good.world, this.changes));
    put(part("command"), ...words(this.good.world.command));
  }

  /** The choices outlive a reload of the tab. They stay out of the address, where another site could set them. */
  private remember(): void {
    sessionStorage.setItem("choices", JSON.stringify([this.seed, this.spare, [...this.changes], this.view]));
  }

  private recall(): void {
    const kept = sessionStorage.getItem("choices");
    if (!kept) return;
    const [seed, spare, changes, view] = JSON.parse(kept) as [string, number, [string, string][], View];
    [this.seed, this.spare] = [seed, spare];
    for (const [key, value] of changes) this.changes.set(key, value);
    Object.assign(this.view, view);
  }
}
