//! The `save`, `restore` and `hash` steps.

use crate::files;
use crate::names::{Names, missing};
use crate::read::{Json, Keys};
use crate::refusal::{Refusal, Result, quoted};
use crate::stage::{Saved, Stage};
use crate::value::Value;
use base64::prelude::{BASE64_STANDARD, Engine};
use hitwell::{Error, Snapshot, World};
use std::io::{self, Read};
use std::path::Path;

/// Enough of a file to tell whether it is a saved world.
const GLIMPSE: u64 = 64;

pub(super) fn save(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    if one_of(keys, &["name", "file"])? == "name" {
        stage.slots.insert(keys.need("name", Json::text)?.into_owned(), stage.save());
        return Ok(Value::NOTHING);
    }
    keys.need("file", |file| {
        let file = file.text()?;
        let path = stage.path(&file)?;
        let bytes = stage.world.save().with_extra(&stage.names().to_bytes()).to_bytes();
        files::replace(&path, &bytes).map_err(|why| Refusal::new(format!("cannot write {}: {why}", quoted(&file))))
    })?;
    Ok(Value::NOTHING)
}

pub(super) fn restore(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let key = one_of(keys, &["name", "file", "data"])?;
    let saved = keys.need(key, |json| {
        let text = json.text()?;
        match key {
            "name" => stage.slots.get(text.as_ref()).cloned().ok_or_else(|| missing("save", &text, &stage.slots)),
            "file" => read(&stage.path(&text)?)
                .map_err(|why| Refusal::new(why.to_string()))
                .and_then(|bytes| open(&bytes))
                .map_err(|why| Refusal::new(format!("cannot restore {}: {why}", quoted(&text)))),
            _ => open(&BASE64_STANDARD.decode(text.as_bytes()).map_err(|_| json.is_not("a saved world in base64"))?),
        }
    })?;
    stage.restore(saved);
    Ok(Value::NOTHING)
}

pub(super) fn hash(stage: &mut Stage, _: &Keys) -> Result<Value> {
    Ok(Value::object([("hash", format!("{:016x}", stage.world.hash()).into())]))
}

fn one_of(keys: &Keys, choices: &[&'static str]) -> Result<&'static str> {
    let mut given = choices.iter().filter(|key| keys.has(key));
    match (given.next(), given.next()) {
        (Some(key), None) => Ok(key),
        (Some(first), Some(second)) => Err(Refusal::new(format!("give either \"{first}\" or \"{second}\", not both"))),
        (None, _) => Err(Refusal::new(format!("a key is missing: give \"{}\"", choices.join("\" or \"")))),
    }
}

/// The file, or just its start if that shows that it is no saved world: the wrong file may be a huge one.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (files::open(path)?, Vec::new());
    file.by_ref().take(GLIMPSE).read_to_end(&mut bytes)?;
    if !matches!(Snapshot::from_bytes(&bytes), Err(Error::NotASave)) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn open(bytes: &[u8]) -> Result<Saved> {
    let (snapshot, mut world) = (Snapshot::from_bytes(bytes)?, World::new());
    world.restore(&snapshot);
    Ok(Saved { names: Names::from_bytes(snapshot.extra(), &world)?.into(), world: snapshot })
}
