// The grade of each student or file, with the wrong lines.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Checks, Grade } from "../../../generated/types";
import { Sentence } from "../../form/advice";
import { Lines } from "../../form/lined-text";
import { Folded } from "../../parts/folded";
import { Scrolling } from "../../report/doc";

const LINES_AROUND = 6;
const MAX_LINE_LENGTH = 200;
/** No more of a file is graded. */
const MAX_BYTES = 1 << 20;
const MAX_LISTED = 300;

/** PowerShell writes UTF-16, with a mark that says so. */
function decoded(bytes: ArrayBuffer): string {
  const [first, second] = new Uint8Array(bytes);
  return new TextDecoder(first === 0xff && second === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}

function Excerpt({ file, line }: { file: File; line: number }): JSX.Element {
  const [lines, setLines] = useState<string[]>([]);
  const first = Math.max(1, line - LINES_AROUND);
  useEffect(() => {
    const show = (text: string): void => {
      const around = text.split(/\r\n|\r|\n/, line + LINES_AROUND).slice(first - 1);
      setLines(around.map((each) => each.slice(0, MAX_LINE_LENGTH)));
    };
    file
      .slice(0, MAX_BYTES)
      .arrayBuffer()
      .then(decoded)
      .then(show, () => setLines([]));
  }, [file, line, first]);
  return <Lines lines={lines} first={first} wrong={line} />;
}

interface RemarksProps {
  grade: Grade;
  /** The request's inputs, whose wrong lines can then be shown. */
  files: readonly File[];
}

export function Remarks({ grade, files }: RemarksProps): JSX.Element {
  return (
    <>
      {grade.remarks.map(({ advice, input, line }, place) => {
        const file = input === null ? undefined : files[input];
        return (
          <div key={place} class="remark">
            <p class={grade.passed ? "grade passed" : "grade failed"}>
              <span aria-hidden="true">{grade.passed ? "✓" : "✗"}</span>{" "}
              <Sentence advice={advice} />
            </p>
            {file && line !== null && (
              <Folded title={`Show line ${line}`}>
                <Excerpt file={file} line={line} />
              </Folded>
            )}
          </div>
        );
      })}
    </>
  );
}

function ClassTable({ grades }: { grades: readonly Grade[] }): JSX.Element {
  return (
    <Scrolling label="Table: the class">
      <table class="class">
        <thead>
          <tr>
            {["Student", "Grade", "Rules", "Rolls", "Wording"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {grades.map(({ name, passed, marks }, place) => (
            <tr key={place}>
              <th scope="row">{name}</th>
              <td class={passed ? undefined : "failed"}>{passed ? "pass" : "fail"}</td>
              {marks.map((mark, aspect) => (
                <td key={aspect} class={mark === "wrong" ? "failed" : undefined}>
                  {mark}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolling>
  );
}

/** A class is first shown in its own order. In the list that follows, those that fail come first. */
export function Grades({ checks, files }: { checks: Checks; files: readonly File[] }): JSX.Element {
  const { grades, is_class, tally, passed_over } = checks;
  const listed = grades.toSorted((one, other) => Number(one.passed) - Number(other.passed));
  return (
    <>
      <p class="conclusion">{tally}</p>
      {is_class && <ClassTable grades={grades.slice(0, MAX_LISTED)} />}
      {passed_over && <p class="muted">{passed_over}</p>}
      <ul class="grades">
        {listed.slice(0, MAX_LISTED).map((grade, place) => (
          <li key={place}>
            <b>{grade.name}</b>
            <Remarks grade={grade} files={files} />
          </li>
        ))}
      </ul>
    </>
  );
}
