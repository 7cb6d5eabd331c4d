//! One fixed step of the game, and the orders that come between steps.

use super::Result;
use super::keys::{Controls, Order};
use super::place::Place;
use super::player::Player;
use super::start::Start;
use super::view::View;
use hitwell::{ActorId, Event};
use std::collections::VecDeque;

const NEWS_KEPT: usize = 7;

pub struct Game {
    pub place: Place,
    pub(super) player: Player,
    pub(super) view: View,
    pub steps: u64,
    pub(super) coins: u32,
    pub(super) is_paused: bool,
    /// Newest first.
    pub(super) news: VecDeque<News>,
}

pub struct News {
    pub step: u64,
    pub what: What,
    pub who: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum What {
    Begin,
    End,
    Crushed,
}

impl Game {
    pub fn new(mut place: Place, start: &Start) -> Result<Game> {
        let player = start.player(&mut place)?;
        let view = View::new(player.home, player.unit);
        Ok(Game { place, player, view, steps: 0, coins: 0, is_paused: false, news: VecDeque::new() })
    }

    pub(super) fn step(&mut self, controls: Controls) -> Result<()> {
        self.steps += 1;
        let mut crushed = Vec::new();
        for prop in &mut self.place.props {
            crushed.extend(prop.step(&mut self.place.world, self.steps, !self.player.is_top_down)?);
        }
        crushed.into_iter().try_for_each(|actor| self.crush(actor))?;
        self.player.step(&mut self.place.world, controls)?;
        if self.has_fallen_off()? {
            self.player.go_home(&mut self.place.world)?;
        }
        self.place.world.tick().into_iter().try_for_each(|event| self.hear(event))?;
        self.view.follow(self.place.world.actor(self.player.actor)?.at());
        Ok(())
    }

    /// `controls` is asked only if the order takes a step.
    pub(super) fn obey(&mut self, order: Order, controls: impl FnOnce() -> Controls) -> Result<()> {
        match order {
            Order::Pause => self.is_paused = !self.is_paused,
            Order::Step => {
                self.is_paused = true;
                self.step(controls())?;
            }
            Order::NextShape => self.player.next_shape(&mut self.place.world)?,
            Order::SwitchMode => self.player.switch_mode(),
            Order::FlipGravity => self.player.flip_gravity(),
            Order::Restart => {
                self.player.go_home(&mut self.place.world)?;
                self.view.focus = self.player.home;
            }
            Order::ZoomIn => self.view.zoom(1),
            Order::ZoomOut => self.view.zoom(-1),
            Order::Quit => {}
        }
        Ok(())
    }

    fn has_fallen_off(&self) -> Result<bool> {
        let Place { world, area, .. } = &self.place;
        let depth = |at: hitwell::Vec2| (area.center - at).dot(self.player.up(world));
        let bottom = (area.size.y / 2.0).max(depth(self.player.home)) + 200.0 * self.player.unit;
        Ok(!self.player.is_top_down && depth(world.actor(self.player.actor)?.at()) > bottom)
    }

    fn crush(&mut self, actor: ActorId) -> Result<()> {
        self.tell(What::Crushed, self.place.actor_names.get(&actor).cloned().unwrap_or_default());
        if actor == self.player.actor {
            return self.player.go_home(&mut self.place.world);
        }
        self.place.props.iter_mut().try_for_each(|prop| prop.send_home(&mut self.place.world, actor))
    }

    fn hear(&mut self, event: Event) -> Result<()> {
        let (mine, other) = event.of(self.player.actor).unwrap_or((event.a(), event.b()));
        let who =
            format!("{} · {}", self.place.collider_name(mine.collider()), self.place.collider_name(other.collider()));
        self.tell(if event.is_begin() { What::Begin } else { What::End }, who);
        if event.is_begin() && mine.actor() == self.player.actor {
            for prop in &mut self.place.props {
                self.coins += u32::from(prop.collect(&mut self.place.world, other.collider())?);
            }
        }
        Ok(())
    }

    fn tell(&mut self, what: What, who: String) {
        self.news.truncate(NEWS_KEPT - 1);
        self.news.push_front(News { step: self.steps, what, who });
    }
}

#[cfg(test)]
mod tests;
