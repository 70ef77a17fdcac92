/** The program's files, in memory, since it cannot wait for a browser's storage. */

export type Bytes = Uint8Array<ArrayBuffer>;

export interface StoredFile {
  bytes: Bytes;
  /** In milliseconds since 1970. */
  written: number;
}

/** It hears of each change that the program makes. There is no file after a removal. */
export type Listener = (path: string, file: StoredFile | undefined) => void;

export class Files {
  readonly all = new Map<string, StoredFile>();
  readonly listeners: Listener[] = [];
  private lastWritten = 0;

  size = (path: string): number | undefined => this.all.get(path)?.bytes.length;

  written = (path: string): number | undefined => this.all.get(path)?.written;

  read = (path: string, start: number, most: number): Bytes | undefined =>
    this.all.get(path)?.bytes.subarray(start, start + most);

  list = (folder: string): string[] => {
    const prefix = folder.endsWith("/") ? folder : `${folder}/`;
    const within = [...this.all.keys()].filter((path) => path.startsWith(prefix));
    return [...new Set(within.map((path) => path.slice(prefix.length).replace(/\/.*/s, "")))];
  };

  /** The bytes are copied, since they may be a view of the program's own memory. */
  write = (path: string, bytes: Uint8Array): void => {
    this.lastWritten = Math.max(Date.now(), this.lastWritten + 1);
    const file = { bytes: new Uint8Array(bytes), written: this.lastWritten };
    this.all.set(path, file);
    for (const listener of this.listeners) listener(path, file);
  };

  remove = (path: string): void => {
    if (!this.all.delete(path)) return;
    for (const listener of this.listeners) listener(path, undefined);
  };

  under(folder: string): [string, StoredFile][] {
    return [...this.all].filter(([path]) => path.startsWith(`${folder}/`));
  }
}

/** That path, and then the same with 2, 3 and so on before its ending. */
export function* numbered(path: string): Generator<string, never> {
  yield path;
  for (let number = 2; ; number += 1) yield path.replace(/(\.[^./]*)?$/, ` ${number}$1`);
}

export function areEqual(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, nth) => byte === other[nth]);
}
