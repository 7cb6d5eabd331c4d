//! The `save` and `restore` steps.

use crate::files;
use crate::names::{Names, missing};
use crate::refusal::{Refusal, Result, Under, quoted};
use crate::state::{Saved, State};
use base64::prelude::{BASE64_STANDARD, Engine};
use hitwell::{Error, Snapshot, World};
use std::io::Read;
use std::path::Path;

/// Enough of a file to tell whether it is a saved world.
const GLIMPSE: u64 = 64;

pub(super) fn save(state: &mut State, name: Option<String>, file: Option<String>) -> Result<()> {
    match (name, file) {
        (Some(name), None) => drop(state.slots.insert(name, state.save())),
        (None, Some(file)) => save_file(state, &file).under("file")?,
        _ => return Err(Refusal::new(r#"give either "name" or "file""#)),
    }
    Ok(())
}

pub(super) fn restore(
    state: &mut State,
    name: Option<String>,
    file: Option<String>,
    data: Option<String>,
) -> Result<()> {
    let saved = match (name, file, data) {
        (Some(name), None, None) => {
            state.slots.get(&name).cloned().ok_or_else(|| missing("save", &name, &state.slots)).under("name")?
        }
        (None, Some(file), None) => open_file(state, &file).under("file")?,
        (None, None, Some(data)) => {
            let not_base64 = |_| Refusal::new(format!("expected a saved world in base64, found {}", quoted(&data)));
            BASE64_STANDARD.decode(&data).map_err(not_base64).and_then(|bytes| open(&bytes)).under("data")?
        }
        _ => return Err(Refusal::new(r#"give just one of "name", "file" and "data""#)),
    };
    state.restore(saved);
    Ok(())
}

fn save_file(state: &State, file: &str) -> Result<()> {
    let path = state.path(file)?;
    let bytes = state.world.save().with_extra(&state.names.to_bytes()).to_bytes();
    files::replace(&path, &bytes).map_err(|why| Refusal::new(format!("cannot write {}: {why}", quoted(file))))
}

fn open_file(state: &State, file: &str) -> Result<Saved> {
    read(&state.path(file)?).map_err(|why| Refusal::new(format!("cannot restore {}: {why}", quoted(file))))
}

/// The file, or just its start if that shows that it is no saved world: the wrong file may be a huge one.
fn read(path: &Path) -> Result<Saved> {
    let (mut file, mut bytes) = (files::open(path)?, Vec::new());
    file.by_ref().take(GLIMPSE).read_to_end(&mut bytes)?;
    if !matches!(Snapshot::from_bytes(&bytes), Err(Error::NotASave)) {
        file.read_to_end(&mut bytes)?;
    }
    open(&bytes)
}

fn open(bytes: &[u8]) -> Result<Saved> {
    let (snapshot, mut world) = (Snapshot::from_bytes(bytes)?, World::new());
    world.restore(&snapshot);
    Ok(Saved { names: Names::from_bytes(snapshot.extra(), &world)?.into(), world: snapshot })
}
