//! Decides what the clues amount to, from those that say it outright to those that only suggest it.
//!
//! Each step sees only what the steps before it have left undecided, and tries that against what they made solid.

use super::clues::{Clue, Origin};
use super::layout::Footprint;
use super::scales::{
    Candidate, Ruling, SCENERY, SMALLEST_LEVEL, Scales, Solids, layer_terms, shapes_clue, value_terms,
};
use super::words::Meaning::{self, *};
use super::{Item, State, Strength};
use crate::options::Role;
use crate::pick::Sort;
use crate::pick::term::Field;
use std::collections::{BTreeMap, BTreeSet};

const INHABITED: &str = "creatures start inside it";
const TRACED: &str = "other solids trace it, so it is their picture";
const SORTED_OUT: &str = "the solid things in it are marked one by one";
const FLOOR: &str = "it looks like a floor seen from above";

impl Scales<'_> {
    pub fn weigh(&mut self) {
        self.take_what_is_stated();
        self.leave_strays_in_mixed_layers();
        self.leave_floor_values();
        self.take_collision_layers();
        self.take_walls();
        self.take_ground();
        self.take_platforms();
        self.take_shapes();
        self.take_int_grids();
        self.take_floors();
        self.take_landmarks();
    }

    fn take_what_is_stated(&mut self) {
        for item in self.items.iter_mut().filter(|item| matches!(stated(item), Some((None, _)))) {
            item.state = State::Open;
        }
        for role in [Role::Solid, Role::OneWay, Role::Sensor] {
            let candidates =
                self.candidates(|item| stated(item).filter(|(own, _)| *own == Some(role)).map(|(_, clue)| clue));
            candidates.into_iter().for_each(|candidate| self.settle(candidate, Ok((role, Strength::Stated))));
        }
    }

    /// A layer that holds both walls and spawn points is a layer for everything, so its name does not make the rest solid.
    fn leave_strays_in_mixed_layers(&mut self) {
        let layers_with = |meanings: &[Meaning]| -> BTreeSet<&str> {
            let objects = self.items.iter().filter(|item| item.thing.sort == Sort::Object);
            objects
                .filter(|item| item.own_meaning().is_some_and(|own| meanings.contains(&own)))
                .map(|item| item.thing.layer.0.key.as_str())
                .collect()
        };
        let (with_walls, with_markers) =
            (layers_with(&[Collision, Wall, Platform, Ground]), layers_with(&[Marker, Player]));
        let mixed: BTreeSet<String> = with_walls.intersection(&with_markers).map(|key| (*key).to_owned()).collect();
        for item in &mut self.items {
            let is_stray = item.thing.sort == Sort::Object && item.own_meaning().is_none() && !item.is_nameless();
            if is_stray
                && item.state == State::Undecided
                && !item.thing.has_shapes()
                && mixed.contains(&item.thing.layer.0.key)
            {
                item.state = State::Open;
            }
        }
    }

    /// An IntGrid often has values for where one walks. Once one is found, the map is seen from above.
    fn leave_floor_values(&mut self) {
        let may_be_floor =
            |item: &Item| item.is_value() && !matches!(item.own_meaning(), Some(Wall | Platform | Landmark));
        let mut floored = BTreeSet::new();
        for candidate in
            self.grouped(|item| may_be_floor(item).then(|| (value_terms(item), "it is an IntGrid value".into())))
        {
            if self.footprint(&candidate).is_some_and(|footprint| self.layout.is_inhabited(&footprint)) {
                floored.insert(self.items[candidate.items[0]].thing.layer.0.key.clone());
                self.leave_open(candidate, INHABITED);
            }
        }
        let is_floor = |item: &Item| {
            may_be_floor(item)
                && matches!(item.own_meaning(), Some(Floor | Ground | Material))
                && floored.contains(&item.thing.layer.0.key)
        };
        for candidate in
            self.grouped(|item| is_floor(item).then(|| (value_terms(item), "it is an IntGrid value".into())))
        {
            self.leave_open(candidate, "it is beside a value that is walked over");
        }
    }

    fn take_collision_layers(&mut self) {
        let candidates = self.candidates(|item| {
            let is_floor = item.is_value() && item.own_meaning() == Some(Floor);
            item.clue(&[Collision, Backdrop, Decoration])
                .filter(|clue| clue.meaning == Collision && clue.origin == Origin::Layer && !is_floor)
                .map(|clue| &**clue)
        });
        for mut candidate in candidates {
            self.leave_filler(&mut candidate);
            self.settle(candidate, Ok((Role::Solid, Strength::Stated)));
        }
    }

    fn take_walls(&mut self) {
        let mut candidates = self.candidates(|item| suggestion(item, Wall));
        candidates.iter_mut().for_each(|candidate| self.leave_filler(candidate));
        self.rule_on(candidates, |scales, candidate, solids| {
            // Only a wall's shape can say that it is none, so a map with nothing else to go by is not drawn.
            let is_alone = solids.is_empty() && !scales.all(candidate, Item::is_outline);
            match scales.footprint_unless(is_alone, candidate) {
                Some(footprint)
                    if scales.all(candidate, Item::is_outline) && scales.layout.is_inhabited(&footprint) =>
                {
                    Err(INHABITED)
                }
                _ if scales.all(candidate, Item::is_outline) => Ok((Role::Solid, Strength::Likely)),
                _ if scales.is_sorted_out(candidate, solids) => Err(SORTED_OUT),
                Some(footprint) if footprint.is_art_of(&solids.footprint) => Err(TRACED),
                _ => Ok((Role::Solid, Strength::Likely)),
            }
        });
    }

    fn take_ground(&mut self) {
        self.rule_on(self.candidates(|item| suggestion(item, Ground)), |scales, candidate, solids| {
            let [all, _, shaped] = scales.shares(candidate, solids);
            if 2 * shaped >= all && shaped < all {
                return Err("most of its tiles have collision shapes, and the rest do not");
            }
            scales.as_ground(candidate, solids, !solids.has_any_outside(scales.layer_key(candidate)), Strength::Likely)
        });
    }

    /// Platforms are the ground if there is no other. Thin ones beside other ground can be jumped through.
    fn take_platforms(&mut self) {
        let is_ground = |item: &Item| {
            self.role(item) == Some(Role::Solid)
                && item.clue(&[Platform]).is_none()
                && item.clue(&[Collision, Ground]).is_some()
        };
        let has_ground = self.items.iter().any(is_ground);
        // A platform that is solid only by its layer's name is weighed again.
        let by_layer = |item: &Item| matches!(item.state, State::Chosen(choice) if self.choices[choice].role == Role::Solid && self.choices[choice].terms[0].field == Field::Layer);
        let again: Vec<usize> = (0..self.items.len())
            .filter(|index| {
                let item = &self.items[*index];
                has_ground
                    && by_layer(item)
                    && suggestion(item, Platform).is_some_and(|clue| clue.origin != Origin::Layer)
            })
            .collect();
        again.iter().for_each(|index| self.items[*index].state = State::Undecided);
        self.rule_on(self.candidates(|item| suggestion(item, Platform)), |scales, candidate, solids| {
            let was_solid = again.binary_search(&candidate.items[0]).is_ok();
            let is_picture = !was_solid && !scales.all(candidate, Item::is_outline);
            match scales.footprint_unless(solids.is_empty(), candidate) {
                _ if is_picture && scales.is_sorted_out(candidate, solids) => Err(SORTED_OUT),
                Some(footprint) if is_picture && footprint.is_art_of(&solids.footprint) => Err(TRACED),
                Some(footprint) if has_ground && footprint.is_thin() => Ok((Role::OneWay, Strength::Weak)),
                _ => Ok((Role::Solid, Strength::Likely)),
            }
        });
    }

    /// Someone drew these shapes, or gave these properties, so that something would collide.
    fn take_shapes(&mut self) {
        let blank = self.candidates(|item| {
            item.clue(&[Collision]).filter(|clue| clue.origin == Origin::BlankProperty).map(|clue| &**clue)
        });
        blank.into_iter().for_each(|candidate| self.settle(candidate, Ok((Role::Solid, Strength::Likely))));

        let is_alone = !self.has_solid();
        // A side view that picks its ground by layer may keep shapes for what hurts or is collected.
        let is_bare_ground = |item: &Item| {
            self.role(item) == Some(Role::Solid)
                && item.cells > 0
                && !item.thing.has_shapes()
                && item.layer_says(&[Ground, Platform])
        };
        let goes_by_layer = self.items.iter().any(is_bare_ground);
        let counts = |item: &Item| match item.cells {
            _ if goes_by_layer && item.clue(&[Decoration, Ground, Platform, Wall, Landmark]).is_none() => false,
            // The shape of an object with some unknown name may be the hit box of a creature.
            0 => item.is_nameless() || item.own_meaning().is_some() || is_alone,
            _ => true,
        };
        let shaped =
            self.grouped(|item| (counts(item) && !item.layer_says(&[Backdrop])).then(|| shapes_clue(item)).flatten());
        shaped.into_iter().for_each(|candidate| self.settle(candidate, Ok((Role::Solid, Strength::Likely))));
    }

    fn take_int_grids(&mut self) {
        let is_plain = |item: &Item| {
            item.is_value()
                && item.own_meaning() != Some(Floor)
                && !item.layer_says(&[Backdrop, Decoration, Floor, Ground, Landmark])
        };
        let mut candidates =
            self.grouped(|item| is_plain(item).then(|| (layer_terms(item), "it is an IntGrid layer".into())));
        candidates.iter_mut().for_each(|candidate| self.leave_filler(candidate));
        self.rule_on(candidates, |scales, candidate, solids| {
            let is_alone = solids.cell_layers.iter().all(|key| key == scales.layer_key(candidate));
            match scales.footprint_unless(solids.is_empty(), candidate) {
                Some(footprint) if footprint.share_in(&solids.footprint) >= 0.25 => Err(TRACED),
                _ if is_alone => Ok((Role::Solid, Strength::Weak)),
                _ => scales.as_ground(candidate, solids, false, Strength::Weak),
            }
        });
    }

    fn take_floors(&mut self) {
        self.rule_on(self.candidates(|item| suggestion(item, Floor)), |scales, candidate, solids| {
            scales.as_ground(candidate, solids, solids.is_empty(), Strength::Weak)
        });
    }

    fn take_landmarks(&mut self) {
        let is_wall = |item: &Item| self.role(item) != Some(Role::Solid) || suggestion(item, Wall).is_some();
        let has_only_walls = self.items.iter().all(is_wall);
        self.rule_on(self.candidates(|item| suggestion(item, Landmark)), |scales, candidate, _| {
            match scales.is_full(candidate) {
                false if has_only_walls => Ok((Role::Solid, Strength::Weak)),
                _ => Err("it is taken for scenery"),
            }
        });
    }

    /// Ground is solid unless it is a floor seen from above. Beside other solids it must look like a side view.
    fn as_ground(&self, candidate: &Candidate, solids: &Solids, is_alone: bool, strength: Strength) -> Ruling {
        let is_outline = self.all(candidate, Item::is_outline);
        if !is_outline && self.is_sorted_out(candidate, solids) {
            return Err(SORTED_OUT);
        }
        if self.is_full(candidate) {
            return Err("it fills the map");
        }
        let Some(footprint) = self.footprint(candidate) else {
            return if is_alone || is_outline { Ok((Role::Solid, strength)) } else { Err(FLOOR) };
        };
        let is_side_view =
            || solids.footprint.share_in(&footprint) < 0.5 && self.layout.is_stood_on(&footprint, &solids.footprint);
        match () {
            _ if self.layout.is_inhabited(&footprint) => Err(INHABITED),
            _ if is_outline => Ok((Role::Solid, strength)),
            _ if footprint.is_art_of(&solids.footprint) => Err(TRACED),
            _ if self.is_under_the_rest(candidate, &footprint) || !is_alone && !is_side_view() => Err(FLOOR),
            _ => Ok((Role::Solid, strength)),
        }
    }

    /// Whether it is wide, and nearly all the tiles of other layers lie on it.
    fn is_under_the_rest(&self, candidate: &Candidate, footprint: &Footprint) -> bool {
        let ((fill, room), key) = (self.layout.fill(self.of(candidate)), self.layer_key(candidate));
        let is_other = |item: &&Item| {
            item.thing.sort == Sort::Tile && item.thing.layer.0.key != key && !item.layer_says(&[Backdrop])
        };
        room >= SMALLEST_LEVEL
            && fill >= 0.4
            && self
                .layout
                .footprint(self.items.iter().filter(is_other))
                .is_some_and(|rest| rest.share_in(footprint) >= 0.9)
    }

    /// Whether much of a layer is stated to be solid, so that its name says nothing about the rest.
    fn is_sorted_out(&self, candidate: &Candidate, solids: &Solids) -> bool {
        let [all, stated, _] = self.shares(candidate, solids);
        candidate.terms[0].field == Field::Layer && 4 * stated >= all
    }

    /// A layer that is full has a tile for "nothing here": the one that creatures start in, or else the commonest.
    pub fn leave_filler(&mut self, candidate: &mut Candidate) {
        if !self.is_full(candidate) {
            return;
        }
        let mut kinds: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
        for index in &candidate.items {
            let thing = &self.items[*index].thing;
            let code = if let Sort::Value(value) = thing.sort { Some(value) } else { thing.tile.map(|tile| tile.id) };
            kinds.entry(code.unwrap_or_default()).or_default().push(*index);
        }
        let cells = |items: &[usize]| items.iter().map(|index| self.items[*index].cells).sum::<u64>();
        let is_inhabited = |items: &[usize]| {
            self.layout
                .footprint(items.iter().map(|index| &self.items[*index]))
                .is_some_and(|footprint| self.layout.is_inhabited(&footprint))
        };
        let all = cells(&candidate.items);
        let common = kinds.values().filter(|items| 5 * cells(items) >= all && cells(items) < all);
        let Some(filler) = common.max_by_key(|items| (is_inhabited(items), cells(items))) else { return };
        filler.iter().for_each(|index| self.items[*index].state = State::Open);
        candidate.items.retain(|index| self.items[*index].state == State::Undecided);
        candidate.reason += ", and it is full, so one tile or value must stand for nothing";
    }
}

