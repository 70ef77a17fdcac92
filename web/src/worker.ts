/** A worker: a second copy of the program, which does one piece of work. */

import load, { work } from "program";
import { Files } from "./files";
import type { News, Order } from "./jobs";

interface Fetched {
  status: number;
  bytes: Uint8Array;
  /** The size of the whole file. */
  total: number;
}

function tell(news: News): void {
  postMessage(news);
}

/** It waits for the answer, which only a worker may do. */
function fetchPart(url: string, start: number, most: number): Fetched {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.setRequestHeader("Range", `bytes=${start}-${start + most - 1}`);
  request.send();
  const total = Number(request.getResponseHeader("Content-Range")?.split("/")[1]);
  return { status: request.status, bytes: new Uint8Array(request.response), total };
}

self.onmessage = async ({ data }: MessageEvent<Order>): Promise<void> => {
  const files = new Files();
  for (const [path, file] of data.files) files.all.set(path, file);
  files.listeners.push((path, file) => {
    if (path.startsWith("/cache/")) tell({ kind: "file", path, bytes: file?.bytes });
  });
  const report = (text: string): void => tell({ kind: "progress", text });
  Object.assign(globalThis, { vedette: { ...files, report, fetch: fetchPart } });
  let text = "";
  try {
    await load({ module_or_path: data.program });
    text = work(data.name, data.input) ?? "";
  } finally {
    tell({ kind: "end", text });
  }
};
