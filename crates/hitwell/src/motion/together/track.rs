//! Where an actor is at each moment of a call, from 0 to 1.

use crate::math::{Aabb, Tolerance, V, max, min};
use crate::motion::frame::Frame;
use crate::motion::{Mode, Move, Moved};

/// A corner of a track. The actor goes straight and evenly from each to the next, and waits at the last.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub moment: f64,
    pub at: V,
}

/// Adds a path of at least two corners, each with its moment.
///
/// The actor keeps the pace that was asked. So along a wall a slide goes as fast as its displacement does along that
/// wall, and a walk goes sideways at one pace whatever the ground does. One that meets nothing takes the whole time.
#[inline]
pub(super) fn add_track(track: &mut Vec<Corner>, path: &[V], how: &Move, moved: &Moved, y_up: bool) {
    let (first, by, is_free) = (track.len(), V::from(moved.by), how.mode == Mode::Pass || moved.hits().is_empty());
    if let ([from, to], true) = (path, is_free) {
        return track.extend([Corner { moment: 0.0, at: *from }, Corner { moment: 1.0, at: *to }]);
    }
    let (frame, mut moment) = (Frame::new(how, y_up), 0.0);
    let speed = max(max(by.length(), length_of(path)), Tolerance::SPECK);
    track.push(Corner { moment, at: path[0] });
    for leg in path.windows(2) {
        let step = leg[1] - leg[0];
        let paced = match how.mode {
            Mode::Slide => step.dot(step) / step.dot(by),
            Mode::Walk => frame.side(step) / frame.side(by),
            // A nudge, which is square to the move, takes no time.
            Mode::Stop | Mode::Pass => max(step.dot(by) / by.dot(by), Tolerance::SPECK),
            Mode::Bounce => 0.0,
        };
        // What is left, such as a fall or a push-out, goes at the whole speed.
        moment += if paced > 0.0 && paced <= 1.0 + Tolerance::PARALLEL { paced } else { step.length() / speed };
        track.push(Corner { moment, at: leg[1] });
    }
    for corner in &mut track[first + 1..] {
        if how.mode == Mode::Stop && moment > 1.0 {
            // It was first pushed out the way that it was going, which takes no time either.
            corner.moment = max(corner.moment - (moment - 1.0), 0.0);
        } else if is_free || moment > 1.0 {
            corner.moment = if moment > 0.0 { corner.moment / moment } else { 1.0 };
        }
    }
}

fn length_of(path: &[V]) -> f64 {
    path.windows(2).map(|leg| (leg[1] - leg[0]).length()).sum()
}

/// The moment at which an actor has gone this far along its track.
#[inline]
pub(super) fn moment_at(track: &[Corner], mut distance: f64) -> f64 {
    let mut moment = 0.0;
    for leg in track.windows(2) {
        if distance <= 0.0 {
            break;
        }
        let length = (leg[1].at - leg[0].at).length();
        moment = leg[0].moment + (leg[1].moment - leg[0].moment) * min(distance / length, 1.0);
        distance -= length;
    }
    moment
}

pub(super) fn bounds_of(track: &[Corner]) -> Aabb {
    Aabb::of(track.iter().map(|corner| corner.at))
}

/// Ends a track at a moment before its last, and says how many corners it then has.
pub(super) fn cut(track: &mut [Corner], moment: f64) -> usize {
    let last = track[1..].iter().position(|corner| corner.moment > moment).map_or(track.len() - 1, |nth| nth + 1);
    track[last] = Corner { moment, at: toward(track[last - 1], track.get(last), moment) };
    last + 1
}

/// Makes a track start and end at these places, for an actor that others have shoved or carried too.
pub(super) fn stretch(track: &mut [Corner], from: V, to: V) {
    let (first, last) = (track[0], track[track.len() - 1]);
    for (nth, corner) in track.iter_mut().enumerate() {
        let share = if last.moment > 0.0 { corner.moment / last.moment } else { nth.min(1) as f64 };
        corner.at += (from - first.at) * (1.0 - share) + (to - last.at) * share;
    }
}

/// Where an actor that has passed one corner is at a moment no later than the next.
#[inline]
fn toward(from: Corner, next: Option<&Corner>, moment: f64) -> V {
    match next {
        Some(next) if next.moment <= moment => next.at,
        Some(next) => from.at + (next.at - from.at) * ((moment - from.moment) / (next.moment - from.moment)),
        None => from.at,
    }
}

/// A stretch of time in which two actors both go straight.
pub(super) struct Leg {
    moments: [f64; 2],
    /// Where the first starts as seen from the second, and how far it goes.
    pub from: V,
    pub by: V,
    /// Where the second starts and ends.
    theirs: [V; 2],
}

impl Leg {
    /// The moment, and where the second actor is, after this share of the leg.
    #[inline]
    pub fn after(&self, share: f64) -> Corner {
        let ([start, end], [from, to]) = (self.moments, self.theirs);
        Corner { moment: start + (end - start) * share, at: from + (to - from) * share }
    }

    /// Whether the line may meet a box: neither the axes nor its own normal part them.
    #[inline]
    pub fn may_meet(&self, bounds: Aabb) -> bool {
        let (half, way) = (bounds.half(), self.by * 0.5);
        let apart = self.from + way - bounds.center();
        (apart.x.abs() <= half.x + way.x.abs())
            & (apart.y.abs() <= half.y + way.y.abs())
            & (way.cross(apart).abs() <= half.dot(way.perp().abs()))
    }
}

/// The legs of two tracks, in order.
#[inline]
pub(super) fn legs<'a>(ours: &'a [Corner], theirs: &'a [Corner]) -> impl Iterator<Item = Leg> + 'a {
    let (mut now, mut ahead) = ([ours[0], theirs[0]], [&ours[1..], &theirs[1..]]);
    std::iter::from_fn(move || {
        let moment = ahead.iter().filter_map(|corners| Some(corners.first()?.moment)).reduce(min)?;
        let start = now;
        for (now, ahead) in now.iter_mut().zip(&mut ahead) {
            *now = Corner { moment, at: toward(*now, ahead.first(), moment) };
            *ahead = &ahead[usize::from(ahead.first().is_some_and(|next| next.moment <= moment))..];
        }
        let (from, to) = (start[0].at - start[1].at, now[0].at - now[1].at);
        Some(Leg { moments: [start[0].moment, moment], from, by: to - from, theirs: [start[1].at, now[1].at] })
    })
}