/// What is said outright: a role, or `None` for no collider. The most specific clue decides, but one that makes a
/// sensor or a one-way collider says how a thing collides, and so holds beside one that says that it does.
fn stated<'i>(item: &'i Item) -> Option<(Option<Role>, &'i Clue)> {
    // What a layer or group is for does not overrule a thing or a layer in it that calls itself a wall.
    let solid_at = item.clues.iter().position(|clue| matches!(clue.meaning, Wall | Platform | Ground | Floor));
    let decides = |(place, clue): &(usize, &Clue)| match (clue.meaning, clue.origin) {
        (_, Origin::BlankProperty) => false,
        (_, Origin::Layer) if item.thing.sort == Sort::Art => false,
        // A layer of tiles may be named for being level with the player.
        (Player, Origin::Layer) if item.cells > 0 => false,
        (Marker | Player | Region, Origin::Layer) => solid_at.is_none_or(|solid_at| solid_at > *place),
        (Backdrop, Origin::Own) => true,
        (Decoration, Origin::Own) => !item.thing.has_shapes(),
        (meaning, _) => matches!(meaning, Passable | Collision | Marker | Player | Region | OneWay),
    };
    if let Some(clue) = item.clue(&[Sensor]) {
        return Some((Some(Role::Sensor), clue));
    }
    let (_, clue) = item.clues.iter().map(|clue| &**clue).enumerate().find(decides)?;
    match (clue.meaning, item.clue(&[OneWay]), item.clue(&[Region])) {
        (Region, ..) => Some((Some(Role::Sensor), clue)),
        // Phaser's one-way tiles do not "collide", since that means from every side.
        (Passable, Some(one_way), _) if one_way.origin == Origin::Property => Some((Some(Role::OneWay), one_way)),
        (Collision | OneWay, Some(one_way), _) => Some((Some(Role::OneWay), one_way)),
        (Collision, ..) => (clue.origin != Origin::Layer).then_some((Some(Role::Solid), clue)),
        (Passable, _, Some(region)) => Some((Some(Role::Sensor), region)),
        _ => Some((None, clue)),
    }
}

/// The most specific clue with this meaning, unless the thing is scenery or says that it is a floor.
fn suggestion<'i>(item: &'i Item, meaning: Meaning) -> Option<&'i Clue> {
    let clue = item.clue(&[meaning]).filter(|_| !item.layer_says(&SCENERY))?;
    let is_overruled =
        clue.origin == Origin::Layer && meaning != Floor && item.is_value() && item.own_meaning() == Some(Floor);
    (!is_overruled).then_some(clue)
}
