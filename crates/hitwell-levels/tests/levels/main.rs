//! Small levels with round numbers, loaded through the public API.

mod broken;
mod forms;
mod grids;
mod guess;
mod help;
mod layouts;
mod ldtk;
mod objects;
mod odd;
mod play;
mod project;
mod selectors;
mod shapes;
mod tiles;
