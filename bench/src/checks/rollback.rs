//! Restoring 1,000 movers beside a level of 100,000 colliders.

use crate::clock::{Clock, fastest};
use crate::contenders::hitwell::Hitwell;
use crate::contenders::{Contender, Events};
use crate::finding::{Finding, Target};
use crate::workloads::Scene;

const FRAMES: usize = 100;

pub fn rollback() -> Vec<Finding> {
    let [tick, save, restore] = fastest(5, || {
        let mut scene = Scene::new("level").expect("a known workload");
        let (mut game, mut events, mut times) = (Hitwell::<1>::new(&scene), Events::default(), [0.0; 3]);
        game.tick(&scene, &mut events);
        // Each frame is played on a guess, rolled back and played again.
        for _ in 0..FRAMES {
            let mut saved = None;
            times[1] += Clock::Thread.time(|| saved = Some(game.world.save()));
            scene.step();
            game.tick(&scene, &mut events);
            times[2] += Clock::Thread.time(|| saved.as_ref().map(|saved| game.world.restore(saved)));
            times[0] += Clock::Thread.time(|| game.tick(&scene, &mut events));
        }
        times.map(|time| time / FRAMES as f64)
    });
    vec![
        Finding::ratio("rollback: a restore, in ticks", [restore, tick], Target::AtMost(2.0)),
        Finding::ratio("rollback: a save, in ticks", [save, tick], Target::AtMost(2.0)),
    ]
}
