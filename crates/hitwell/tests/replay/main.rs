//! The same calls give the same bits: after a restore, from bytes, in a later release and on any machine.

mod bytes;
mod calls;
mod golden;
mod journal;
mod kept;
mod rollback;
mod saved;
mod scenario;

fn random_bytes(seed: u64, count: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| random.u8(..)).collect()
}
