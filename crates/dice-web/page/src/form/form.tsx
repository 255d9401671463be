// What the fields of a screen share: their values, and the problems that stand beside them.

import { createContext, type ComponentChildren, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Field, Refusal } from "../../generated/types";
import type { Values } from "../address/link";
import type { Status } from "../engine/use-inquiry";

interface Shared {
  values: Values;
  set: (changes: Partial<Values>) => void;
  /** The field that a refusal stands beside, if the screen has one. */
  fieldOf: (refusal: Refusal) => string | undefined;
  refusalAt: (field: string) => Refusal | undefined;
  /** Carries out advice, all in one change. */
  follow: (fields: readonly Field[]) => void;
}

const FormContext = createContext<Shared | undefined>(undefined);

export function useForm(): Shared {
  const shared = useContext(FormContext);
  if (shared === undefined) throw new Error("a field is outside its form");
  return shared;
}

/** The id of a field's element, or of one item of a list. */
export function idOf(field: string, item = 0): string {
  return `field-${field}-${item}`;
}

export function focusField(field: string, item = 0): void {
  const element = document.getElementById(idOf(field, item));
  element?.closest("details")?.setAttribute("open", "");
  element?.focus();
}

interface Props<V extends Values> {
  values: V;
  set: (changes: Partial<V>) => void;
  inquiries: readonly { status: Status }[];
  /** The fields of culprits that have another name here, such as a file that is edited in one. */
  aliases?: Record<string, string>;
  /** What else must change for a piece of advice to work. */
  along?: (field: Field) => Partial<V>;
  children: ComponentChildren;
}

export function Form<V extends Values>(props: Props<V>): JSX.Element {
  const { values, inquiries, aliases = {}, along, children } = props;
  const set = props.set as Shared["set"];

  const fieldOf = ({ culprits, problem }: Refusal): string | undefined => {
    if (problem.roll !== null && "rolls" in values) return "rolls";
    // A file may have the name of a field, so only a culprit that is a field counts as one.
    const areFields =
      problem.culprit.length === 0 || problem.culprit.some((part) => typeof part !== "string");
    const alias = culprits.find((culprit) => Object.hasOwn(aliases, culprit));
    if (alias !== undefined) return aliases[alias];
    return culprits.find((culprit) => areFields && Object.hasOwn(values, culprit));
  };
  const refusals = inquiries.flatMap(({ status }) =>
    status.is === "refused" ? [status.refusal] : [],
  );

  const follow = (fields: readonly Field[]): void => {
    const changes: Partial<Values> = {};
    for (const field of fields) {
      // Advice names all the columns to read.
      const kept = field.name === "column" ? [] : values[field.name];
      const old = changes[field.name] ?? kept;
      const value = field.value ?? "";
      const added = Array.isArray(old) ? [...new Set([...old.filter(Boolean), value])] : value;
      Object.assign(changes, along?.(field), { [field.name]: typeof old === "boolean" || added });
    }
    set(changes);
  };

  const refusalAt = (field: string): Refusal | undefined =>
    refusals.find((refusal) => fieldOf(refusal) === field);
  return (
    <FormContext.Provider value={{ values, set, fieldOf, refusalAt, follow }}>
      {children}
    </FormContext.Provider>
  );
}
