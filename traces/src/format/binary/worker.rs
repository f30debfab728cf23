//! Compresses and writes on a thread of its own.

use std::io::Write;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use super::encoder::{Batches, Packer};
use super::steps::Batch;
use crate::header::Header;
use crate::{Error, Result};

/// The batches that may wait for the disk before the search has to.
const BACKLOG: usize = 4;

/// A [`Packer`] behind a bounded channel.
pub struct Worker<W>(Option<(SyncSender<Batch>, JoinHandle<Result<W>>)>);

impl<W: Write + Send + 'static> Worker<W> {
    pub fn start(out: W, header: Header) -> Result<Self> {
        let (sender, batches) = sync_channel(BACKLOG);
        let thread = thread::Builder::new().spawn(move || {
            let mut packer = Packer::new(out, &header)?;
            batches.iter().try_for_each(|batch| packer.send(batch))?;
            Ok(packer.into_inner())
        })?;
        Ok(Self(Some((sender, thread))))
    }
}

impl<W> Worker<W> {
    /// Waits until everything is written.
    pub fn join(&mut self) -> Result<W> {
        let failed = || Error::new("the trace could not be written");
        let (sender, thread) = self.0.take().ok_or_else(failed)?;
        drop(sender);
        thread.join().map_err(|_| failed())?
    }
}

impl<W> Batches for Worker<W> {
    fn send(&mut self, batch: Batch) -> Result<()> {
        match self.0.as_ref().map(|(sender, _)| sender.send(batch)) {
            Some(Ok(())) => Ok(()),
            // The thread hangs up only on an error.
            _ => self.join().map(drop),
        }
    }
}

impl<W> Drop for Worker<W> {
    /// The output must be dropped, and so removed, before the process can exit.
    fn drop(&mut self) {
        let _ = self.join();
    }
}
