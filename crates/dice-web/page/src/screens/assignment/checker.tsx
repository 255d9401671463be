// Checking what a program printed: one pasted output, some files, or the folder of a class.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Answer, Checks, Remark } from "../../../generated/types";
import { useAnswer } from "../../engine/use-inquiry";
import { plainText } from "../../form/advice";
import { TextField } from "../../form/fields";
import { FileDrop, FilePicker } from "../../form/file-drop";
import { Form } from "../../form/form";
import { LinedText } from "../../form/lined-text";
import { usePasted } from "../../form/use-pasted";
import { Result } from "../../report/result";
import { given } from "../screen";
import { Grades, Remarks } from "./grades";
import { type Inputs, inputsOf } from "./inputs";

const EXAMPLE = `Seed value? 12
Roll: 3 + 5 = 8
The point is 8
Roll: 2 + 4 = 6
Roll: 6 + 4 = 10
Roll: 2 + 1 = 3
Craps! You lose!`;

function checksOf(answer: Answer | undefined): Checks | undefined {
  return answer?.view.kind === "check" ? answer.view : undefined;
}

interface Props {
  seed: string;
  setSeed: (seed: string) => void;
}

/** Its form has one field, `seed`, which is not the seed that the rest of the screen shows. */
export function Checker({ seed, setSeed }: Props): JSX.Element {
  const pasted = usePasted("output.txt", EXAMPLE);
  const [opened, setOpened] = useState<Inputs>();
  const { request, files } = opened ?? inputsOf(pasted.file ? [pasted.file] : []);
  const check = useAnswer(
    files.length > 0
      ? { request: { command: "check", ...request, seed: given(seed) }, files }
      : undefined,
    false,
  );

  const open = (all: File[]): void => setOpened(inputsOf(all));
  const remarksOf = (answer: Answer | undefined): Remark[] =>
    checksOf(answer)?.grades[0]?.remarks ?? [];
  const say = (answer: Answer): string =>
    opened
      ? (checksOf(answer)?.tally ?? "")
      : remarksOf(answer)
          .map(({ advice }) => plainText(advice))
          .join(". ");
  const remarks = check.status.is === "done" ? remarksOf(check.latest?.found) : [];
  const wrong = remarks.flatMap(({ line }) => line ?? []);

  return (
    <Form values={{ seed }} set={(changes) => setSeed(changes.seed ?? seed)} inquiries={[check]}>
      <div class="columns">
        <FileDrop take={open}>
          <div class="card stack">
            {opened ? (
              <p>
                Files chosen: {files.length}.{" "}
                <button type="button" class="link" onClick={() => setOpened(undefined)}>
                  Close them
                </button>
              </p>
            ) : (
              <div class="field">
                <label for="output">Paste what your program printed</label>
                <LinedText
                  id="output"
                  text={pasted.text}
                  change={pasted.setText}
                  wrong={wrong}
                  takeLongPaste={(text) => open([new File([text], "output.txt")])}
                />
              </div>
            )}
            <TextField
              name="seed"
              label="The seed that it was given"
              isNumber
              placeholder="the one in the output"
            />
            <div class="beside">
              <FilePicker label="Choose files" takes="files" take={open} />
              <FilePicker label="Choose a folder" takes="folder" take={open} />
            </div>
            <small>
              Or drop a class's folder here, with a folder of outputs for each student. Files are
              read on this device, and never leave it.
            </small>
          </div>
        </FileDrop>
        <Result
          title="The grade"
          inquiry={check}
          invitation="Paste the output of one game or of part 1, or choose some files."
          say={say}
        >
          {(answer) => {
            const checks = checksOf(answer);
            const only = checks?.grades[0];
            if (!checks || !only) return null;
            return opened ? (
              <Grades checks={checks} files={check.latest?.question.files ?? []} />
            ) : (
              <Remarks grade={only} files={[]} />
            );
          }}
        </Result>
      </div>
    </Form>
  );
}
