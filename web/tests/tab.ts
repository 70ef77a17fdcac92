/** One tab of the page in headless Chromium, in a profile of its own. The window is a canvas, so places are pixels. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import type { TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { type BrowserContext, chromium, type Page } from "playwright-core";
import type { Files } from "../src/files";

export type Place = readonly [number, number];

declare global {
  var vedette: Files & {
    journal(battle: string, seed: number, isStrong?: boolean): string;
    crashed(cause: string): void;
  };
  var framesDrawn: number;
}

export const DIST = resolve(process.env.DIST ?? "../dist");
export const FROM_A_DISK = pathToFileURL(`${DIST}/vedette.html`).href;
/** In milliseconds. It bounds a hang, and measures nothing. */
const PATIENCE = 300_000;
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

export const LAUNCHING = {
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--mute-audio"],
};

export function scratch(test: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "vedette-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function desktop(home: string, ...words: string[]): string {
  const env = { ...process.env, HOME: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home };
  return execFileSync(process.env.VEDETTE ?? "vedette", words, { env, encoding: "utf8", stdio: "pipe" });
}

/** Serves dist/web on this machine, and returns its address and a way to take it down. */
export async function host(test: TestContext): Promise<{ address: string; stop: () => void }> {
  const server = createServer((request, response) => {
    const path = join(DIST, "web", request.url === "/" ? "index.html" : (request.url ?? ""));
    response.writeHead(existsSync(path) ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/json" });
    response.end(existsSync(path) ? readFileSync(path) : "");
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const stop = (): void => void server.close().closeAllConnections();
  test.after(stop);
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, stop };
}

/** It runs in the page, before the program. All that is sent to the adapter in one task counts as one frame. */
export function countFrames(): void {
  const fence = WebGL2RenderingContext.prototype.fenceSync;
  globalThis.framesDrawn = 0;
  let isCounted = false;
  WebGL2RenderingContext.prototype.fenceSync = function (...all): WebGLSync | null {
    if (!isCounted) {
      [globalThis.framesDrawn, isCounted] = [framesDrawn + 1, true];
      queueMicrotask(() => {
        isCounted = false;
      });
    }
    return fence.apply(this, all);
  };
}

export async function profile(test: TestContext, hasTouch = false): Promise<BrowserContext> {
  const browser = await chromium.launch(LAUNCHING);
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, hasTouch });
  test.after(async () => {
    // For looking into a failure.
    if (process.env.SHOTS)
      await context
        .pages()
        .at(-1)
        ?.screenshot({ path: `${process.env.SHOTS}/${test.name.slice(0, 24)}.png` });
    await browser.close();
  });
  context.setDefaultTimeout(PATIENCE);
  await context.addInitScript(countFrames);
  return context;
}

export class Tab {
  /** Errors, and anything that was asked of another host. */
  readonly troubles: string[] = [];

  private constructor(
    readonly page: Page,
    private readonly hasTouch: boolean,
  ) {}

  static async open(context: BrowserContext, address: string, hasTouch = false): Promise<Tab> {
    const tab = new Tab(await context.newPage(), hasTouch);
    tab.page.on("pageerror", (error) => tab.troubles.push(String(error)));
    tab.page.on(
      "request",
      (request) => /^https?:\/\/(?!127\.0\.0\.1)/.test(request.url()) && tab.troubles.push(request.url()),
    );
    await tab.page.goto(address);
    await tab.shown();
    return tab;
  }

  async shown(): Promise<void> {
    await this.page.waitForSelector("#cover", { state: "hidden" });
    await this.rest(6);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.shown();
  }

  /** Until a second has gone by with no frame drawn, or a film has played for a while. */
  async rest(longest = 20): Promise<number> {
    for (let seconds = 0; seconds < longest; seconds += 1) {
      const before = await this.page.evaluate(() => framesDrawn);
      await this.page.waitForTimeout(1000);
      if ((await this.page.evaluate(() => framesDrawn)) === before) return seconds;
    }
    return longest;
  }

