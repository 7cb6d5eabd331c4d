//! Spreads work over threads, with the `parallel` feature and where there is enough of it.
//!
//! Work is cut into consecutive parts whose results are joined in order, so threads never change an outcome.

/// Less work than this, in nanoseconds or so, is done before another thread has woken.
#[cfg(feature = "parallel")]
const WORTH_SHARING: usize = 100_000;

/// How many of some items should go in one part, given about how many nanoseconds each takes. A multiple of 64.
#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
pub(crate) fn part(items: usize, each_takes: usize) -> usize {
    #[cfg(feature = "parallel")]
    if let parts @ 2.. = items.saturating_mul(each_takes) / (WORTH_SHARING / 2) {
        return items.div_ceil(parts.min(rayon::current_num_threads())).next_multiple_of(64);
    }
    items.max(1).next_multiple_of(64)
}

/// Does each part, adding what it makes to `out`. `append` joins the output of one part to that of those before.
#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
#[inline]
pub(crate) fn spread<Part: Send, Out: Default + Send>(
    parts: impl ExactSizeIterator<Item = Part>,
    out: &mut Out,
    append: impl Fn(&mut Out, &mut Out),
    work: impl Fn(Part, &mut Out) + Sync,
) {
    #[cfg(feature = "parallel")]
    if parts.len() > 1 {
        let (mut parts, work) = (parts, &work);
        let mut outs: Vec<Out> = (1..parts.len()).map(|_| Out::default()).collect();
        rayon::in_place_scope(|scope| {
            let first = parts.next();
            parts.zip(&mut outs).for_each(|(part, out)| scope.spawn(move |_| work(part, out)));
            first.into_iter().for_each(|part| work(part, out));
        });
        return outs.iter_mut().for_each(|more| append(out, more));
    }
    parts.for_each(|part| work(part, out));
}
