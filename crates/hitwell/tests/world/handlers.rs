use super::ball;
use hitwell::{Handler, Side, World};

/// Despawns whatever it meets.
#[derive(Default)]
struct Brawl(Vec<String>);

impl Handler for Brawl {
    fn on_begin_overlap(&mut self, world: &mut World, mine: Side, other: Side) {
        self.0.push(format!("{} meets {}", mine.tag(), other.tag()));
        world.despawn(other.actor()).unwrap();
    }

    fn on_end_overlap(&mut self, _: &mut World, mine: Side, other: Side) {
        self.0.push(format!("{} {} {}", mine.tag(), if mine.parted() { "leaves" } else { "loses" }, other.tag()));
    }
}

#[test]
fn both_owners_hear_even_if_the_first_despawns_the_second_and_the_end_comes_a_tick_later() {
    let (mut world, mut brawl) = (World::new(), Brawl::default());
    ball(&mut world, 1, 0.0);
    ball(&mut world, 2, 5.0);
    world.tick_with(&mut brawl);
    assert_eq!(std::mem::take(&mut brawl.0), ["1 meets 2", "2 meets 1"]);
    assert_eq!(world.actors().count(), 0);
    world.tick_with(&mut brawl);
    assert_eq!(brawl.0, ["1 loses 2", "2 loses 1"]);
}

#[test]
fn a_reused_list_holds_only_the_latest_tick() {
    let (mut world, mut events) = (World::new(), Vec::new());
    ball(&mut world, 1, 0.0);
    ball(&mut world, 2, 5.0);
    world.tick_into(&mut events);
    assert_eq!(events.len(), 1);
    world.tick_into(&mut events);
    assert!(events.is_empty());
}

/// Panics at the first begin that it hears, once it has noted it.
struct Nervous(Vec<(&'static str, u64, u64)>);

impl Handler for Nervous {
    fn on_begin_overlap(&mut self, _: &mut World, mine: Side, other: Side) {
        self.0.push(("begin", mine.tag(), other.tag()));
        assert!(self.0.len() > 1, "the game's own fault");
    }
}

#[test]
fn a_handler_that_panics_loses_nothing_of_the_tick_and_the_panic_reaches_the_caller() {
    let (mut world, mut nervous) = (World::new(), Nervous(Vec::new()));
    [(1, 0.0), (2, 5.0), (3, 500.0), (4, 505.0)].into_iter().for_each(|(tag, x)| _ = ball(&mut world, tag, x));
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| world.tick_with(&mut nervous))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"the game's own fault"));
    assert_eq!(nervous.0, [("begin", 1, 2), ("begin", 2, 1), ("begin", 3, 4), ("begin", 4, 3)]);
    assert!(world.tick().is_empty());
}
