import type { Declaration, Parameter, Pass, World } from "./protocol.ts";

/** One value that the user may change: a knob, or a parameter at any depth. */
export interface Field {
  /** As `--set` names it. */
  key: string;
  label: string;
  doc: string;
  /** In the file, or else the default. */
  value: string;
  type: "integer" | "number" | "bool" | "choice" | "text" | "fixed";
  min?: number | undefined;
  max?: number | undefined;
  choices?: string[] | undefined;
}

export function isNumber(text: string): boolean {
  return text.trim() !== "" && Number.isFinite(Number(text));
}

export function knobFields(world: World): Field[] {
  return world.knobs.map(({ name, doc, value, min, max, choices }) => {
    // A knob has no type of its own: it counts as whole if all its numbers are, and they span more than a few.
    const whole = /^-?\d+$/.test(value) && [min ?? 0, max ?? 0].every(Number.isInteger) && (max ?? Infinity) - (min ?? 0) > 2;
    const numeric = whole ? "integer" : "number";
    const type = choices.length > 0 ? "choice" : isNumber(value) ? numeric : /^(true|false)$/.test(value) ? "bool" : "text";
    return { key: name, label: name, doc, value, type, min, max, choices };
  });
}

/** A list accepts a lone item, so a step that is no index goes into the item as well. */
function declarationAt(parameter: Parameter | undefined, path: string[]): Parameter | undefined {
  const [step, ...rest] = path;
  if (!parameter || step === undefined) return parameter;
  if (parameter.fields) return declarationAt(parameter.fields.find(({ name }) => name === step), rest);
  return declarationAt(parameter.item, parameter.type === "table" || isNumber(step) ? rest : path);
}

function defaultOf({ default: value }: Parameter): string {
  if (value === undefined || value === null) return "";
  const plain = (word: string) => (word.startsWith('"') ? word.replace(/^"([a-z_]\w*)"$/i, "$1") : `${word} `);
  return typeof value === "string" ? value : JSON.stringify(value).replace(/"(?:[^"\\]|\\.)*"|[:,]/g, plain);
}

export function declarationOf(world: World, pass: Pass): Declaration | undefined {
  return (JSON.parse(world.declarations) as Declaration[]).find(({ name }) => name === pass.use);
}

/** What the file says for a key of `--set`. */
export function writtenValue(world: World, key: string): string | undefined {
  const pass = world.passes.find(({ id }) => key.startsWith(`${id}.`));
  return (pass ? parameterFields(world, pass) : knobFields(world)).find((field) => field.key === key)?.value;
}

export function parameterFields(world: World, pass: Pass): Field[] {
  return (declarationOf(world, pass)?.params ?? []).flatMap((top) => {
    const written = pass.with.filter(({ path }) => path.split(".")[0] === top.name);
    const values = written.length > 0 ? written : [{ path: top.name, value: defaultOf(top) }];
    return values.map(({ path, value }): Field => {
      const declared = declarationAt(top, path.split(".").slice(1));
      const field = { key: `${pass.id}.${path}`, label: path, doc: declared?.doc ? declared.doc : top.doc, value };
      if (!declared || declared.type === "map" || value.includes("\n")) return { ...field, type: "fixed" };
      const { type, min, max, choices } = declared;
      // A value that follows a knob, or is computed, can only be rewritten.
      if ((type === "integer" || type === "number") && isNumber(value)) return { ...field, type, min, max };
      if (value.startsWith("$")) return { ...field, type: "text" };
      if (type === "tile") return { ...field, type: "choice", choices: world.tiles.map(({ name }) => name) };
      return type === "bool" || type === "choice" ? { ...field, type, choices } : { ...field, type: "text" };
    });
  });
}

/** The part of a field's range that a slider can usefully cover; its box accepts the rest. */
export function sliderRange({ value, type, min, max }: Field): { min: number; max: number; step: number } {
  const size = Math.abs(Number(value));
  const reach = Math.max(size * 4, type === "integer" ? 10 : size === 0 ? 1 : 0);
  const bounded = min !== undefined && max !== undefined && max - min <= reach * 6;
  const low = bounded ? min : Math.max(min ?? (Number(value) > 0 ? 0 : -reach), -reach);
  const high = bounded ? max : Math.min(max ?? reach, reach);
  const step = type === "integer" ? 1 : Number(`1e${Math.floor(Math.log10((high - low || 1) / 60))}`);
  // Steps count from the lower end, which must therefore be round.
  return { min: Number((Math.ceil(low / step - 1e-9) * step).toPrecision(12)), max: high, step };
}
