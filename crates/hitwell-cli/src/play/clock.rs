//! Says how many steps of the game each frame owes, so that it runs at one speed on any screen.

use std::thread;
use std::time::{Duration, Instant};

const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// Where nothing waits for the screen, this keeps the loop from spinning.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
/// A frame this near to one step long is taken as one, or a 60 Hz screen would get none and then two.
const JITTER: Duration = Duration::from_millis(2);
/// A slower machine plays in slow motion.
const MOST_STEPS_A_FRAME: u32 = 6;

pub struct Clock {
    last: Instant,
    owed: Duration,
}

impl Clock {
    pub fn new() -> Clock {
        Clock { last: Instant::now(), owed: STEP }
    }

    pub fn steps_due(&mut self, is_one_a_frame: bool) -> u32 {
        let shortest = if is_one_a_frame { STEP - JITTER } else { SHORTEST_FRAME };
        thread::sleep(shortest.saturating_sub(self.last.elapsed()));
        let now = Instant::now();
        let passed = now - std::mem::replace(&mut self.last, now);
        self.owed += if passed.abs_diff(STEP) < JITTER { STEP } else { passed };
        self.owed = self.owed.min(STEP * MOST_STEPS_A_FRAME);
        let due = (self.owed.as_nanos() / STEP.as_nanos()) as u32;
        self.owed -= STEP * due;
        if is_one_a_frame { 1 } else { due }
    }
}
