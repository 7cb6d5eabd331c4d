//! A measured figure beside its target.

use std::fmt;

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub struct Finding {
    pub what: String,
    pub figure: f64,
    pub target: Target,
    /// The measurements that the figure comes from.
    pub detail: String,
}

impl Finding {
    pub fn new(what: impl Into<String>, figure: f64, target: Target, detail: String) -> Finding {
        Finding { what: what.into(), figure, target, detail }
    }

    /// One time over another.
    pub fn ratio(what: impl Into<String>, [over, under]: [f64; 2], target: Target) -> Finding {
        Finding::new(what, over / under, target, format!("{over:.4} ms over {under:.4} ms"))
    }

    pub fn holds(&self) -> bool {
        match self.target {
            Target::AtLeast(least) => self.figure >= least,
            Target::AtMost(most) => self.figure <= most,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let target = match self.target {
            Target::AtLeast(least) => format!("at least {least}"),
            Target::AtMost(most) => format!("at most {most}"),
        };
        let verdict = if self.holds() { "ok" } else { "SHORT" };
        write!(f, "{verdict:5} {:52} {:7.2}  {target:13} {}", self.what, self.figure, self.detail)
    }
}
