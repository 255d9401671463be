// One worker, as the page uses it. Ending the worker is how work is stopped.

import type { Reply } from "../../generated/types";
import { Crew } from "./crew";
import type { Format, FromWorker, Question, ToWorker } from "./protocol";
import { startWorker } from "./wasm";

/** An old question gets this long to finish, which is cheaper than starting a new worker. */
const GRACE_MS = 80;

export interface Listener {
  progress(share: number): void;
  reply(reply: Reply): void;
  crash(): void;
}

export class Engine {
  #worker: Worker | undefined;
  #listener: Listener | undefined;
  #crew: Crew | undefined;
  #asked = 0;
  #answered = 0;
  #downloads: ((file: Blob | undefined) => void)[] = [];

  /** Only the latest question's listener hears anything. */
  ask(question: Question, listener: Listener): void {
    const id = ++this.#asked;
    this.#listener = listener;
    this.#crew?.dismiss();
    this.#crew = new Crew(question, (share) => listener.progress(share));
    this.#send({ task: "ask", id, question: this.#crew.question() });
    setTimeout(() => {
      if (id !== this.#asked || this.#answered >= id - 1) return;
      this.stop();
      this.ask(question, listener);
    }, GRACE_MS);
  }

  /** The latest answer as a file, unless the worker is ended first. */
  download(format: Format): Promise<Blob | undefined> {
    this.#send({ task: "download", format });
    return new Promise((resolve) => this.#downloads.push(resolve));
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#crew?.dismiss();
    this.#crew = undefined;
    this.#answered = this.#asked;
    for (const resolve of this.#downloads.splice(0)) resolve(undefined);
  }

  #send(message: ToWorker): void {
    this.#worker ??= this.#start();
    this.#worker.postMessage(message);
  }

  #start(): Worker {
    const worker = startWorker();
    const hear = (message: FromWorker): void => {
      if (worker === this.#worker) this.#hear(message);
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
    worker.onerror = () => hear({ news: "crash" });
    return worker;
  }

  async #follow(reply: Reply): Promise<void> {
    const crew = this.#crew;
    if (reply.reply !== "pause") {
      crew?.dismiss();
      this.#listener?.reply(reply);
    } else if (crew !== undefined) {
      await crew.share(reply);
      if (crew !== this.#crew) return;
      // The worker is busy again, so a new question must not wait for it.
      this.#answered = this.#asked - 1;
      this.#send({ task: "ask", id: this.#asked, question: crew.question() });
    }
  }

  #hear(message: FromWorker): void {
    switch (message.news) {
      case "progress":
        if (message.id === this.#asked) this.#listener?.progress(message.share);
        break;
      case "reply":
        this.#answered = message.id;
        if (message.id === this.#asked) void this.#follow(message.reply);
        break;
      case "file":
        this.#downloads.shift()?.(message.file);
        break;
      case "crash":
        this.stop();
        this.#listener?.crash();
    }
  }
}
