/** Keeps the user's files in the browser's database, and in step between tabs. */

import { type IDBPDatabase, openDB } from "idb";
import { type Files, numbered, type StoredFile } from "./files";

export const OWN = "/vedette";
export const VOICES = "/cache/voices";
const STORE = "files";

export class Keeper {
  /** When each file was written, as this tab last knew it to be stored. */
  private readonly known = new Map<string, number>();
  private readonly tabs = new BroadcastChannel("vedette files");
  private database: IDBPDatabase | undefined;
  private queue: Promise<void> = Promise.resolve();
  private waiting = 0;
  private hasFailed = false;
  private hasAskedToPersist = false;

  constructor(
    private readonly files: Files,
    private readonly warn: (words: string) => void,
  ) {}

  async open(): Promise<void> {
    try {
      this.database = await openDB("vedette", 1, { upgrade: (database) => void database.createObjectStore(STORE) });
      for (const path of await this.database.getAllKeys(STORE)) await this.load(String(path));
    } catch {
      this.warn("This browser will not keep anything for Vedette, so your work lasts only until this tab closes.");
      return;
    }
    this.tabs.onmessage = (news: MessageEvent<string>) => this.inTurn(() => this.load(news.data));
    this.files.listeners.push((path, file) => {
      if (path.startsWith(`${OWN}/`) || path.startsWith(`${VOICES}/`)) this.inTurn(() => this.store(path, file));
    });

    addEventListener("beforeunload", (leaving) => (this.waiting > 0 || this.hasFailed) && leaving.preventDefault());
  }

  /** False once anything has failed to be stored, when a reload would lose it. */
  isKeeping(): boolean {
    return this.database !== undefined && !this.hasFailed;
  }

  /** It resolves once all that has been written is stored. */
  settled(): Promise<void> {
    return this.queue;
  }

  private inTurn(task: () => Promise<void>): void {
    this.waiting += 1;
    const failed = (): void => {
      this.hasFailed = true;
      this.warn("This browser's storage is full or refused, so your latest work is not kept.");
    };
    this.queue = this.queue
      .then(task)
      .catch(failed)
      .finally(() => {
        this.waiting -= 1;
      });
  }

  private async load(path: string): Promise<void> {
    const file: StoredFile | undefined = await this.database?.get(STORE, path);
    // A change of this tab's own, which is still to be stored, is not undone.
    if (this.files.written(path) !== this.known.get(path)) return;
    if (file) {
      this.files.all.set(path, file);
      this.known.set(path, file.written);
    } else {
      this.files.all.delete(path);
      this.known.delete(path);
    }
  }

  /** What another tab has stored meanwhile is moved to a numbered name, in the same transaction. */
  private async store(path: string, file: StoredFile | undefined): Promise<void> {
    if (!this.database) return;
    // Firefox asks the user, so this waits until there is something to keep.
    if (!this.hasAskedToPersist) navigator.storage?.persist?.().catch(() => false);
    this.hasAskedToPersist = true;
    const { store, done } = this.database.transaction(STORE, "readwrite");
    const changed = [path];
    const change = async (): Promise<void> => {
      const there: StoredFile | undefined = await store.get(path);
      if (there && there.written !== this.known.get(path)) {
        for (const name of numbered(path)) {
          if ((await store.getKey(name)) !== undefined || this.files.all.has(name)) continue;
          await store.put(there, name);
          changed.push(name);
          break;
        }
      }
      await (file ? store.put(file, path) : store.delete(path));
    };
    await Promise.all([change(), done]);
    if (file) this.known.set(path, file.written);
    else this.known.delete(path);
    for (const name of changed) this.tabs.postMessage(name);
    for (const name of changed.slice(1)) await this.load(name);
  }
}
