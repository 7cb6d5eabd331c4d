//! A collider's switches, a bit each: those that the game sets, and then those that the store does.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags(pub u16);

impl Flags {
    pub const SENSOR: Flags = Flags(1);
    pub const STRICT: Flags = Flags(1 << 1);
    pub const ONE_WAY: Flags = Flags(1 << 2);
    pub const ENABLED: Flags = Flags(1 << 3);
    pub const SHOW_DEBUG: Flags = Flags(1 << 4);
    /// Those above, which the game sets.
    pub const PUBLIC: Flags = Flags((1 << 5) - 1);
    /// Its handle is good. A removed collider loses this, but keeps its record until its ends have been reported.
    pub const LIVE: Flags = Flags(1 << 5);
    pub const HAS_EXTRAS: Flags = Flags(1 << 6);
    /// It has an offset or an angle, or its actor has an angle.
    pub const POSED: Flags = Flags(1 << 7);

    #[inline]
    pub fn has(self, flag: Flags) -> bool {
        self.0 & flag.0 != 0
    }

    #[inline]
    pub fn with(self, flag: Flags, on: bool) -> Flags {
        Flags(if on { self.0 | flag.0 } else { self.0 & !flag.0 })
    }
}
