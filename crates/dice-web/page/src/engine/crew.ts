// Helpers that share a long run with the worker that was asked. `crew.rs` in dice-support explains it.

import type { Pause } from "../../generated/types";
import type { FromWorker, Question } from "./protocol";
import { startWorker } from "./wasm";

/** Each needs memory of its own, and the page has other answers to work on. */
const MOST_HELPERS = 4;
const SIZE = Math.min(navigator.hardwareConcurrency, MOST_HELPERS);

export class Crew {
  readonly #question: Question;
  readonly #progress: (share: number) => void;
  readonly #done: string[][] = [];
  /** The share of the work that each part of each run has done. */
  readonly #shares: number[][] = [];
  #helpers: Worker[] = [];
  #isAlone = SIZE < 2;

  constructor(question: Question, progress: (share: number) => void) {
    // A question with no seed must get the same one in every worker.
    this.#question = { ...question, luck: Math.random() };
    this.#progress = progress;
  }

  /** The question for a worker that does this part of the next long run, or none of it. */
  question(part?: number): Question {
    const crew = this.#isAlone ? undefined : { size: SIZE, part, done: this.#done };
    return { ...this.#question, crew };
  }

  /** Works through the next long run. If that fails, the question goes to one worker alone. */
  async share({ at }: Pause): Promise<void> {
    this.#isAlone ||= at !== "long_run";
    if (this.#isAlone) return;
    while (this.#helpers.length < SIZE) this.#helpers.push(startWorker());
    const shares = this.#helpers.map(() => 0);
    this.#shares.push(shares);
    const parts = this.#helpers.map((helper, part) => this.#ask(helper, part, shares));
    try {
      this.#done.push(await Promise.all(parts));
    } catch {
      this.#isAlone = true;
      this.dismiss();
    }
  }

  dismiss(): void {
    for (const helper of this.#helpers.splice(0)) helper.terminate();
  }

  #ask(helper: Worker, part: number, shares: number[]): Promise<string> {
    return new Promise((resolve, reject) => {
      const settle = (pause?: Pause): void =>
        pause?.at === "part" ? resolve(pause.result) : reject(new Error("a part has failed"));
      helper.onerror = () => settle();
      helper.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.news === "progress") {
          shares[part] = data.share;
          this.#progress(this.#shares.flat().reduce((sum, share) => sum + share));
        } else {
          settle(data.news === "reply" && data.reply.reply === "pause" ? data.reply : undefined);
        }
      };
      helper.postMessage({ task: "ask", id: 0, question: this.question(part) });
    });
  }
}
