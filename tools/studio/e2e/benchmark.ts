// From a slider's input event to the frame that shows the new map, in headless Chromium.

import { launch, open, serve } from "./fixture.ts";

const TARGET_MS = 50;
const [WARM_UP, MOVES] = [5, 60];

const server = await serve(["archipelago", "--size", "512x512", "--seed", "1"]);
const browser = await launch();
try {
  const page = await open(browser, server.address);
  const slider = page.locator('[data-key="land"] [type=range]');
  const times: number[] = [];
  for (let move = 0; move < WARM_UP + MOVES; move++) {
    // Every value is new and feeds the first pass, so nothing comes from the cache.
    const ms = await slider.evaluate(async (input: HTMLInputElement, value) => {
      const drawn = new Promise((resolve) => {
        new MutationObserver(resolve).observe(document.querySelector("#map") as Node, { attributeFilter: ["data-pictures"] });
      });
      const start = performance.now();
      input.value = value;
      input.dispatchEvent(new Event("input"));
      await drawn;
      // A task queued from an animation frame runs once that frame has been rendered.
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return performance.now() - start;
    }, (0.6 + move / 100).toFixed(2));
    if (move >= WARM_UP) times.push(ms);
    await page.waitForTimeout(50);
  }
  times.sort((a, b) => a - b);
  const at = (share: number) => (times[Math.floor(share * (MOVES - 1))] ?? NaN).toFixed(1);
  console.log(`slider to picture, archipelago at 512x512: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, target ${TARGET_MS} ms`);
} finally {
  await browser.close();
  server.process.kill();
}
