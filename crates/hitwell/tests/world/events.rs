use super::{ball, tick};
use hitwell::{Actor, ActorKind, Change, Collider, Filter, Move, Shape, Tiles, World};

#[test]
fn a_pair_begins_once_and_ends_once() {
    let mut world = World::new();
    let ((one, _), _) = (ball(&mut world, 1, 0.0), ball(&mut world, 2, 20.0));
    let told = [9.0, 10.0, 20.0, 30.0, 31.0, 40.0].map(|x| {
        world.place(one, [x, 0.0]).unwrap();
        tick(&mut world)
    });
    assert_eq!(told, ["", "+12", "", "", "-12", ""]);
}

#[test]
fn every_way_of_losing_a_collider_ends_its_overlap_and_says_who_it_was() {
    for way in 0..6 {
        let mut world = World::new();
        let ((one, body), (two, _)) = (ball(&mut world, 1, 0.0), ball(&mut world, 2, 5.0));
        world.set_kind(two, ActorKind::Fixed).unwrap();
        assert_eq!(tick(&mut world), "+12");
        match way {
            0 => assert_eq!([world.despawn(one), world.despawn(one)], [Ok(true), Ok(false)]),
            1 => assert_eq!([world.detach(body), world.detach(body)], [Ok(true), Ok(false)]),
            2 => world.set(body, |it| it.enabled(false)).unwrap(),
            3 => world.set(body, |it| it.mask(0b10)).unwrap(),
            4 => world.set(body, |it| it.layers(0)).unwrap(),
            _ => world.set_kind(one, ActorKind::Fixed).unwrap(),
        }
        let [end] = world.tick()[..] else { panic!("way {way} did not give one event") };
        let (mine, other) = end.of(one).unwrap();
        assert!(end.is_end() && !end.parted(), "way {way}");
        assert_eq!((mine.collider(), mine.tag(), mine.collider_tag(), mine.layers()), (body, 1, 10, 1));
        assert_eq!(world.collider(other.collider()).map(|it| (it.actor_tag(), it.tag())), Ok((2, 20)));
        assert_eq!(other.actor(), two);
    }
}

#[test]
fn a_newcomer_in_the_place_of_the_despawned_is_another_pair() {
    let mut world = World::new();
    let (_, (two, _)) = (ball(&mut world, 1, 0.0), ball(&mut world, 2, 5.0));
    tick(&mut world);
    world.despawn(two).unwrap();
    let (three, _) = ball(&mut world, 3, 5.0);
    assert_eq!(tick(&mut world), "x12 +13");
    assert!(two != three && world.actor(two).is_err());
}

#[test]
fn a_change_counts_though_nothing_moved_and_only_if_it_makes_a_difference() {
    let mut world = World::new();
    let ((one, body), _) = (ball(&mut world, 1, 0.0), ball(&mut world, 2, 20.0));
    tick(&mut world);
    world.set(body, |it| it.shape(Shape::rect([40.0, 2.0]))).unwrap();
    assert_eq!(tick(&mut world), "+12");
    world.set(body, |it| it.shape(Shape::circle(30.0)).layers(0b110).sensor(true)).unwrap();
    world.set_kind(one, ActorKind::Platform).unwrap();
    assert_eq!(tick(&mut world), "");
}

#[test]
fn an_actor_does_not_meet_itself_and_a_grid_is_one_collider() {
    let mut world = World::new();
    let (one, _) = ball(&mut world, 1, -20.0);
    world.attach(one, Collider::circle(1.0)).unwrap();
    world.spawn(Actor::fixed([0.0, 3.0]).tag(2).with(Collider::tiles(Tiles::from_rows([8.0; 2], ["##.##"])))).unwrap();
    let told = (-20..60).map(|x| {
        world.place(one, [x as f32, 0.0]).unwrap();
        tick(&mut world)
    });
    assert_eq!(told.filter(|said| !said.is_empty()).collect::<Vec<_>>(), ["+12", "-12"]);
}

