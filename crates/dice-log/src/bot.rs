//! What a dice bot prints: a roll in notation, and then its faces in brackets, as in `3d6 (4, 1, 6)`.

use std::ops::Range;

use crate::cell::pieces;

/// Chat marks a face that is dropped, highest or exploded with these.
const MARKUP: [char; 5] = ['*', '~', '_', '`', '!'];

pub(crate) struct BotRoll<'a> {
    pub(crate) text: &'a str,
    pub(crate) sides: u32,
    /// Missing unless there is a face for each die.
    pub(crate) faces: Option<Vec<i64>>,
    /// Bots write `1d20`, where the label of a die would be `d20 (2)`.
    has_count: bool,
}

/// Dice in notation, such as `4d6kh3`.
struct Dice {
    place: Range<usize>,
    count: Option<usize>,
    sides: u32,
    has_modifiers: bool,
}

/// Brackets that have a digit in them, and no dice.
struct Brackets {
    place: Range<usize>,
    numbers: Option<Vec<i64>>,
}

pub(crate) fn bot_rolls(line: &str) -> impl Iterator<Item = BotRoll<'_>> {
    let mut brackets = brackets_in(line);
    let dice = if brackets.is_empty() { Vec::new() } else { dice_in(line) };
    let dice_before = |place: usize| dice.partition_point(|dice| dice.place.start < place);
    let touch = |end: usize, start: usize| {
        line.get(end..start).is_some_and(|gap| gap.trim_matches([' ', ':', '*', '`']).is_empty())
    };
    brackets.retain(|Brackets { place, numbers }| {
        let before = dice[..dice_before(place.start)].last();
        let follows_dice = before.is_some_and(|dice| touch(dice.place.end, place.start));
        dice_before(place.start) == dice_before(place.end) && (numbers.is_some() || follows_dice)
    });
    let pairs = || dice.iter().zip(&brackets);
    let come_first = dice.len() == brackets.len()
        && pairs().all(|(dice, brackets)| touch(brackets.place.end, dice.place.start));
    if !come_first {
        brackets.retain(|brackets| dice_before(brackets.place.start) > 0);
    }
    // As in `1d20+1d8 (19)+(7)`. Otherwise each term has the first brackets that follow it.
    let are_in_step = dice.len() == brackets.len();
    if !are_in_step {
        brackets.dedup_by_key(|brackets| dice_before(brackets.place.start));
    }
    let mut latest_end = 0;
    let roll = |(place, brackets): (usize, Brackets)| {
        let own = if are_in_step { place } else { dice_before(brackets.place.start) - 1 };
        let nearest = dice[..dice_before(brackets.place.start)].last().filter(|_| !come_first);
        let gap =
            nearest.and_then(|dice| line.get(dice.place.end.max(latest_end)..brackets.place.start));
        latest_end = brackets.place.end;
        dice[own].roll(brackets, gap.unwrap_or_default(), line)
    };
    brackets.into_iter().enumerate().map(roll).collect::<Vec<_>>().into_iter()
}

impl Dice {
    /// `gap` is what stands between the notation and the brackets.
    fn roll<'a>(
        &self,
        Brackets { place, numbers }: Brackets,
        gap: &str,
        line: &'a str,
    ) -> BotRoll<'a> {
        let count = self.count.unwrap_or(1);
        // Dice that are rolled again add faces. Fewer faces are a total, or only the dice that were kept.
        let is_complete = |faces: &Vec<i64>| match faces[..] {
            [face] => count == 1 && is_surely_a_face(face, gap, &line[place.end..]),
            _ => faces.len() == count || (faces.len() > count && self.has_modifiers),
        };
        BotRoll {
            text: &line[self.place.start.min(place.start)..self.place.end.max(place.end)],
            sides: self.sides,
            faces: numbers.filter(is_complete),
            has_count: self.count.is_some(),
        }
    }

    fn of(word: &str, start: usize) -> Option<Self> {
        let is_digit = |c: char| c.is_ascii_digit();
        let (count, rest) = word.split_once(['d', 'D'])?;
        let modifiers = rest.strip_prefix('%').unwrap_or_else(|| rest.trim_start_matches(is_digit));
        let sides = match &rest[..rest.len() - modifiers.len()] {
            "%" => 100,
            sides => sides.parse().ok().filter(|&sides| sides > 0)?,
        };
        let count = if count.is_empty() { None } else { Some(count.parse().ok()?) };
        let has_modifiers = !modifiers.is_empty() && !modifiers.starts_with('=');
        Some(Self { place: start..start + word.len(), count, sides, has_modifiers })
    }
}

