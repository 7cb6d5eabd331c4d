//! What an actor's last walk left it standing on. It steers later moves, so it is saved and hashed.

use crate::ActorId;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Footing {
    pub floor: Option<ActorId>,
}
