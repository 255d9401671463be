// The WebAssembly that is in the page, and the workers that run it.

import { XzReadableStream } from "xz-decompress";
import type { ToWorker } from "./protocol";

/** The bundler puts the worker's code here. */
declare const WORKER_SOURCE: string;

let compiled: WebAssembly.Module | undefined;
const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** So many characters of base 64 are unpacked in one task, which keeps it short. */
const PIECE = 1 << 18;

/** Compiles the WebAssembly that is in the page. It must finish before anything is asked. */
export async function compile(): Promise<void> {
  const text = document.getElementById("wasm")?.textContent ?? "";
  let start = 0;
  const packed = new ReadableStream<Uint8Array>({
    async pull(pieces) {
      await new Promise((resolve) => setTimeout(resolve));
      const piece = atob(text.slice(start, (start += PIECE)));
      const bytes = new Uint8Array(piece.length);
      for (let place = 0; place < piece.length; place++) bytes[place] = piece.charCodeAt(place);
      pieces.enqueue(bytes);
      if (start >= text.length) pieces.close();
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  const unpacked = new Response(new XzReadableStream(packed), { headers });
  compiled = await WebAssembly.compileStreaming(unpacked);
}

/** The command line's budget on a computer, and less on a phone or a tablet. */
function memoryBytes(): number {
  return matchMedia("(pointer: coarse)").matches ? 250e6 : 800e6;
}

export function startWorker(): Worker {
  if (compiled === undefined) throw new Error("the WebAssembly has not been compiled");
  const worker = new Worker(workerUrl);
  worker.postMessage({
    task: "start",
    module: compiled,
    memoryBytes: memoryBytes(),
  } satisfies ToWorker);
  return worker;
}
