import { isNumber } from "./fields.ts";
import type { World } from "./protocol.ts";

export function settingsOf(changes: Map<string, string>): string[] {
  return [...changes].map(([key, value]) => `${key}=${value}`);
}

export function flagsOf(changes: Map<string, string>): string {
  const quoted = (word: string) => (/^[\w./=,:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return settingsOf(changes).map((setting) => `--set ${quoted(setting)}`).join(" ");
}

/** Plain where YAML reads it back the same, even between braces. */
function scalar(value: string): string {
  return /^[[{"']/.test(value) || /^[\w$(.-][^:#,[\]{}]*$/.test(value) ? value : JSON.stringify(value);
}

/** The lines to put into the file, each group under a comment that says where. */
export function yamlOf(world: World, changes: Map<string, string>): string {
  const groups = new Map<string, string[]>();
  for (const [key, value] of changes) {
    const [id = "", ...path] = key.split(".");
    const pass = world.passes.find((candidate) => candidate.id === id);
    const name = path.pop();
    const item = name !== undefined && isNumber(name);
    const within = ["with", ...path, ...(item ? [name] : [])].map((step) => (isNumber(step) ? `item ${Number(step) + 1}` : step));
    const heading = name === undefined ? "params:" : `# ${id}${pass ? ` (${pass.place})` : ""}, ${within.join(" > ")}`;
    const line = name === undefined ? `  ${id}:\n    default: ` : item ? "- " : `${name}: `;
    groups.set(heading, [...(groups.get(heading) ?? []), line + scalar(value)]);
  }
  return [...groups].map(([heading, lines]) => [heading, ...lines].join("\n")).join("\n");
}
