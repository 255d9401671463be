//! How a tally names its faces: as headings such as `Sixes`, or as an open class such as `4+`.

use dice_support::names::plain;

use crate::cell::Cell;
use crate::rows::Row;
use crate::vocabulary::Heading;

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen twenty";
/// What may come before the face in a heading, once its spaces are gone.
const OPENINGS: [&str; 9] =
    ["numberof", "countof", "count", "noof", "of", "face", "side", "rolleda", "rolled"];
const MIN_FACES: usize = 4;

/// A class of a tally that takes in every face beyond one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenClass {
    /// This face and all above it.
    AtLeast(i64),
    /// This face and all below it.
    AtMost(i64),
}

impl OpenClass {
    pub(crate) fn of(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(' ', "").replace('&', "and");
        let start = text.find(|c: char| c.is_ascii_digit())?;
        let after = text[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        let face: i32 = text[start..text.len() - after.len()].parse().ok()?;
        let face = i64::from(face);
        match (&text[..start], after) {
            ("", "+" | "ormore" | "orhigher" | "orabove" | "orover" | "andup" | "andover")
            | ("", "plus" | "andabove" | "andmore" | "andhigher" | "orgreater")
            | (">=" | "≥" | "atleast", "") => Some(Self::AtLeast(face)),
            ("", "orless" | "orfewer" | "orlower" | "orbelow" | "andunder")
            | ("<=" | "≤" | "atmost", "") => Some(Self::AtMost(face)),
            (">" | "over" | "morethan", "") => Some(Self::AtLeast(face + 1)),
            ("<" | "under" | "lessthan", "") => Some(Self::AtMost(face - 1)),
            _ => None,
        }
    }

    /// The face that it counts as.
    pub fn face(self) -> i64 {
        let (Self::AtLeast(face) | Self::AtMost(face)) = self;
        face
    }
}

/// A row that lists a die's faces, which may head their counts.
#[derive(Clone, Debug)]
pub(crate) struct FaceHeadings {
    /// The place of the first.
    pub(crate) start: usize,
    /// Each as a tally's column of faces would have it.
    pub(crate) faces: Vec<String>,
    /// Bare numbers could also number the dice or the throws, or be rolls themselves.
    pub(crate) are_bare: bool,
}

impl FaceHeadings {
    /// `below` is the next row.
    pub(crate) fn of(row: &Row, below: Option<&Row>) -> Option<Self> {
        let heads_counts = below.is_some_and(|below| Heading::of(below.cell(0)) == Heading::Count)
            && Heading::of(row.cell(0)) != Heading::Count;
        let start = row.cells().position(|cell| face_in(cell).is_some())?;
        let faces: Vec<i64> = row.cells().skip(start).map_while(face_in).collect();
        let headings = || row.cells().skip(start).zip(&faces);
        let are_bare = headings().all(|(cell, _)| Cell::of(cell).holds_rolls());
        let mut in_order = faces.clone();
        in_order.sort_unstable();
        let is_a_range = in_order.first().is_some_and(|&lowest| lowest <= 3)
            && in_order.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        // Bare numbers in any other order are rolls, unless a label says that they have counts.
        let is_in_order = !headings().any(|(cell, _)| Cell::of(cell).holds_rolls())
            || faces == in_order
            || (faces.len() >= 6 && faces.iter().eq(in_order.iter().rev()));
        // `One,Two,Three` may well name three dice, but `Ones,Twos,Threes` cannot.
        let are_plural = faces.len() > 1 && headings().all(|(cell, _)| cell.ends_with(['s', 'S']));
        let is_whole_die = (faces.len() >= MIN_FACES || are_plural)
            && in_order.windows(2).all(|pair| pair[0] != pair[1])
            && ((is_a_range && is_in_order) || (start > 0 && heads_counts))
            && row.cells().skip(start + faces.len()).all(|cell| !Cell::of(cell).holds_rolls());
        let as_class = |(cell, face): (&str, &i64)| {
            OpenClass::of(cell).map_or_else(|| face.to_string(), |_| cell.into())
        };
        is_whole_die.then(|| Self { start, faces: headings().map(as_class).collect(), are_bare })
    }

    pub(crate) fn places(&self) -> std::ops::Range<usize> {
        self.start..self.start + self.faces.len()
    }

    /// The whole numbers of a row that stand under them.
    pub(crate) fn numbers_in(&self, row: &Row) -> Vec<i64> {
        self.places().filter_map(|place| Cell::of(row.cell(place)).whole()).collect()
    }

    /// Whether something shows that the rows below are counts, and not rolls.
    pub(crate) fn head_counts(&self, header: &Row, rows: &[Row]) -> bool {
        let is_labelled = |row: &Row, heading: Heading| {
            row.cells().take(self.start).any(|cell| Heading::of(cell) == heading)
        };
        let sum = |row: &Row| self.numbers_in(row).into_iter().map(i128::from).sum::<i128>();
        let is_one_tally = || {
            let is_large = |&count: &i64| count > 100 || (count > 6 && self.faces.len() == 6);
            rows.len() == 1 && self.numbers_in(&rows[0]).iter().any(is_large)
        };
        !self.are_bare
            || is_labelled(header, Heading::Face)
            || rows.iter().any(|row| is_labelled(row, Heading::Count))
            || (rows.len() > 2 && rows.iter().all(|row| sum(row) == sum(&rows[0])))
            || is_one_tally()
    }
}

/// The face that a heading such as `6`, `6s`, `Sixes`, `Face 6` or `6+` names.
fn face_in(heading: &str) -> Option<i64> {
    match Cell::of(heading) {
        Cell::Whole(face) => return Some(face),
        _ if heading.len() > 24 => return None,
        _ => {}
    }
    if let Some(class) = OpenClass::of(heading) {
        return Some(class.face());
    }
    let word = plain(heading);
    let word = OPENINGS.iter().find_map(|opening| word.strip_prefix(opening)).unwrap_or(&word);
    let word = ["pips", "pip", "spots", "spot"]
        .iter()
        .find_map(|end| word.strip_suffix(end))
        .unwrap_or(word);
    let singulars = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
    let is_word = Cell::of(heading) == Cell::Word;
    singulars.into_iter().flatten().filter(|_| is_word).find_map(|word| {
        let in_letters = || (0..).zip(NUMBERS.split(' ')).find(|&(_, name)| name == word);
        word.parse().ok().or_else(|| Some(in_letters()?.0))
    })
}
