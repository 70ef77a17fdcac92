/** Starts the program, and gives it all that src/engine/machine/browser.rs asks for. */

import { gunzipSync } from "fflate";
import load, { journal, run } from "program";
import { Claims } from "./claims";
import { element, showFailure, showProgress, uncover, warn } from "./cover";
import { Files } from "./files";
import { Jobs } from "./jobs";
import { Keeper } from "./keeping";
import { download, Transfers } from "./transfers";
import { Typing } from "./typing";
import { arrival, bytesOf, compile } from "./unpacking";
import { Video } from "./video";

/** In milliseconds. A page that fails again within this time does not reload by itself. */
const PATIENCE = 30_000;

/** A browser lets sound start only after a click or a key, so any that was asked for sooner starts then. */
function holdSoundUntilTouched(): void {
  globalThis.AudioContext = class extends AudioContext {
    constructor(options?: AudioContextOptions) {
      super(options);
      for (const kind of ["pointerup", "keydown"]) addEventListener(kind, () => this.resume(), { capture: true });
    }
  };
}

/** The program would otherwise take every key. */
function leaveTheBrowserItsKeys(): void {
  const spare = (press: KeyboardEvent): void => {
    const isCommand = (press.ctrlKey || press.metaKey) && ["r", "l"].includes(press.key.toLowerCase());
    if (isCommand || ["F5", "F11", "F12"].includes(press.key)) press.stopPropagation();
  };
  addEventListener("keydown", spare, { capture: true });
}

/** The address is cleared, so that a reload goes to the menu and its Continue, and begins nothing afresh. */
function takeAddress(): string | undefined {
  const address = location.hash.slice(1);
  if (address) history.replaceState(history.state, "", location.href.replace(/#.*/s, ""));
  return address || undefined;
}

function offerToInstall(): void {
  if (!document.querySelector("link[rel=manifest]") || !location.protocol.startsWith("http")) return;
  navigator.serviceWorker?.register("offline.js").catch(() => undefined);
}

/** Unlike a timer, it is not slowed down in a tab that is out of sight. */
function pause(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

async function start(): Promise<void> {
  await arrival();
  const source = document.documentElement.cloneNode(true) as HTMLElement;
  // The first call settles the canvas's buffers. One that is opaque and flat costs the browser less to show.
  if (!(element("table") as HTMLCanvasElement).getContext("webgl2", { alpha: false, depth: false, antialias: false })) {
    throw new Error(
      "Vedette needs WebGL 2, which this browser lacks or has turned off. Try another browser, or turn on hardware acceleration in its settings.",
    );
  }
  const [files, claims] = [new Files(), new Claims()];
  let wake = (): void => undefined;
  const transfers = new Transfers(files, () => wake(), warn);
  const keeper = new Keeper(files, (words) => warn(words, transfers.backUp));
  const [program] = await Promise.all([compile(), keeper.open(), claims.open()]);

  const reload = async (): Promise<void> => {
    await keeper.settled();
    history.replaceState({ reloaded: Date.now() }, "");
    location.reload();
  };
  let hasStopped = false;
  const recover = (cause: string): void => {
    if (hasStopped) return;
    hasStopped = true;
    const isAgain = Date.now() - (history.state?.reloaded ?? 0) < PATIENCE;
    if (keeper.isKeeping() && !isAgain) return void reload();
    showFailure(`Vedette has stopped: ${cause}. Reload the page to go on.`);
    warn("You can download your games, battles and rules first.", transfers.backUp);
  };
  element("table").addEventListener("webglcontextlost", () => recover("the browser took its graphics away"));
  addEventListener("restored", () => (keeper.isKeeping() ? reload() : warn("The backup is restored.")));
  addEventListener("hashchange", () => wake());

  const wasReloaded = Date.now() - (history.state?.reloaded ?? 0) < PATIENCE;
  const parcel = element("parcel").textContent;
  let shared = parcel && !wasReloaded ? `shared/${parcel}` : undefined;
  const { begin, cancel } = new Jobs(program, files, () => wake());
  const vedette = {
    ...files,
    ...claims,
    ...transfers,
    begin,
    cancel,
    pause,
    journal,
    setTyping: new Typing().setTyping,
    isTouchScreen: (): boolean => matchMedia("(pointer: coarse)").matches,
    shown: uncover,
    crashed: recover,
    onWake(callback: () => void): void {
      wake = callback;
    },
    takeShared(): string | undefined {
      const address = takeAddress() ?? shared;
      shared = undefined;
      if (address !== "licences") return address;
      download(
        "Vedette licences.txt",
        new Uint8Array(gunzipSync(bytesOf(atob(element("licences").textContent ?? "")))),
      );
      return undefined;
    },
    address: (): string | undefined =>
      location.protocol.startsWith("http") ? location.origin + location.pathname : undefined,
    blankPage(): string {
      source.querySelector("link[rel=manifest]")?.remove();
      return `<!doctype html>\n${source.outerHTML}`;
    },
    encodeVideo: (ending: string, width: number, height: number, fps: number, sound: Uint8Array): Video =>
      new Video(ending, { width, height }, fps, sound),
  };
  Object.assign(globalThis, { vedette });
  holdSoundUntilTouched();
  leaveTheBrowserItsKeys();
  offerToInstall();
  showProgress("Setting the table");
  await load({ module_or_path: program });
  run();
}

start().catch((why: unknown) => {
  // The window's library leaves its caller by throwing, once it has begun.
  if (!String(why).includes("Using exceptions for control flow"))
    showFailure(why instanceof Error ? why.message : String(why));
});
