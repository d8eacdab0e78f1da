// Connects the page's buttons and keys to the studio.

import { part, put, typedPart } from "./dom.ts";
import { embeddedSnapshot, OFFLINE, Problem, watchEdits } from "./server.ts";
import { randomSeed, Studio } from "./studio.ts";

const snapshot = embeddedSnapshot();
const root = document.documentElement;
root.dataset.mode = snapshot ? "file" : "live";
// A viewer of mail attachments may deny a file any storage.
const preferences = snapshot ? null : localStorage;
root.dataset.theme = preferences?.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
const studio = new Studio(snapshot);

/** By the id of the button. A button's `data-keys` are its shortcuts. */
const actions: Record<string, () => void> = {
  previous: () => { studio.step(-1); },
  next: () => { studio.step(1); },
  result: () => { studio.look({ pass: "" }); },
  "only-changes": () => { studio.look({ changes: !studio.view.changes }); },
  "zoom-in": () => { studio.map.zoomBy(1.5); },
  "zoom-out": () => { studio.map.zoomBy(1 / 1.5); },
  fit: () => { studio.map.fit(); },
  random: () => { studio.chooseSeed(randomSeed()); },
  "open-gallery": () => { studio.openGallery(); },
  "close-cell": () => { studio.pick(null); },
  reset: () => { studio.reset(); },
  widen: () => { part("widen").setAttribute("aria-pressed", String(document.body.classList.toggle("wide"))); },
  theme: () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    preferences?.setItem("theme", root.dataset.theme);
  },
  "open-help": () => { typedPart("help", HTMLDialogElement).showModal(); },
};
for (const [id, action] of Object.entries(actions)) part(id).onclick = action;

for (const copier of document.querySelectorAll<HTMLElement>("[data-copy]")) {
  const label = copier.textContent;
  copier.onclick = async () => {
    await navigator.clipboard.writeText(part(copier.dataset.copy ?? "").textContent);
    put(copier, "Copied");
    setTimeout(() => { put(copier, label); }, 1200);
  };
}

const seedBox = typedPart("seed", HTMLInputElement);
seedBox.onchange = () => { studio.chooseSeed(seedBox.value.trim()); };
const layers = typedPart("layer", HTMLSelectElement);
layers.onchange = () => { studio.look({ layer: layers.value }); };

document.onkeydown = (event) => {
  const { target } = event;
  const typing = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (typing && event.key === "Escape") target.blur();
  if (typing || taken || document.querySelector("dialog[open], :popover-open")) return;
  for (const control of document.querySelectorAll<HTMLElement>("[data-keys]")) {
    if (!control.dataset.keys?.split(" ").includes(event.key) || !control.checkVisibility()) continue;
    event.preventDefault();
    control.click();
  }
};

if (snapshot) studio.regenerate();
else void watchEdits(studio.regenerate.bind(studio), () => { studio.report(new Problem("offline", OFFLINE)); });
