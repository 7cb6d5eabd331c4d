//! Any bytes, as a sequence of calls, and what must hold after each. The fuzzer runs this too.

#[path = "choices.rs"]
mod choices;

use choices::Choices;
use hitwell::{Actor, ActorKind, Camera, ColliderId, Drawing, Error, Event, Snapshot, World};
use std::collections::BTreeSet;
use std::fmt::Debug;

pub const DESPAWN: u8 = 36;
pub const TICK: u8 = 220;

/// Plays the bytes on a new world.
pub fn check(bytes: &[u8]) {
    transcript(bytes);
}

/// The same, giving the result of each call and tick.
pub fn transcript(bytes: &[u8]) -> String {
    let (first, rest) = bytes.split_first().unwrap_or((&0, &[]));
    let world = if first & 1 == 0 { World::new() } else { World::y_up() };
    let tolerance = [1e-9, 1e-5, 1.0, 1e3].get(usize::from(first >> 1)).copied().unwrap_or(world.tolerance());
    play(&mut world.with_tolerance(tolerance).unwrap(), rest)
}

/// Makes each call to the world and to a twin, which is now and then made anew from the world's bytes. The twin's index
/// has another history and its hash no memory, and neither may show.
pub fn play(world: &mut World, bytes: &[u8]) -> String {
    let (mut choices, mut twin) = (Choices::new(bytes), through_bytes(world));
    let (mut saved, mut overlaps, mut transcript) = (world.save(), None, String::new());
    while !choices.is_spent() {
        let before = world.hash();
        assert_eq!(before, twin.hash());
        match choices.byte() {
            248.. => twin = through_bytes(world),
            246.. => saved = world.save(),
            245 => {
                world.restore(&saved);
                twin.clone_from(world);
                overlaps = None;
            }
            TICK.. => {
                let events = world.tick();
                assert_eq!(events, twin.tick());
                check_alternation(&events, world, &mut overlaps);
                transcript += &format!("{events:?}");
            }
            verb => {
                let theirs = call(&mut twin, verb, &mut choices.clone());
                let result = call(world, verb, &mut choices);
                let text = format!("{result:?}");
                assert_eq!(text, format!("{theirs:?}"), "verb {verb}");
                transcript += &text;
                match result {
                    Ok(said) => assert!(!said.contains("NaN") && !said.contains("inf"), "verb {verb}: {said}"),
                    Err(error) => assert_eq!(world.hash(), before, "a refused call changed the world: {error}"),
                }
            }
        }
    }
    assert_eq!(world.save().to_bytes(), twin.save().to_bytes());
    through_bytes(world);
    transcript
}

pub fn through_bytes(world: &World) -> World {
    let (bytes, mut twin) = (world.save().to_bytes(), World::new());
    twin.restore(&Snapshot::from_bytes(&bytes).unwrap());
    assert_eq!(twin.save().to_bytes(), bytes);
    assert_eq!(twin.hash_without_tags(), world.hash_without_tags());
    assert_eq!(twin.hash(), world.hash());
    twin
}

/// `overlaps` are those after the tick before, if they are known.
fn check_alternation(events: &[Event], world: &World, overlaps: &mut Option<BTreeSet<[ColliderId; 2]>>) {
    let pairs = world.colliders().flat_map(|own| own.overlaps().map(move |other| [own.id(), other]));
    let now: BTreeSet<_> = pairs.filter(|[a, b]| a < b).collect();
    if let Some(mut followed) = overlaps.take() {
        for event in events {
            let pair = [event.a().collider(), event.b().collider()];
            assert!(if event.is_begin() { followed.insert(pair) } else { followed.remove(&pair) }, "{event:?}");
        }
        assert_eq!(followed, now);
    }
    *overlaps = Some(now);
}

