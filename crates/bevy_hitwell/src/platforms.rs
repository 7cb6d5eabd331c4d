//! Takes platforms to where their transforms say, with their riders.

use crate::Crushed;
use crate::error::Result;
use crate::mirror::{ActorLink, Mirror, report};
use bevy_ecs::prelude::*;
use hitwell::{ActorId, ActorKind, Angle, Carried, Pose, Vec2};
use std::mem::take;

impl Mirror {
    pub fn travel(&mut self) {
        let mut platforms = take(&mut self.links.travelling);
        platforms.sort_by_key(|&platform| self.actor_id(platform).ok());
        for platform in platforms {
            let Some(link) = self.links.actors.get_mut(&platform) else { continue };
            let (moves, turns, &mut ActorLink { id, seen, .. }) =
                (take(&mut link.must_move), take(&mut link.must_turn), link);
            if moves {
                report(platform, self.move_to(platform, id, seen.at()));
            }
            if turns {
                report(platform, self.turn_to(platform, id, seen.angle()));
            }
        }
    }

    fn move_to(&mut self, platform: Entity, id: ActorId, to: Vec2) -> Result<()> {
        let actor = self.world.actor(id)?;
        if actor.kind() == ActorKind::Platform {
            let carried = self.world.move_platform(id, to - actor.at())?;
            self.note_carried(platform, &carried);
        }
        // A very long way can round to another end.
        if to.distance(self.world.actor(id)?.at()) > self.world.tolerance() {
            self.world.place(id, to)?;
        }
        let at = Pose::new(self.world.actor(id)?.at());
        self.links.actors.entry(platform).and_modify(|link| link.known = at.with_angle(link.known.angle()));
        Ok(())
    }

    /// A rotation does not say which way it went, so the platform takes the shorter.
    fn turn_to(&mut self, platform: Entity, id: ActorId, to: Angle) -> Result<()> {
        let actor = self.world.actor(id)?;
        if actor.kind() == ActorKind::Platform {
            let degrees = (to - actor.angle()).to_degrees();
            let carried = self.world.turn_platform(id, Angle::degrees(degrees - 360.0 * (degrees / 360.0).round()));
            report(platform, carried.map(|carried| self.note_carried(platform, &carried)).map_err(Into::into));
        }
        // The turn may have been refused, or have rounded to another end.
        self.set_angle(platform, to)
    }

    pub fn note_carried(&mut self, platform: Entity, carried: &Carried) {
        self.note_moved(carried.moved());
        self.note_moved(carried.crushed());
        for &actor in carried.crushed() {
            self.links.crushed.extend(self.actor_entity(actor).map(|entity| Crushed { entity, platform }));
        }
    }
}
