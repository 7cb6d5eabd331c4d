//! Keeps track of a guess as it is made: what is undecided, what was chosen, and what was refused and why.
//!
//! The things that share a clue are a **candidate**, and are taken or left together.

use super::clues::Clue;
use super::layout::{Footprint, Layout};
use super::words::Meaning::{self, Backdrop, Decoration, Marker, Player};
use super::{Choice, Item, State, Strength};
use crate::model::Draft;
use crate::options::Role;
use crate::pick::term::{Field, Term};
use crate::pick::{Pick, Sort};
use std::collections::{BTreeMap, BTreeSet};

/// A layer with room for fewer cells than this says nothing by how full it is.
pub(super) const SMALLEST_LEVEL: u64 = 48;
/// Cells that fill this share of a layer would leave no room to play.
const FULL: f64 = 0.85;
pub(super) const SCENERY: [Meaning; 2] = [Backdrop, Decoration];
const MAX_ALTERNATIVES: usize = 20;

pub(super) struct Scales<'a> {
    pub items: Vec<Item<'a>>,
    pub choices: Vec<Choice>,
    pub layout: Layout<'a>,
    /// What was left out, with the reason for that.
    refused: Vec<Candidate>,
}

pub(super) struct Candidate {
    pub terms: Vec<Term>,
    pub reason: String,
    /// Places in [`Scales::items`].
    pub items: Vec<usize>,
}

/// What a candidate becomes, or why it does not.
pub(super) type Ruling = Result<(Role, Strength), &'static str>;

/// What was solid when a step began.
pub(super) struct Solids {
    pub footprint: Footprint,
    /// The folded names of the layers with solid cells, and of those with solid objects.
    pub cell_layers: BTreeSet<String>,
    object_layers: BTreeSet<String>,
    /// For each layer, how much of it there is, how much of that is stated to be solid, and how much has shapes.
    shares: BTreeMap<String, [u64; 3]>,
}

