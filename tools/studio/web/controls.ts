import { button, html, prose, put } from "./dom.ts";
import { type Field, isNumber, sliderRange } from "./fields.ts";

type Input = HTMLInputElement | HTMLSelectElement;

/** A list of controls. It keeps its elements while the fields stay the same, so that a drag is not cut short. */
export class Controls {
  private shown = "";
  private refreshers: (() => void)[] = [];

  /** `changes` holds what differs from the file; without `edited`, the controls only show their values. */
  constructor(
    private readonly parent: HTMLElement,
    private readonly changes: Map<string, string>,
    private readonly edited: (() => void) | null,
  ) {}

  show(fields: Field[]): void {
    if (JSON.stringify(fields) !== this.shown) {
      this.shown = JSON.stringify(fields);
      this.refreshers = [];
      // The items of a list share their descriptions, so each is shown once.
      const first = (field: Field) => fields.find(({ doc }) => doc === field.doc) === field;
      put(this.parent, ...fields.map((field) => this.row(field, first(field))));
    }
    this.refresh();
  }

  refresh(): void {
    for (const refresher of this.refreshers) refresher();
  }

  private row(field: Field, described: boolean): HTMLElement {
    const label = html("span", { class: "name" }, field.label);
    const row = html("div", { class: "control", "data-key": field.key, title: field.doc }, label);
    const edited = this.edited;
    if (!edited || field.type === "fixed") {
      row.append(field.value.includes("\n") ? html("pre", {}, field.value) : html("code", {}, field.value || "–"));
      return row;
    }
    const set = (value: string) => {
      const same = value === "" || value === field.value || (isNumber(value) && Number(value) === Number(field.value || NaN));
      if (same) this.changes.delete(field.key);
      else this.changes.set(field.key, value);
      this.refresh();
      edited();
    };
    const inputs = inputsFor(field);
    for (const input of inputs) {
      input.setAttribute("aria-label", field.label);
      input.addEventListener(input.type === "range" ? "input" : "change", () => {
        const box = input instanceof HTMLInputElement && input.type === "checkbox";
        set(box ? String(input.checked) : input.value.trim());
      });
    }
    const undo = () => {
      set(field.value);
    };
    label.append(button("↺", undo, { class: "undo", "aria-label": `Reset ${field.label}`, title: `Back to ${field.value || "unset"}` }));
    row.append(...inputs, html("small", {}, ...prose(described ? field.doc : "")));
    row.classList.toggle("long", field.type === "text" && field.value.length > 14);
    // Only an input whose value is new is touched, so that a reload leaves half-typed text alone.
    let latest: string | undefined;
    this.refreshers.push(() => {
      const value = this.changes.get(field.key) ?? field.value;
      row.classList.toggle("changed", this.changes.has(field.key));
      for (const input of inputs) {
        if (input instanceof HTMLInputElement && input.type === "checkbox") input.checked = value === "true";
        else if (value !== latest || input.value === "") input.value = value;
      }
      latest = value;
    });
    return row;
  }
}

function inputsFor(field: Field): Input[] {
  if (field.type === "bool") return [html("input", { type: "checkbox" })];
  if (field.type === "choice") {
    const choices = new Set([...(field.choices ?? []), field.value]);
    return [html("select", {}, ...[...choices].map((value) => html("option", { value }, value || "unset")))];
  }
  const box = html("input", { type: "text", spellcheck: "false", placeholder: "unset" });
  if (field.type === "text") return [box];
  box.className = "number";
  return [box, html("input", { type: "range", ...sliderRange(field) })];
}
