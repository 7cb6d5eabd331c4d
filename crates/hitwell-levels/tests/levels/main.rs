//! Small levels with round numbers, loaded through the public API.

mod broken;
mod forms;
mod grids;
mod guess;
mod help;
mod ldtk;
mod objects;

mod play;
mod selectors;
mod tiles;
