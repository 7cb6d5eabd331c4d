//! A saved world that is damaged, newer or something else is refused, with an error that says which.

use crate::kept::VERSION_2 as BYTES;
use crate::saved::{self, body, sealed};
use hitwell::{Actor, Collider, Error, Shape, Snapshot, Tiles, World};

fn refusal(bytes: &[u8]) -> Error {
    Snapshot::from_bytes(bytes).unwrap_err()
}

#[test]
fn a_file_cut_anywhere_is_said_to_be_cut_short() {
    for end in 1..BYTES.len() {
        assert!(matches!(refusal(&BYTES[..end]), Error::DamagedSave { reason: "it is cut short", .. }), "{end}");
    }
    assert!(refusal(&[BYTES, &[0]].concat()).to_string().contains("longer than it says"));
}

#[test]
fn any_flipped_bit_is_noticed() {
    for bit in 0..8 * BYTES.len() {
        let mut bytes = BYTES.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let error = refusal(&bytes);
        // In the signature, the file may no longer look like ours.
        assert!(matches!(error, Error::DamagedSave { .. }) || bit < 8 * 12, "bit {bit}: {error}");
    }
}

#[test]
fn a_newer_file_is_refused_with_both_versions() {
    let error = refusal(&sealed(3, b"anything"));
    assert!(matches!(error, Error::NewerSave { version: 3, newest: 2, .. }));
    assert_eq!(error.to_string(), "the saved world is of version 3, newer than this release's 2: update hitwell");
}

#[test]
fn other_files_are_not_saved_worlds() {
    for bytes in [&b""[..], b"\x89PNG\r\n\x1a\n", b"{\"op\":\"tick\"}", b"# hitwell scene\n", &[0; 100]] {
        assert_eq!(refusal(bytes), Error::NotASave);
    }
}

#[test]
fn a_file_that_was_handled_as_text_is_said_to_have_been() {
    let without_returns: Vec<u8> = BYTES.iter().copied().filter(|&byte| byte != b'\r').collect();
    for bytes in [without_returns, String::from_utf8_lossy(BYTES).into_owned().into_bytes()] {
        assert!(refusal(&bytes).to_string().contains("as if it were text"));
    }
}

#[test]
fn an_altered_world_with_a_true_checksum_is_refused_or_sound() {
    for at in 0..body(BYTES).len() {
        for change in [1, 0x7f, 0xff] {
            let mut altered = body(BYTES).to_vec();
            altered[at] = altered[at].wrapping_add(change);
            let bytes = sealed(2, &altered);
            assert!(std::panic::catch_unwind(|| saved::check(&bytes)).is_ok(), "{change} added at {at}");
        }
    }
}

#[test]
fn a_count_that_the_file_cannot_hold_is_refused_before_room_is_made() {
    assert!(refusal(&sealed(1, &[0xff, 0xff, 0xff, 0x7f])).to_string().contains("counts more than it holds"));
}

#[test]
fn empty_cells_and_shared_shapes_take_no_room() {
    let ring = Shape::polyline((0..1000).map(|nth| [nth as f32, (nth % 7) as f32]));
    let desert = Shape::tiles(Tiles::from_cells([1.0, 1.0], [16_384, 16_384], [([9_000, 9_000], '#')]));
    let mut world = World::new();
    for shape in [&ring, &desert].repeat(50) {
        world.spawn(Actor::fixed([0.0, 0.0]).with(Collider::new(shape.clone()))).unwrap();
    }
    assert!(world.save().to_bytes().len() < 8 * 1000 + 100 * 20);
}
