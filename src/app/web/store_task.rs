//! The task that the page's [`Session`] runs in, between frames.

use super::{indexed_db::IndexedDb, page};
use crate::store::{Reply, Request, Session};
use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};
use web_time::Instant;

/// The least time between two writes of a drag.
const PERIOD: Duration = Duration::from_millis(150);

#[derive(Default)]
struct Queues {
    requests: VecDeque<Request>,
    replies: VecDeque<Reply>,
}

/// The way to the task.
#[derive(Clone, Default)]
pub struct StoreTask(Rc<RefCell<Queues>>);

impl StoreTask {
    /// Starts the task, which runs for as long as the page does.
    pub fn start(session: Session<IndexedDb>) -> Self {
        let task = Self::default();
        wasm_bindgen_futures::spawn_local(task.clone().work(session));
        task
    }

    /// Passes on `request`.
    pub fn send(&self, request: Request) {
        self.0.borrow_mut().requests.push_back(request);
        page::nudge();
    }

    /// The next reply, if one has come.
    pub fn next_reply(&self) -> Option<Reply> {
        self.0.borrow_mut().replies.pop_front()
    }

    fn next_request(&self) -> Option<Request> {
        self.0.borrow_mut().requests.pop_front()
    }

    async fn work(self, mut session: Session<IndexedDb>) {
        let mut next_tick = Instant::now();
        loop {
            while let Some(request) = self.next_request() {
                session.handle(request).await;
            }
            let mut has_more = true;
            // A hidden page may be closed at any moment.
            if next_tick <= Instant::now() || page::is_hidden() {
                has_more = session.tick().await;
                next_tick = Instant::now() + PERIOD;
            }
            let replies = session.take_replies();
            if !replies.is_empty() {
                self.0.borrow_mut().replies.extend(replies);
                page::deliver("wake");
            }
            page::nudged(has_more.then_some(PERIOD.as_secs_f64() * 1000.0)).await;
        }
    }
}
