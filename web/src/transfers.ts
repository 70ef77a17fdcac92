/** Files that come from the user's disk or go to it: the picker, drops, downloads and backups. */

import { unzipSync, zipSync } from "fflate";
import { areEqual, type Bytes, type Files, numbered } from "./files";
import { OWN, VOICES } from "./keeping";

const DOWNLOADS = "/downloads";
const OPENED = "/opened";
/** In bytes, for one file and for a whole backup. */
const LARGEST = 1 << 30;

export function download(name: string, bytes: Bytes): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export class Transfers {
  private picked: string | undefined;
  private dropped: string | undefined;
  private batches = 0;

  constructor(
    private readonly files: Files,
    private readonly wake: () => void,
    private readonly tell: (words: string) => void,
  ) {
    // A file that was opened from the disk can be saved only by downloading it again.
    files.listeners.push((path, file) => {
      const isLeaving = [DOWNLOADS, OPENED].some((folder) => path.startsWith(`${folder}/`));
      if (file && isLeaving) download(path.replace(/.*\//s, ""), file.bytes);
      if (path.startsWith(`${DOWNLOADS}/`)) files.all.delete(path);
    });
    addEventListener("dragover", (drag) => drag.preventDefault());
    addEventListener("drop", async (drop) => {
      drop.preventDefault();
      this.dropped = await this.takeIn([...(drop.dataTransfer?.files ?? [])], ["ron"]);
      wake();
    });
  }

  /** A scenario's pictures, sounds and rules may be chosen with it. */
  pick = (endings: string): void => {
    const wanted = endings.split(" ");
    this.ask(wanted.includes("ron") ? "" : wanted.map((it) => `.${it}`).join(), async (chosen) => {
      this.picked = await this.takeIn(chosen, wanted);
      this.wake();
    });
  };

  takePicked = (): string | undefined => {
    const path = this.picked;
    this.picked = undefined;
    return path;
  };

  takeDropped = (): string | undefined => {
    const path = this.dropped;
    this.dropped = undefined;
    return path;
  };

  backUp = (): void => {
    const entries = this.files.under(OWN).map(([path, file]) => [path.slice(OWN.length + 1), file.bytes]);
    download(
      `Vedette ${new Date().toISOString().slice(0, 10)}.zip`,
      new Uint8Array(zipSync(Object.fromEntries(entries))),
    );
  };

  restore = (): void => this.ask(".zip", (chosen) => void this.takeIn(chosen, []));

  private ask(accept: string, then: (chosen: File[]) => void): void {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept });
    input.onchange = () => then([...(input.files ?? [])]);
    input.click();
  }

  /** They go in one folder. Returns the first that has a wanted ending, or else the first. */
  private async takeIn(chosen: File[], wanted: string[]): Promise<string | undefined> {
    this.batches += 1;
    const [folder, paths]: [string, string[]] = [`${OPENED}/${this.batches}`, []];
    for (const file of chosen) {
      try {
        if (file.size > LARGEST) throw new Error("it is too large");
        const bytes = new Uint8Array(await file.arrayBuffer());
        if (/\.zip$/i.test(file.name)) this.unpack(bytes);
        else if (/\.onnx(\.json)?$/i.test(file.name)) this.files.write(`${VOICES}/${file.name}`, bytes);
        else {
          this.files.all.set(`${folder}/${file.name}`, { bytes, written: file.lastModified });
          paths.push(`${folder}/${file.name}`);
        }
      } catch (why) {
        this.tell(`${file.name} cannot be read: ${why instanceof Error ? why.message : why}.`);
      }
    }
    return paths.find((path) => wanted.some((ending) => path.toLowerCase().endsWith(`.${ending}`))) ?? paths[0];
  }

  /** A file that differs from one of the same name is kept beside it. */
  private unpack(zip: Bytes): void {
    let total = 0;
    const entries = unzipSync(zip, {
      filter: ({ name, originalSize }) => {
        total += originalSize;
        if (total > LARGEST) throw new Error("it is too large");
        return name.split("/").every((part) => !["", ".", ".."].includes(part));
      },
    });
    let restored = 0;
    for (const [name, bytes] of Object.entries(entries)) {
      for (const path of numbered(`${OWN}/${name}`)) {
        const there = this.files.all.get(path);
        if (there && !areEqual(there.bytes, bytes)) continue;
        if (!there) this.files.write(path, bytes);
        restored += Number(!there);
        break;
      }
    }
    if (restored > 0) dispatchEvent(new Event("restored"));
    else this.tell("All that is in that backup is here already.");
  }
}
