//! What the keys do.

use macroquad::input::KeyCode;

/// Each key as it is shown on screen, and what it does.
pub const HELP: [(&str, &str); 11] = [
    ("←→↑↓ WASD", "move"),
    ("Space", "jump"),
    ("↓", "drop"),
    ("P", "pause"),
    ("N", "step"),
    ("C", "shape"),
    ("T", "top-down"),
    ("G", "flip"),
    ("R", "restart"),
    ("- +", "zoom"),
    ("Esc", "quit"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Pause,
    Step,
    NextShape,
    SwitchMode,
    FlipGravity,
    Restart,
    ZoomIn,
    ZoomOut,
    Quit,
}

impl Order {
    pub fn of(key: KeyCode, is_repeat: bool) -> Option<Order> {
        Some(match key {
            KeyCode::N | KeyCode::Period => Order::Step,
            _ if is_repeat => return None,
            KeyCode::P => Order::Pause,
            KeyCode::C => Order::NextShape,
            KeyCode::T => Order::SwitchMode,
            KeyCode::G => Order::FlipGravity,
            KeyCode::R => Order::Restart,
            KeyCode::Escape => Order::Quit,
            _ => return None,
        })
    }

    /// Zoom goes by the character, since each layout has its signs on other keys.
    pub fn typed(character: char) -> Option<Order> {
        match character {
            '+' | '=' => Some(Order::ZoomIn),
            '-' => Some(Order::ZoomOut),
            _ => None,
        }
    }
}

/// What the player is asked to do in one step. Directions are as on the screen.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub right: f32,
    pub down: f32,
    pub holds_jump: bool,
    pub has_pressed_jump: bool,
}

/// The keys that are down, and those pressed since the last step, so that a tap between two steps is not lost.
#[derive(Default)]
pub struct Keys {
    held: Vec<KeyCode>,
    tapped: Vec<KeyCode>,
}

impl Keys {
    pub fn press(&mut self, key: KeyCode) {
        if !self.held.contains(&key) {
            self.held.push(key);
            self.tapped.push(key);
        }
    }

    pub fn release(&mut self, key: KeyCode) {
        self.held.retain(|&held| held != key);
    }

    pub fn take(&mut self) -> Controls {
        use KeyCode::{A, D, Down, Left, Right, S, Space, Up, W};
        let tapped = std::mem::take(&mut self.tapped);
        let is_down = |keys: &[KeyCode]| keys.iter().any(|key| self.held.contains(key) || tapped.contains(key));
        let axis = |less, more| f32::from(is_down(more)) - f32::from(is_down(less));
        Controls {
            right: axis(&[Left, A], &[Right, D]),
            down: axis(&[Up, W], &[Down, S]),
            holds_jump: is_down(&[Space, Up, W]),
            has_pressed_jump: [Space, Up, W].iter().any(|key| tapped.contains(key)),
        }
    }
}
