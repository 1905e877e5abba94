//! Does the slow things off the interface's thread.
//!
//! Seeks go one at a time to a thread that keeps the engine and its checkpoints. Any other task gets a thread
//! of its own. Every reply carries its job's cancel flag, by which the app knows a stale one.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread::{Builder, JoinHandle};

use super::app::{Event, Reply};
use super::{Message, Setup};
use crate::engine::Cancel;
use crate::tui::playback::{Seek, Seeker};

/// The app's hold on some work. Dropping it cancels the work and silences its replies.
#[derive(Debug, Default)]
pub struct Job(Cancel);

impl Job {
    pub fn flag(&self) -> Cancel {
        self.0.clone()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.set();
    }
}

/// Gets its cancel flag, and a way to reply any number of times.
pub type Task = Box<dyn FnOnce(&Cancel, &dyn Fn(Reply)) + Send>;

pub enum Work {
    Seek(Cancel, Seek),
    Task(Cancel, Task),
    /// A task that the program must not end in the middle of.
    Save(Task),
}

pub struct Worker {
    seeks: Sender<(Cancel, Seek)>,
    messages: Sender<Message>,
    saves: Vec<JoinHandle<()>>,
}

impl Worker {
    pub fn start(setup: &Setup, messages: Sender<Message>) -> io::Result<Self> {
        let (seeks, queue) = mpsc::channel::<(Cancel, Seek)>();
        let (mut seeker, replies) = (setup.seeker(), messages.clone());
        Builder::new().name("engine".into()).spawn(move || {
            for (cancel, request) in queue.iter().filter(|(cancel, _)| !cancel.is_set()) {
                seek(&mut seeker, &request, &cancel, &replier(&replies, &cancel));
            }
        })?;
        Ok(Self { seeks, messages, saves: Vec::new() })
    }

    pub fn submit(&mut self, work: Work) -> io::Result<()> {
        let spawn = |cancel: Cancel, task: Task| {
            let messages = self.messages.clone();
            Builder::new().name("task".into()).spawn(move || task(&cancel, &replier(&messages, &cancel)))
        };
        match work {
            Work::Seek(cancel, seek) => drop(self.seeks.send((cancel, seek))),
            Work::Task(cancel, task) => drop(spawn(cancel, task)?),
            Work::Save(task) => self.saves.push(spawn(Cancel::default(), task)?),
        }
        Ok(())
    }

    pub fn finish_saving(self) {
        for save in self.saves {
            save.join().ok();
        }
    }
}

fn replier(messages: &Sender<Message>, cancel: &Cancel) -> impl Fn(Reply) {
    move |reply| drop(messages.send(Message::App(Event::Reply(cancel.clone(), Box::new(reply)))))
}

pub fn seek(seeker: &mut Seeker, seek: &Seek, cancel: &Cancel, reply: &dyn Fn(Reply)) {
    let progress = |generation| {
        if seek.patience.is_none() {
            reply(Reply::Progress(generation));
        }
    };
    if let Some(outcome) = seeker.seek(seek, cancel, progress).transpose() {
        reply(Reply::Reached(outcome));
    }
}
