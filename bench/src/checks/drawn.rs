//! Debug drawing must not make the game that it draws slower.

use crate::clock::{Clock, middle};
use crate::contenders::hitwell::Hitwell;
use crate::contenders::{Contender, Events};
use crate::finding::{Finding, Target};
use crate::workloads::Scene;
use hitwell::{Camera, Drawing};

/// Placing and ticking 10,000 movers in a world that is drawn each frame, and in one that never is.
pub fn drawn() -> Vec<Finding> {
    let mut scene = Scene::swarm_of(10_000);
    let mut games = [(); 2].map(|()| Hitwell::<1>::new(&scene));
    let (camera, mut outlines) = (Camera::new(scene.pos[0], [800.0, 600.0]), Vec::new());
    let times = middle((0..20).map(|_| {
        let mut times = [0.0; 2];
        for _ in 0..16 {
            scene.step();
            games[0].world.outlines_into(&camera, Drawing::new(), &mut outlines).expect("a good camera");
            for (game, time) in games.iter_mut().zip(&mut times) {
                *time += Clock::Thread.time(|| game.tick(&scene, &mut Events::default())) / 16.0;
            }
        }
        times
    }));
    vec![Finding::ratio("drawn: a tick after outlines, in plain ticks", times, Target::AtMost(1.2))]
}
