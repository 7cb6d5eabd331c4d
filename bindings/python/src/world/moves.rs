//! The verbs that move actors among solids.

use super::World;
use crate::arguments::{Options, choose, each, layers, same_length, with_options};
use crate::error::OrRaise;
use crate::handle::{ActorId, ColliderId};
use crate::point::{Point, Points};
use crate::results::{Carried, Moved, Pushed, Resized, Turned};
use crate::shape::Shape;
use hitwell::{Angle, Hit, Move, Push};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

const MODES: [(&str, Move); 5] = [
    ("slide", Move::slide()),
    ("walk", Move::walk()),
    ("stop", Move::stop()),
    ("bounce", Move::bounce()),
    ("pass", Move::pass()),
];

fn how(options: Option<&Options<'_>>) -> PyResult<Move> {
    let mode = options.map(|options| options.get_item(pyo3::intern!(options.py(), "mode"))).transpose()?.flatten();
    let plain = mode.map_or(Ok(Move::slide()), |mode| choose("mode", mode.extract()?, &MODES))?;
    with_options(plain, options, |how, name, value| {
        Ok(Some(match name {
            "mode" => how,
            "max_slope" => how.max_slope(Angle::degrees(value.extract()?)),
            "step" => how.step(value.extract()?),
            "nudge" => how.nudge(value.extract()?),
            "ledge" => how.ledge(value.extract()?),
            "snap" => how.snap(value.is_truthy()?),
            "drop" => how.drop(value.is_truthy()?),
            "carry" => how.carry(value.is_truthy()?),
            "follow" => how.follow(value.is_truthy()?),
            "mask" => how.mask(layers(value)?),
            "shove" => how.shove(layers(value)?),
            "crowd" => how.crowd(layers(value)?),
            "up" => how.up(value.extract::<Point>()?),
            _ => return Ok(None),
        }))
    })
}

/// An entry's own options win over those of the whole list.
fn how_in_list(own: &Bound<'_, PyAny>, shared: Option<&Options<'_>>) -> PyResult<Move> {
    let merged = shared.map_or_else(|| Ok(PyDict::new(own.py())), |shared| shared.copy())?;
    merged.update(own.cast()?)?;
    how(Some(&merged))
}

impl World {
    fn moved(&self, py: Python<'_>, moved: hitwell::Moved) -> PyResult<Moved> {
        let against = [moved.floor(), moved.wall(), moved.ceiling()];
        let context = self.context(py, against.iter().flatten().chain(moved.hits()).map(Hit::actor))?;
        Ok(Moved(moved, context))
    }
}

#[pymethods]
impl World {
    #[pyo3(signature = (actor, by, **options))]
    fn move_by(&self, py: Python<'_>, actor: &ActorId, by: Point, options: Option<&Options<'_>>) -> PyResult<Moved> {
        let how = how(options)?;
        let moved = self.write()?.move_by(actor.within(self.family())?, by, how).or_raise()?;
        self.moved(py, moved)
    }

    #[pyo3(signature = (actor, by, **options))]
    fn preview(&self, py: Python<'_>, actor: &ActorId, by: Point, options: Option<&Options<'_>>) -> PyResult<Moved> {
        let how = how(options)?;
        let moved = self.read()?.preview(actor.within(self.family())?, by, how).or_raise()?;
        self.moved(py, moved)
    }

    #[pyo3(signature = (actors, by, moves = None, **options))]
    fn move_all(
        &self,
        actors: &Bound<'_, PyAny>,
        by: Points,
        moves: Option<&Bound<'_, PyAny>>,
        options: Option<&Options<'_>>,
    ) -> PyResult<Vec<Moved>> {
        let (py, actors, shared) = (actors.py(), self.listed(actors)?, how(options)?);
        let moves = match moves {
            Some(moves) => each(moves, |own| how_in_list(own, options))?,
            None => vec![shared; actors.len()],
        };
        same_length((actors.len(), "actors"), (by.0.len(), "displacements"))?;
        same_length((actors.len(), "actors"), (moves.len(), "moves"))?;
        let list = actors.into_iter().zip(by.0).zip(moves).map(|((actor, by), how)| (actor, by, how));
        let moved = self.write()?.move_all(list).or_raise()?;
        moved.into_iter().map(|moved| self.moved(py, moved)).collect()
    }

    #[pyo3(signature = (actor, by, **options))]
    fn turn(&self, py: Python<'_>, actor: &ActorId, by: f32, options: Option<&Options<'_>>) -> PyResult<Turned> {
        let how = how(options)?;
        let turned = self.write()?.turn(actor.within(self.family())?, Angle::degrees(by), how).or_raise()?;
        let context = self.context(py, turned.hits().iter().map(Hit::actor))?;
        Ok(Turned(turned, context))
    }

    fn move_platform(&self, py: Python<'_>, platform: &ActorId, by: Point) -> PyResult<Carried> {
        let carried = self.write()?.move_platform(platform.within(self.family())?, by).or_raise()?;
        Ok(Carried(carried, self.context(py, [])?))
    }

    fn turn_platform(&self, py: Python<'_>, platform: &ActorId, by: f32) -> PyResult<Carried> {
        let carried = self.write()?.turn_platform(platform.within(self.family())?, Angle::degrees(by)).or_raise()?;
        Ok(Carried(carried, self.context(py, [])?))
    }

    fn ride(&self, actor: &ActorId, on: Option<&ActorId>) -> PyResult<()> {
        let on = on.map(|on| on.within(self.family())).transpose()?;
        self.write()?.ride(actor.within(self.family())?, on).or_raise()
    }

    #[pyo3(signature = (actor, *, along = None, limit = None))]
    fn push_out(&self, actor: &ActorId, along: Option<&Bound<'_, PyAny>>, limit: Option<f32>) -> PyResult<Pushed> {
        let push = match along {
            None => Push::shortest(),
            Some(word) if word.is_instance_of::<PyString>() => {
                choose("along", word.extract()?, &[("centers", Push::along_centers())])?
            }
            Some(direction) => Push::along(direction.extract::<Point>()?),
        };
        let push = limit.map_or(push, |limit| push.limit(limit));
        self.write()?.push_out(actor.within(self.family())?, push).or_raise().map(Pushed)
    }

    fn resize(&self, collider: &ColliderId, shape: &Shape, keep: Point) -> PyResult<Resized> {
        self.write()?.resize(collider.within(self.family())?, shape.0.clone(), keep).or_raise().map(Resized)
    }
}
