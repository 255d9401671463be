// Strategies: what ways of betting do to the money.

import type { JSX } from "preact";
import type { Answer, Field } from "../../../generated/types";
import { useAnswer } from "../../engine/use-inquiry";
import { CheckField, ListField, MoreFields, SeedField, TextField } from "../../form/fields";
import { FilePicker } from "../../form/file-drop";
import { Form } from "../../form/form";
import { BLANK_LOG, LogFields } from "../../form/log-fields";
import { TABLE_ALIASES, TableFields, tableOf } from "../../form/table-fields";
import { Folded } from "../../parts/folded";
import { Chart } from "../../report/chart";
import { DocView, leadAndRest } from "../../report/doc";
import { Result } from "../../report/result";
import { given, type Screen, type ScreenProps } from "../screen";
import { Comparison, headlinesOf } from "./comparison";
import { BestWay } from "./best-way";
import { Picker } from "./picker";
import { BLANK, BLANK_LENGTH, ownNames, questionsOf, SESSIONS, type Values } from "./question";
import { useReplayedLog } from "./replayed-log";

/** Hours and a number of rolls say the same thing, so advice to give one takes the other away. */
function along({ name }: Field): Partial<Values> {
  return name === "max_rolls" ? { hours: "", until_ruin: false } : {};
}

function Edges({ values, isUnasked }: Omit<ScreenProps<Values>, "set">): JSX.Element {
  const edges = useAnswer({ request: { command: "odds craps", ...tableOf(values) } }, isUnasked);
  return <Result title="The game and its bets" inquiry={edges} />;
}

function SessionFields({ values }: { values: Values }): JSX.Element {
  const hasOtherEnd =
    [values.win_goal, values.shooters, values.max_rolls, values.rolls_per_hour].some(given) ||
    values.until_ruin;
  return (
    <div class="card fields">
      <TextField name="bankroll" isNumber placeholder="1000" hint="Dollars that you bring" />
      <TextField
        name="hours"
        isNumber
        placeholder={hasOtherEnd ? "" : "2"}
        hint="How long you stay"
      />
      <TextField
        name="win_goal"
        isNumber
        placeholder="none"
        hint="Leave when up this much; shows the best way there"
      />
      <TextField name="stop_loss" isNumber placeholder="none" hint="Leave when down this much" />
      <CheckField name="until_ruin" label="Play for as long as the money lasts" />
      <TableFields />
      <MoreFields title="Length, sessions and settings" fields={Object.keys(BLANK_LENGTH)}>
        <TextField name="max_rolls" />
        <TextField name="shooters" isNumber />
        <TextField name="rolls_per_hour" isNumber placeholder="100" />
        <TextField name="sessions" isNumber placeholder={SESSIONS} />
        <ListField name="set" label="Setting" placeholder="base=15,25" adding="Add a setting" />
        <div class="wide">
          <SeedField />
        </div>
      </MoreFields>
    </div>
  );
}

function Strategies({ values, set, isUnasked }: ScreenProps<Values>): JSX.Element {
  const [log, setLog] = useReplayedLog();
  const questions = questionsOf(values, log);
  const played = useAnswer(questions.played, isUnasked && log === undefined);
  const solved = useAnswer(questions.solved, isUnasked);
  const goal = useAnswer(questions.goal, isUnasked);
  const [ownName, ownFile] = ownNames(values);
  const areOfOneQuestion = played.status.is === "done" && solved.status.is === "done";

  const comparison = (answer: Answer): JSX.Element => {
    const [[lead, rest], headlines] = [leadAndRest(answer.doc), headlinesOf(answer)];
    return (
      <>
        <DocView doc={{ blocks: rest.blocks.slice(0, 1) }} />
        {headlines && (
          <Comparison
            played={headlines}
            solved={areOfOneQuestion ? headlinesOf(solved.latest?.found) : undefined}
            kind={log ? "replayed" : "simulated"}
            isSolving={solved.status.is === "working"}
          />
        )}
        {lead.blocks.length > 0 && <h3>From the simulated sessions</h3>}
        <DocView doc={lead} />
        <Chart panels={answer.chart} />
        <Folded title={log ? "Every figure" : "Every simulated figure"}>
          <DocView doc={{ blocks: rest.blocks.slice(1) }} />
        </Folded>
        {answer.transcript.length > 0 && (
          <Folded title="Roll by roll">
            <pre>{answer.transcript.join("\n")}</pre>
          </Folded>
        )}
      </>
    );
  };

  // A session lasts as long as the money or as long as was typed, whichever was said last.
  const setLength = (changes: Partial<Values>): void => {
    if (changes.until_ruin) set({ ...changes, hours: "", max_rolls: "" });
    else set((changes.hours ?? changes.max_rolls) ? { ...changes, until_ruin: false } : changes);
  };
  // What was chosen for one log would misread the next.
  const changeLog = (file: File | undefined): void => {
    set(BLANK_LOG);
    setLog(file);
  };
  const aliases = { ...TABLE_ALIASES, [ownName]: "own", [ownFile]: "own" };
  return (
    <Form
      values={values}
      set={setLength}
      inquiries={[played, solved, goal]}
      aliases={aliases}
      along={along}
    >
      <div class="columns">
        <div class="stack">
          <Picker values={values} set={set} />
          <SessionFields values={values} />
          <div class="card stack close afterthought">
            {log ? (
              <>
                <p>
                  Replaying the rolls of <b>{log.name}</b>, whatever the hours and the dice above.
                </p>
                <MoreFields title="How to read the log" fields={Object.keys(BLANK_LOG)}>
                  <LogFields />
                </MoreFields>
                <button type="button" onClick={() => changeLog(undefined)}>
                  Go back to random rolls
                </button>
              </>
            ) : (
              <FilePicker label="Replay a log of rolls" take={([file]) => changeLog(file)} />
            )}
            <small>A log is read on this device, and never leaves it.</small>
          </div>
        </div>
        <div class="stack">
          {questions.goal && <BestWay inquiry={goal} />}
          <Result
            title="Side by side"
            inquiry={played}
            invitation="Add a strategy, or write your own."
          >
            {comparison}
          </Result>
          {questions.solved && (
            <Result title="Exact odds" inquiry={solved}>
              {(answer) => (
                <Folded title="Every exact figure, and its charts">
                  <Chart panels={answer.chart} />
                  <DocView doc={answer.doc} />
                </Folded>
              )}
            </Result>
          )}
          <Folded title="The house edge of every bet">
            <Edges values={values} isUnasked={isUnasked} />
          </Folded>
        </div>
      </div>
    </Form>
  );
}

export const strategies: Screen<Values> = {
  id: "strategies",
  name: "Strategies",
  heading: "What does this way of betting do to my money?",
  blank: BLANK,
  example: () => ({
    strategies: ["pass-odds", "iron-cross", "paroli"],
    bankroll: "300",
    seed: "1",
  }),
  Body: Strategies,
};
