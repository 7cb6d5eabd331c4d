//! Holds a reply against its step's `expect`, and says where the two first differ.

use crate::read::{Json, Keys, Kind, Tag};
use crate::refusal::{Refusal, Result, Under, quoted, shortened, suggestion};
use crate::value::Value;

const DEFAULT_WITHIN: f32 = 0.01;
/// How many characters of each side a mismatch shows: enough for a few events or hits.
const SHOWN: usize = 600;

pub(crate) struct Expectation<'a> {
    keys: Keys<'a>,
    /// If the step must be refused: some text that the message must hold.
    refusal: Option<String>,
    within: f32,
}

impl<'a> Expectation<'a> {
    pub fn of(step: &mut Keys<'a>) -> Result<Option<Expectation<'a>>> {
        let within = step.take("expect_within", |json| match json.number()? {
            within @ 0.0.. => Ok(within),
            _ => Err(json.is_not("a number that is not negative")),
        })?;
        step.take("expect", |json| {
            let mut keys = json.keys()?;
            let refusal = keys.take("error", |json| match json.kind() {
                Kind::Text => Ok(Some(json.text()?.into_owned())),
                _ => Ok(json.read::<bool>()?.then(String::new)),
            })?;
            Ok(Expectation { keys, refusal: refusal.flatten(), within: within.unwrap_or(DEFAULT_WITHIN) })
        })
    }

    pub fn wants_refusal(&self) -> bool {
        self.refusal.is_some()
    }

    /// How the reply falls short, if it does.
    pub fn failure(&self, line: u64, answer: &Value) -> Option<String> {
        match (&self.refusal, answer.get("error").and_then(Value::as_text)) {
            (Some(_), None) => return Some("expected the step to be refused, but it ran".into()),
            (Some(part), Some(error)) if !error.contains(part) => {
                return Some(format!("expected an error that says {}, got: {error}", quoted(part)));
            }
            _ => {}
        }
        let mismatch = self.keys.iter().find_map(|(key, want)| match key {
            "error" => None,
            "line" => self.compare(want, &Value::Integer(line)).under(key).err(),
            _ => self.compare_key(key, want, answer).err(),
        });
        mismatch.map(|why| why.to_string())
    }

    fn compare_key(&self, key: &str, want: Json, object: &Value) -> Result<()> {
        let result = match object.get(key) {
            Some(got) => self.compare(want, got),
            None => {
                let help = suggestion(key, object.entries().map(|(key, _)| key)).unwrap_or_default();
                Err(Refusal::new(format!("expected {}, but the reply has no such key{help}", want.excerpt())))
            }
        };
        result.under(key)
    }

    fn compare(&self, want: Json, got: &Value) -> Result<()> {
        let differs = |note: &str| {
            let (want, got) = (shortened(want.0, SHOWN), shortened(&got.to_string(), SHOWN));
            Refusal::new(format!("expected {want}, got {got}{note}"))
        };
        let is_near = |got: f64| want.number().is_ok_and(|want| (f64::from(want) - got).abs() <= self.within.into());
        let matches = match (want.kind(), got) {
            (Kind::Null, Value::Null) => true,
            (Kind::Flag, Value::Bool(flag)) => want.read::<bool>()? == *flag,
            (Kind::Number, Value::Number(number)) => is_near(f64::from(*number)),
            // A tag has more digits than a float holds.
            (Kind::Number | Kind::Text, Value::Integer(integer)) => match want.read() {
                Ok(Tag(want)) => want.abs_diff(*integer) as f64 <= self.within.into(),
                Err(_) => is_near(*integer as f64),
            },
            (Kind::Text, Value::Text(text)) => want.text()? == *text,
            (Kind::Object, Value::Object(_)) => {
                return want.keys()?.iter().try_for_each(|(key, want)| self.compare_key(key, want, got));
            }
            (Kind::List, Value::List(items)) => {
                let count = want.each(|_| Ok(()))?;
                if count != items.len() {
                    return Err(differs(&format!(" (a list of {}, not {count})", items.len())));
                }
                let mut rest = items.iter();
                let result = want.each(|want| rest.next().map_or(Ok(()), |got| self.compare(want, got)));
                // A point reads best whole.
                if !matches!(items[..], [Value::Number(_), Value::Number(_)]) {
                    return result.map(drop);
                }
                result.is_ok()
            }
            _ => false,
        };
        if matches { Ok(()) } else { Err(differs("")) }
    }
}
