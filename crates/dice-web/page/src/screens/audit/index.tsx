// Audit: whether a real die is fair.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Field } from "../../../generated/types";
import type { Question } from "../../engine/protocol";
import { useAnswer } from "../../engine/use-inquiry";
import {
  CheckField,
  chosen,
  filled,
  ListField,
  MoreFields,
  SelectField,
  SwitchField,
  TextField,
} from "../../form/fields";
import { FileDrop, FilePicker } from "../../form/file-drop";
import { Form } from "../../form/form";
import { isSmallEdit, LinedText } from "../../form/lined-text";
import { BLANK_LOG, LogFields, logOf } from "../../form/log-fields";
import { usePasted } from "../../form/use-pasted";
import { Result, WholeAnswer } from "../../report/result";
import { given, type Screen, type ScreenProps } from "../screen";
import { Onward } from "./onward";
import { TAPPED_DICE, Taps } from "./taps";

const BLANK_READING = {
  ...BLANK_LOG,
  by: [] as string[],
  faces: "",
  tally: false,
  list: false,
  pool: false,
};
const BLANK = {
  source: "",
  counts: "",
  tapped: "",
  taps: "",
  die: "",
  alpha: "",
  craps: false,
  ...BLANK_READING,
};
type Values = typeof BLANK;

const SOURCES = { counts: "Type counts", log: "Use a log", taps: "Tap faces" };
const PASTED = "log.txt";

function questionOf(values: Values, log: File | undefined): Question | undefined {
  const request = {
    command: "audit",
    die: given(values.die),
    alpha: given(values.alpha),
    craps: values.craps,
  } as const;
  const source = chosen(SOURCES, values.source);
  if (source === "counts") {
    return given(values.counts) ? { request: { ...request, counts: values.counts } } : undefined;
  }
  if (log === undefined) return undefined;
  if (source === "taps") {
    const die = chosen(TAPPED_DICE, values.tapped);
    return { request: { ...request, file: log.name, die, craps: false }, files: [log] };
  }
  const { tally, list, pool } = values;
  const [by, faces] = [filled(values.by), given(values.faces)];
  const reading = { ...logOf(values), by, faces, tally, list, pool };
  return { request: { ...request, file: log.name, ...reading }, files: [log] };
}

/** A log is read as one die's rolls or by its columns, so choosing one way gives up the other. */
function along({ name }: Field): Partial<Values> {
  if (name === "list") return { column: [], faces: "", tally: false };
  return ["column", "faces", "tally"].includes(name) ? { list: false } : {};
}

function ReadingFields(): JSX.Element {
  return (
    <MoreFields title="How to read the log" fields={Object.keys(BLANK_READING)}>
      <LogFields />
      <ListField name="by" label="Label column" adding="Add a label column" />
      <TextField name="faces" />
      <CheckField name="tally" />
      <CheckField name="list" />
      <CheckField name="pool" />
    </MoreFields>
  );
}

function Audit({ values, set, isUnasked }: ScreenProps<Values>): JSX.Element {
  const source = chosen(SOURCES, values.source);
  const pasted = usePasted(PASTED, "");
  const [opened, setOpened] = useState<File>();
  const tapped = useMemo(
    () => (values.taps ? new File([values.taps.replaceAll(" ", "\n")], "taps.txt") : undefined),
    [values.taps],
  );
  const audit = useAnswer(
    questionOf(values, source === "taps" ? tapped : (opened ?? pasted.file)),
    isUnasked,
  );
  const place = audit.status.is === "refused" ? audit.status.refusal.problem.place : null;
  // What was chosen for one log would misread the next. Only a die that was just named for it stays.
  const forgetChoices = (): void => {
    const isForThisLog = source === "log" && !isUnasked && (opened ?? pasted.file) === undefined;
    set({ source: "log", ...BLANK_READING, ...(isForThisLog ? {} : { die: "", craps: false }) });
  };
  const open = ([file]: File[]): void => {
    forgetChoices();
    setOpened(file);
  };

  const logFields = opened ? (
    <p>
      Reading <b>{opened.name}</b>.{" "}
      <button type="button" class="link" onClick={() => open([])}>
        Close it
      </button>
    </p>
  ) : (
    <div class="field">
      <label for="log">Paste a log, or drop its file here</label>
      <LinedText
        id="log"
        text={pasted.text}
        placeholder={"One roll on each line, a column for each die,\nor faces with their counts"}
        wrong={place && "line" in place ? place.line : undefined}
        change={(text) => {
          if (pasted.file && isSmallEdit(pasted.text, text)) set({});
          else forgetChoices();
          pasted.setText(text);
        }}
        takeLongPaste={(text) => open([new File([text], PASTED)])}
      />
    </div>
  );

  return (
    <Form values={values} set={set} inquiries={[audit]} along={along}>
      <div class="columns">
        <FileDrop take={open}>
          <div class="card fields">
            <SwitchField name="source" label="Where the rolls come from" options={SOURCES} />
            {source === "counts" && (
              <div class="wide">
                <TextField name="counts" hint="How often each face came up, from the lowest" />
              </div>
            )}
            {source === "log" && (
              <div class="wide stack close">
                {logFields}
                <FilePicker label="Choose a file" take={open} />
                <small>
                  Text, CSV, .xlsx or .ods. Your log is read on this device. It never leaves it, and
                  no link holds it.
                </small>
              </div>
            )}
            {source === "taps" ? (
              <SelectField name="tapped" label="Die" options={TAPPED_DICE} />
            ) : (
              <TextField name="die" placeholder="from the rolls" hint="Such as d20 or 2d6" />
            )}
            <TextField name="alpha" isNumber placeholder="0.01" hint="The test's alpha" />
            {source === "taps" ? (
              <Taps
                sides={Number(chosen(TAPPED_DICE, values.tapped).slice(1))}
                taps={values.taps}
                change={(taps) => set({ taps })}
              />
            ) : (
              <CheckField name="craps" />
            )}
            {source === "log" && <ReadingFields />}
          </div>
        </FileDrop>
        <Result
          title="The verdict"
          inquiry={audit}
          invitation="Give some rolls. The more there are, the smaller the bias that can be seen."
        >
          {(answer) => (
            <WholeAnswer answer={answer}>
              {answer.view.kind === "audit" && <Onward measured={answer.view.measured} />}
            </WholeAnswer>
          )}
        </Result>
      </div>
    </Form>
  );
}

export const audit: Screen<Values> = {
  id: "audit",
  name: "Audit",
  heading: "Is this die fair?",
  blank: BLANK,
  choices: { source: Object.keys(SOURCES), tapped: Object.keys(TAPPED_DICE) },
  example: () => ({ counts: "48, 41, 52, 44, 39, 76" }),
  Body: Audit,
};
