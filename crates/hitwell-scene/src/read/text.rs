//! The text of one step, cheap to keep and to share.

use super::Json;
use super::scan::Span;
use std::sync::Arc;

/// A step as it was written, which is valid JSON. The steps inside a `repeat` share its text.
#[derive(Clone, Debug)]
pub(crate) struct StepText {
    line: u64,
    whole: Arc<(String, Vec<Span>)>,
    start: u32,
}

impl StepText {
    pub(super) fn new(line: u64, text: String, spans: Vec<Span>) -> StepText {
        StepText { line, whole: Arc::new((text, spans)), start: 0 }
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn json(&self) -> Json<'_> {
        Json::at(&self.whole.0, &self.whole.1, self.start)
    }

    /// The step inside this one that has this [`Json::start`].
    pub fn part(&self, start: u32) -> StepText {
        StepText { start, ..self.clone() }
    }

    /// Where the step after this one in a list starts.
    pub fn next_start(&self) -> u32 {
        self.json().next_start(&self.whole.0)
    }
}
