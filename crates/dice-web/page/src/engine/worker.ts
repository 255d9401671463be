// The worker: it runs the WebAssembly, and reads the user's files for it.

import { Engine, initSync } from "../../generated/dice_web.js";
import type { Reply } from "../../generated/types";
import type { FromWorker, ToWorker } from "./protocol";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

const PROGRESS_EVERY_MS = 100;

let engine: Engine | undefined;
let current = { id: 0, files: [] as readonly File[] };
let lastProgress = 0;

function send(message: FromWorker): void {
  postMessage(message);
}

/** The Rust calls these by name; see `wasm.rs`. */
const browser = {
  read(input: number, offset: number, buffer: Uint8Array): number {
    const file = current.files[input];
    if (file === undefined) throw new Error("no such file");
    const bytes = new FileReaderSync().readAsArrayBuffer(
      file.slice(offset, offset + buffer.length),
    );
    buffer.set(new Uint8Array(bytes));
    if (current.files.length === 1 && offset > 0) browser.progress(offset / file.size);
    return bytes.byteLength;
  },

  progress(share: number): void {
    if (performance.now() - lastProgress < PROGRESS_EVERY_MS) return;
    lastProgress = performance.now();
    send({ news: "progress", id: current.id, share });
  },
};
Object.assign(globalThis, { browser });

function carryOut(message: ToWorker): void {
  if (message.task === "start") {
    initSync({ module: message.module });
    engine = new Engine(message.memoryBytes);
  } else if (engine === undefined) {
    throw new Error("the worker has not been started");
  } else if (message.task === "ask") {
    const { files = [], ...asked } = message.question;
    current = { id: message.id, files };
    const reply = JSON.parse(engine.ask(JSON.stringify(asked))) as Reply;
    send({ news: "reply", id: message.id, reply });
  } else {
    const bytes = engine.download(message.format) as Uint8Array<ArrayBuffer>;
    send({ news: "file", file: new Blob([bytes]) });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    carryOut(data);
  } catch {
    // WebAssembly traps when it runs out of memory, and cannot be used again.
    send({ news: "crash" });
  }
});