#[test]
fn ends_come_first_then_what_a_move_touched_then_other_begins_then_the_ends_of_what_was_passed() {
    let mut world = World::new();
    let (shot, _) = ball(&mut world, 1, 0.0);
    let (four, _) = ball(&mut world, 4, 500.0);
    for (tag, x) in [(5, 600.0), (6, 100.0), (7, 70.0), (8, 40.0), (9, -5.0)] {
        ball(&mut world, tag, x);
    }
    assert_eq!(tick(&mut world), "+19");
    world.place(four, [600.0, 0.0]).unwrap();
    world.move_by(shot, [100.0, 0.0], Move::pass()).unwrap();
    assert_eq!(tick(&mut world), "-19 +18 +17 +16 +45 -17 -18");
}

#[test]
fn what_was_overlapped_is_as_of_the_last_tick() {
    let mut world = World::new();
    let ((one, mine), (_, theirs)) = (ball(&mut world, 1, 0.0), ball(&mut world, 2, 5.0));
    world.attach(one, Collider::circle(1.0)).unwrap();
    assert_eq!(world.actor(one).unwrap().overlaps().count(), 0);
    tick(&mut world);
    world.place(one, [99.0, 0.0]).unwrap();
    assert!(world.actor(one).unwrap().overlaps().eq([theirs]));
    assert!(world.collider(mine).unwrap().overlaps().eq([theirs]));
}

#[test]
fn an_end_is_still_owed_after_a_great_many_colliders_have_come_and_gone() {
    let mut world = World::new();
    let (_, (two, _)) = (ball(&mut world, 1, 0.0), ball(&mut world, 2, 5.0));
    tick(&mut world);
    world.despawn(two).unwrap();
    for _ in 0..200_000 {
        let (fleeting, _) = ball(&mut world, 3, 5.0);
        world.despawn(fleeting).unwrap();
    }
    assert_eq!(tick(&mut world), "x12");
}

#[test]
fn a_world_can_be_cloned_and_shared_between_threads() {
    let mut world = World::new();
    ball(&mut world, 1, 0.0);
    let mut copy = world.clone();
    ball(&mut copy, 2, 5.0);
    let told = std::thread::scope(|scope| {
        let world = &world;
        let counted = scope.spawn(move || world.actors().count());
        (scope.spawn(move || tick(&mut copy)).join().unwrap(), counted.join().unwrap())
    });
    assert_eq!(told, ("+12".into(), 1));
}

#[test]
fn a_run_of_placing_is_seen_by_a_query_a_journal_or_a_restore_that_comes_in_the_middle() {
    let mut world = World::new();
    let ((one, body), _) = (ball(&mut world, 1, 0.0), ball(&mut world, 2, 20.0));
    let place_often = |world: &mut World, x: f32| (0..9).for_each(|_| world.place(one, [x, 0.0]).unwrap());
    place_often(&mut world, 100.0);
    let saved = world.save();
    let journal = world.start_journal();
    place_often(&mut world, 200.0);
    world.restore(&saved);
    place_often(&mut world, 300.0);
    assert_eq!(journal.take().iter().filter(|change| matches!(change, Change::Place { .. })).count(), 18);

    let mut world = world.clone();
    for x in [400.0, 500.0] {
        place_often(&mut world, x);
        assert_eq!(world.point([x, 0.0], Filter::new()).unwrap(), [body]);
    }
}

#[test]
fn a_side_kept_from_a_begin_is_found_again_at_the_end() {
    let mut world = World::new();
    let ((one, _), _) = (ball(&mut world, 1, 0.0), ball(&mut world, 2, 5.0));
    let begin = world.tick()[0];
    world.place(one, [-50.0, 0.0]).unwrap();
    let end = world.tick()[0];
    assert_eq!((begin.a(), begin.b()), (end.a(), end.b()));
    assert!(begin.a() != begin.b() && begin != end);
}
