//! Handles: an index and a generation, so that a stale one never reaches a newer actor or collider.

use std::fmt;

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// Once it is removed the handle is stale for good: it never names a newer one. The same calls give the same
        /// handles on every machine, and a restored world has the handles that it was saved with. A handle does not know
        /// its world, so in an unrelated one it may name something else.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            pub(crate) index: u32,
            pub(crate) generation: u32,
        }

        impl $name {
            /// The handle as a number, to store or send.
            pub const fn to_bits(self) -> u64 {
                (self.generation as u64) << 32 | self.index as u64
            }

            /// The handle that [`to_bits`](Self::to_bits) gave this number for. One that names nothing is stale.
            pub const fn from_bits(bits: u64) -> Self {
                Self { index: bits as u32, generation: (bits >> 32) as u32 }
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({}v{})", stringify!($name), self.index, self.generation)
            }
        }
    };
}

handle! {
    /// Names an actor in a world.
    ActorId
}

handle! {
    /// Names a collider in a world.
    ColliderId
}
