//! The built-in level. The room is 720 by 352 and its floor is at 336; a jump rises about 56.

use super::Result;
use super::place::Place;
use super::props::Prop;
use crate::area::Area;
use hitwell::{Actor, ActorId, Angle, Collider, Shape, Tiles, Vec2, World};

/// The default layer. The scenery is on it too, but a coin is fixed and so never meets that.
const PLAYER: u64 = 1 << 0;
const CRATES: u64 = 1 << 1;
const BALL: u64 = 1 << 2;
const FLOOR: f32 = 336.0;

const SIGNS: [([f32; 2], &str); 11] = [
    ([27.0, 346.0], "too steep"),
    ([184.0, 346.0], "slopes"),
    ([312.0, 346.0], "steps"),
    ([492.0, 346.0], "crates"),
    ([600.0, 346.0], "crusher"),
    ([688.0, 346.0], "lift"),
    ([128.0, 208.0], "one-way"),
    ([204.0, 226.0], "see-saw"),
    ([312.0, 226.0], "tiles"),
    ([456.0, 196.0], "ferry"),
    ([88.0, 118.0], "polyline"),
];

impl Place {
    pub fn playground() -> Result<Place> {
        let mut place = Place::new("playground".into(), World::new());
        place.area = Area { center: Vec2::new(360.0, 172.0), size: Vec2::new(750.0, 376.0) };
        place.signs = SIGNS.map(|(at, text)| (at.into(), text)).into();
        let body = Collider::capsule([14.0, 24.0]).blocked_by(!BALL);
        place.player = Some(place.add("player", Actor::mobile([80.0, FLOOR - 12.0]).with(body))?);
        place.add_toys()?;
        place.add_machines()?;
        place.build_upstairs()?;
        place.build_room()?;
        Ok(place)
    }

    fn add(&mut self, name: &str, actor: Actor) -> Result<ActorId> {
        let actor = self.world.spawn(actor)?;
        self.name(actor, name);
        Ok(actor)
    }

    fn fix(&mut self, name: &str, at: [f32; 2], collider: Collider) -> Result<()> {
        self.add(name, Actor::fixed(at).with(collider)).map(drop)
    }

    fn block(&mut self, name: &str, [left, top]: [f32; 2], [right, bottom]: [f32; 2]) -> Result<()> {
        self.fix(name, [(left + right) / 2.0, (top + bottom) / 2.0], Collider::rect([right - left, bottom - top]))
    }

    fn build_room(&mut self) -> Result<()> {
        const UNDER: f32 = 20.0;
        self.block("ceiling", [0.0, -12.0], [720.0, 0.0])?;
        self.block("left wall", [-12.0, -12.0], [0.0, FLOOR + UNDER])?;
        self.block("right wall", [720.0, -12.0], [732.0, FLOOR + UNDER])?;
        // Each stretch is its own actor, so that only the one underfoot lights up.
        let mut ground = |name, left, top: &[[f32; 2]]| {
            let bottom = [[top[top.len() - 1][0], UNDER], [0.0, UNDER]];
            self.fix(name, [left, FLOOR], Collider::polygon(top.iter().copied().chain(bottom)))
        };
        ground("cliff", 0.0, &[[0.0, -96.0], [8.0, -96.0], [54.0, 0.0]])?;
        ground("lawn", 54.0, &[[0.0, 0.0], [50.0, 0.0]])?;
        let bell = |share: f32| [160.0 * share, -640.0 * (share * (1.0 - share)).powi(2)];
        ground("hill", 104.0, &(0..=20u8).map(|point| bell(f32::from(point) / 20.0)).collect::<Vec<_>>())?;
        let tread = |step: u8| [0.0, 16.0].map(|run| [16.0 * f32::from(step) + run, -7.0 * f32::from(step)]);
        ground("stairs", 264.0, &(0..6).flat_map(tread).collect::<Vec<_>>())?;
        ground("ramp", 360.0, &[[0.0, -35.0], [24.0, -35.0], [80.0, 0.0]])?;
        ground("yard", 440.0, &[[0.0, 0.0], [120.0, 0.0]])?;
        ground("anvil", 560.0, &[[0.0, 0.0], [96.0, 0.0]])?;
        ground("shaft", 656.0, &[[0.0, 0.0], [64.0, 0.0]])
    }

