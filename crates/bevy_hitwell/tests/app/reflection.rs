use crate::Game;
use bevy_ecs::prelude::*;
use bevy_hitwell::hitwell::{Angle, Shape, Tile, Tiles};
use bevy_hitwell::{Actor, Collider, Overlapping};
use bevy_reflect::GetPath;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use serde::de::DeserializeSeed;

fn colliders() -> Vec<Collider> {
    let slope = Shape::polygon([[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0]]);
    let plank = Tile::new(Shape::rect([10.0, 2.0])).offset([0.0, 4.0]).one_way(true);
    let tiles = Tiles::from_rows([10.0, 10.0], ["#.é.", "", ".=", ""]).legend('é', slope.clone()).legend('=', plank);
    vec![
        Collider::default(),
        Collider::circle(2.0).offset([1.0, 2.0]).angle(Angle::degrees(3.0)).sensor(true).show_debug(false),
        Collider::capsule([2.0, 4.0]).layers(1 << 63).mask(5).blocked_by(6).strict(true),
        Collider::segment([0.0, 1.0], [2.0, 3.0]).one_way(true),
        Collider::polyline([[0.0, 0.0], [1.0, 0.5], [2.0, 0.0]]).enabled(false),
        Collider::new(slope),
        Collider::tiles(tiles),
    ]
}

#[test]
fn a_collider_comes_back_from_serde() {
    for collider in colliders() {
        let text = serde_json::to_string(&collider).unwrap();
        assert_eq!(serde_json::from_str::<Collider>(&text).unwrap(), collider);
    }
    let by_hand = r#"{"shape":{"Tiles":{"cell_size":[8,8],"columns":2,"rows":[".#"],"legend":[]}},"sensor":true}"#;
    let expected = Collider::tiles(Tiles::from_rows([8.0, 8.0], [".#"])).sensor(true);
    assert_eq!(serde_json::from_str::<Collider>(by_hand).unwrap(), expected);
    for (from, to, cause) in
        [("sensor", "censor", "censor"), ("[8,8]", "[8,-8]", "-8"), (".#", ".?", "?"), (".#", ".##", "2")]
    {
        let error = serde_json::from_str::<Collider>(&by_hand.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(serde_json::to_string(&Collider::circle(f32::NAN)).is_err());
}

/// The steps that Bevy's scenes take.
#[test]
fn an_entity_comes_back_through_reflection() {
    let mut game = Game::new();
    let registry = game.0.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    for collider in colliders() {
        let copy = game.0.world_mut().spawn_empty().id();
        for component in [&collider as &dyn bevy_reflect::PartialReflect, &Actor::Platform, &Overlapping::default()] {
            let extracted = component.reflect_clone().unwrap();
            let text =
                serde_json::to_string(&ReflectSerializer::new(extracted.as_partial_reflect(), &registry)).unwrap();
            let read = ReflectDeserializer::new(&registry).deserialize(&mut serde_json::Deserializer::from_str(&text));
            game.entity(copy).insert_reflect(read.unwrap());
        }
        assert_eq!(game.entity(copy).get(), Some(&collider));
        assert_eq!(game.entity(copy).get(), Some(&Actor::Platform));
        assert!(game.collisions().collider_id(copy).is_ok());
    }
}

#[test]
fn an_inspector_can_edit_a_collider() {
    let mut game = Game::new();
    let ball = game.spawn([0.0, 0.0], Collider::circle(1.0));
    let mut collider = game.0.world_mut().get_mut::<Collider>(ball).unwrap();
    *collider.path_mut::<f32>("shape.0").unwrap() = 10.0;
    *collider.path_mut::<f32>("offset.x").unwrap() = 50.0;
    game.frame();
    assert_eq!((game.found_at([0.0, 0.0]), game.found_at([59.0, 0.0])), (vec![], vec![ball]));
}
