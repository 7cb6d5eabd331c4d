//! Casts, moves, walks and platforms on seeded random worlds.
//!
//! `HITWELL_EFFORT=100` tries a hundred times as many seeds, and `HITWELL_SEED=7` tries only that one.
//! `HITWELL_SEEDS=1000000` tries that many in each test.

mod allocation;
mod almost;
mod bodies;
mod carriers;
mod casts;
mod clutter;
mod concave;
mod corners;
mod crowds;
mod hills;
mod joints;
mod limits;
mod nudges;
mod one_way;
mod platforms;
mod resizes;
mod riding;
mod rooms;
mod scene;
mod seams;
mod shoves;
mod steps;
mod together;
mod touches;
mod turns;
mod twins;
mod ways_up;
