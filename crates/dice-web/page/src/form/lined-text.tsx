// Text with numbered lines, of which some may be marked as wrong.

import type { JSX } from "preact";

/** A longer text is shown without numbers, which would take too long to draw. */
const MAX_NUMBERED_LINES = 500;
const MAX_NUMBERED_LENGTH = 3_000;
const MAX_TYPED_LENGTH = 30_000;

/** Whether one text is the other with a few characters changed, and not another text altogether. */
export function isSmallEdit(old: string, text: string): boolean {
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
  return old.length - start - end <= 3;
}

type Wrong = number | readonly number[] | undefined;

function linesOf(wrong: Wrong): number[] {
  return [wrong ?? []].flat();
}

interface LinesProps {
  lines: readonly string[];
  wrong?: Wrong;
  /** The number of the first line. */
  first?: number;
}

export function Lines({ lines, wrong, first = 1 }: LinesProps): JSX.Element {
  return (
    <div class="lines">
      {lines.map((line, place) => (
        <div
          key={place}
          data-line={first + place}
          class={linesOf(wrong).includes(first + place) ? "wrong" : undefined}
        >
          {line || "\u00a0"}
        </div>
      ))}
    </div>
  );
}

interface Props {
  id: string;
  text: string;
  change: (text: string) => void;
  wrong?: Wrong;
  placeholder?: string;
  /** Takes a paste that is too long to edit. Without it, the paste is edited all the same. */
  takeLongPaste?: (text: string) => void;
}

/** The field lies over a copy of its text, which carries the numbers and the mark. */
export function LinedText({
  id,
  text,
  change,
  wrong,
  placeholder,
  takeLongPaste,
}: Props): JSX.Element {
  const lines = text.split("\n");
  const isNumbered = lines.length <= MAX_NUMBERED_LINES && text.length <= MAX_NUMBERED_LENGTH;
  const paste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (takeLongPaste === undefined || pasted.length <= MAX_TYPED_LENGTH) return;
    event.preventDefault();
    takeLongPaste(pasted);
  };
  return (
    <div class={isNumbered ? "lined-text" : "lined-text unnumbered"}>
      <div>
        <div aria-hidden="true">{isNumbered && <Lines lines={lines} wrong={wrong} />}</div>
        <textarea
          id={id}
          value={text}
          placeholder={placeholder}
          autocapitalize="off"
          spellcheck={false}
          aria-invalid={linesOf(wrong).length > 0}
          onPaste={paste}
          onInput={(event) => change(event.currentTarget.value)}
        />
      </div>
    </div>
  );
}
