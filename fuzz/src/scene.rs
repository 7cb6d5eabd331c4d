//! Any bytes, as a scene that may use no files.

use hitwell_scene::{Outcome, Run};
use std::io::{self, Read};

/// A `repeat` may rightly ask for millions.
const MOST_STEPS: usize = 64;

/// Every reply is a line of JSON, a refused step changes nothing, and it does not matter how the bytes arrive.
pub fn check(bytes: &[u8]) {
    let (mut run, mut trickled) = (Run::new(bytes), Run::new(Trickle(bytes)));
    for _ in 0..MOST_STEPS {
        let before = run.world().hash();
        let reply = run.next();
        let text = reply.as_ref().map(ToString::to_string);
        assert_eq!(text, trickled.next().map(|reply| reply.to_string()));
        let (Some(reply), Some(text)) = (reply, text) else { return };
        let json: serde_json::Value = serde_json::from_str(&text).unwrap();
        assert!(!text.contains('\n') && json["line"].as_u64() > Some(0), "{text}");
        assert_eq!(reply.problem().is_some(), reply.outcome() != Outcome::Done, "{text}");
        if json.get("error").is_some() {
            assert_eq!(run.world().hash(), before, "a refused step changed the world: {text}");
        }
    }
}

/// A pipe that gives a few bytes at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let most = self.0.first().map_or(0, |byte| 1 + byte % 3);
        self.0.by_ref().take(most.into()).read(into)
    }
}
