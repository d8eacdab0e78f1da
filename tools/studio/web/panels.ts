// The parts of the page that only show something.

import { button, counted, html, part, prose, put } from "./dom.ts";
import { FAULT_COLOR } from "./map_view.ts";
import type { Cell, Diagnostic, Failure, History, Pass, Picture, World } from "./protocol.ts";
import type { Problem } from "./server.ts";
import { stampOf } from "./sheet.ts";

/** The engine reports no more of a failure's cells than this. */
const MOST_FAULTS = 1024;

const FORMAT_NAMES: Record<string, string> = {
  png: "Picture", json: "World file", csv: "Table of cells", txt: "Glyphs", tmx: "Tiled map", tmj: "Tiled map as JSON", tscn: "Godot scene",
};

function swatch(color: string): HTMLElement {
  const element = html("i", { class: "swatch" });
  element.style.background = color;
  return element;
}

export function showLegend(world: World, picture: Picture, hidden: ReadonlySet<string>, toggle: (kind: string) => void): void {
  const cells = picture.area.width * picture.area.height;
  const type = world.layers.find(({ name }) => name === picture.grid)?.type;
  const [low, high] = picture.range.map((value) => String(Number(value.toPrecision(4))));
  const tiles = picture.tileCounts.map((count, i) => {
    const share = count > 0 && count < cells / 100 ? "<1" : Math.round((100 * count) / cells);
    const tile = world.tiles[i];
    return tile && html("span", { class: count > 0 ? "" : "absent" }, swatch(tile.color), tile.name, html("small", {}, `${share}%`));
  });
  const markers = picture.markers.map((marker) => {
    const entry = html("button", { type: "button", "aria-pressed": String(!hidden.has(marker.kind)), title: "Show or hide" });
    const count = marker.points.length / 2 + marker.paths.length;
    const symbol = marker.points.length > 0 ? stampOf(marker, 28) : html("i", { class: "swatch outline" });
    symbol.style.borderColor = marker.color;
    entry.onclick = () => {
      toggle(marker.kind);
      entry.setAttribute("aria-pressed", String(entry.getAttribute("aria-pressed") !== "true"));
    };
    put(entry, symbol, marker.kind, html("small", {}, count.toLocaleString("en")));
    return entry;
  });
  const faults = picture.failure?.cells.length ?? 0;
  const faultCount = `${faults < MOST_FAULTS ? "" : "the first "}${faults.toLocaleString("en")}`;
  put(
    part("legend"),
    faults > 0 && html("span", {}, swatch(FAULT_COLOR), "at fault", html("small", {}, faultCount)),
    ...tiles,
    type === "field" && html("span", {}, picture.grid, html("small", {}, low), html("i", { class: "ramp" }), html("small", {}, high)),
    type === "ids" && html("span", {}, picture.grid, html("small", {}, "a colour for each id; 0 is dark")),
    ...markers,
  );
  // It never shrinks, so that the map holds still from pass to pass.
  part("legend").style.minHeight = `${part("legend").offsetHeight}px`;
}

export function showFormats(formats: string[], download: (format: string) => void): void {
  const entry = (format: string, name: string, extension: string) => {
    const element = button(name, download.bind(null, format));
    element.append(html("code", {}, `.${extension}`));
    return element;
  };
  const entries = formats.map((format) => entry(format, FORMAT_NAMES[format] ?? format, format));
  put(part("format-list"), ...entries, entry("stages", "All the stages", "png"));
}

