//! Shapes, queries, push-outs and drawing, through the public API.

mod contacts;
mod drawing;
mod layers;
mod movers;
mod outlines;
mod polygons;
mod pushes;
mod queries;
mod rays;
mod shifts;
mod sight;
mod space;
mod support;
mod tiles;
