//! Debug drawing with Bevy's gizmos.

use crate::Collisions;
use crate::error::Result;
use bevy_color::{Color, ColorToPacked, Srgba};
use bevy_ecs::system::Res;
use bevy_gizmos::config::GizmoConfigGroup;
use bevy_gizmos::gizmos::{GizmoBuffer, Gizmos};
use bevy_math::{Rect, Vec2};
use hitwell::{Camera, Drawing};

/// Outlines come in the pixels of a picture. In one this wide, curves stay smooth however near Bevy's camera is.
const PICTURE_SIDE: f32 = 8192.0;

/// A system that draws every collider. In a big world, call [`Collisions::draw`] with what the camera sees instead.
///
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*};
/// use bevy_hitwell::{HitwellSystems, draw_colliders};
///
/// App::new().add_systems(PostUpdate, draw_colliders.after(HitwellSystems::Tick));
/// ```
pub fn draw_colliders(collisions: Res<Collisions>, mut gizmos: Gizmos) {
    let camera = Camera::fit(&collisions, [PICTURE_SIDE; 2]);
    if let Err(error) = collisions.draw_through(&mut gizmos, &camera, Drawing::new()) {
        log::error!("hitwell cannot draw: {error}");
    }
}

impl Collisions {
    /// Draws the colliders in a part of the world to `Gizmos`. Those outside it cost next to nothing.
    pub fn draw(
        &self,
        gizmos: &mut GizmoBuffer<impl GizmoConfigGroup, impl Send + Sync + 'static>,
        view: Rect,
        drawing: Drawing,
    ) -> Result<()> {
        let zoom = PICTURE_SIDE / view.size().max_element();
        self.draw_through(gizmos, &Camera::new(view.center(), view.size() * zoom).zoom(zoom), drawing)
    }

    fn draw_through(
        &self,
        gizmos: &mut GizmoBuffer<impl GizmoConfigGroup, impl Send + Sync + 'static>,
        camera: &Camera,
        drawing: Drawing,
    ) -> Result<()> {
        for outline in self.outlines_with(camera, drawing)? {
            let points = outline.points().iter().chain(outline.points().first().filter(|_| outline.is_closed()));
            let color = Color::from(Srgba::from_u8_array(outline.color()));
            gizmos.linestrip_2d(points.map(|&pixel| camera.to_world(self, pixel).to::<Vec2>()), color);
        }
        Ok(())
    }
}
