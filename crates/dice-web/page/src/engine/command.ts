// The `dice-cli` command that asks the same question. A request's fields are named after the flags.

import type { Text } from "../../generated/types";
import type { LooseRequest, Question } from "./protocol";

/** The fields that a command takes without a flag. */
const POSITIONAL: Partial<Record<LooseRequest["command"], string[]>> = {
  audit: ["file"],
  check: ["files", "folders"],
  league: ["rolls"],
  "odds roll": ["rolls"],
  "odds table": ["strategies"],
  roll: ["rolls"],
  table: ["strategies"],
};

/** The command line works these out from its format, or by listing a folder. */
const NOT_FLAGS = ["command", "chart", "events", "entries"];

export interface Command {
  line: string;
  /** The strategy and house files that it names. */
  texts: Text[];
}

/** For a POSIX shell. A terminal might obey a control character, so none is kept. */
export function quoted(word: string): string {
  if (/^[\w+,./:-][\w+,./:=-]*$/.test(word)) return word;
  return `'${word.replace(/[\p{Cc}\p{Cf}]/gu, " ").replaceAll("'", "'\\''")}'`;
}

function isText(value: object): value is Text {
  return "name" in value && "text" in value;
}

export function commandOf({ request, orders }: Question): Command {
  const flags: string[] = [];
  const positional: string[] = [];
  const texts: Text[] = [];

  const add = (name: string, value: unknown): void => {
    if (NOT_FLAGS.includes(name)) return;
    const flag = `--${name.replaceAll("_", "-")}`;
    if (value === true) {
      flags.push(flag);
    } else if (typeof value === "string" && POSITIONAL[request.command]?.includes(name)) {
      positional.push(value);
    } else if (typeof value === "string") {
      flags.push(...(value.startsWith("-") ? [`${flag}=${value}`] : [flag, value]));
    } else if (Array.isArray(value)) {
      for (const each of value) add(name, each);
    } else if (typeof value === "object" && value !== null) {
      addGroup(name, value);
    }
  };

  /** A group's file is the value of the group's own flag, and the rest of it are flags. */
  const addGroup = (group: string, fields: object): void => {
    if (isText(fields)) {
      texts.push(fields);
      add(group, fields.name);
      return;
    }
    for (const [name, value] of Object.entries(fields)) {
      const isItsFile = name === "file" || (name === "name" && !("file" in fields));
      if (isItsFile) add(group, value);
      else if (name !== "name") add(name, value);
    }
  };

  for (const [name, value] of Object.entries(request)) add(name, value);
  const looksLikeFlag = positional.some((word) => word.startsWith("-"));
  const words = looksLikeFlag ? [...flags, "--", ...positional] : [...positional, ...flags];
  const typed = orders?.length ? ["printf '%s\\n'", ...orders.map(quoted), "|"] : [];
  return { line: [...typed, "dice-cli", request.command, ...words.map(quoted)].join(" "), texts };
}
