// What to read of a log, wherever one is taken.

import type { JSX } from "preact";
import type { RecordedRolls } from "../../generated/types";
import { given } from "../screens/screen";
import { CheckField, filled, ListField, TextField } from "./fields";

export const BLANK_LOG = {
  sheet: "",
  column: [] as string[],
  skip: [] as string[],
  skip_bad: false,
};

export function logOf(values: typeof BLANK_LOG): Omit<Partial<RecordedRolls>, "name"> {
  const [column, skip] = [filled(values.column), filled(values.skip)];
  return { sheet: given(values.sheet), column, skip, skip_bad: values.skip_bad };
}

export function LogFields(): JSX.Element {
  return (
    <>
      <ListField
        name="column"
        label="Column"
        adding="Add a column"
        placeholder="Its heading or number"
      />
      <ListField
        name="skip"
        label="Skip"
        adding="Skip another"
        placeholder="A cell that is no roll"
      />
      <TextField name="sheet" placeholder="Of a workbook" />
      <CheckField name="skip_bad" />
    </>
  );
}
