//! Any bytes, as a saved world whose checksum is right. The fuzzer runs this too.

use super::calls;
use hitwell::{Snapshot, World};
use twox_hash::XxHash64;

/// What comes before the body: the signature, the version and the length.
const HEAD: usize = 24;
const CHECKSUM: usize = 8;

/// What is opened must be as good as a world made by calls. The bytes double as the calls to try it with.
pub fn check(bytes: &[u8]) {
    drop(Snapshot::from_bytes(bytes));
    let open = |version: u32| Snapshot::from_bytes(&sealed(version, body(bytes)));
    let Ok(snapshot) = open(2).or_else(|_| open(1)) else { return };
    let mut world = World::new();
    world.restore(&snapshot);
    calls::play(&mut world.clone(), &[calls::TICK, calls::DESPAWN, 0, calls::TICK]);
    for actor in world.actors().map(|actor| actor.id()).take(16).collect::<Vec<_>>() {
        drop(world.move_platform(actor, [3.0, -2.0]));
    }
    calls::play(&mut world, &bytes[bytes.len().saturating_sub(48)..]);
}

pub fn body(bytes: &[u8]) -> &[u8] {
    bytes.get(HEAD..bytes.len().saturating_sub(CHECKSUM)).unwrap_or_default()
}

pub fn sealed(version: u32, body: &[u8]) -> Vec<u8> {
    let length = (HEAD + body.len() + CHECKSUM) as u64;
    let mut bytes = [b"\x89hitwell\r\n\x1a\n", &version.to_le_bytes()[..], &length.to_le_bytes(), body].concat();
    bytes.extend(XxHash64::oneshot(0, &bytes).to_le_bytes());
    bytes
}
