//! Runs a scene as it is read: one step in, one reply out.

use crate::expect::Expectation;
use crate::picture::Picture;
use crate::read::{Json, Steps};
use crate::refusal::Result;
use crate::repeat::{Repeat, is_repeat};
use crate::reply::{Outcome, Reply};
use crate::state::State;
use crate::steps::Step;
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
    pub(crate) state: State,
}

impl<R: Read> Run<R> {
    /// Runs the scene in `input`, which needs no buffering. Steps that name a file are refused until
    /// [`folder`](Self::folder) allows them.
    pub fn new(input: R) -> Run<R> {
        Run { steps: Steps::new(input), repeat: None, state: State::default() }
    }

    /// Lets steps read and write files, anywhere. Relative paths start from this folder.
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Run<R> {
        self.state.folder = Some(folder.into());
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
        self.state.painter = Some(Box::new(paint));
        self
    }

    /// The world, as the steps so far have left it.
    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// The actor that the scene calls this.
    pub fn actor(&self, name: &str) -> Option<ActorId> {
        self.state.names.find_actor(name)
    }

    /// The collider that the scene calls this: `actor/name`.
    pub fn collider(&self, name: &str) -> Option<ColliderId> {
        self.state.names.find_collider(name)
    }

    /// What the scene calls this actor. Every actor in its world has a name.
    pub fn actor_name(&self, actor: ActorId) -> Option<&str> {
        self.state.names.actor_name(actor)
    }

    /// What the scene calls this collider: `actor/name`. Every collider in its world has a name.
    pub fn collider_name(&self, collider: ColliderId) -> Option<&str> {
        self.state.names.collider_name(collider)
    }

    /// The reply to a step, or none if it starts a repeat.
    fn take(&mut self, line: u64, text: String) -> Result<Option<Reply>> {
        if is_repeat(Json(&text))? {
            self.repeat = Some(Repeat::new(line, text)?);
            return Ok(None);
        }
        let mut keys = Json(&text).keys()?;
        let expectation = Expectation::of(&mut keys)?;
        let result = keys.take("note", Json::text).and(keys.rest::<Step>()).and_then(|step| step.run(&mut self.state));
        let is_bad = result.is_err() && !expectation.as_ref().is_some_and(Expectation::wants_refusal);
        let mut answer = result.unwrap_or_else(|why| Value::object([("error", why.to_string().into())]));
        let mut outcome = if is_bad { Outcome::Refused } else { Outcome::Done };
        if !is_bad && let Some(failure) = expectation.as_ref().and_then(|wanted| wanted.failure(line, &answer)) {
            answer = answer.with("failed", failure.into());
            outcome = Outcome::Failed;
        }
        let (op, has_expectation) = (keys.op, expectation.is_some());
        Ok(Some(Reply { line, op, step: Some(text), answer, outcome, has_expectation }))
    }
}

impl<R> fmt::Debug for Run<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("world", &self.state.world).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Run<R> {
    type Item = Reply;

    fn next(&mut self) -> Option<Reply> {
        loop {
            let inner = self.repeat.as_mut().and_then(|repeat| Some((repeat.line, Ok(repeat.next()?))));
            let (line, text) = inner.or_else(|| {
                self.repeat = None;
                self.steps.next()
            })?;
            match text.and_then(|text| self.take(line, text).map_err(|why| why.to_string())) {
                Ok(None) => {}
                Ok(reply) => return reply,
                Err(cause) => return Some(Reply::unreadable(line, cause)),
            }
        }
    }
}
