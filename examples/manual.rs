//! Has the code in the README and the manual run as doctests. `bevy_hitwell` does the same for its own page, so
//! that the examples do not need Bevy.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme: "../README.md",
    determinism: "../docs/determinism.md",
    events: "../docs/events.md",
    levels: "../docs/levels.md",
    movement: "../docs/movement.md",
    queries: "../docs/queries.md",
    recipes: "../docs/recipes.md",
}
