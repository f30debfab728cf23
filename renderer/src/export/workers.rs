//! Shares frames among the cores.

use std::ops::Range;
use std::sync::mpsc::sync_channel;

use searchreel_traces::Result;

/// How many frames in a row one worker draws, since a frame is cheapest after the one before it.
const STRETCH: usize = 16;

/// Draws the frames on as many threads as rayon has, each with a worker from `hire`, and hands
/// them to `take` in order. Workers wait for `take`, so only a few frames are ever in memory.
pub fn in_order<T: Send, Worker: FnMut(usize) -> T>(
    frames: Range<usize>,
    hire: impl Fn() -> Worker + Sync,
    mut take: impl FnMut(usize, T) -> Result<()>,
) -> Result<()> {
    let stretches = frames.len().div_ceil(STRETCH);
    let threads = if stretches > 1 { rayon::current_num_threads().min(stretches) } else { 1 };
    if threads == 1 {
        let mut worker = hire();
        return frames.into_iter().try_for_each(|frame| take(frame, worker(frame)));
    }
    let owner = |frame: usize| (frame - frames.start) / STRETCH % threads;
    std::thread::scope(|scope| {
        let start = |thread: usize| {
            let (sender, receiver) = sync_channel(STRETCH + STRETCH / 2);
            let (own, hire) = (frames.clone().filter(move |&frame| owner(frame) == thread), &hire);
            scope.spawn(move || own.map(hire()).all(|drawn| sender.send(drawn).is_ok()));
            receiver
        };
        let receivers: Vec<_> = (0..threads).map(start).collect();
        // A worker only hangs up by panicking, which the scope passes on.
        let mut drawn =
            frames.clone().map_while(|frame| Some((frame, receivers[owner(frame)].recv().ok()?)));
        drawn.try_for_each(|(frame, drawn)| take(frame, drawn))
    })
}
