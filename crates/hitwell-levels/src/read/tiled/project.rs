//! Finds and reads the `.tiled-project` that holds the defaults of a map's classes.

use super::properties::Types;
use crate::error::{Result, quoted};
use crate::read::{Kind, Reading};
use std::path::{Path, PathBuf};

/// Takes the custom types of the map being read from the project that the caller named, or else from the nearest one.
pub(super) fn use_project(reading: &mut Reading) -> Result<()> {
    let named = reading.options.project.clone();
    let project = named.clone().or_else(|| nearest(reading));
    if project == reading.tiled.project {
        return Ok(());
    }
    // What was read under another project has that project's defaults in it.
    reading.tiled.tilesets.clear();
    reading.tiled.templates.clear();
    reading.tiled.types = Types::default();
    reading.tiled.project = None;
    let Some(path) = project else { return Ok(()) };
    let types = reading.inside(&path, |reading, kind, root| {
        // A project need not have any key, and then only its name tells.
        if kind != Kind::Other || !is_project(&path.to_string_lossy()) {
            kind.must_be(Kind::TiledProject)?;
        }
        if let Some(file) = root.text("objectTypesFile").filter(|file| !file.is_empty()) {
            let advice = "open the project in Tiled 1.9 or later, which makes classes of them";
            reading.draft.warnings.add(format!("the object types in {} are left out: {advice}", quoted(file)));
        }
        Types::read(root, reading.budget)
    });
    match types {
        Ok(types) => reading.tiled.types = types,
        Err(error) if named.is_some() => return Err(error.within("project")),
        // Tiled opens a map without its project too.
        Err(error) => reading.draft.warnings.add(format!("the defaults of classes are left out: {error}")),
    }
    reading.tiled.project = Some(path);
    Ok(())
}

fn is_project(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".tiled-project")
}

fn nearest(reading: &mut Reading) -> Option<PathBuf> {
    let folder = reading.folder();
    if let Some(known) = reading.tiled.projects.get(&folder) {
        return known.clone();
    }
    let found = reading.files.full_path(&folder).ancestors().find_map(|folder| project_in(reading, folder));
    reading.tiled.projects.insert(folder, found.clone());
    found
}

fn project_in(reading: &mut Reading, folder: &Path) -> Option<PathBuf> {
    let mut names = reading.files.list(folder).ok()?;
    // macOS leaves a file named `._game.tiled-project` beside the real one on some disks.
    names.retain(|name| is_project(name) && !name.starts_with("._"));
    names.sort();
    if let [first, second, ..] = &names[..] {
        let (first, second) = (quoted(first), quoted(second));
        let advice = "name another in the project option";
        reading
            .draft
            .warnings
            .add(format!("the defaults of classes are from {first}, and not from {second} beside it: {advice}"));
    }
    names.first().map(|name| folder.join(name))
}
