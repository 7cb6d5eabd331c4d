//! Runs a scene as it is read: one step in, one reply out.

use crate::expect::Expectation;
use crate::picture::Picture;
use crate::read::{Json, Keys, StepText, Steps};
use crate::refusal::Result;
use crate::repeat::Repeat;
use crate::reply::{Outcome, Reply};
use crate::stage::Stage;
use crate::steps::Op;
use crate::value::Value;
use hitwell::{ActorId, ColliderId, World};
use std::fmt;
use std::io::{self, Read};
use std::path::PathBuf;

/// A scene being run: an iterator that reads one step, runs it and gives its [`Reply`].
///
/// It never waits for more input than the next step, so the input may be a pipe. After a refused step it goes on with
/// the next; stopping is the caller's choice.
///
/// ```
/// let scene = r#"{"op":"spawn","actor":"hero","at":[3,4]} {"op":"tick"}"#;
/// let mut run = hitwell_scene::Run::new(scene.as_bytes());
/// let last = run.by_ref().last().unwrap();
/// assert_eq!(last.to_string(), r#"{"line":1,"events":[]}"#);
/// let hero = run.actor("hero").unwrap();
/// assert_eq!(run.world().actor(hero).unwrap().at().y, 4.0);
/// ```
pub struct Run<R> {
    steps: Steps<R>,
    repeat: Option<Repeat>,
    pub(crate) stage: Stage,
}

impl<R: Read> Run<R> {
    /// Runs the scene in `input`, which needs no buffering. Steps that name a file are refused until
    /// [`folder`](Self::folder) allows them.
    pub fn new(input: R) -> Run<R> {
        Run { steps: Steps::new(input), repeat: None, stage: Stage::new() }
    }

    /// Lets steps read and write files, anywhere. Relative paths start from this folder.
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Run<R> {
        self.stage.folder = Some(folder.into());
        self
    }

    /// Sets what writes the picture of a `draw` step. Without a painter, or if it fails, the step is refused.
    ///
    /// ```
    /// use hitwell_scene::{Outcome, Run};
    ///
    /// // A test has no use for the pictures.
    /// let scene = r#"{"op":"draw","to":"jump.png"}"#;
    /// let mut run = Run::new(scene.as_bytes()).folder("scenes").painter(|_picture| Ok(()));
    /// assert_eq!(run.next().unwrap().outcome(), Outcome::Done);
    /// ```
    #[must_use]
    pub fn painter(mut self, paint: impl FnMut(&Picture) -> io::Result<()> + Send + 'static) -> Run<R> {
        self.stage.painter = Some(Box::new(paint));
        self
    }

    /// The world, as the steps so far have left it.
    pub fn world(&self) -> &World {
        &self.stage.world
    }

    /// The actor that the scene calls this.
    pub fn actor(&self, name: &str) -> Option<ActorId> {
        self.stage.names().find_actor(name)
    }

    /// The collider that the scene calls this: `actor/name`.
    pub fn collider(&self, name: &str) -> Option<ColliderId> {
        self.stage.names().find_collider(name)
    }

    /// What the scene calls this actor. Every actor in its world has a name.
    pub fn actor_name(&self, actor: ActorId) -> Option<&str> {
        self.stage.names().actor_name(actor)
    }

    /// What the scene calls this collider: `actor/name`. Every collider in its world has a name.
    pub fn collider_name(&self, collider: ColliderId) -> Option<&str> {
        self.stage.names().collider_name(collider)
    }

    /// The reply to a step, or none if it starts a repeat.
    fn take(&mut self, text: StepText) -> Option<Reply> {
        let line = text.line();
        let reply = text.json().keys().and_then(|keys| {
            if Repeat::is_asked_by(&keys) {
                self.repeat = Some(Repeat::new(&text, &keys)?);
                return Ok(None);
            }
            self.answer(&text, &keys).map(Some)
        });
        reply.unwrap_or_else(|why| Some(Reply::unreadable(line, why.to_string())))
    }

    fn answer(&mut self, text: &StepText, keys: &Keys) -> Result<Reply> {
        let expectation = Expectation::of(keys)?;
        let mut op = None;
        let result = Op::of(keys).and_then(|found| {
            op = Some(found.name);
            keys.get("note", Json::text)?;
            found.run(&mut self.stage, keys)
        });
        let is_bad = result.is_err() && !expectation.as_ref().is_some_and(Expectation::wants_refusal);
        let mut answer = result.unwrap_or_else(|why| Value::object([("error", why.to_string().into())]));
        let mut outcome = if is_bad { Outcome::Refused } else { Outcome::Done };
        if !is_bad && let Some(failure) = expectation.as_ref().and_then(|wanted| wanted.failure(text.line(), &answer)) {
            answer = answer.with("failed", failure.into());
            outcome = Outcome::Failed;
        }
        let has_expectation = expectation.is_some();
        Ok(Reply { line: text.line(), op, step: Some(text.clone()), answer, outcome, has_expectation })
    }
}

impl<R> fmt::Debug for Run<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("world", &self.stage.world).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Run<R> {
    type Item = Reply;

    fn next(&mut self) -> Option<Reply> {
        loop {
            let text = match self.repeat.as_mut().and_then(Repeat::next) {
                Some(inner) => inner,
                None => {
                    self.repeat = None;
                    match self.steps.next()? {
                        Ok(text) => text,
                        Err(fault) => return Some(Reply::unreadable(fault.line, fault.cause)),
                    }
                }
            };
            if let Some(reply) = self.take(text) {
                return Some(reply);
            }
        }
    }
}
