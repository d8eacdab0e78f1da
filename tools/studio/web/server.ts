import type { Diagnostic, Picture, Snapshot, View } from "./protocol.ts";

export class Problem extends Error {
  constructor(
    readonly kind: "mistake" | "crash" | "interrupted" | "offline",
    message: string,
    readonly diagnostics: Diagnostic[] = [],
  ) {
    super(message);
  }
}

export const OFFLINE = "Start it again with “landweave studio”, and this page will carry on.";

export async function ask<Reply>(request: object): Promise<Reply> {
  const response = await fetch("ask", { method: "POST", body: JSON.stringify(request) }).catch(() => {
    throw new Problem("offline", OFFLINE);
  });
  if (!response.ok) {
    const kind = response.status === 409 ? "interrupted" : response.status === 500 ? "crash" : "mistake";
    throw new Problem(kind, (await response.text()).trim() || response.statusText);
  }
  const reply = (await response.json()) as { problem?: { message: string; diagnostics: Diagnostic[] } };
  if (reply.problem) throw new Problem("mistake", reply.problem.message, reply.problem.diagnostics);
  return reply as Reply;
}

export function interrupt(): void {
  fetch("interrupt", { method: "POST", body: "" }).catch(() => undefined);
}

/** Calls `edited` once it is watching, after each change to a watched file, and when a lost server is back. */
export async function watchEdits(edited: () => void, lost: () => void): Promise<never> {
  let seen = "-1";
  let connected = true;
  for (;;) {
    try {
      const count = await (await fetch(`edits?seen=${seen}`)).text();
      if (count !== seen) edited();
      [seen, connected] = [count, true];
    } catch {
      if (connected) lost();
      [seen, connected] = ["-1", false];
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

/** The data of a page that `landweave graph` wrote; null if a server is behind the page. */
export function embeddedSnapshot(): Snapshot | null {
  const text = document.getElementById("snapshot")?.textContent;
  return text ? (JSON.parse(text) as Snapshot) : null;
}

export function pictureIn(snapshot: Snapshot, view: View): Picture {
  const found = snapshot.world.passes.findIndex((pass) => pass.id === view.pass);
  const index = found >= 0 && found < snapshot.world.made ? found : snapshot.world.made;
  return { ...snapshot.after[index], ...(view.changes ? snapshot.changes[index] : {}) } as Picture;
}
