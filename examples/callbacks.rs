//! Game objects that each hear of their own overlaps. An actor's tag is its object's place in the list.

use hitwell::{Actor, Collider, Handler, Move, Side, World};

trait Object {
    fn name(&self) -> &'static str;
    fn on_begin(&mut self, _world: &mut World, _mine: Side, _other: &'static str) {}
    fn on_end(&mut self, _other: &'static str) {}
}

struct Knight {
    gold: u32,
}

impl Object for Knight {
    fn name(&self) -> &'static str {
        "knight"
    }

    fn on_begin(&mut self, _: &mut World, _: Side, other: &'static str) {
        if other == "coin" {
            self.gold += 1;
            println!("The knight has {} gold.", self.gold);
        }
    }
}

struct Coin;

impl Object for Coin {
    fn name(&self) -> &'static str {
        "coin"
    }

    // A handler may change the world. The other owner still hears.
    fn on_begin(&mut self, world: &mut World, mine: Side, _: &'static str) {
        world.despawn(mine.actor()).expect("despawning twice is no error");
    }
}

struct Gate;

impl Object for Gate {
    fn name(&self) -> &'static str {
        "gate"
    }

    fn on_begin(&mut self, _: &mut World, _: Side, other: &'static str) {
        println!("The gate opens for the {other}.");
    }

    fn on_end(&mut self, other: &'static str) {
        println!("The gate closes behind the {other}.");
    }
}

struct Objects(Vec<Box<dyn Object>>);

impl Handler for Objects {
    fn on_begin_overlap(&mut self, world: &mut World, mine: Side, other: Side) {
        let other = self.0[other.tag() as usize].name();
        self.0[mine.tag() as usize].on_begin(world, mine, other);
    }

    fn on_end_overlap(&mut self, _: &mut World, mine: Side, other: Side) {
        let other = self.0[other.tag() as usize].name();
        self.0[mine.tag() as usize].on_end(other);
    }
}

fn main() -> Result<(), hitwell::Error> {
    let mut objects = Objects(vec![Box::new(Knight { gold: 0 }), Box::new(Coin), Box::new(Coin), Box::new(Gate)]);
    let mut world = World::new();
    let knight = world.spawn(Actor::mobile([0.0, 0.0]).tag(0).with(Collider::capsule([12.0, 24.0])))?;
    world.spawn(Actor::fixed([40.0, 0.0]).tag(1).with(Collider::circle(4.0).sensor(true)))?;
    world.spawn(Actor::fixed([70.0, 0.0]).tag(2).with(Collider::circle(4.0).sensor(true)))?;
    world.spawn(Actor::fixed([130.0, 0.0]).tag(3).with(Collider::rect([40.0, 60.0]).sensor(true)))?;

    for _frame in 0..50 {
        world.move_by(knight, [4.0, 0.0], Move::slide())?;
        world.tick_with(&mut objects);
    }
    Ok(())
}
