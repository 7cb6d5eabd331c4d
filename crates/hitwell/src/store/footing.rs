//! What an actor's last walk left it standing on. It steers later moves, so it is saved and hashed.

use crate::ActorId;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Footing {
    /// Only an actor that can move is kept.
    pub floor: Option<ActorId>,
}
