//! Finds whole words in a name, however its author joined them.

use crate::model::composed;

/// Splits at separators, digits and changes of case: `BGWalls_2x` is bg, walls and x.
pub(super) fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = composed(name).chars().collect();
    let mut words: Vec<String> = Vec::new();
    for (index, letter) in letters.iter().enumerate().filter(|(_, letter)| letter.is_alphabetic()) {
        let before = index.checked_sub(1).map_or(' ', |index| letters[index]);
        let is_followed_by_lower = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        let starts_word =
            !before.is_alphabetic() || letter.is_uppercase() && (!before.is_uppercase() || is_followed_by_lower);
        match words.last_mut() {
            Some(word) if !starts_word => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
    }
    words
}

pub(super) fn find(words: &[String], wanted: &[&'static str]) -> Option<&'static str> {
    wanted.iter().copied().find(|wanted| words.iter().any(|word| is_form_of(word, wanted)))
}

pub(super) fn is_form_of(word: &str, singular: &str) -> bool {
    matches!(word.strip_prefix(singular), Some("" | "s"))
}

pub(super) fn says_one_way(words: &[String]) -> bool {
    find(words, &["oneway"]).is_some() || words.windows(2).any(|pair| pair[0] == "one" && is_form_of(&pair[1], "way"))
}
