import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium, type Page } from "playwright-core";

export const build = process.env.LANDWEAVE_BUILD ?? "";
export const landweave = join(build, "bin", "landweave");

/** Only a failing test waits this long, so it can allow for a very busy machine. */
export const PATIENCE_MS = 120_000;

export function launch(): Promise<Browser> {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", timeout: PATIENCE_MS });
}

export interface Server {
  address: string;
  process: ChildProcess;
}

/** Starts a studio on a free loopback port. */
export async function serve(args: string[], cwd = "."): Promise<Server> {
  const child = spawn(landweave, ["studio", "--port", "0", ...args], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  const lines = createInterface(child.stdout);
  const [address] = (await Promise.race([once(lines, "line"), once(lines, "close")])) as [string?];
  if (!address) throw new Error("the studio printed no address");
  return { address, process: child };
}

export async function settled(page: Page): Promise<void> {
  await page.locator("body[data-state=idle]").waitFor();
}

/** A page of a laptop's size. `errors` collects what its scripts throw, and what its security policy refuses. */
export async function open(browser: Browser, address: string, errors: string[] = []): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) errors.push(message.text());
  });
  await page.goto(address);
  await settled(page);
  return page;
}