function facts(rows: [string, string][]): HTMLElement {
  const known = rows.filter(([, value]) => value !== "");
  return html("dl", {}, ...known.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
}

/** The selected pass or, without one, the world as a whole. */
export function showFacts(world: World, pass: Pass | undefined, summary: string): void {
  const prefix = pass ? `${pass.id}.` : "";
  const metrics = world.metrics
    .filter(({ name }) => name.startsWith(prefix))
    .map(({ name, value }): [string, string] => [name.slice(prefix.length), value.toLocaleString("en")]);
  const rows: [string, string][] = pass
    ? [["uses", `${pass.use}, ${pass.reach}`], ["at", pass.place], ["reads", pass.reads.join(", ")], ["writes", pass.writes.join(", ")]]
    : [["size", world.bounds ? `${world.bounds.width} × ${world.bounds.height}` : "infinite"], ["share code", world.code], ["attempt", String(world.attempt)]];
  put(part("subject"), pass?.id ?? "World");
  put(part("facts"), summary && html("p", {}, ...prose(summary)), facts([...rows, ...metrics]));
}

export function showHistory(world: World, cell: Cell, { history }: History, select: (id: string) => void): void {
  const value = (text: string) => {
    const tile = world.tiles.find(({ name }) => name === text);
    return html("span", { class: "value" }, tile && swatch(tile.color), text);
  };
  const rows = history.map(({ pass, layer, before, after }) => {
    const row = button("", select.bind(null, pass), { class: before === after ? "same" : "" });
    const change = before === after ? ["unchanged"] : [before && value(before), before && " → ", value(after ?? "removed")];
    put(row, html("span", {}, html("b", {}, pass), html("small", {}, layer)), html("span", {}, ...change));
    return row;
  });
  put(part("cell-name"), `Cell ${cell.join(", ")}`);
  const focused = [...part("history").children].findIndex((row) => row === document.activeElement);
  put(part("history"), ...rows);
  rows[focused]?.focus();
}

function showDiagnostic({ file, line, column, message, source }: Diagnostic): HTMLElement {
  const inFile = line > 0 && !file.startsWith("--set");
  // Columns count characters, and a long line is cut to the part around the mistake.
  const characters = Array.from(source);
  const start = Math.max(0, column - 81);
  const [, word = "", rest = ""] = /^([\w$.-]+|.?)(.*)$/su.exec(characters.slice(column - 1, column + 120).join("")) ?? [];
  return html(
    "div",
    {},
    html("p", {}, html("code", { title: file }, inFile ? `${file.split("/").at(-1) ?? ""}:${line}:${column}` : file), " ", message),
    inFile && source.trim() !== "" && html("pre", {}, html("small", {}, String(line)), characters.slice(start, column - 1).join(""), html("mark", {}, word || " "), rest),
  );
}

/** `kept` is an earlier world that is still on the page; `reset` undoes the page's changes, if it has any. */
export function showProblem(problem: Problem, kept: World | undefined, reset: (() => void) | null): void {
  const titles = { crash: "A plugin crashed", offline: "The studio has stopped", interrupted: "Interrupted", mistake: "That did not work" };
  const title = problem.diagnostics.length > 0 ? counted(problem.diagnostics.length, "mistake") : titles[problem.kind];
  put(
    part("problem"),
    html("header", {}, html("b", {}, title), kept && html("span", {}, `showing the last ${kept.failure ? "world that ran" : "good world"}`), reset && button("Reset my changes", reset)),
    ...(problem.diagnostics.length > 0 ? problem.diagnostics.map(showDiagnostic) : [html("p", {}, problem.message)]),
    problem.kind === "crash" && html("small", {}, "It runs again when you rebuild the plugin or change the pipeline."),
  );
}

export function showFailure(failure: Failure | null, inspect: (id: string) => void, visit: (cell: Cell) => void): void {
  if (!failure) {
    put(part("problem"));
    return;
  }
  const { pass, guarantee, message, heldAfter, blamed, attempts, cells } = failure;
  const story = heldAfter
    ? `It held after “${heldAfter}” and was broken by “${blamed}”.`
    : `It never held; the last pass that could have mended it was “${blamed}”.`;
  put(
    part("problem"),
    html(
      "header",
      {},
      html("b", {}, guarantee ? `The guarantee “${pass}” is broken` : `The pass “${pass}” failed`),
      attempts > 1 && html("span", {}, `all ${attempts} attempts failed`),
    ),
    html("p", {}, message),
    blamed !== pass && html("p", {}, story),
    html(
      "footer",
      {},
      cells[0] && button("Go to the cell", visit.bind(null, cells[0])),
      blamed !== pass && button(`Show what “${blamed}” changed`, inspect.bind(null, blamed)),
    ),
  );
}
