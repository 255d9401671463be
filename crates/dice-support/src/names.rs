//! Names as people type them.

/// Enough of a name to tell what was meant, which bounds the time spent on a long one.
const COMPARED_LETTERS: usize = 40;

/// A name without its case, spaces and punctuation: `Don't Pass` is `dontpass`.
pub fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The value whose name is most like `typed`. Of equals, the first.
pub fn nearest<T>(
    typed: &str,
    candidates: impl IntoIterator<Item = (impl AsRef<str>, T)>,
) -> Option<T> {
    let typed: String = plain(typed).chars().take(COMPARED_LETTERS).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &plain(name));
    let scored = candidates.into_iter().map(|(name, value)| (likeness(name.as_ref()), value));
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, value)| value)
}

/// Whether `typed` is `word`, or would be but for one slip.
pub fn is_within_a_slip(typed: &str, word: &str) -> bool {
    typed.len().abs_diff(word.len()) <= 4 && strsim::osa_distance(&plain(typed), word) <= 1
}

/// Whether `typed` is the phrase but for its case, its punctuation and at most one letter in four.
pub fn is_misspelling(typed: &str, phrase: &str) -> bool {
    let (typed, phrase) = (plain(typed), plain(phrase));
    let slips = phrase.len() / 4;
    typed.len().abs_diff(phrase.len()) <= slips && strsim::osa_distance(&typed, &phrase) <= slips
}
