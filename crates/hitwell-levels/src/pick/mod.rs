//! Decides what each tile and object becomes.
//!
//! A guess only writes selectors, which are then applied like any others. So pasting them gives the same map.

mod guess;
mod inventory;
mod rules;
mod term;
mod thing;

pub use rules::Pick;
pub(crate) use rules::{Rules, Verdict};
pub(crate) use thing::Thing;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::model::Draft;
use crate::options::{Options, Role};
use thing::{Sort, things, things_in};

/// The selectors that were given, before any file is read.
pub(crate) fn given(options: &Options) -> Result<Rules> {
    let mut rules = Rules::default();
    for (role, selector) in &options.selectors {
        rules.add(Pick::given(*role, term::parse(&selector.text)?, selector.clone()));
    }
    Ok(rules)
}

/// Checks that each given selector picks something, and adds the guessed ones. Returns those that the guess left out.
pub(crate) fn complete(
    rules: &mut Rules,
    draft: &mut Draft,
    options: &Options,
    budget: &mut Budget,
) -> Result<Vec<Pick>> {
    let mut has_picked = vec![false; options.selectors.len()];
    for thing in things(draft) {
        budget.spend_steps(rules.cost(&thing))?;
        rules.matching(&thing).into_iter().for_each(|index| has_picked[index] = true);
    }
    if let Some(index) = has_picked.iter().position(|picked| !picked) {
        let selector = quoted(&options.selectors[index].1.text);
        return Err(Error::bad_option(format!("the selector {selector} picks nothing.\n{}", inventory::of(draft))));
    }
    let alternatives = if options.guess { guess::add_rules(rules, draft, budget)? } else { Vec::new() };
    if options.selectors.is_empty() && rules.picks().iter().all(|pick| pick.role() == Role::Sensor) {
        let cause = if options.guess {
            "nothing in it is marked solid"
        } else {
            "no selector was given, nor a guess asked for"
        };
        let advice = match inventory::likely_selector(draft) {
            Some(selector) => format!("Say what is solid with a selector, such as {}", quoted(&selector)),
            None => "It has no tiles, IntGrid cells or objects with a size".to_owned(),
        };
        return Err(Error::new(ErrorKind::NothingSolid, format!("{cause}. {advice}.\n{}", inventory::of(draft))));
    }
    Ok(alternatives)
}
