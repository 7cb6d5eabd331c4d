//! Has the code in the README and the manual run as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme: "../README.md",
    events: "../docs/events.md",
    movement: "../docs/movement.md",
    queries: "../docs/queries.md",
}
