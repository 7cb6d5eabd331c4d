//! Shapes, queries, push-outs and drawing, through the public API.

mod contacts;
mod drawing;
mod polygons;
mod pushes;
mod queries;
mod rays;
mod support;
mod tiles;
