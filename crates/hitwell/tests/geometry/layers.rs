//! With more kinds of layers than the broad phase has groups, searches still find all that they should.

use fastrand::Rng;
use hitwell::{Actor, ActorId, ActorKind, Collider, Filter, Shape, World};

#[test]
fn a_query_finds_each_collider_as_kinds_of_layers_come_and_go() {
    for seed in 0..150 {
        let (mut rng, mut world, mut all) = (Rng::with_seed(seed), World::new(), Vec::<(ActorId, u64)>::new());
        let kind = [ActorKind::Fixed, ActorKind::Fixed, ActorKind::Mobile][rng.usize(..3)];
        let mut layers = 1;
        for round in 0..150 {
            // Few bits, so that the union of two kinds is often a third.
            layers = [layers, rng.u64(1..24)][rng.usize(..2)];
            if all.iter().any(|&(_, own)| own == layers) && rng.u8(..3) == 0 {
                all.retain(|&(actor, own)| own != layers || !world.despawn(actor).unwrap());
            } else {
                for nth in 0..if rng.u8(..8) == 0 { 40 } else { 1 } {
                    let actor = Actor::new(kind, [round as f32 * 10.0, nth as f32 * 10.0]);
                    all.push((world.spawn(actor.with(Collider::rect([4.0, 4.0]).layers(layers))).unwrap(), layers));
                }
            }
            world.tick();
            let (mask, everywhere) = (rng.u64(1..32), Shape::rect([1e4, 1e4]));
            let found = world.region(&everywhere, [0.0, 0.0], Filter::new().mask(mask)).unwrap();
            assert_eq!(found.len(), all.iter().filter(|&&(_, own)| own & mask != 0).count(), "{seed}: {round}");
        }
    }
}
