//! `array::map` for short arrays, written out. The standard one expands to hundreds of instructions at each use.

pub trait Each<T, const N: usize> {
    fn each<U>(self, change: impl FnMut(T) -> U) -> [U; N];
}

macro_rules! each {
    ($count:literal: $($item:ident)*) => {
        impl<T> Each<T, $count> for [T; $count] {
            #[inline(always)]
            fn each<U>(self, mut change: impl FnMut(T) -> U) -> [U; $count] {
                let [$($item),*] = self;
                [$(change($item)),*]
            }
        }
    };
}

each!(2: a b);
each!(3: a b c);
each!(4: a b c d);
each!(8: a b c d e f g h);
