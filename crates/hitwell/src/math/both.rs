//! Doing the same to x and y, or to the two of a pair.

/// `array::map` for two. That one is compiled out of line for each closure, a hundred times over in this library.
pub(crate) trait Both<T> {
    fn both<U>(self, each: impl FnMut(T) -> U) -> [U; 2];
}

impl<T> Both<T> for [T; 2] {
    #[inline(always)]
    fn both<U>(self, mut each: impl FnMut(T) -> U) -> [U; 2] {
        let [first, second] = self;
        [each(first), each(second)]
    }
}
