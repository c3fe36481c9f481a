//! Threads for a swarm's step and read-out, and for a bake. The library starts none unless it is asked to.

use std::ops::Range;

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// How many agents a thread takes at a time.
#[cfg(feature = "threads")]
const BATCH: usize = 256;

/// A pool of threads that any number of swarms can step on. Dropping it waits for them to end.
/// The default has none: the calling thread does the work.
#[derive(Default)]
pub struct Workers {
    #[cfg(feature = "threads")]
    pool: Option<(rayon::ThreadPool, Vec<std::thread::JoinHandle<()>>)>,
}

impl Workers {
    /// Starts `count` threads. The caller of a step sleeps while they work.
    /// A build for the web without threads starts none, and the caller does the work.
    #[cfg(feature = "threads")]
    pub fn new(count: u32) -> crate::Result<Self> {
        crate::check::within("the count of threads", count, 1..=crate::limits::MAX_THREADS)?;
        if cfg!(all(target_family = "wasm", not(target_feature = "atomics"))) {
            return Ok(Self::default());
        }
        let mut threads = Vec::new();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(count as usize)
            .spawn_handler(|thread| {
                threads.push(std::thread::Builder::new().name("wendway".into()).spawn(|| thread.run())?);
                Ok(())
            })
            .build();
        match pool {
            Ok(pool) => Ok(Self { pool: Some((pool, threads)) }),
            Err(cause) => {
                threads.into_iter().for_each(|thread| drop(thread.join()));
                Err(crate::Error::Limit(format!("the system refused {count} threads: {cause}")))
            }
        }
    }

    /// Does both, at the same time if it can.
    pub(crate) fn join<A: Send>(&self, first: impl FnOnce() + Send, second: impl FnOnce() -> A + Send) -> A {
        #[cfg(feature = "threads")]
        if let Some((pool, _)) = &self.pool {
            return pool.join(first, second).1;
        }
        first();
        second()
    }

    /// Hands out `items` in batches, each with the index of its first.
    pub(crate) fn each_batch<A: Send>(&self, items: &mut [A], work: impl Fn(usize, &mut [A]) + Sync) {
        #[cfg(feature = "threads")]
        if let Some((pool, _)) = &self.pool {
            let batches = items.par_chunks_mut(BATCH).enumerate();
            return pool.install(|| batches.for_each(|(number, batch)| work(number * BATCH, batch)));
        }
        work(0, items);
    }

    /// How many items [`each`](Self::each) works on at a time.
    pub(crate) fn count(&self) -> usize {
        #[cfg(feature = "threads")]
        if let Some((_, threads)) = &self.pool {
            return threads.len();
        }
        1
    }

    /// Hands out `items` one by one.
    pub(crate) fn each<A: Send>(&self, items: &mut [A], work: impl Fn(&mut A) + Sync) {
        #[cfg(feature = "threads")]
        if let Some((pool, _)) = &self.pool {
            return pool.install(|| items.par_iter_mut().with_max_len(1).for_each(&work));
        }
        items.iter_mut().for_each(work);
    }

    /// Hands out `items` in parts, each with the range of `keys` that it is for. `length` counts the items of a range.
    #[cfg_attr(not(feature = "threads"), allow(unused_variables))]
    pub(crate) fn each_part<A: Send>(
        &self,
        keys: Range<usize>,
        items: &mut [A],
        length: &(dyn Fn(Range<usize>) -> usize + Sync),
        work: &(dyn Fn(Range<usize>, &mut [A]) + Sync),
    ) {
        #[cfg(feature = "threads")]
        if self.pool.is_some() && keys.len() > 8 * BATCH {
            let middle = keys.start.midpoint(keys.end);
            let (first, second) = items.split_at_mut(length(keys.start..middle));
            return self.join(
                || self.each_part(keys.start..middle, first, length, work),
                || self.each_part(middle..keys.end, second, length, work),
            );
        }
        work(keys, items);
    }

    /// Hands out two lists of one length in matching batches.
    pub(crate) fn each_pair<A: Send, B: Send>(
        &self,
        a: &mut [A],
        b: &mut [B],
        work: impl Fn(&mut [A], &mut [B]) + Sync,
    ) {
        #[cfg(feature = "threads")]
        if let Some((pool, _)) = &self.pool {
            let batches = a.par_chunks_mut(BATCH).zip(b.par_chunks_mut(BATCH));
            return pool.install(|| batches.for_each(|(a, b)| work(a, b)));
        }
        work(a, b);
    }
}

#[cfg(feature = "threads")]
impl Drop for Workers {
    fn drop(&mut self) {
        if let Some((pool, threads)) = self.pool.take() {
            // Dropping the pool only tells its threads to end, and the host may be about to unload their code.
            drop(pool);
            threads.into_iter().for_each(|thread| drop(thread.join()));
        }
    }
}
