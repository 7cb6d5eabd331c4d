//! An LDtk project: its worlds, and where their levels lie.

mod definitions;
mod level;
mod tiles;

use super::tree::Node;
use super::{Kind, Reading, no_such_level};
use crate::error::{Error, Result, listed, named};
use crate::model::{Warnings, same_name};
use crate::plane::Point;
use definitions::Definitions;
use level::read_level;

pub(super) fn read_project(reading: &mut Reading, root: &Node, level: Option<&str>) -> Result<()> {
    let definitions = Definitions::read(root, reading).map_err(|error| error.within("defs"))?;
    let mut worlds: Vec<&Node> = root.children(&["worlds"])?.into_iter().map(|(_, world)| world).collect();
    if worlds.is_empty() {
        worlds.push(root);
    }
    let chosen = match level {
        Some(name) => vec![(find_level(&worlds, name)?, [0.0; 2])],
        None => {
            if let [_, others @ ..] = &worlds[..]
                && !others.is_empty()
            {
                let names = listed(others.iter().map(|world| identifier(world)));
                reading.draft.warnings.add(format!(
                    "only the first world is loaded, and not {names}: load each of their levels with the level option"
                ));
            }
            lay_out(worlds[0], &mut reading.draft.warnings)?
        }
    };
    for (node, at) in chosen {
        let read = match (node.get("layerInstances"), node.text("externalRelPath")) {
            (None | Some(Node::Null), Some(source)) => reading.resolve(source).and_then(|path| {
                reading.inside(&path, |reading, kind, root| {
                    kind.must_be(Kind::LdtkLevel)?;
                    read_level(reading, root, at, &definitions)
                })
            }),
            _ => read_level(reading, node, at, &definitions),
        };
        read.map_err(|error| in_level(error, node))?;
    }
    Ok(())
}

fn identifier<'n>(node: &'n Node) -> &'n str {
    node.text("identifier").unwrap_or_default()
}

fn in_level(error: Error, level: &Node) -> Error {
    error.within(named("level", identifier(level)))
}

/// By identifier, by `World/Level` where worlds share one, or by the iid that references use.
fn find_level<'n, 'a>(worlds: &[&'n Node<'a>], name: &str) -> Result<&'n Node<'a>> {
    let mut names = Vec::new();
    for world in worlds {
        let in_this_world = name.split_once('/').filter(|(first, _)| same_name(first, identifier(world)));
        let wanted = in_this_world.map_or(name, |(_, level)| level);
        for (_, level) in world.children(&["levels"])? {
            if same_name(wanted, identifier(level)) || level.text("iid") == Some(name) {
                return Ok(level);
            }
            names.push(identifier(level));
        }
    }
    Err(no_such_level(name, names))
}

/// The levels at depth 0, each with its top-left corner.
fn lay_out<'n, 'a>(world: &'n Node<'a>, warnings: &mut Warnings) -> Result<Vec<(&'n Node<'a>, Point)>> {
    let layouts = [("Free", None), ("GridVania", None), ("LinearHorizontal", Some(0)), ("LinearVertical", Some(1))];
    let line = world.choice("worldLayout", &layouts)?.flatten();
    let levels = world.children(&["levels"])?;
    let (mut laid, mut left_out, mut next) = (Vec::new(), Vec::new(), [0.0; 2]);
    for (_, level) in &levels {
        let mut lay = || {
            let at = if line.is_some() { next } else { level.required_pair(["worldX", "worldY"])? };
            if let Some(axis) = line {
                next[axis] += level.required_pair(["pxWid", "pxHei"])?[axis];
            }
            Ok((level.number("worldDepth")?.unwrap_or(0.0) == 0.0).then_some((*level, at)))
        };
        match lay().map_err(|error| in_level(error, level))? {
            Some(placed) => laid.push(placed),
            None => left_out.push(identifier(level)),
        }
    }
    if laid.is_empty() {
        let names = listed(levels.iter().map(|(_, level)| identifier(level)));
        return Err(Error::bad_option(format!(
            "its first world has no level at depth 0, so name one. Its levels: {names}"
        )));
    }
    if !left_out.is_empty() {
        let names = listed(left_out);
        warnings
            .add(format!("only the levels at depth 0 are loaded, and not {names}: load each with the level option"));
    }
    Ok(laid)
}
