//! Two ways to time some work, in milliseconds.

use std::hint::black_box;

#[derive(Clone, Copy)]
pub enum Clock {
    /// This thread's CPU time, which other processes disturb less.
    Thread,
    /// Real time, for work that is spread over threads.
    Wall,
}

impl Clock {
    fn now(self) -> f64 {
        let id = match self {
            Clock::Thread => libc::CLOCK_THREAD_CPUTIME_ID,
            Clock::Wall => libc::CLOCK_MONOTONIC,
        };
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `time` is a valid timespec.
        unsafe { libc::clock_gettime(id, &mut time) };
        time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 * 1e-6
    }

    pub fn time<R>(self, work: impl FnOnce() -> R) -> f64 {
        let start = self.now();
        black_box(work());
        self.now() - start
    }
}

/// Keeps this thread, and the processes that it starts, on one core for some work. A virtual machine's cores can differ
/// in speed by half, and the system may well give two programs one each.
pub fn on_one_core<R>(work: impl FnOnce() -> R) -> R {
    const SIZE: usize = size_of::<libc::cpu_set_t>();
    // SAFETY: a set of cores is plain bits, and each call is given its true size.
    unsafe {
        let [mut all, mut one] = [std::mem::zeroed(); 2];
        libc::sched_getaffinity(0, SIZE, &mut all);
        libc::CPU_SET(libc::sched_getcpu().max(0) as usize, &mut one);
        libc::sched_setaffinity(0, SIZE, &one);
        let result = work();
        libc::sched_setaffinity(0, SIZE, &all);
        result
    }
}

/// Of some rounds that each time two things, the one with the middle ratio.
///
/// A shared machine has slow spells of seconds. They fall on both of a round alike, but may spare just one of two
/// fastest times.
pub fn middle(rounds: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    let mut rounds: Vec<_> = rounds.collect();
    rounds.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    rounds[rounds.len() / 2]
}

/// The least of each of several figures over some rounds, which drops noise.
pub fn fastest<const N: usize>(rounds: usize, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    (0..rounds).fold([f64::INFINITY; N], |best, _| {
        let times = round();
        std::array::from_fn(|nth| best[nth].min(times[nth]))
    })
}
