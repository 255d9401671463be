// What passes between the page and a worker.

import type { Reply, Request } from "../../generated/types";

/** A request may leave out any field that has a default, at any depth. */
type Loose<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { [Key in keyof T]?: Loose<T[Key]> }
    : T;

export type LooseRequest = Loose<Request> & Pick<Request, "command">;

export interface Question {
  request: LooseRequest;
  /** For `play`: every order of the game so far. */
  orders?: string[];
  /** For `play`: whether the first file is a saved game to open. */
  reopens?: boolean;
  /** The long inputs that the request names, in its order. */
  files?: readonly File[];
  /** These two are added by `Crew`. */
  luck?: number;
  crew?: { size: number; part: number | undefined; done: string[][] } | undefined;
}

export type Format = "json" | "csv" | "jsonl";

export type ToWorker =
  | { task: "start"; module: WebAssembly.Module; memoryBytes: number }
  | { task: "ask"; id: number; question: Question }
  | { task: "download"; format: Format };

export type FromWorker =
  | { news: "progress"; id: number; share: number }
  | { news: "reply"; id: number; reply: Reply }
  | { news: "file"; file: Blob }
  | { news: "crash" };
