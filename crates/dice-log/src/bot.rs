//! What a dice bot prints: a roll in notation, and then its faces in brackets, as in `3d6 (4, 1, 6)`.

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

pub(crate) fn bot_rolls(line: &str) -> impl Iterator<Item = BotRoll<'_>> {
    line.match_indices(['(', '[']).filter_map(|(bracket, _)| roll_at(line, bracket))
}

fn roll_at(line: &str, bracket: usize) -> Option<BotRoll<'_>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let before = line[..bracket].trim_end_matches([' ', ':', '*', '`']);
    let is_notation = |c: char| c.is_ascii_alphanumeric() || "%!<>".contains(c);
    let start = before.trim_end_matches(is_notation).len();
    let (count, rest) = before[start..].split_once(['d', 'D'])?;
    let modifiers = rest.strip_prefix('%').unwrap_or_else(|| rest.trim_start_matches(is_digit));
    let sides = match &rest[..rest.len() - modifiers.len()] {
        "%" => 100,
        sides => sides.parse().ok().filter(|&sides| sides > 0)?,
    };
    let dice: usize = if count.is_empty() { 1 } else { count.parse().ok()? };

    let inside = &line[bracket + 1..];
    let inside = &inside[..inside.find(['(', ')', '[', ']'])?];
    let listed = pieces(inside).flat_map(|piece| piece.split(['+', '|'])).filter(|p| !p.is_empty());
    let faces: Option<Vec<i64>> =
        listed.map(|face| face.trim_matches(MARKUP).parse().ok()).collect();
    // Dice that are rolled again add faces. Fewer faces are a total, or only the dice that were kept.
    let is_complete =
        |faces: &Vec<i64>| faces.len() == dice || (faces.len() > dice && !modifiers.is_empty());
    inside.contains(is_digit).then(|| BotRoll {
        text: &line[start..bracket + inside.len() + 2],
        sides,
        faces: faces.filter(is_complete),
        has_count: !count.is_empty(),
    })
}

/// Whether enough of these lines are a bot's. The rest may be chat.
pub(crate) fn are_a_bots<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let with_digits = lines.filter(|line| line.contains(|c: char| c.is_ascii_digit()));
    let is_roll = |line: &&str| bot_rolls(line).any(|roll| roll.has_count && roll.faces.is_some());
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