/// The 17 of `1d20+5 (17)` may be the total, unless a total that follows shows that it is not.
fn is_surely_a_face(number: i64, gap: &str, after: &str) -> bool {
    let gap = gap.replace(|c: char| !c.is_alphanumeric() && !matches!(c, '+' | '-'), "");
    let total =
        after.split(|c: char| !c.is_ascii_digit() && c != '-').find_map(|it| it.parse().ok());
    ["", "+", "-", "roll", "rolls", "rolled"].contains(&&*gap.to_lowercase())
        || gap.parse().is_ok_and(|modifier: i32| total == number.checked_add(modifier.into()))
}

fn dice_in(line: &str) -> Vec<Dice> {
    let is_notation = |c: char| c.is_alphanumeric() || "%!<>=".contains(c);
    let mut start = 0;
    let in_word = |piece: &str| {
        let (word, place) = (piece.trim_end_matches(|c| !is_notation(c)), start);
        start += piece.len();
        Dice::of(word, place)
    };
    line.split_inclusive(|c| !is_notation(c)).filter_map(in_word).collect()
}

fn brackets_in(line: &str) -> Vec<Brackets> {
    let opened = line.match_indices(['(', '[']).filter_map(|(start, _)| {
        let inside = &line[start + 1..];
        let inside = &inside[..inside.find(['(', ')', '[', ']'])?];
        let listed =
            pieces(inside).flat_map(|piece| piece.split(['+', '|'])).filter(|p| !p.is_empty());
        let numbers = listed.map(|face| face.trim_matches(MARKUP).parse().ok()).collect();
        let place = start..start + inside.len() + 2;
        inside.contains(|c: char| c.is_ascii_digit()).then_some(Brackets { place, numbers })
    });
    opened.collect()
}

/// Each throw of two d6 as a pair such as `3-4`, and any other roll as it was written.
pub(crate) fn throws_in(line: &str) -> Vec<String> {
    let rolls: Vec<BotRoll> = bot_rolls(line).collect();
    let faces = |roll: &BotRoll| roll.faces.clone().filter(|_| roll.sides == 6).unwrap_or_default();
    if let [first, second] = &rolls[..]
        && let ([first], [second]) = (&faces(first)[..], &faces(second)[..])
    {
        return vec![format!("{first}-{second}")];
    }
    let throw = |roll: &BotRoll| match faces(roll)[..] {
        [first, second] => format!("{first}-{second}"),
        _ => roll.text.into(),
    };
    rolls.iter().map(throw).collect()
}

/// Whether enough of these lines are a bot's. The rest may be chat.
pub(crate) fn are_a_bots<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let with_digits = lines.filter(|line| line.contains(|c: char| c.is_ascii_digit()));
    let is_roll = |line: &&str| {
        let is_told = || line.to_ascii_lowercase().contains("roll");
        bot_rolls(line).any(|roll| roll.faces.is_some() && (roll.has_count || is_told()))
    };
    let (rolls, all) = (with_digits.clone().filter(is_roll).count(), with_digits.count());
    rolls >= all.clamp(1, 2) && 5 * rolls >= all
}

/// Some bots list the faces by size, and then their order says nothing of the die.
pub(crate) fn are_sorted<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let rolls = lines.flat_map(bot_rolls).filter_map(|roll| roll.faces);
    let several: Vec<Vec<i64>> = rolls.filter(|faces| faces.len() > 1).collect();
    let are_rising = several.iter().all(|faces| faces.is_sorted());
    !several.is_empty()
        && (are_rising || several.iter().all(|faces| faces.iter().rev().is_sorted()))
}
