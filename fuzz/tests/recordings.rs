//! Whatever calls a game makes, its recording replays to the same world.

use hitwell::World;
use hitwell_fuzz::calls;
use hitwell_scene::{Outcome, Recording, Run};

#[test]
fn random_calls_replay_exactly() {
    // In the last three, a listed move that takes others along touches one collider more than once.
    for seed in (0..200).chain([3133, 3741, 5649]) {
        let mut random = fastrand::Rng::with_seed(seed);
        let bytes: Vec<u8> = (0..3000).map(|_| random.u8(..)).collect();
        let (before, during) = bytes.split_at(random.usize(..2000));
        let mut world = if random.bool() { World::new() } else { World::y_up() };
        calls::play(&mut world, before);

        let file = tempfile::NamedTempFile::new().unwrap();
        let recording = Recording::start(&mut world, file.path()).unwrap();
        calls::play(&mut world, during);
        recording.finish().unwrap();

        let mut run = Run::new(file);
        run.by_ref().for_each(|reply| assert_eq!(reply.outcome(), Outcome::Done, "seed {seed}: {reply}"));
        assert!(run.world().save().to_bytes() == world.save().to_bytes(), "seed {seed}");
    }
}
