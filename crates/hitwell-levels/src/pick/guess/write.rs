//! Writes the choices as selectors. Where one would pick more than was meant, it gains exceptions, and where that
//! would take too many it is split into narrower ones.

use super::{Choice, Item, State, Strength};
use crate::budget::Budget;
use crate::error::Result;
use crate::options::Selector;
use crate::pick::term::{Field, Term};
use crate::pick::{Pick, Rules, Sort, Thing};
use std::collections::{BTreeMap, BTreeSet};

const MAX_EXCEPTIONS: usize = 8;
/// From the broadest to the narrowest.
const FIELDS: [Field; 5] = [Field::Layer, Field::Class, Field::Name, Field::Value, Field::Tile];

/// A selector in the making, with the places of the things that it must pick and of those that it must not yet does.
struct Unfinished {
    terms: Vec<Term>,
    meant: Vec<usize>,
    unmeant: Vec<usize>,
}

pub(super) fn picks(items: &[Item], choices: &[Choice], budget: &mut Budget) -> Result<Vec<Pick>> {
    let (mut plain, mut drafts) = (Rules::default(), Vec::new());
    for choice in choices {
        plain.add(Pick::given(choice.role, choice.terms.clone(), Selector::new("")));
        drafts.push(Unfinished { terms: choice.terms.clone(), meant: Vec::new(), unmeant: Vec::new() });
    }
    for (index, item) in items.iter().enumerate().filter(|(_, item)| item.thing.sort != Sort::Point) {
        let chosen = if let State::Chosen(choice) = item.state { Some(choice) } else { None };
        chosen.iter().for_each(|choice| drafts[*choice].meant.push(index));
        budget.spend_steps(plain.cost(&item.thing))?;
        for choice in plain.matching(&item.thing) {
            // Where two selectors pick a thing the higher role wins, so only a higher one than was meant does harm.
            if Some(choices[choice].role) > chosen.map(|chosen| choices[chosen].role) {
                budget.spend_points(1)?;
                drafts[choice].unmeant.push(index);
            }
        }
    }
    let (mut picks, mut written) = (Vec::new(), BTreeSet::new());
    for (choice, draft) in choices.iter().zip(drafts).filter(|(_, draft)| !draft.meant.is_empty()) {
        let mut selectors = Vec::new();
        narrow(items, draft, &FIELDS, &mut selectors, budget)?;
        let is_weak = choice.strength >= Strength::Weak;
        let reason = format!("{}{}", if is_weak { "weak: " } else { "" }, choice.reason);
        let made = selectors.into_iter().map(|terms| Pick::guessed(choice.role, terms, reason.clone(), is_weak));
        picks.extend(made.filter(|pick| written.insert((pick.role(), pick.selector().to_owned()))));
    }
    picks.sort_by_key(Pick::role);
    Ok(picks)
}

fn narrow(
    items: &[Item],
    draft: Unfinished,
    fields: &[Field],
    out: &mut Vec<Vec<Term>>,
    budget: &mut Budget,
) -> Result<()> {
    let (exceptions, is_exact) = exceptions(items, &draft, budget)?;
    let Some((&field, finer)) = fields.split_first().filter(|_| !is_exact) else {
        out.push([draft.terms, exceptions].concat());
        return Ok(());
    };
    let mut parts: Vec<(Option<Term>, Vec<usize>)> = Vec::new();
    if field == Field::Tile {
        parts.extend(tile_terms(items, &draft.meant).into_iter().map(|(term, meant)| (Some(term), meant)));
        parts.push((None, draft.meant.iter().copied().filter(|index| items[*index].thing.tile.is_none()).collect()));
    } else {
        let mut by_key = BTreeMap::new();
        for index in &draft.meant {
            let term = own_term(&items[*index].thing, field);
            by_key.entry(term.as_ref().map(|term| term.key.clone())).or_insert((term, Vec::new())).1.push(*index);
        }
        parts.extend(by_key.into_values());
    }
    for (term, meant) in parts.into_iter().filter(|(_, meant)| !meant.is_empty()) {
        budget.spend_steps(draft.unmeant.len())?;
        let mut unmeant = draft.unmeant.clone();
        unmeant.retain(|index| term.as_ref().is_none_or(|term| term.holds(&items[*index].thing)));
        let helps = unmeant.len() < draft.unmeant.len() || meant.len() < draft.meant.len();
        let terms = draft.terms.iter().cloned().chain(term.filter(|_| helps)).collect();
        narrow(items, Unfinished { terms, meant, unmeant }, finer, out, budget)?;
    }
    Ok(())
}

