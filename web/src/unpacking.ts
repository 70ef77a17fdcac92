/** The program, which the page carries in parts, compressed and as text. */

import { XzReadableStream } from "xz-decompress";
import { showProgress } from "./cover";

/** Resolves once the whole page has come. */
export async function arrival(): Promise<void> {
  const show = (): void => showProgress("Loading", document.querySelectorAll("script.program").length / PROGRAM_PARTS);
  const timer = setInterval(show, 100);
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  clearInterval(timer);
}

export async function compile(): Promise<WebAssembly.Module> {
  const parts = [...document.querySelectorAll("script.program")].map((part) => part.textContent ?? "");
  if (parts.length < PROGRAM_PARTS || !document.getElementById("parcel")) {
    throw new Error("This page has been cut short. Download it again, or ask for it again.");
  }
  let given = 0;
  const packed = new ReadableStream<Uint8Array>({
    async pull(stream): Promise<void> {
      const part = parts[given];
      if (part === undefined) return stream.close();
      given += 1;
      showProgress("Unpacking", given / parts.length);
      await new Promise((resolve) => setTimeout(resolve));
      stream.enqueue(bytesOf(atob(part)));
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(new XzReadableStream(packed), { headers }));
}

export function bytesOf(binary: string): Uint8Array {
  const bytes = new Uint8Array(binary.length);
  for (let nth = 0; nth < binary.length; nth += 1) bytes[nth] = binary.charCodeAt(nth);
  return bytes;
}
