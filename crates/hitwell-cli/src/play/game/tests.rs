use super::*;
use hitwell::{Filter, Vec2};

const IDLE: Controls = Controls { right: 0.0, down: 0.0, holds_jump: false, has_pressed_jump: false };
const JUMP: Controls = Controls { holds_jump: true, has_pressed_jump: true, ..IDLE };

fn playground(at: [f32; 2]) -> Game {
    Game::new(Place::playground().unwrap(), &Start { at: Some(at), ..Start::default() }).unwrap()
}

fn scene(steps: &str) -> Game {
    let mut run = hitwell_scene::Run::new(steps.as_bytes());
    run.by_ref().for_each(|reply| assert_eq!(reply.problem(), None));
    Game::new(Place::of_scene(String::new(), &run), &Start::default()).unwrap()
}

impl Game {
    fn at(&self) -> Vec2 {
        self.place.world.actor(self.player.actor).unwrap().at()
    }

    /// Returns where the player was after each step.
    fn play(&mut self, steps: u32, controls: Controls) -> Vec<Vec2> {
        let step = |count| {
            self.step(Controls { has_pressed_jump: controls.has_pressed_jump && count == 0, ..controls }).unwrap();
            self.at()
        };
        (0..steps).map(step).collect()
    }
}

#[test]
fn running_right_crosses_the_hill_and_the_stairs_and_shoves_the_crates() {
    let mut game = playground([80.0, 324.0]);
    let path = game.play(180, Controls { right: 1.0, ..IDLE });
    assert!(path.iter().any(|at| at.y < 286.0), "never on top of the hill");
    assert!(game.at().x > 480.0 && game.at().y == 324.0, "{:?}", game.at());
    assert!(game.coins >= 2);
}

#[test]
fn a_jump_reaches_the_first_shelf_and_down_drops_through_it() {
    let mut game = playground([80.0, 324.0]);
    game.play(2, IDLE);
    game.play(50, JUMP);
    assert_eq!(game.at(), Vec2::new(80.0, 276.0));
    game.play(30, Controls { down: 1.0, ..IDLE });
    assert_eq!(game.at(), Vec2::new(80.0, 324.0));
}

#[test]
fn the_lift_rises_level_with_the_balcony() {
    let path = playground([688.0, 310.0]).play(210, IDLE);
    assert_eq!(path.last(), Some(&Vec2::new(688.0, 164.0)));
}

#[test]
fn the_see_saw_tips_under_the_player_who_keeps_its_place() {
    let mut game = playground([234.0, 234.0]);
    game.play(60, IDLE);
    let plank = game.player.motion.last.as_ref().unwrap().floor().unwrap().actor();
    let plank = game.place.world.actor(plank).unwrap();
    assert_eq!(plank.angle().to_degrees(), 25.0);
    assert!(((game.at() - plank.at()).rotate(-plank.angle()).x - 30.0).abs() < 0.05, "{:?}", game.at());
}

#[test]
fn with_gravity_flipped_the_player_stands_on_the_ceiling_and_jumps_down() {
    let mut game = playground([24.0, 100.0]);
    game.obey(Order::FlipGravity, || IDLE).unwrap();
    assert_eq!(game.play(60, IDLE).last(), Some(&Vec2::new(24.0, 12.0)));
    assert!(game.play(50, JUMP).iter().any(|at| at.y > 60.0) && game.at().y == 12.0);
}

#[test]
fn the_crusher_sends_the_player_home() {
    let mut game = playground([80.0, 324.0]);
    game.place.world.place(game.player.actor, [600.0, 324.0]).unwrap();
    game.play(90, IDLE);
    assert_eq!(game.at(), Vec2::new(80.0, 324.0));
}

#[test]
fn whatever_is_pressed_nothing_leaves_the_room() {
    let (mut game, mut seed) = (playground([80.0, 324.0]), 7u32);
    let mut pick = |choices: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) % choices
    };
    for _ in 0..600 {
        if let Some(&order) = [Order::NextShape, Order::SwitchMode, Order::FlipGravity].get(pick(12) as usize) {
            game.obey(order, || IDLE).unwrap();
        }
        let keys = if pick(2) == 0 { JUMP } else { IDLE };
        game.play(pick(60), Controls { right: pick(3) as f32 - 1.0, down: pick(3) as f32 - 1.0, ..keys });
        for actor in game.place.world.actors().filter(|actor| actor.kind() == hitwell::ActorKind::Mobile) {
            assert!((0.0..720.0).contains(&actor.at().x) && (0.0..336.0).contains(&actor.at().y), "{actor:?}");
        }
    }
}

#[test]
fn a_scenes_own_player_jumps_up_on_either_axis_and_at_any_scale() {
    for (axis, up) in [("down", -1.0), ("up", 1.0)] {
        let mut game = scene(&format!(
            r#"{{"op":"world","y_axis":"{axis}"}}
            {{"op":"spawn","actor":"floor","kind":"fixed","colliders":[{{"segment":[[-9,0],[9,0]]}}]}}
            {{"op":"spawn","actor":"hero","at":[0,{up}],"colliders":[{{"rect":[1,2]}}]}}"#
        ));
        game.play(2, IDLE);
        let highest = game.play(60, JUMP).iter().map(|at| at.y * up).fold(0.0, f32::max);
        assert!((5.0..7.0).contains(&highest) && game.at().y == up, "{highest}");
    }
}

#[test]
fn a_new_player_starts_in_the_clear_on_a_floor() {
    let mut game = scene(
        r######"{"op":"spawn","actor":"map","kind":"fixed",
            "colliders":[{"tiles":{"size":[8,8],"rows":["#####","####.","#####"]}}]}"######,
    );
    let others = Filter::new().exclude(game.player.actor).strict(true);
    assert_eq!(game.place.world.region(&game.player.shapes[0], game.at(), others).unwrap(), []);
    game.play(5, IDLE);
    assert!(!game.player.is_top_down && game.player.motion.last.as_ref().unwrap().on_floor());
}

#[test]
fn a_floor_is_found_from_far_above_everything() {
    assert!(!playground([80.0, -5000.0]).player.is_top_down);
}

#[test]
fn with_nothing_to_stand_on_the_game_is_top_down() {
    assert!(scene("").player.is_top_down);
}