/// A few negated terms that keep out what is not meant and nothing else, and whether they keep out all of it.
fn exceptions(items: &[Item], draft: &Unfinished, budget: &mut Budget) -> Result<(Vec<Term>, bool)> {
    let (mut found, mut harmful): (Vec<Term>, _) = (Vec::new(), BTreeSet::new());
    for item in draft.unmeant.iter().map(|index| &items[*index]) {
        budget.spend_steps(found.iter().map(|term| term.cost(&item.thing)).sum())?;
        if found.iter().any(|term| !term.holds(&item.thing)) {
            continue;
        }
        let [layer, own @ ..] = FIELDS.map(|field| own_term(&item.thing, field).filter(|term| !term.key.is_empty()));
        let said = item.clues.iter().map(|clue| clue.term.clone());
        let shapes = Some(Term::new(Field::Shapes, "")).filter(|_| item.thing.has_shapes());
        let mut exception = None;
        for term in said.chain(layer).chain(own.into_iter().flatten()).chain(shapes) {
            let key = (term.field, term.key.clone());
            if harmful.contains(&key) || found.len() == MAX_EXCEPTIONS {
                continue;
            }
            budget.spend_steps(draft.meant.len())?;
            if !draft.meant.iter().any(|index| term.holds(&items[*index].thing)) {
                exception = Some(term.negated());
                break;
            }
            harmful.insert(key);
        }
        let Some(exception) = exception else { return Ok((found, false)) };
        found.push(exception);
    }
    Ok((found, true))
}

/// The term that picks a thing by one of its own fields, if it has that field.
pub(super) fn own_term(thing: &Thing, field: Field) -> Option<Term> {
    let shape_class = thing.shape.map(|(_, label)| &label.class).filter(|class| !class.is_empty());
    let written = match (field, thing.sort) {
        (Field::Layer, _) => thing.layer.name().to_owned(),
        (Field::Class, Sort::Tile | Sort::Object) => shape_class.unwrap_or(&thing.label.class).to_string(),
        (Field::Name, Sort::Object) => thing.label.name.to_string(),
        (Field::Value, Sort::Value(number)) if thing.class.is_empty() => number.to_string(),
        (Field::Value, Sort::Value(_)) => thing.label.class.to_string(),
        (Field::Tile, _) => format!("{}/{}", thing.tile?.art?.0.name, thing.tile?.id),
        _ => return None,
    };
    Some(Term::new(field, &written))
}

/// For each tileset, the term that lists the ids of these things' tiles, and the things that it picks.
pub(super) fn tile_terms(items: &[Item], places: &[usize]) -> Vec<(Term, Vec<usize>)> {
    let mut sets: BTreeMap<&str, (BTreeSet<u32>, Vec<usize>)> = BTreeMap::new();
    for (index, tile) in places.iter().filter_map(|index| Some((*index, items[*index].thing.tile?))) {
        let (ids, places) = sets.entry(tile.art.map_or("", |(tileset, _)| &tileset.name)).or_default();
        ids.insert(tile.id);
        places.push(index);
    }
    let term = |(name, (ids, places)): (&str, (BTreeSet<u32>, Vec<usize>))| {
        let ids: Vec<u32> = ids.into_iter().collect();
        let ranges = ids.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        (Term::new(Field::Tile, &format!("{name}/{}", ranges.collect::<Vec<_>>().join(","))), places)
    };
    sets.into_iter().map(term).collect()
}