impl<'a> Scales<'a> {
    pub fn new(draft: &'a Draft, items: Vec<Item<'a>>) -> Scales<'a> {
        let is_creature = |item: &&Item| item.clues.first().is_some_and(|clue| matches!(clue.meaning, Marker | Player));
        let is_unexplained = |item: &&Item| item.clues.is_empty() && !(item.is_outline() && item.is_nameless());
        let objects = || items.iter().filter(|item| item.cells == 0);
        let layout = match objects().any(|item| is_creature(&item)) {
            true => Layout::new(draft, objects().filter(is_creature)),
            false => Layout::new(draft, objects().filter(is_unexplained).filter(|item| item.thing.tile.is_none())),
        };
        Scales { items, choices: Vec::new(), layout, refused: Vec::new() }
    }

    /// The undecided things that have a clue, by their clues.
    pub fn candidates<'s>(&'s self, clue: impl Fn(&'s Item<'a>) -> Option<&'s Clue>) -> Vec<Candidate> {
        self.grouped(|item| clue(item).map(|clue| (vec![clue.term.clone()], clue.reason.clone())))
    }

    /// The undecided things that are given terms and a reason, by their terms, in the order of the file.
    pub fn grouped<'s>(&'s self, describe: impl Fn(&'s Item<'a>) -> Option<(Vec<Term>, String)>) -> Vec<Candidate> {
        let (mut candidates, mut places) = (Vec::<Candidate>::new(), BTreeMap::new());
        for (index, item) in self.items.iter().enumerate().filter(|(_, item)| item.state == State::Undecided) {
            let Some((terms, reason)) = describe(item) else { continue };
            let key: Vec<_> = terms.iter().map(|term| (term.field, term.key.clone())).collect();
            // Outlines are weighed apart from pictures, even where they share a name.
            let place = *places.entry((key, item.is_outline())).or_insert_with(|| {
                candidates.push(Candidate { terms, reason, items: Vec::new() });
                candidates.len() - 1
            });
            candidates[place].items.push(index);
        }
        candidates
    }

    /// Rules on all the candidates before any is settled, so that their order does not matter.
    pub fn rule_on(&mut self, candidates: Vec<Candidate>, rule: impl Fn(&Self, &Candidate, &Solids) -> Ruling) {
        if candidates.is_empty() {
            return;
        }
        let solids = self.solids();
        let rulings: Vec<Ruling> = candidates.iter().map(|candidate| rule(self, candidate, &solids)).collect();
        candidates.into_iter().zip(rulings).for_each(|(candidate, ruling)| self.settle(candidate, ruling));
    }

    pub fn settle(&mut self, candidate: Candidate, ruling: Ruling) {
        match ruling {
            Ok((role, strength)) => {
                candidate.items.iter().for_each(|index| self.items[*index].state = State::Chosen(self.choices.len()));
                let more = if (role, strength) == (Role::OneWay, Strength::Weak) {
                    ", and it is thin and beside other ground"
                } else {
                    ""
                };
                self.choices.push(Choice { role, terms: candidate.terms, reason: candidate.reason + more, strength });
            }
            Err(why) => {
                self.refused.push(Candidate { reason: format!("{}, but {why}", candidate.reason), ..candidate })
            }
        }
    }

    pub fn leave_open(&mut self, candidate: Candidate, why: &'static str) {
        candidate.items.iter().for_each(|index| self.items[*index].state = State::Open);
        self.settle(candidate, Err(why));
    }

    /// What was refused, shapes that were passed over, and after a weak guess every layer that says nothing of itself.
    pub fn alternatives(&self) -> Vec<Pick> {
        let is_weak = self.choices.iter().any(|choice| choice.role == Role::Solid && choice.strength >= Strength::Weak);
        let shaped =
            self.grouped(|item| shapes_clue(item).map(|(terms, reason)| ([layer_terms(item), terms].concat(), reason)));
        let is_silent = |item: &Item| {
            is_weak
                && item.thing.sort != Sort::Art
                && !item.layer_says(&SCENERY)
                && (item.cells > 0 || item.is_nameless())
        };
        let silent =
            self.grouped(|item| is_silent(item).then(|| (layer_terms(item), "nothing says what it is".into())));
        let (mut picks, mut known) = (Vec::new(), BTreeSet::new());
        for candidate in self.refused.iter().chain(&shaped).chain(&silent) {
            let left = self
                .of(candidate)
                .filter(|item| self.role(item).is_none() && item.thing.shape.is_none_or(|(index, _)| index == 0));
            let (cells, objects) =
                left.fold((0, 0), |(cells, objects), item| (cells + item.cells, objects + u64::from(item.cells == 0)));
            let pick = Pick::guessed(Role::Solid, candidate.terms.clone(), candidate.reason.clone(), true)
                .counting(cells, objects);
            if cells + objects > 0 && picks.len() < MAX_ALTERNATIVES && known.insert(pick.selector().to_owned()) {
                picks.push(pick);
            }
        }
        picks
    }

    pub fn solids(&self) -> Solids {
        let solid = || self.items.iter().filter(|item| self.role(item) == Some(Role::Solid));
        let layers = |has_cells: bool| {
            solid()
                .filter(|item| (item.cells > 0) == has_cells)
                .map(|item| &item.thing.layer.0.key)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .cloned()
                .collect()
        };
        let mut shares: BTreeMap<&String, [u64; 3]> = BTreeMap::new();
        for item in self.items.iter().filter(|item| item.thing.sort != Sort::Point && item.thing.sort != Sort::Art) {
            let is_stated = matches!(item.state, State::Chosen(choice) if self.choices[choice].strength == Strength::Stated)
                && self.role(item) == Some(Role::Solid);
            for layer in item.thing.layer.lineage() {
                let sums = shares.entry(&layer.0.key).or_default();
                for (sum, counts) in sums.iter_mut().zip([true, is_stated, item.thing.has_shapes()]) {
                    *sum += u64::from(counts) * item.weight();
                }
            }
        }
        Solids {
            footprint: self.layout.footprint(solid()).unwrap_or_default(),
            cell_layers: layers(true),
            object_layers: layers(false),
            shares: shares.into_iter().map(|(key, sums)| (key.clone(), sums)).collect(),
        }
    }

    pub fn shares(&self, candidate: &Candidate, solids: &Solids) -> [u64; 3] {
        let term = &candidate.terms[0];
        solids.shares.get(&term.key).filter(|_| term.field == Field::Layer).copied().unwrap_or([1, 0, 0])
    }

    pub fn has_solid(&self) -> bool {
        self.items.iter().any(|item| self.role(item) == Some(Role::Solid))
    }

    pub fn role(&self, item: &Item) -> Option<Role> {
        if let State::Chosen(choice) = item.state { Some(self.choices[choice].role) } else { None }
    }

    pub fn of<'s>(&'s self, candidate: &'s Candidate) -> impl Iterator<Item = &'s Item<'a>> {
        candidate.items.iter().map(|index| &self.items[*index])
    }

    pub fn all(&self, candidate: &Candidate, test: fn(&Item<'a>) -> bool) -> bool {
        self.of(candidate).all(test)
    }

    pub fn layer_key(&self, candidate: &Candidate) -> &str {
        &self.items[candidate.items[0]].thing.layer.0.key
    }

    pub fn is_full(&self, candidate: &Candidate) -> bool {
        let (fill, room) = self.layout.fill(self.of(candidate));
        room >= SMALLEST_LEVEL && fill >= FULL
    }

    pub fn footprint(&self, candidate: &Candidate) -> Option<Footprint> {
        self.layout.footprint(self.of(candidate))
    }

    pub fn footprint_unless(&self, is_needless: bool, candidate: &Candidate) -> Option<Footprint> {
        if is_needless { None } else { self.footprint(candidate) }
    }
}

impl Solids {
    pub fn is_empty(&self) -> bool {
        self.cell_layers.is_empty() && self.object_layers.is_empty()
    }

    pub fn has_any_outside(&self, layer: &str) -> bool {
        self.cell_layers.iter().chain(&self.object_layers).any(|key| key != layer)
    }
}

pub(super) fn shapes_clue(item: &Item) -> Option<(Vec<Term>, String)> {
    let is_fixed = !item.thing.layer.lineage().any(|layer| layer.0.has_parallax);
    (item.thing.has_shapes() && is_fixed)
        .then(|| (vec![Term::new(Field::Shapes, "")], "they have collision shapes".into()))
}

pub(super) fn layer_terms(item: &Item) -> Vec<Term> {
    vec![Term::new(Field::Layer, item.thing.layer.name())]
}

pub(super) fn value_terms(item: &Item) -> Vec<Term> {
    [layer_terms(item), super::write::own_term(&item.thing, Field::Value).into_iter().collect()].concat()
}
