// Sentences that name fields. A field with a value is a button that sets it, and one without is a
// button that goes to it.

import type { JSX } from "preact";
import type { Advice, Field } from "../../generated/types";
import { focusField, useForm } from "./form";
import { labelOf } from "./labels";

function spelled({ name, value }: Field): string {
  if (name === "format") return `${labelOf(name)} ${value?.toUpperCase() ?? ""}`;
  return value === null ? labelOf(name) : `${labelOf(name)}: ${value}`;
}

export function plainText(advice: Advice): string {
  return advice.map((part) => (typeof part === "string" ? part : spelled(part))).join("");
}

/** Text, with what is between backticks as code. What is in quotes is the user's, and stays as it is. */
export function Words({ text }: { text: string }): JSX.Element {
  const pieces = text.split(/("[^"]*"|`[^`]+`)/);
  const isCode = (piece: string, place: number): boolean =>
    place % 2 === 1 && piece.startsWith("`");
  return (
    <>
      {pieces.map((piece, place) =>
        isCode(piece, place) ? <code key={place}>{piece.slice(1, -1)}</code> : piece,
      )}
    </>
  );
}

/** Fields that stand side by side go together, so they are one piece. */
function inPieces(advice: Advice): (string | Field[])[] {
  const pieces: (string | Field[])[] = [];
  for (const part of advice) {
    const [before, latest] = [pieces.at(-2), pieces.at(-1)];
    if (typeof part === "string") pieces.push(part);
    else if (latest === " " && Array.isArray(before)) pieces.splice(-2, 2, [...before, part]);
    else pieces.push([part]);
  }
  return pieces;
}

function FieldsButton({ fields }: { fields: Field[] }): JSX.Element {
  const { values, follow } = useForm();
  const text = fields.map(spelled).join(", ");
  if (!fields.every(({ name }) => Object.hasOwn(values, name))) return <>{text}</>;
  const unfinished = fields.find(
    ({ name, value }) =>
      typeof values[name] !== "boolean" && (value === null || value.endsWith("...")),
  );
  return (
    <button
      type="button"
      class={unfinished ? "link" : "fix"}
      onClick={() => (unfinished ? focusField(unfinished.name) : follow(fields))}
    >
      {text}
    </button>
  );
}

export function Sentence({ advice }: { advice: Advice }): JSX.Element {
  return (
    <>
      {inPieces(advice).map((piece, place) =>
        typeof piece === "string" ? (
          <Words key={place} text={piece} />
        ) : (
          <FieldsButton key={place} fields={piece} />
        ),
      )}
    </>
  );
}
