//! Spreads work over threads, with the `parallel` feature and where there is enough of it.
//!
//! Work is cut into consecutive parts whose results are joined in order, so threads never change an outcome.

/// Less work than this, in nanoseconds or so, is done before another thread has woken.
#[cfg(feature = "parallel")]
const WORTH_SHARING: usize = 100_000;

/// With this many parts for each thread, one that is slow to wake holds nobody up. Work that is worth more threads than
/// there are gets up to twice as many, so that the wait for the last part stays short.
#[cfg(feature = "parallel")]
const PARTS_A_THREAD: usize = 8;

/// How many of some items should go in one part, given about how many nanoseconds each takes.
#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
#[inline]
pub fn part(items: usize, each_takes: usize) -> usize {
    #[cfg(feature = "parallel")]
    if count(items, each_takes, 1) > 1 {
        return items.div_ceil(count(items, each_takes, 2) * PARTS_A_THREAD);
    }
    items.max(1)
}

/// Wakes the threads that will soon share so many items, since that takes as long as a short stretch of work alone.
#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
#[inline]
pub fn wake(items: usize, each_takes: usize) {
    #[cfg(feature = "parallel")]
    (1..count(items, each_takes, 1)).for_each(|_| rayon::spawn(|| {}));
}

/// How many threads some items are worth, up to a multiple of those that there are.
#[cfg(feature = "parallel")]
fn count(items: usize, each_takes: usize, multiple: usize) -> usize {
    match items.saturating_mul(each_takes) / (WORTH_SHARING / 2) {
        threads @ 2.. => threads.min(multiple * rayon::current_num_threads()),
        _ => 1,
    }
}

/// Does each part, adding what it makes to `out`. `append` joins the output of one part to that of those before.
#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
#[inline]
pub fn spread<Part: Send, Out: Default + Send>(
    parts: impl ExactSizeIterator<Item = Part>,
    out: &mut Out,
    append: impl Fn(&mut Out, &mut Out),
    work: impl Fn(Part, &mut Out) + Sync,
) {
    #[cfg(feature = "parallel")]
    if parts.len() > 1 {
        return share(parts.collect(), out, &work).iter_mut().for_each(|more| append(out, &mut more.0));
    }
    for part in parts {
        work(part, out);
    }
}

/// Keeps what one thread writes out of the cache lines that others read.
#[cfg(feature = "parallel")]
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

/// This thread takes parts from the front, straight into `out`, and the others from the back. Returns what those have
/// made, in order.
#[cfg(feature = "parallel")]
fn share<Part: Send, Out: Default + Send>(
    parts: Vec<Part>,
    out: &mut Out,
    work: &(impl Fn(Part, &mut Out) + Sync),
) -> Vec<Apart<Out>> {
    use std::sync::{Mutex, PoisonError, RwLock};

    let mut outs: Vec<Apart<Out>> = parts.iter().map(|_| Apart::default()).collect();
    let (mut mine, mut own) = (Apart(std::mem::take(out)), 0);
    let others = parts.len().div_ceil(PARTS_A_THREAD).min(rayon::current_num_threads()) - 1;
    let queue = Mutex::new(parts.into_iter().zip(&mut outs));
    let first = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let last = || queue.lock().unwrap_or_else(PoisonError::into_inner).next_back();
    let working = RwLock::new(());
    rayon::in_place_scope(|scope| {
        for _ in 0..others {
            scope.spawn(|_| {
                let _working = working.read();
                std::iter::from_fn(last).for_each(|(part, out)| work(part, &mut out.0));
            });
        }
        for (part, _) in std::iter::from_fn(first) {
            work(part, &mut mine.0);
            own += 1;
        }
        // The last parts are over sooner than this thread could sleep and wake.
        while working.try_write().is_err() {
            std::thread::yield_now();
        }
    });
    *out = mine.0;
    outs.split_off(own)
}
