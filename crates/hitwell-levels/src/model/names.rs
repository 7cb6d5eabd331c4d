//! Compares names as a person would: letter case, outer spaces and Unicode spellings make no difference.

use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared.
pub(crate) fn fold(name: &str) -> String {
    composed(name).trim().to_lowercase()
}

/// The same letters in one spelling: é can be one character or two, depending on where it was typed.
pub(crate) fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfkc().collect() }
}

pub(crate) fn same_name(a: &str, b: &str) -> bool {
    fold(a) == fold(b)
}
