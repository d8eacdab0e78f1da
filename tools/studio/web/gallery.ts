import { html, part, pngUrl, put, typedPart } from "./dom.ts";
import type { Choice } from "./protocol.ts";
import { ask } from "./server.ts";

const PAGE = 12;

/** Other seeds of the world that is shown, a page at a time. */
export class Gallery {
  private readonly dialog = typedPart("gallery", HTMLDialogElement);
  private first = 1;
  private choice: Choice | undefined;
  private turns = 0;

  constructor(private readonly choose: (seed: string) => void) {
    part("gallery-back").onclick = () => void this.turn(-PAGE);
    part("gallery-next").onclick = () => void this.turn(PAGE);
  }

  open(choice: Choice): void {
    this.choice = choice;
    this.dialog.showModal();
    void this.turn(0);
  }

  private async turn(by: number): Promise<void> {
    const turn = ++this.turns;
    this.first = Math.max(1, this.first + by);
    const cards = Array.from({ length: PAGE }, (_, i) => {
      const seed = String(this.first + i);
      const [frame, label] = [html("span", { class: "frame" }), html("span", {}, `Seed ${seed}`)];
      const card = html("button", { type: "button", "aria-pressed": String(seed === this.choice?.seed) }, frame, label);
      card.onclick = () => {
        this.dialog.close();
        this.choose(seed);
      };
      return { seed, frame, label, card };
    });
    put(part("seeds"), ...cards.map(({ card }) => card));
    for (const { seed, frame, label } of cards) {
      if (turn !== this.turns || !this.dialog.open) return;
      try {
        const { png, broken } = await ask<{ png: string; broken: string }>({ ask: "thumbnail", ...this.choice, other: seed });
        put(frame, html("img", { src: pngUrl(png), alt: "" }));
        if (broken) label.append(html("em", {}, ` ${broken} failed`));
      } catch (error) {
        put(frame, html("em", {}, error instanceof Error ? error.message : "failed"));
      }
    }
  }
}
