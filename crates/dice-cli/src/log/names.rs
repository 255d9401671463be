//! What people call the columns of a log, as [`plain`] leaves it.

pub(super) const BESIDE_THE_ROLLS: &[&str] = &[
    "",
    "id",
    "index",
    "idx",
    "row",
    "line",
    "no",
    "nr",
    "n",
    "seq",
    "unnamed0",
    "rollno",
    "rollnumber",
    "rollnum",
    "rollid",
    "throwno",
    "trial",
    "attempt",
    "round",
    "turn",
    "game",
    "session",
    "player",
    "shooter",
    "date",
    "time",
    "datetime",
    "timestamp",
    "year",
    "month",
    "day",
    "week",
    "hour",
    "sides",
    "point",
    "bet",
    "expected",
    "percent",
    "percentage",
    "pct",
    "share",
];
pub(super) const NOTES: &[&str] = &["note", "notes", "comment", "comments", "remark", "remarks"];
pub(super) const ROLL: &[&str] = &["roll", "rolls", "throw", "throws", "toss", "number", "num"];
pub(super) const TOTAL: &[&str] = &["total", "sum"];
pub(super) const WHICH_DIE: &[&str] =
    &["die", "dice", "diename", "dietype", "type", "sides", "colour", "color"];
pub(super) const FACE: &[&str] = &["face", "faces", "side", "sides", "facevalue", "pips"];
/// Names that head the faces of a tally in some logs, and rolls or row numbers in others.
pub(super) const PERHAPS_FACE: &[&str] = &["value", "number", "result", "outcome"];
pub(super) const COUNT: &[&str] = &[
    "count",
    "counts",
    "frequency",
    "freq",
    "tally",
    "times",
    "timesrolled",
    "occurrences",
    "qty",
    "quantity",
    "hits",
    "observed",
];

/// Lower case, and only letters and digits.
pub(super) fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `Die 1`, `D20`, `Roll 2`.
pub(super) fn is_name_of_a_die(name: &str) -> bool {
    let name = plain(name);
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    ["die", "dice"].contains(&stem) || (stem != name && ["d", "roll"].contains(&stem))
}

pub(super) fn is_usual_name(name: &str) -> bool {
    is_name_of_a_die(name)
        || [ROLL, TOTAL, FACE, PERHAPS_FACE, COUNT].concat().contains(&plain(name).as_str())
}
