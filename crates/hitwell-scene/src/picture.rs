//! What a `draw` step hands to whoever runs the scene, since this crate encodes no pictures.

use crate::names::Names;
use hitwell::{Camera, ColliderId, Drawing, World};
use std::path::{Path, PathBuf};
use std::{fmt, io};

pub(crate) type Painter = Box<dyn FnMut(&Picture) -> io::Result<()> + Send>;

/// What a `draw` step asks of the [`painter`](crate::Run::painter).
pub struct Picture<'a> {
    pub(crate) path: PathBuf,
    pub(crate) world: &'a World,
    pub(crate) camera: Camera,
    pub(crate) drawing: Drawing,
    pub(crate) names: &'a Names,
}

impl Picture<'_> {
    /// The file to write: the step's `to`, joined to the run's [`folder`](crate::Run::folder).
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The world to draw.
    pub fn world(&self) -> &World {
        self.world
    }

    /// The view of it. Its size is the picture's, in whole pixels.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// What to show.
    pub fn drawing(&self) -> Drawing {
        self.drawing
    }

    /// What the scene calls this collider: `actor/name`.
    pub fn collider_name(&self, collider: ColliderId) -> Option<&str> {
        self.names.collider_name(collider)
    }
}

impl fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("path", &self.path).field("camera", &self.camera).finish_non_exhaustive()
    }
}
