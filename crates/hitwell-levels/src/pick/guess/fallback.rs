//! What is left to go by when nothing in a map says what its walls or its ground are.

use super::clues::Origin;
use super::layout::Footprint;
use super::scales::{Candidate, SCENERY, SMALLEST_LEVEL, Scales, layer_terms, shapes_clue};
use super::words::Meaning::{Collision, Floor, Foreground, Ground, Platform, Wall};
use super::write::tile_terms;
use super::{Item, Strength};
use crate::options::Role;
use crate::pick::Sort;

const LAST_RESORT: (Role, Strength) = (Role::Solid, Strength::LastResort);
const FEWEST_OUTLINES: usize = 3;
const FEWEST_CELLS: u64 = 12;

/// Why a layer of tiles might be the solid one, from the worst reason to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hint {
    Full,
    Sparse,
    Foreground,
    StoodOn,
    Hidden,
    Named,
}

impl Scales<'_> {
    pub fn fall_back(&mut self) {
        // A few crates are not a level, so there may yet be ground under them.
        let is_prop = |item: &Item| {
            item.cells == 0
                && !item.layer_says(&[Collision, Wall, Ground, Platform])
                && item.clue(&[Collision]).is_none()
        };
        if self.has_solid() && self.items.iter().all(|item| self.role(item) != Some(Role::Solid) || is_prop(item)) {
            self.take_likeliest_layer();
        }
        for step in
            [Self::take_any_shapes, Self::take_plain_outlines, Self::take_likeliest_layer, Self::take_any_ground]
        {
            if !self.has_solid() {
                step(self);
            }
        }
    }

    fn take_any_shapes(&mut self) {
        self.rule_on(self.grouped(shapes_clue), |_, _, _| Ok(LAST_RESORT));
    }

    fn take_plain_outlines(&mut self) {
        let is_plain = |item: &Item| item.is_outline() && item.is_nameless() && !item.layer_says(&SCENERY);
        let reason = "it has outlines with no name, which are drawn for little else";
        self.rule_on(
            self.grouped(|item| is_plain(item).then(|| (layer_terms(item), reason.into()))),
            |scales, candidate, _| {
                let is_inhabited =
                    scales.footprint(candidate).is_some_and(|footprint| scales.layout.is_inhabited(&footprint));
                match candidate.items.len() {
                    ..FEWEST_OUTLINES => Err("they are few"),
                    _ if is_inhabited => Err("creatures start inside them"),
                    _ => Ok(LAST_RESORT),
                }
            },
        );
    }

    fn take_likeliest_layer(&mut self) {
        let is_tile = |item: &Item| matches!(item.thing.sort, Sort::Tile | Sort::Art) && !item.layer_says(&SCENERY);
        // In LDtk an IntGrid is likelier than any picture.
        if self.items.iter().any(Item::is_value) {
            return;
        }
        let layers = self.grouped(|item| is_tile(item).then(|| (layer_terms(item), String::new())));
        let (solid, worst) = (self.solids().footprint, if self.has_solid() { Hint::StoodOn } else { Hint::Full });
        let ranked = layers.into_iter().filter_map(|layer| {
            Some((
                self.hint(&layer, &solid).filter(|hint| *hint >= worst)?,
                self.of(&layer).map(|item| item.cells).sum::<u64>(),
                layer,
            ))
        });
        let Some((hint, _, mut layer)) = ranked.max_by_key(|(hint, cells, _)| (*hint, *cells)) else { return };
        layer.reason += match hint {
            Hint::Named => "its name says so, though LDtk's tiles are usually only art",
            Hint::Hidden => "it is hidden, as a layer for collision often is",
            Hint::StoodOn => "its tiles lie like ground seen from the side",
            Hint::Foreground => "it is the foreground",
            Hint::Sparse => "it has the most tiles of the layers that leave room to move",
            Hint::Full => "no layer is likelier",
        };
        self.leave_filler(&mut layer);
        if self.is_full(&layer) {
            return;
        }
        if self.of(&layer).any(|item| item.thing.sort == Sort::Art) {
            for (term, items) in tile_terms(&self.items, &layer.items) {
                let terms = [layer.terms.clone(), vec![term]].concat();
                self.settle(Candidate { terms, reason: layer.reason.clone(), items }, Ok(LAST_RESORT));
            }
        } else {
            self.settle(layer, Ok(LAST_RESORT));
        }
    }

    fn hint(&self, layer: &Candidate, solid: &Footprint) -> Option<Hint> {
        let first = self.of(layer).next()?;
        let (fill, room) = self.layout.fill(self.of(layer));
        if self.is_full(layer) {
            return (!first.layer_says(&[Floor])).then_some(Hint::Full);
        }
        let footprint = self.footprint(layer).unwrap_or_default();
        match () {
            _ if self.layout.is_inhabited(&footprint) || footprint.is_art_of(solid) => None,
            _ if first.thing.sort == Sort::Art && first.layer_says(&[Collision, Wall, Platform, Ground]) => {
                Some(Hint::Named)
            }
            _ if room < SMALLEST_LEVEL
                || fill * (room as f64) < FEWEST_CELLS as f64
                || first.layer_says(&[Floor, Ground]) =>
            {
                None
            }
            _ if first.thing.layer.0.is_hidden => Some(Hint::Hidden),
            _ if self.layout.is_stood_on(&footprint, solid) => Some(Hint::StoodOn),
            _ if first.layer_says(&[Foreground]) => Some(Hint::Foreground),
            _ => Some(Hint::Sparse),
        }
    }

    /// Ground that looks like a floor is still likelier than nothing at all.
    fn take_any_ground(&mut self) {
        let is_ground = |item: &Item| {
            let is_named = item.clue(&[Ground]).is_some_and(|clue| clue.origin == Origin::Layer);
            (is_named || item.is_value()) && !item.layer_says(&SCENERY)
        };
        let reason = "it is the ground or an IntGrid, though it may be a floor seen from above";
        self.rule_on(self.grouped(|item| is_ground(item).then(|| (layer_terms(item), reason.into()))), |_, _, _| {
            Ok(LAST_RESORT)
        });
    }
}
