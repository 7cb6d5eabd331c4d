//! Why a step was refused, in words that name the key or value at fault.

use std::fmt;

pub(crate) type Result<T> = std::result::Result<T, Refusal>;

/// How many characters of a value a message quotes.
const QUOTED: usize = 80;

/// A cause, and the path to the value that it is about, such as `colliders[1].circle`.
///
/// It is boxed so that the result of reading a value, which may be one of millions, fits in registers.
#[derive(Debug)]
pub(crate) struct Refusal(Box<Words>);

#[derive(Debug)]
struct Words {
    path: String,
    cause: String,
}

impl Refusal {
    #[cold]
    pub fn new(cause: impl Into<String>) -> Refusal {
        Refusal(Box::new(Words { path: String::new(), cause: cause.into() }))
    }

    /// The same refusal, seen from the object that holds `key`.
    #[cold]
    pub fn under(self, key: &str) -> Refusal {
        self.behind(excerpt(key))
    }

    /// The same refusal, seen from the list that holds the item.
    #[cold]
    pub fn item(self, index: usize) -> Refusal {
        self.behind(format!("[{index}]"))
    }

    fn behind(mut self, mut path: String) -> Refusal {
        if !self.0.path.is_empty() && !self.0.path.starts_with('[') {
            path.push('.');
        }
        self.0.path.insert_str(0, &path);
        self
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.path.is_empty() {
            write!(f, "{}: ", self.0.path)?;
        }
        f.write_str(&self.0.cause)
    }
}

impl From<hitwell::Error> for Refusal {
    fn from(error: hitwell::Error) -> Refusal {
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

/// Refuses a word that is not one of a fixed few, offering the nearest or else all of them.
pub(crate) fn unknown<'a>(what: &str, word: &str, known: impl Iterator<Item = &'a str> + Clone) -> Refusal {
    let help = suggestion(word, known.clone())
        .unwrap_or_else(|| format!("; the choices are {}", known.collect::<Vec<_>>().join(", ")));
    Refusal::new(format!("unknown {what} {}{help}", quoted(word)))
}
