//! Naming students after their folders and files.

use std::collections::HashSet;

use dice_support::text::numbered_apart;

/// The last part of each path, or as many parts as it takes to tell them apart. An ending that all share is
/// left out, so that `class/ann/assign8` and `class/bob/assign8` are `ann` and `bob`.
pub(super) fn of(paths: &[&str]) -> Vec<String> {
    let from_the_end: Vec<Vec<&str>> = paths
        .iter()
        .map(|path| path.rsplit(std::path::is_separator).filter(|part| !part.is_empty()).collect())
        .collect();
    let longest = from_the_end.iter().map(Vec::len).max().unwrap_or(0);
    let is_shared = |&place: &usize| {
        paths.len() > 1
            && (from_the_end.iter()).all(|parts| {
                place + 1 < parts.len() && parts.get(place) == from_the_end[0].get(place)
            })
    };
    let shared = (0..longest).take_while(is_shared).count();
    let names = |kept: usize| -> Vec<String> {
        let name = |parts: &Vec<&str>| {
            parts.iter().skip(shared).take(kept).rev().copied().collect::<Vec<_>>().join("/")
        };
        from_the_end.iter().map(name).collect()
    };
    let are_apart = |names: &Vec<String>| names.iter().collect::<HashSet<_>>().len() == names.len();
    (1..longest).map(names).find(are_apart).unwrap_or_else(|| numbered_apart(names(longest)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_as_short_as_keeps_them_apart() {
        assert_eq!(of(&["class/ann/assign8", "class/bob/assign8"]), ["ann", "bob"]);
        assert_eq!(of(&["bin/ann", "bin/bob/"]), ["ann", "bob"]);
        assert_eq!(of(&["x/am/ann", "x/pm/ann", "x/pm/bob"]), ["am/ann", "pm/ann", "pm/bob"]);
        assert_eq!(of(&["./assign8"]), ["assign8"]);
        assert_eq!(of(&["ann", "ann"]), ["ann", "ann (2)"]);
    }
}
