// What the page calls each field of a request, on its label and in advice alike.

const LABELS: Record<string, string> = {
  alpha: "False-alarm rate",
  at_least: "Target",
  at_most: "Target, at most",
  by: "Label column",
  chip: "Smallest chip",
  column: "Column",
  craps: "Throws of two dice",
  die1: "First die",
  die2: "Second die",
  faces: "Column of faces",
  first_to: "First to",
  format: "the download in",
  house: "House file",
  list: "One die's rolls",
  max_rolls: "Most rolls",
  maximum: "Table maximum",
  minimum: "Table minimum",
  odds: "Most odds",
  own: "Your strategy",
  own_name: "Its name",
  p1: "Player 1's die",
  p2: "Player 2's die",
  pool: "Count all dice as one",
  rng: "System",
  rolls_per_hour: "Rolls an hour",
  set: "Setting",
  skip_bad: "Skip every bad cell",
  srr: "Rolls for each 7",
  stop_loss: "Stop-loss",
  summary: "many times",
  tally: "Faces with counts",
  throws: "Weights of 36 throws",
};

export function labelOf(field: string): string {
  return LABELS[field] ?? field.charAt(0).toUpperCase() + field.slice(1).replaceAll("_", " ");
}
