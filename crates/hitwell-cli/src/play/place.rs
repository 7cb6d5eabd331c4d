//! Somewhere to play: the playground, a map or what a scene has left.

use super::props::Prop;
use crate::area::Area;
use hitwell::{ActorId, ActorKind, ColliderId, Vec2, World};
use hitwell_levels::Map;
use hitwell_scene::Run;
use std::collections::BTreeMap;
use std::io::Read;

/// What maps and scenes call the player, or the spot where it starts.
const PLAYER_NAMES: [&str; 9] =
    ["player", "hero", "spawn", "start", "playerstart", "player_start", "playerspawn", "spawnpoint", "spawn point"];

pub struct Place {
    pub title: String,
    pub world: World,
    /// The part of the world that the camera keeps to.
    pub area: Area,
    pub actor_names: BTreeMap<ActorId, String>,
    pub collider_names: BTreeMap<ColliderId, String>,
    /// An actor that is there to be played.
    pub player: Option<ActorId>,
    /// Or where a new one should start.
    pub start: Option<Vec2>,
    pub props: Vec<Prop>,
    pub signs: Vec<(Vec2, &'static str)>,
}

impl Place {
    pub(super) fn new(title: String, world: World) -> Place {
        let (actor_names, collider_names, props, signs) = Default::default();
        Place {
            title,
            area: Area::of(&world),
            world,
            actor_names,
            collider_names,
            player: None,
            start: None,
            props,
            signs,
        }
    }

    pub fn of_scene(title: String, scene: &Run<impl Read>) -> Place {
        let world = scene.world();
        let can_play = |&actor: &ActorId| {
            world.actor(actor).is_ok_and(|actor| actor.kind() == ActorKind::Mobile && actor.colliders().len() > 0)
        };
        let named = || PLAYER_NAMES.iter().filter_map(|name| scene.actor(name));
        Place {
            actor_names: world
                .actors()
                .filter_map(|one| Some((one.id(), scene.actor_name(one.id())?.into())))
                .collect(),
            collider_names: world
                .colliders()
                .filter_map(|one| Some((one.id(), scene.collider_name(one.id())?.into())))
                .collect(),
            player: named().find(can_play),
            start: named().find_map(|actor| Some(world.actor(actor).ok()?.at())),
            ..Place::new(title, world.clone())
        }
    }

    pub fn of_map(title: String, world: World, map: &Map) -> Place {
        let name = |collider| {
            let source = map.source(collider)?;
            let words = [source.name(), source.class(), source.layer().name()];
            Some((collider, words.into_iter().find(|word| !word.is_empty())?.to_owned()))
        };
        Place {
            collider_names: world.colliders().filter_map(|collider| name(collider.id())).collect(),
            start: PLAYER_NAMES.iter().find_map(|name| Some(map.marker(name).ok()?.at())),
            ..Place::new(title, world)
        }
    }

    /// Names an actor, and its colliders after it.
    pub(super) fn name(&mut self, actor: ActorId, name: &str) {
        self.actor_names.insert(actor, name.into());
        let colliders = self.world.actor(actor).into_iter().flat_map(|actor| actor.colliders());
        self.collider_names.extend(colliders.map(|collider| (collider, name.into())));
    }

    pub(super) fn collider_name(&self, collider: ColliderId) -> &str {
        self.collider_names.get(&collider).map_or("?", |name| name.strip_suffix("/0").unwrap_or(name))
    }
}
