//! Rollback netcode. The rival's input comes five frames late, so it is guessed, and a wrong guess is played again.

use hitwell::{Actor, ActorId, Collider, Error, Move, World};

const LAG: usize = 5;
const FRAMES: usize = 120;

/// All of the game's state is in the world. State of your own would be saved beside it.
fn advance(world: &mut World, fighters: [ActorId; 2], inputs: [f32; 2]) -> Result<(), Error> {
    for (fighter, run) in fighters.into_iter().zip(inputs) {
        world.move_by(fighter, [run, 4.0], Move::walk().shove(1))?;
    }
    world.tick();
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut world = World::new();
    let stage = [[-90.0, -60.0], [-90.0, 0.0], [40.0, 0.0], [90.0, -20.0], [90.0, -60.0]];
    world.spawn(Actor::fixed([0.0, 0.0]).with(Collider::polyline(stage)))?;
    let mut enter = |x| world.spawn(Actor::mobile([x, -12.0]).with(Collider::rect([12.0, 24.0])));
    let fighters = [enter(-30.0)?, enter(30.0)?];
    let mine = 2.0;
    let rivals: Vec<f32> = (0..FRAMES).map(|frame| if frame / 25 % 2 == 0 { -3.0 } else { 1.0 }).collect();

    // What a machine with no lag sees.
    let mut truth = world.clone();
    rivals.iter().try_for_each(|&rival| advance(&mut truth, fighters, [mine, rival]))?;

    let (mut saves, mut guess, mut rollbacks) = (Vec::new(), 0.0, 0);
    for now in 0..FRAMES + LAG {
        let mut from = now;
        if now >= LAG && rivals[now - LAG] != guess {
            from = now - LAG;
            guess = rivals[from];
            world.restore(&saves[from]);
            saves.truncate(from);
            rollbacks += 1;
        }
        for _frame in from..FRAMES.min(now + 1) {
            saves.push(world.save());
            advance(&mut world, fighters, [mine, guess])?;
        }
    }

    assert_eq!(world.hash(), truth.hash());
    println!("After {rollbacks} rollbacks both machines have the hash {:016x}.", world.hash());
    Ok(())
}
