type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  put(element, ...children);
  return element;
}

/** Every string becomes a text node, so no name or message is ever read as markup. */
export function put(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, action: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, label);
  element.onclick = action;
  return element;
}

export function part(id: string): HTMLElement {
  return typedPart(id, HTMLElement);
}

export function typedPart<E extends HTMLElement>(id: string, type: new () => E): E {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page lacks #${id}`);
  return element;
}

/** Lines then break only between words, and never inside a flag. */
export function words(command: string): Child[] {
  return command.split(/( )/).map((word) => (word.trim() === "" ? word : html("span", { class: "word" }, word)));
}

/** A description, with what stands between backticks as code. */
export function prose(text: string): Child[] {
  return text.split("`").map((piece, i) => (i % 2 === 0 ? piece : html("code", {}, piece)));
}

export function pngUrl(base64: string): string {
  return `data:image/png;base64,${base64}`;
}

export function blobOf(base64: string): Blob {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Blob([bytes]);
}

export function duration(ms: number): string {
  return ms < 0.1 ? `${Math.max(1, Math.round(ms * 1000))} µs` : `${ms < 100 ? ms.toPrecision(2) : Math.round(ms)} ms`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
