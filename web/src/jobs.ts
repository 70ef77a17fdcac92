/** Long work, each piece on a worker of its own. */

import type { Bytes, Files, StoredFile } from "./files";

export interface Order {
  program: WebAssembly.Module;
  name: string;
  input: string;
  files: [string, StoredFile][];
}

export type News =
  | { kind: "progress"; text: string }
  | { kind: "file"; path: string; bytes: Bytes | undefined }
  | { kind: "end"; text: string };

type Hearer = (text: string, isTheEnd: boolean) => void;

export class Jobs {
  private readonly workers = new Map<number, Worker>();
  private readonly source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  private begun = 0;

  constructor(
    private readonly program: WebAssembly.Module,
    private readonly files: Files,
    private readonly wake: () => void,
  ) {}

  begin = (name: string, input: string, hear: Hearer): number => {
    this.begun += 1;
    const [job, worker] = [this.begun, new Worker(this.source)];
    const end = (text: string): void => {
      this.cancel(job);
      hear(text, true);
      this.wake();
    };
    worker.onerror = () => end("");
    worker.onmessage = ({ data }: MessageEvent<News>) => {
      if (data.kind === "progress") hear(data.text, false);
      else if (data.kind === "end") end(data.text);
      else if (data.bytes) this.files.write(data.path, data.bytes);
      else this.files.remove(data.path);
    };
    const files = ["/cache/voices", "/cache/lines"].flatMap((folder) => this.files.under(folder));
    worker.postMessage({ program: this.program, name, input, files } satisfies Order);
    this.workers.set(job, worker);
    return job;
  };

  cancel = (job: number): void => {
    this.workers.get(job)?.terminate();
    this.workers.delete(job);
  };
}
