//! The window: opens it, reads the keys, and writes what was asked for when it closes.

use super::Game;
use super::clock::Clock;
use super::keys::{Keys, Order};
use super::paint::Painter;
use super::screenshot::screenshot;
use crate::failure::{BAD_INPUT, Failure};
use hitwell_scene::Recording;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::conf::{Conf, LinuxBackend, Platform};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};
use macroquad::prelude::{is_quit_requested, next_frame, prevent_quit};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, process};

pub struct Plan {
    pub record: Option<PathBuf>,
    pub frames: Option<u64>,
    pub screenshot: Option<PathBuf>,
}

/// Plays until the window closes. A failure once it is open ends the process, since on some systems this never returns.
pub fn open(game: Game, plan: Plan) -> Result<(), Failure> {
    static IS_OPEN: AtomicBool = AtomicBool::new(false);
    let conf = Conf {
        window_title: "hitwell".into(),
        window_width: 1200,
        window_height: 720,
        high_dpi: true,
        // EGL takes any other count, 1 too, as a demand that some drivers cannot meet. Lines smooth their own edges.
        sample_count: 0,
        platform: Platform { linux_backend: backend()?, ..Platform::default() },
        ..Conf::default()
    };
    let playing = async {
        IS_OPEN.store(true, Ordering::Relaxed);
        if let Err(failure) = play(game, plan).await {
            failure.report();
            process::exit(BAD_INPUT.into());
        }
    };

    // macroquad panics where it cannot open a window.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if IS_OPEN.load(Ordering::Relaxed) {
            usual_hook(panic);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, playing))) {
        Ok(()) => Ok(()),
        Err(panic) if IS_OPEN.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            Err(no_display(cause.unwrap_or("no cause was given")))
        }
    }
}

fn backend() -> Result<LinuxBackend, Failure> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if !cfg!(target_os = "linux") || is_set("DISPLAY") {
        Ok(LinuxBackend::X11Only)
    } else if is_set("WAYLAND_DISPLAY") {
        Ok(LinuxBackend::WaylandOnly)
    } else {
        Err(no_display("neither DISPLAY nor WAYLAND_DISPLAY is set"))
    }
}

fn no_display(cause: &str) -> Failure {
    Failure::new(format!(
        "there is no display with OpenGL to open a window on: {cause}\n\
         `hitwell view` and `hitwell map --out` make pictures without one."
    ))
}

async fn play(mut game: Game, plan: Plan) -> Result<(), Failure> {
    let start = |path| Recording::start(&mut game.place.world, path).map(|recording| (path, recording));
    let recording = plan.record.as_ref().map(start).transpose().map_err(Failure::new)?;
    // The painter's font must outlive the screenshot, which is when the last frame is really drawn.
    let mut painter = Painter::new();
    let controller = Controller { game: &mut game, keys: Keys::default(), is_over: false, fault: None };
    let played = controller.run(&mut painter, plan.frames).await;
    if let Some((path, recording)) = recording {
        recording.finish().map_err(|error| Failure::file("write", path, error))?;
    }
    played.map_err(|error| Failure::new(format!("the game cannot go on: {error}")))?;
    plan.screenshot.as_deref().map_or(Ok(()), screenshot)
}

struct Controller<'a> {
    game: &'a mut Game,
    keys: Keys,
    is_over: bool,
    fault: Option<hitwell::Error>,
}

impl Controller<'_> {
    /// Returns with the last frame painted, and not yet shown.
    async fn run(mut self, painter: &mut Painter, frames: Option<u64>) -> super::Result<()> {
        prevent_quit();
        let (input, mut clock) = (register_input_subscriber(), Clock::new());
        for frame in 1.. {
            let due = clock.steps_due(frames.is_some());
            repeat_all_miniquad_input(&mut self, input);
            self.fault.take().map_or(Ok(()), Err)?;
            for _ in 0..if self.game.is_paused { 0 } else { due } {
                self.game.step(self.keys.take())?;
            }
            painter.paint(self.game)?;
            if self.is_over || is_quit_requested() || frames == Some(frame) {
                break;
            }
            next_frame().await;
        }
        Ok(())
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Quit => self.is_over = true,
            _ => self.fault = self.fault.take().or(self.game.obey(order, || self.keys.take()).err()),
        }
    }
}

/// Keys are obeyed one by one, in order, so that what they do is the same however many come in one frame.
impl EventHandler for Controller<'_> {
    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, is_repeat: bool) {
        match Order::of(key, is_repeat) {
            None => self.keys.press(key),
            Some(order) => self.obey(order),
        }
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        if let Some(order) = Order::typed(character) {
            self.obey(order);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.keys.release(key);
    }

    /// Also sent when the window loses the keyboard, after which no release would come.
    fn window_minimized_event(&mut self) {
        self.keys = Keys::default();
    }

    fn update(&mut self) {}

    fn draw(&mut self) {}
}
