// The form of the Strategies screen, and the requests that it stands for.

import type { Strategy } from "../../../generated/types";
import type { Question } from "../../engine/protocol";
import { filled } from "../../form/fields";
import { BLANK_LOG, logOf } from "../../form/log-fields";
import { BLANK_TABLE, tableOf } from "../../form/table-fields";
import { given } from "../screen";

/** Fewer than the command line's, so that the answer keeps up with typing. Stored links rely on it. */
export const SESSIONS = "2000";

export const BLANK_LENGTH = {
  max_rolls: "",
  shooters: "",
  rolls_per_hour: "",
  sessions: "",
  set: [] as string[],
};

export const BLANK = {
  strategies: [] as string[],
  own_name: "",
  own: "",
  bankroll: "",
  hours: "",
  win_goal: "",
  stop_loss: "",
  until_ruin: false,
  seed: "",
  ...BLANK_LENGTH,
  ...BLANK_TABLE,
  ...BLANK_LOG,
};
export type Values = typeof BLANK;

/** What the user's own strategy is called in a report, and the name of its file. */
export function ownNames(values: Values): [name: string, file: string] {
  const name = given(values.own_name) ?? "mine";
  return [name, `${name.replace(/[/\\]/g, "-")}.toml`];
}

function strategiesOf(values: Values): Strategy[] {
  const [name, file] = ownNames(values);
  const own = given(values.own) ? [{ name, file: { name: file, text: values.own } }] : [];
  return [...values.strategies, ...own];
}

/** The best play may stake all that it has, so with a stop-loss it has only that much. */
function goalOf(values: Values): Question | undefined {
  const money = {
    bankroll: given(values.stop_loss) ?? given(values.bankroll),
    win_goal: given(values.win_goal),
  };
  return money.win_goal
    ? { request: { command: "odds goal", ...money, ...tableOf(values) } }
    : undefined;
}

interface Questions {
  played?: Question;
  solved?: Question;
  goal?: Question;
}

/** With a log, its rolls are played in place of the dice's, and there is nothing to solve. */
export function questionsOf(values: Values, log: File | undefined): Questions {
  const strategies = strategiesOf(values);
  const { house, dice } = tableOf(values);
  const goal = log ? undefined : goalOf(values);
  if (strategies.length === 0) return { goal };
  const money = {
    bankroll: given(values.bankroll),
    win_goal: given(values.win_goal),
    stop_loss: given(values.stop_loss),
  };
  const shared = { strategies, set: filled(values.set), house };
  if (log !== undefined) {
    const replay = {
      ...shared,
      limits: money,
      rolls: { name: log.name, ...logOf(values) },
      events: true,
      chart: true,
    };
    return { played: { request: { command: "table", ...replay }, files: [log] } };
  }
  const limits = {
    ...money,
    hours: given(values.hours),
    max_rolls: values.until_ruin ? "none" : given(values.max_rolls),
    shooters: given(values.shooters),
    rolls_per_hour: given(values.rolls_per_hour),
  };
  const sessions = given(values.sessions) ?? SESSIONS;
  const run = { sessions, seeding: { seed: values.seed }, events: sessions === "1", chart: true };
  return {
    goal,
    played: { request: { command: "table", ...shared, limits, dice, ...run } },
    solved: { request: { command: "odds table", ...shared, limits, dice } },
  };
}
