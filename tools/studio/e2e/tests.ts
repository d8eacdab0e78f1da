import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { landweave, launch, open, PATIENCE_MS, serve, settled } from "./fixture.ts";

const browser = await launch();
after(() => browser.close());

const TILES = `landweave: 1
seed: 1
size: [7, 3]
tiles:
  wall: {color: "#000080", glyph: "#", walkable: false}
  floor: {color: "#00ff00", glyph: "."}
  sand: {color: "#ffff00", glyph: ":"}
`;
/** A corridor, with the middle cell as given. */
const corridor = (middle: string) => `${TILES}passes:
  - {id: dig, use: stamp, with: {map: ["#######", "#.....#", "#######"]}}
  - {id: middle, use: stamp, with: {map: "${middle}", at: [3, 1]}}
guarantees: [connected]
`;
const [BLUE, GREEN, YELLOW] = ["0,0,128", "0,255,0", "255,255,0"];

interface Scene {
  page: Page;
  folder: string;
  address: string;
  /** Replaces a file, as editors do. */
  save: (name: string, text: string) => void;
}

/** `pipeline` is a preset's name, or the text of world.yaml. With SCREENSHOTS set to a folder, the last view goes there. */
function scene(name: string, pipeline: string, body: (scene: Scene) => Promise<void>): void {
  void test(name, async () => {
    const folder = mkdtempSync(join(tmpdir(), "studio-"));
    const save = (file: string, text: string) => {
      writeFileSync(join(folder, "saving"), text);
      renameSync(join(folder, "saving"), join(folder, file));
    };
    save("world.yaml", pipeline);
    mkdirSync(join(folder, "plugins"));
    const server = await serve([...(pipeline.includes("\n") ? ["world.yaml"] : [pipeline, "--seed", "1"]), "--plugins", "plugins"], folder);
    const errors: string[] = [];
    let page: Page | undefined;
    try {
      page = await open(browser, server.address, errors);
      await body({ page, folder, address: server.address, save });
      if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name.slice(0, 24)}.png`) });
      assert.deepEqual(errors, []);
    } finally {
      await page?.close();
      server.process.kill();
      rmSync(folder, { recursive: true });
    }
  });
}

async function says(page: Page, selector: string, text: string | RegExp): Promise<void> {
  await page.locator(selector, { hasText: text }).first().waitFor();
}

/** Waits until the middle of the map has this colour. */
async function shows(page: Page, color: string): Promise<void> {
  await page.waitForFunction((wanted) => {
    const map = document.querySelector("canvas#map") as HTMLCanvasElement;
    return map.getContext("2d")?.getImageData(map.width / 2, map.height / 2, 1, 1).data.slice(0, 3).join() === wanted;
  }, color);
}

const mapPixels = (page: Page) => page.locator("#map").evaluate((map: HTMLCanvasElement) => map.toDataURL());
const passesThatRan = (page: Page) => page.locator(".node[data-ran=true] b").allTextContents();
const run = (folder: string, ...args: string[]) => execFileSync(landweave, args, { cwd: folder, encoding: "utf8" });

scene("the arrow keys step through the passes, and a click gives a cell's history", corridor(":"), async ({ page }) => {
  assert.equal(await page.locator(".node img").count(), 2);
  assert.deepEqual(await page.locator(".arrow text").allTextContents(), ["terrain", "terrain"]);
  await says(page, ".node.held", "connected");
  await shows(page, YELLOW);
  await page.keyboard.press("ArrowRight");
  await shows(page, GREEN);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("c");
  await says(page, "#caption", "middle changed 1 cell");
  await page.locator("#map").click();
  await says(page, "#cell", "Cell 3, 1");
  await says(page, "#history button", /middle.*floor → sand/);
  await page.keyboard.press("Control+ArrowLeft");
  await says(page, "#history button", /middle.*unchanged/);
});

scene("a slider changes the world, and the export equals the command that the page offers", "archipelago", async ({ page, folder }) => {
  const before = await mapPixels(page);
  await page.locator('[data-key="land"] [type=range]').fill("1.2");
  await says(page, "#command", "--set land=1.2");
  assert.notEqual(await mapPixels(page), before);
  assert.equal(await page.textContent("#flags"), "--set land=1.2");
  assert.equal(await page.textContent("#yaml"), "params:\n  land:\n    default: 1.2");
  run(folder, ...((await page.textContent("#command")) ?? "").split(" ").slice(1), "-o", "cli.json");
  await page.click("#export");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(".json", { exact: true }).click()]);
  assert.ok(readFileSync(await download.path()).equals(readFileSync(join(folder, "cli.json"))));
  await page.reload();
  await says(page, "#flags", "land=1.2");
  await settled(page);
  await page.click("#reset");
  await settled(page);
  assert.equal(await mapPixels(page), before);
});

scene("an edit to the last pass reruns only that pass and the guarantees", "archipelago", async ({ page }) => {
  const guarantees = await page.locator(".node.held b").allTextContents();
  await page.click('[data-pass="cleanup"]');
  await page.locator("#parameters [type=range]").first().press("ArrowRight");
  await says(page, "#command", "--set cleanup.");
  assert.deepEqual(await passesThatRan(page), ["cleanup", ...guarantees]);
});

scene("the gallery and the seed box choose a seed", "dungeon", async ({ page }) => {
  await page.fill("#seed", "LW-AAAA-AAAB");
  await page.keyboard.press("Enter");
  await says(page, "#problem", "last good world");
  await page.click("#open-gallery");
  await page.getByRole("button", { name: "Seed 7", exact: true }).click();
  await says(page, "#command", "--seed 7");
  assert.equal(await page.textContent("#problem"), "");
  await page.click("#open-gallery");
  await page.locator("#seeds img").nth(11).waitFor();
  const pictures = await page.locator("#seeds img").evaluateAll((images: HTMLImageElement[]) => images.map(({ src }) => src));
  assert.equal(new Set(pictures).size, 12);
});

scene("saving updates the page, and a mistake leaves the last good world", corridor(":"), async ({ page, save }) => {
  save("world.yaml", corridor(".").replace('map: "."', "map: {file: piece.txt}"));
  await says(page, "#problem", "piece.txt");
  save("piece.txt", ".\n");
  await shows(page, GREEN);
  assert.deepEqual(await passesThatRan(page), ["middle", "connected"]);
  save("piece.txt", ":\n");
  await shows(page, YELLOW);
  save("world.yaml", corridor(".").replace("at:", "att:"));
  await says(page, "#problem", /world\.yaml:10:\d+ .*did you mean "at"/);
  assert.equal(await page.textContent("#problem mark"), "att");
  await shows(page, YELLOW);
  await page.keyboard.press("ArrowRight");
  await shows(page, GREEN);
});

const knobbed = (level: number) => `${TILES}params: {level: {default: ${level}, min: 0, max: 9}}
passes: [{use: classify, with: {rules: [{when: $level > 6, tile: sand}, {when: $level > 3, tile: floor}, {tile: wall}]}}]
`;
scene("a value that is edited in the file replaces the page's, and the file is never written", knobbed(1), async ({ page, folder, save }) => {
  await page.locator('[data-key="level"] [type=range]').fill("5");
  await shows(page, GREEN);
  assert.equal(readFileSync(join(folder, "world.yaml"), "utf8"), knobbed(1));
  save("world.yaml", `name: renamed\n${knobbed(1)}`);
  await says(page, "#name", "renamed");
  assert.equal(await page.textContent("#flags"), "--set level=5");
  save("world.yaml", knobbed(8));
  await shows(page, YELLOW);
  assert.ok(await page.locator("#changes").isHidden());
});

scene("every format can be exported", "meadow", async ({ page, folder }) => {
  for (const format of ["png", "json", "csv", "txt", "tmx", "tmj", "tscn"]) {
    const name = `meadow-1.${format}`;
    run(folder, "run", "meadow", "--seed", "1", "-o", name);
    // Chromium drops downloads past ten in a second, and some formats are three files.
    await page.waitForTimeout(250);
    await page.click("#export");
    const arrives = page.waitForEvent("download", (download) => download.suggestedFilename() === name);
    await page.getByText(`.${format}`, { exact: true }).first().click();
    assert.ok(readFileSync(await (await arrives).path()).equals(readFileSync(join(folder, name))), name);
  }
});

scene("the keyboard alone reaches the passes, the cells and the controls", knobbed(3), async ({ page }) => {
  const tabTo = async (selector: string) => {
    for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
      assert.ok(presses < 40, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("#map");
  await page.keyboard.press("Enter");
  await says(page, "#history", "wall");
  await tabTo("#history button");
  await page.keyboard.press("Enter");
  await says(page, "#caption", "After classify");
  await settled(page);
  assert.equal(await page.locator("#history :focus").count(), 1);
  await tabTo("[type=range]");
  await page.keyboard.press("ArrowRight");
  await says(page, "#history", "floor");
  await page.keyboard.press("Escape");
  await page.keyboard.press("t");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  await tabTo(".node");
  await page.keyboard.press("Enter");
  await says(page, "#caption", "The finished world");
});

scene("a file that starts broken can be mended", "landweave: 1\npasses: [nois]\n", async ({ page, save }) => {
  await says(page, "#problem", 'did you mean "noise"');
  save("world.yaml", corridor(":"));
  await shows(page, YELLOW);
});

scene("a broken guarantee shows its cells and the pass to blame", corridor("#"), async ({ page }) => {
  await says(page, ".node.broken", "connected");
  await says(page, ".node.blamed", "middle");
  await says(page, "#problem", "It held after “dig” and was broken by “middle”");
  await shows(page, BLUE);
  await page.getByText("Go to the cell").click();
  await says(page, "#cell", /Cell [1245], 1/);
  await shows(page, "192,97,64");
  await page.getByText("Show what “middle” changed").click();
  await says(page, "#caption", "middle changed 1 cell");
});

scene("a plugin may be rebuilt, crash or hang", `${TILES}passes: [paint]\n`, async ({ page, folder }) => {
  const compile = (define: string) => {
    const include = `-I${resolve("../../framework/include")}`;
    execFileSync("cc", ["-shared", "-fPIC", include, `-D${define}`, "e2e/paint.c", "-o", join(folder, "plugins/paint.so")]);
  };
  await says(page, "#problem", 'there is no pass "paint"');
  compile("TILE=1");
  await shows(page, GREEN);
  compile("HANG");
  await page.locator("body[data-state=busy]").waitFor();
  compile("TILE=2");
  await shows(page, YELLOW);
  compile("CRASH");
  await says(page, "#problem", 'the pass "paint" crashed');
  await shows(page, YELLOW);
  compile("TILE=0");
  await shows(page, BLUE);
});

scene("an infinite world streams in as one pans", "overworld", async ({ page, folder }) => {
  await page.locator("#map").focus();
  for (let i = 0; i < 12; i++) await page.keyboard.press("Shift+ArrowLeft");
  await page.waitForFunction(() => {
    const map = document.querySelector("canvas#map") as HTMLCanvasElement;
    return map.getContext("2d")?.getImageData(0, 0, map.width, map.height).data.every((value, i) => i % 4 < 3 || value === 255);
  });
  await page.keyboard.press("Enter");
  await says(page, "#cell-name", /Cell -\d{3}/);
  const cell = ((await page.textContent("#cell-name")) ?? "").replace(/Cell| /g, "");
  const { history } = JSON.parse(run(folder, "explain", "overworld", "--seed", "1", `--cell=${cell}`, "--json")) as { history: { after: string }[] };
  await says(page, "#history", history[0]?.after ?? "no history");
});

const vast = `${TILES.replace("[7, 3]", "[30000, 9000]")}passes:
  - {use: classify, with: {rules: [{when: abs(x - 15000) < 400 and abs(y - 4500) < 400, tile: sand}, {tile: floor}]}}
`;
scene("a map too large to hold opens at its middle", vast, async ({ page }) => {
  await shows(page, YELLOW);
  await page.locator("#map").focus();
  for (let i = 0; i < 12; i++) await page.keyboard.press("Shift+ArrowRight");
  await shows(page, GREEN);
});

const MARKUP = "</script><img src=x onerror=alert(1)>";
scene("graph writes a page that needs no server, and names are only text", `name: "${MARKUP}"\n${corridor(":")}`, async ({ page, folder, save }) => {
  assert.equal(await page.textContent("#name"), MARKUP);
  run(folder, "graph", "world.yaml", "-o", "page.html");
  save("world.yaml", `"${MARKUP}": 1\n${corridor(":")}`);
  await says(page, "#problem p", MARKUP);
  const fetched: string[] = [];
  page.on("request", (sent) => fetched.push(sent.url()));
  await page.goto(`file://${folder}/page.html`);
  await shows(page, YELLOW);
  assert.equal(await page.textContent("#name"), MARKUP);
  await page.click('[data-pass="dig"]');
  await shows(page, GREEN);
  assert.deepEqual(fetched.filter((url) => url.startsWith("http")), []);
});

const sixty = Array.from({ length: 20 }, (_, i) => `
  - {id: noise${i}, use: noise, out: field${i}}
  - {id: blend${i}, use: formula, out: sum, with: {value: field${i} / 4 + ${i > 0 ? "sum * 0.8 + field0 / 9" : "0"}}}
  - {id: paint${i}, use: classify, with: {rules: [{when: sum > 0, tile: floor}, {tile: wall}]}}`);
scene("sixty passes stay readable", `${TILES.replace("[7, 3]", "[96, 96]")}passes:${sixty.join("")}\n`, async ({ page }) => {
  const boxes = await page.locator(".node").evaluateAll((nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON() as DOMRect));
  assert.equal(boxes.length, 60);
  for (const a of boxes) {
    assert.ok(a.width >= 130, "a pass is shrunk past reading");
    assert.equal(boxes.filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom).length, 1);
  }
  assert.ok(await page.locator("#graph").evaluate((graph) => graph.scrollWidth <= graph.clientWidth), "the graph is cut off at its sides");
  await page.keyboard.press("ArrowLeft");
  const last = await page.locator('[data-pass="paint19"]').boundingBox();
  assert.ok(last && last.y > 0 && last.y + last.height < 860, "the selected pass is out of sight");
});

