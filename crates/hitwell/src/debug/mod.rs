//! A world as a list of coloured outlines, for any renderer. The cost follows what is in the picture.

mod bitmap;
mod camera;
mod outline;
mod pen;
mod shapes;

use crate::broad_phase::Everything;
use crate::collide::contact;
use crate::error::Result;
use crate::math::Aabb;
use crate::sort::Sort;
use crate::store::{ColliderView, Store};
pub use camera::Camera;
pub(crate) use camera::Lens;
pub use outline::{Drawing, Outline, Role};
use pen::Pen;

/// More contacts than this would only hide the picture.
const MAX_CONTACTS: usize = 4096;

/// By collider, and then the contacts. They take the place of what is in `outlines`.
pub(crate) fn outlines(store: &Store, camera: &Camera, drawing: Drawing, outlines: &mut Vec<Outline>) -> Result<()> {
    let lens = Lens::new(camera.check()?, store.y_up());
    let view = lens.view();
    let mut shown = Vec::new();
    store.near(view, Everything, |collider| shown.extend(drawing.shows(collider).then_some(collider)));
    shown.retain(|collider| collider.placed().bounds().meets(view));
    shown.order_by_key(|collider| collider.id());

    let mut pen = Pen::new(&lens, outlines);
    for &collider in &shown {
        (pen.collider, pen.role) = (collider.id(), role(store, collider));
        shapes::draw(&mut pen, &collider.placed());
    }
    let mut pairs = Vec::new();
    for &collider in &shown {
        if drawing.contacts && pairs.len() < MAX_CONTACTS {
            partners(store, collider, view, drawing).into_iter().for_each(|other| pairs.push((collider, other)));
        }
    }
    for &(a, b) in pairs.iter().take(MAX_CONTACTS) {
        let (placed_a, placed_b) = (a.placed(), b.placed());
        let (placed_a, placed_b) =
            if placed_b.is_simpler_than(&placed_a) { (placed_b, placed_a) } else { (placed_a, placed_b) };
        if let Ok(found) = contact(&placed_a, &placed_b, store.tolerance(), &|| placed_a.bounds().diagonal()) {
            (pen.collider, pen.role) = (a.id(), Role::Contact);
            pen.pin(found.on_b().into(), found.normal().into());
        }
    }
    pen.put_down();
    Ok(())
}

fn each_neighbour<'a>(
    store: &'a Store,
    collider: ColliderView<'a>,
    bounds: Aabb,
    visit: &mut dyn FnMut(ColliderView<'a>),
) {
    store.near(bounds, collider.wanted(), |other| {
        if collider.can_meet(other) {
            visit(other);
        }
    });
}

fn role(store: &Store, collider: ColliderView<'_>) -> Role {
    let mut is_overlapping = false;
    each_neighbour(store, collider, collider.placed().bounds(), &mut |other| {
        is_overlapping = is_overlapping || collider.overlaps(other)
    });
    match () {
        () if is_overlapping => Role::Overlapping,
        () if collider.is_sensor() => Role::Sensor,
        () if collider.is_one_way() => Role::OneWay,
        () => Role::Solid,
    }
}

/// The colliders in view that overlap this one, by handle. A pair that are both shown belongs to the lower handle.
fn partners<'a>(store: &'a Store, collider: ColliderView<'a>, view: Aabb, drawing: Drawing) -> Vec<ColliderView<'a>> {
    let mut partners = Vec::new();
    each_neighbour(store, collider, collider.placed().bounds().clip(view), &mut |other| {
        if (collider.id() < other.id() || !drawing.shows(other))
            && other.placed().bounds().meets(view)
            && collider.overlaps(other)
        {
            partners.push(other);
        }
    });
    partners.order_by_key(|other| other.id());
    partners
}
