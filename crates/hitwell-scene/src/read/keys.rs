//! An object's keys: none twice, none unknown, and each named in the refusal of its value.

use super::Json;
use crate::refusal::{Refusal, Result, quoted, unknown};
use std::borrow::Cow;
use std::collections::HashSet;

/// Up to this many keys are quickest compared each with each.
const FEW: usize = 24;

/// An object's keys, each once, in the order written.
pub(crate) struct Keys<'a>(Vec<(Cow<'a, str>, Json<'a>)>);

impl<'a> Keys<'a> {
    pub(super) fn new(entries: Vec<(Cow<'a, str>, Json<'a>)>) -> Result<Keys<'a>> {
        let keys = Keys(entries);
        match keys.repeated() {
            Some(key) => Err(Refusal::new(format!("the key {} is given twice", quoted(key)))),
            None => Ok(keys),
        }
    }

    fn repeated(&self) -> Option<&str> {
        let mut keys = self.iter().map(|(key, _)| key);
        if self.0.len() <= FEW {
            return keys
                .enumerate()
                .find(|&(nth, key)| self.0[..nth].iter().any(|(own, _)| own == key))
                .map(|(_, key)| key);
        }
        let mut seen = HashSet::with_capacity(self.0.len());
        keys.find(|&key| !seen.insert(key))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Json<'a>)> {
        self.0.iter().map(|(key, value)| (key.as_ref(), *value))
    }

    #[inline]
    pub fn has(&self, key: &str) -> bool {
        self.iter().any(|(own, _)| own == key)
    }

    /// Refuses any key that is in none of these groups.
    #[inline(always)]
    pub fn only(&self, groups: &[&[&'static str]]) -> Result<()> {
        let known = groups.iter().flat_map(|group| group.iter().copied());
        match self.iter().find(|(key, _)| !known.clone().any(|known| known == *key)) {
            Some((key, _)) => Err(unknown("key", key, known)),
            None => Ok(()),
        }
    }

    #[inline(always)]
    pub fn get<T>(&self, key: &str, read: impl FnOnce(Json<'a>) -> Result<T>) -> Result<Option<T>> {
        let value = self.iter().find(|&(own, _)| own == key);
        value.map(|(_, value)| read(value).map_err(|why| why.under(key))).transpose()
    }

    #[inline(always)]
    pub fn need<T>(&self, key: &str, read: impl FnOnce(Json<'a>) -> Result<T>) -> Result<T> {
        self.get(key, read)?.ok_or_else(|| self.missing(key))
    }

    #[cold]
    fn missing(&self, key: &str) -> Refusal {
        let miswritten = self.iter().find(|(own, _)| own.trim().eq_ignore_ascii_case(key));
        let help = miswritten.map(|(own, _)| format!("; {} is not the same", quoted(own))).unwrap_or_default();
        Refusal::new(format!("the key \"{key}\" is missing{help}"))
    }

    /// Sets one option of a builder, if its key is given.
    #[inline]
    pub fn apply<B, T>(
        &self,
        builder: B,
        key: &str,
        read: impl FnOnce(Json<'a>) -> Result<T>,
        set: impl FnOnce(B, T) -> B,
    ) -> Result<B> {
        Ok(match self.get(key, read)? {
            Some(value) => set(builder, value),
            None => builder,
        })
    }
}