    fn build_upstairs(&mut self) -> Result<()> {
        for (number, at) in (1..).zip([[72.0, 290.0], [96.0, 242.0], [128.0, 194.0], [204.0, 162.0]]) {
            self.fix(&format!("shelf {number}"), at, Collider::rect([56.0, 4.0]).one_way(true))?;
        }
        let corner = |x: f32, y: f32| Shape::polygon([[-x, y], [x, -y], [x, y]]);
        let grid = |rows: &[&str]| {
            let tiles =
                Tiles::from_rows([16.0, 16.0], rows).legend('/', corner(8.0, 8.0)).legend('`', corner(-8.0, 8.0));
            Collider::tiles(tiles.legend('<', corner(8.0, -8.0)).legend('>', corner(-8.0, -8.0)))
        };
        self.fix("island", [256.0, 144.0], grid(&["../#`..", "./###`.", "#######", "<#####>"]))?;
        self.fix("balcony", [544.0, 176.0], grid(&["#######", "<#...#>", ".#...#."]))?;
        let dip = |point: u8| [8.0 * f32::from(point), -0.5 * (f32::from(point) - 6.0).powi(2)];
        self.fix("hammock", [40.0, 106.0], Collider::polyline((0..=12).map(dip)))?;
        self.fix("log", [178.0, 112.0], Collider::capsule([52.0, 12.0]).angle(Angle::degrees(18.0)))?;
        self.fix("bumper", [430.0, 76.0], Collider::circle(20.0))
    }

    fn add_machines(&mut self) -> Result<()> {
        let machines = [
            ("lift", [688.0, FLOOR - 3.0], [0.0, -154.0], 420, Collider::rect([56.0, 6.0]).one_way(true)),
            ("ferry", [400.0, 179.0], [112.0, 0.0], 360, Collider::rect([48.0, 6.0])),
            ("crusher", [600.0, 228.0], [0.0, 76.0], 200, Collider::rect([40.0, 64.0])),
        ];
        for (name, from, way, period, collider) in machines {
            let actor = self.add(name, Actor::platform(from).with(collider))?;
            self.props.push(Prop::Shuttle { actor, from: from.into(), way: way.into(), period });
        }
        let plank = Collider::rect([72.0, 4.0]).one_way(true);
        let actor = self.add("see-saw", Actor::platform([204.0, 248.0]).with(plank))?;
        self.props.push(Prop::SeeSaw { actor });
        Ok(())
    }

    fn add_toys(&mut self) -> Result<()> {
        for (number, home) in (1..).zip([[476.0, FLOOR - 10.0], [504.0, FLOOR - 10.0], [508.0, FLOOR - 30.0]]) {
            let body = Collider::rect([20.0, 20.0]).layers(CRATES).blocked_by(!BALL);
            let actor = self.add(&format!("crate {number}"), Actor::mobile(home).with(body))?;
            self.props.push(Prop::Crate { actor, home: home.into(), fall: 0.0 });
        }
        let home = Vec2::new(240.0, 60.0);
        let actor = self.add("ball", Actor::mobile(home).with(Collider::circle(7.0).layers(BALL)))?;
        self.props.push(Prop::Ball { actor, home, velocity: Vec2::new(1.9, 1.4), trail: Default::default() });

        let arc = |[x, y]: [f32; 2]| [[x - 20.0, y + 6.0], [x, y], [x + 20.0, y + 6.0]];
        let singles = [[96.0, 222.0], [204.0, 142.0], [600.0, 322.0], [688.0, 140.0], [88.0, 88.0], [430.0, 38.0]];
        let coins = [[184.0, 272.0], [312.0, 116.0], [456.0, 144.0], [366.0, 272.0]].into_iter().flat_map(arc);
        for (number, at) in (1..).zip(coins.chain(singles)) {
            let actor = self.world.spawn(Actor::fixed(at))?;
            let collider = self.world.attach(actor, Collider::circle(4.5).sensor(true).mask(PLAYER))?;
            self.name(actor, &format!("coin {number}"));
            self.props.push(Prop::Coin { collider, back_in: 0 });
        }
        Ok(())
    }
}
