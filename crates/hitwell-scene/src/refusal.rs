//! Why a step was refused, in words that name the key or value at fault.

use std::fmt;

pub(crate) type Result<T> = std::result::Result<T, Refusal>;

/// How many characters of a value a message quotes.
const QUOTED: usize = 80;

/// A cause, and the path to the value that it is about, such as `colliders[1].circle`.
#[derive(Debug)]
pub(crate) struct Refusal {
    path: String,
    cause: String,
}

impl Refusal {
    pub fn new(cause: impl Into<String>) -> Refusal {
        Refusal { path: String::new(), cause: cause.into() }
    }

    /// The same refusal, seen from the object that holds a key, or from the list that holds an item such as `[2]`.
    pub fn under(mut self, key: &str) -> Refusal {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        self.path = format!("{}{dot}{}", excerpt(key), self.path);
        self
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Refusal {}

impl serde::de::Error for Refusal {
    /// The refusal of a type that reads itself comes this way, as text. One about an item of a list keeps its path.
    fn custom<T: fmt::Display>(message: T) -> Refusal {
        let message = message.to_string();
        match message.split_once(": ") {
            Some((path, cause)) if path.starts_with('[') => Refusal { path: path.into(), cause: cause.into() },
            _ => Refusal::new(message),
        }
    }

    fn missing_field(key: &'static str) -> Refusal {
        Refusal::new(format!("the key \"{key}\" is missing"))
    }
}

pub(crate) trait Under<T> {
    /// Names the key that a refusal is about.
    fn under(self, key: &str) -> Result<T>;
}

impl<T, E: Into<Refusal>> Under<T> for std::result::Result<T, E> {
    fn under(self, key: &str) -> Result<T> {
        self.map_err(|why| why.into().under(key))
    }
}

impl From<hitwell::Error> for Refusal {
    fn from(error: hitwell::Error) -> Refusal {
        Refusal::new(error.to_string())
    }
}

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Refusal {
        Refusal::new(error.to_string())
    }
}

/// The start of a text, on one line.
pub(crate) fn excerpt(text: &str) -> String {
    shortened(text, QUOTED)
}

pub(crate) fn shortened(text: &str, length: usize) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut start: String = characters.by_ref().take(length).collect();
    if characters.next().is_some() {
        start.push('…');
    }
    start
}

/// A name or word of the user's, in quotes.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text))
}

/// "; did you mean …?" with the known word that `word` is most likely a slip for, if there is one.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    if word.len() > QUOTED {
        return None;
    }
    let word = word.to_lowercase();
    let slips = (word.chars().count() / 3).max(1);
    let (_, nearest) = known
        .into_iter()
        .filter(|known| known.len() <= QUOTED)
        .map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known))
        .filter(|&(distance, _)| distance <= slips)
        .min_by_key(|&(distance, _)| distance)?;
    Some(format!("; did you mean {}?", quoted(nearest)))
}

/// Finds a word among a fixed few, or else offers the nearest or all of them.
pub(crate) fn choose<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> Result<usize> {
    known.clone().into_iter().position(|known| known == word).ok_or_else(|| {
        let all = || format!("; the choices are {}", Vec::from_iter(known.clone()).join(", "));
        Refusal::new(format!("unknown {what} {}{}", quoted(word), suggestion(word, known.clone()).unwrap_or_else(all)))
    })
}
