//! An ordinary move does not allocate.
#![allow(unsafe_code, reason = "only an allocator of our own can count allocations")]

use crate::bodies::walker;
use crate::hills::hills;
use crate::scene::{Frame, Scene, between, pick, point, seeds};
use hitwell::{ActorKind, Collider, Move, Tiles};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator, and counting does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are those that the system asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: it came from the system, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn running_and_jumping_over_hills_tiles_and_boxes_allocates_nothing() {
    seeds(20, |rng| {
        let mut scene = Scene::new(Frame::PLAIN);
        let ground = rng.u8(..3);
        match ground {
            0 => _ = hills(rng, &mut scene, false),
            1 => (0..60).map(|column| column as f32 * 16.0).for_each(|x| _ = scene.block([x, 0.0], [x + 16.0, 16.0])),
            _ => {
                let cell = |[column, row]: [u32; 2]| if row > 0 || column % 9 == 0 { '#' } else { '.' };
                scene.fixed(Collider::tiles(Tiles::from_fn([16.0, 16.0], [60, 4], cell)));
            }
        }
        scene.spawn(ActorKind::Fixed, [480.0, 0.0], [Collider::circle(60.0).sensor(true)]);
        let body = scene.mobile([0.0, 0.0], walker(rng, &scene.frame).0);
        if ground == 2 {
            // It covers many cells of the grid, and needs only one of them.
            scene.world.attach(body, Collider::circle(150.0).sensor(true)).unwrap();
        }
        let how = pick(rng, &[Move::walk(), Move::walk().step(4.0).nudge(3.0), Move::slide(), Move::stop()]);
        let moves: Vec<_> = (0..300).map(|_| [between(rng, -4.0, 5.0), pick(rng, &[4.0, 4.0, 0.5, -3.0])]).collect();
        // The first time round, the index is built and the list of touches grows.
        let allocations = [(); 2].map(|()| {
            scene.world.place(body, [400.0, -90.0]).unwrap();
            let before = ALLOCATIONS.get();
            moves.iter().for_each(|&by| _ = scene.go(body, by, how));
            ALLOCATIONS.get() - before
        });
        assert!(allocations[0] > 0 && allocations[1] == 0, "{allocations:?}");
    });
}

#[test]
fn a_list_moved_into_a_buffer_allocates_nothing_for_its_moves() {
    seeds(5, |rng| {
        let (mut scene, mut moved) = (Scene::new(Frame::PLAIN), Vec::new());
        scene.room(150.0);
        let mut entry = |nth: usize| {
            let (how, layers, mask) = [(Move::slide().crowd(2), 2, 5), (Move::stop(), 4, 3)][nth % 2];
            let (at, body) = (point(rng, 120.0), walker(rng, &scene.frame).0.layers(layers).mask(mask).blocked_by(3));
            (scene.mobile(at, body), at, point(rng, 3.0), how)
        };
        let entries: Vec<_> = (0..60).map(&mut entry).collect();
        // The first times round, the buffers grow.
        let allocations = [(); 3].map(|()| {
            let before = ALLOCATIONS.get();
            scene.world.place_all(entries.iter().map(|&(actor, at, ..)| (actor, at))).unwrap();
            for _ in 0..20 {
                let moves = entries.iter().map(|&(actor, _, by, how)| (actor, by, how));
                scene.world.move_all_into(moves, &mut moved).unwrap();
            }
            ALLOCATIONS.get() - before
        });
        assert!(allocations[0] > allocations[2] && allocations[2] == 0, "{allocations:?}");
    });
}