scene("the server refuses what is not its own page's to ask", corridor(":"), async ({ address, folder, save }) => {
  const send = (path: string, headers: Record<string, string> = {}, body?: string) =>
    new Promise<string>((answer, fail) => {
      const sent = request(address, { path, method: body ? "POST" : "GET", headers }, (response) => {
        response.toArray().then((parts) => { answer(`${response.statusCode ?? 0} ${parts.join("")}`); }, fail);
      });
      sent.on("error", fail).end(body);
    });
  const ask = (fields: object) => send("/ask", {}, JSON.stringify({ seed: "1", set: [], ...fields }));
  assert.match(await send("/"), /^200/);
  assert.match(await send("/", { Host: "elsewhere.test" }), /^403/);
  assert.match(await send("/ask", { Origin: "http://elsewhere.test" }, "{}"), /^403/);
  for (const path of ["/world.yaml", "/../world.yaml", `${folder}/world.yaml`]) assert.match(await send(path), /^404/);
  assert.match(await send("/ask", {}, " ".repeat(70_000)), /^413/);
  assert.match(await send("/ask", { "Transfer-Encoding": "chunked" }, "{}"), /^411/);
  assert.match(await send("/ask", {}, "not JSON"), /"problem"/);
  assert.match(await ask({ ask: "picture", region: { x: 0, y: 0, width: 2 ** 40, height: 2 ** 40 } }), /cells at a time/);
  save("private.txt", "private");
  assert.match(await ask({ ask: "world", set: ["middle.map={file: private.txt}"] }), /a file cannot be named here/);
  assert.match(await ask({ ask: "world" }), /"picture"/);
  const second = spawnSync(landweave, ["studio", "dungeon", "--port", new URL(address).port], { encoding: "utf8", timeout: PATIENCE_MS });
  assert.match(second.stderr, /cannot listen on port/);
});