  async click(at: Place, longest?: number): Promise<void> {
    await this.drag(at, at, longest);
  }

  async drag(from: Place, to: Place, longest?: number): Promise<void> {
    const steps = from === to ? [] : [0.3, 0.6, 1, 1];
    const path = steps.map((share) => ({
      x: from[0] + (to[0] - from[0]) * share,
      y: from[1] + (to[1] - from[1]) * share,
    }));
    const start = { x: from[0], y: from[1] };
    if (this.hasTouch) await this.touch([[start], ...path.map((at) => [at])]);
    else {
      await this.page.mouse.move(start.x, start.y);
      await this.frames();
      await this.page.mouse.down();
      for (const { x, y } of path) await this.frames().then(() => this.page.mouse.move(x, y));
      if (path.length > 0) await this.frames();
      await this.page.mouse.up();
    }
    await this.rest(longest);
  }

  /** Each step has the place of every finger. */
  async touch(steps: { x: number; y: number }[][], whileHeld?: () => Promise<void>): Promise<void> {
    const screen = await this.page.context().newCDPSession(this.page);
    for (const [nth, fingers] of steps.entries()) {
      const touchPoints = fingers.map((at, id) => ({ ...at, id }));
      await screen.send("Input.dispatchTouchEvent", { type: nth === 0 ? "touchStart" : "touchMove", touchPoints });
      if (steps.length > 1) await this.frames();
    }
    await whileHeld?.();
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Drags files from the disk on to the page. */
  async drop(files: string[]): Promise<void> {
    const [mouse, data] = [
      await this.page.context().newCDPSession(this.page),
      { items: [], files, dragOperationsMask: 1 },
    ];
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await mouse.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
    await this.rest(6);
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text, { delay: 150 });
    await this.frames();
  }

  /** Clicks there, and returns where the file that this downloads has been put. */
  async download(at: Place, ending: string, folder: string): Promise<string> {
    const coming = this.page.waitForEvent("download", (it) => it.suggestedFilename().endsWith(ending));
    await this.click(at, 1);
    const file = await coming;
    await file.saveAs(join(folder, file.suggestedFilename()));
    return join(folder, file.suggestedFilename());
  }

  /** The text of each file in one of the user's folders, by its name. */
  async files(folder: string): Promise<Record<string, string>> {
    return this.page.evaluate((path: string) => {
      const text = (name: string): string => new TextDecoder().decode(vedette.read(`${path}/${name}`, 0, 1e9));
      return Object.fromEntries(vedette.list(path).map((name) => [name, text(name)]));
    }, folder);
  }

  /** The save of a battle just as it is dealt from that seed, at an open table. */
  async dealt(battle: string, seed: number): Promise<string> {
    const whole = await this.page.evaluate(([name, from]) => vedette.journal(name, from), [battle, seed] as const);
    return `${whole.slice(0, whole.indexOf("\n    ),\n", whole.indexOf("TurnBegan(turn: 1)")))}\n    ),\n  ],\n)\n`;
  }

  async put(path: string, text: string): Promise<void> {
    await this.page.evaluate(([to, all]) => vedette.write(to, new TextEncoder().encode(all)), [path, text] as const);
  }

  async waitForFile(folder: string, holding: RegExp): Promise<string> {
    for (const started = Date.now(); Date.now() - started < PATIENCE / 5; await this.frames()) {
      const found = Object.entries(await this.files(folder)).find(
        ([name, text]) => name.endsWith(".ron") && holding.test(text),
      );
      if (found) return found[1];
    }
    return assert.fail(`no file in ${folder} came to hold ${holding}`);
  }

  /** Long enough for the program to have heard the last input. */
  private async frames(): Promise<void> {
    await this.page.waitForTimeout(150);
    await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  }
}
