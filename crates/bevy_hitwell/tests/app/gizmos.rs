use crate::Game;
use bevy_gizmos::prelude::*;
use bevy_hitwell::Collider;
use bevy_hitwell::hitwell::Drawing;
use bevy_math::{Rect, Vec3};

#[test]
fn what_is_in_view_is_drawn_where_it_is() {
    let mut game = Game::new();
    game.spawn([30.0, 20.0], Collider::rect([10.0, 4.0]));
    game.spawn([500.0, 0.0], Collider::circle(5.0));
    let mut gizmos = GizmoAsset::new();
    game.collisions().draw(&mut gizmos, Rect::new(0.0, 0.0, 128.0, 64.0), Drawing::new()).unwrap();

    let points: Vec<_> = gizmos.buffer().strip_positions.iter().copied().filter(|point| point.is_finite()).collect();
    assert_eq!((points.len(), points.first()), (5, points.last()));
    for [x, y] in [[25.0, 18.0], [35.0, 18.0], [35.0, 22.0], [25.0, 22.0]] {
        assert!(points.contains(&Vec3::new(x, y, 0.0)), "{points:?}");
    }
}