fn call(world: &mut World, verb: u8, with: &mut Choices) -> Result<String, Error> {
    const MOBILE: Option<ActorKind> = Some(ActorKind::Mobile);
    match verb {
        0..DESPAWN => {
            let actor = Actor::new(with.kind(), with.point()).angle(with.angle()).tag(with.bits());
            said(world.spawn((0..with.pick(&[1, 1, 1, 2, 3, 0])).fold(actor, |actor, _| actor.with(with.collider()))))
        }
        DESPAWN..50 => said(world.despawn(with.actor(world, None))),
        50..54 => said(world.attach(with.actor(world, None), with.collider())),
        54..58 => said(world.detach(with.attached(world))),
        58..68 => said(world.set(with.attached(world), |collider| with.change(collider))),
        68..71 => said(world.set_tile(with.attached(world), with.cell(), with.symbol())),
        71..74 => {
            let grid = with.attached(world);
            // A large grid is only carved: once it was full, every later call would be slow.
            let is_large = world.collider(grid).is_ok_and(|it| {
                matches!(it.shape().view(), hitwell::ShapeView::Tiles(tiles) if tiles.columns() * tiles.rows() > 1000)
            });
            said(world.fill(grid, &with.shape(), with.pose(), if is_large { '.' } else { with.symbol() }))
        }
        74..77 => said(world.set_kind(with.actor(world, None), with.kind())),
        77..79 => said(world.set_tag(with.actor(world, None), with.bits())),
        79 => said(world.shift(with.point())),
        80..82 => said(world.place_all(with.list(world, None, |with, actor| (actor, with.point())))),
        82..92 => said(world.place(with.actor(world, None), with.point())),
        92..98 => said(world.set_angle(with.actor(world, None), with.angle())),
        98..106 => said(world.turn(with.actor(world, MOBILE), with.angle(), with.how())),
        106..109 => said(world.resize(with.attached(world), with.shape(), with.point())),
        109..112 => said(world.ignore(with.actor(world, None), with.actor(world, None))),
        112 => said(world.unignore(with.actor(world, None), with.actor(world, None))),
        113..123 => said(world.move_all(with.list(world, MOBILE, |with, actor| (actor, with.point(), with.how())))),
        123..148 => said(world.move_by(with.actor(world, MOBILE), with.point(), with.how())),
        148..152 => said(world.preview(with.actor(world, MOBILE), with.point(), with.how())),
        152..156 => said(world.turn_platform(with.actor(world, Some(ActorKind::Platform)), with.angle())),
        156..159 => said(world.ride(with.actor(world, MOBILE), Some(with.actor(world, None)).filter(|_| with.flag()))),
        159..168 => said(world.move_platform(with.actor(world, Some(ActorKind::Platform)), with.point())),
        168..178 => said(world.push_out(with.actor(world, MOBILE), with.push())),
        178..182 => about_space(world, with),
        182..186 => said(world.ray(with.point(), with.point(), with.filter(world))),
        186..190 => said(world.ray_all(with.point(), with.point(), with.filter(world))),
        190..196 => said(world.cast(&with.shape(), with.pose(), with.point(), with.filter(world))),
        196..199 => said(world.point(with.point(), with.filter(world))),
        199..203 => said(world.region(&with.shape(), with.pose(), with.filter(world))),
        203..206 => said(world.cells(with.attached(world), &with.shape(), with.pose(), with.filter(world))),
        206..211 => said(world.nearest(with.point(), with.length(), with.filter(world))),
        211..217 => said(world.contact(with.attached(world), with.attached(world))),
        217..219 => said(with.shape().contact(with.pose(), &with.shape(), with.pose())),
        _ => {
            let size = [with.length(), with.length()];
            let camera = if with.flag() {
                Camera::fit(world, size)
            } else {
                Camera::new(with.point(), size).zoom(with.length())
            };
            let outlines = world.outlines_with(&camera, Drawing::new().contacts(with.flag()))?;
            let sums = outlines.iter().map(|outline| outline.points().iter().map(|point| point.x + point.y).sum());
            said(Ok(sums.collect::<Vec<f32>>()))
        }
    }
}

fn about_space(world: &World, with: &mut Choices) -> Result<String, Error> {
    let left_out: Vec<_> = (0..with.pick(&[0, 0, 3])).map(|_| with.actor(world, None)).collect();
    let (some, filter) = (world.without(&left_out), with.filter(world));
    match with.byte() % 6 {
        0 => said(some.nearest_few(with.point(), with.byte().into(), with.length(), filter)),
        1 => said(some.cast_all(&with.shape(), with.pose(), with.point(), filter)),
        2 => said(some.visible(with.point(), with.length(), filter)),
        3 => said(some.visible_in_cone(with.point(), with.length(), with.angle(), with.angle(), filter)),
        4 => said(some.free_spot(&with.shape(), with.pose(), with.length(), filter)),
        _ => said(some.covered(&with.shape(), with.pose(), filter)),
    }
}

fn said(result: Result<impl Debug, Error>) -> Result<String, Error> {
    result.map(|value| format!("{value:?}"))
}
