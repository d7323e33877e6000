//! Slow work, a few slices at a time between frames, and what the page delivers.

use super::page;
use crate::{player::Work, scene::MAX_SCENE_BYTES, task::Task};
use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};
use wasm_bindgen::closure::Closure;
use web_time::Instant;
use winit::event_loop::EventLoopProxy;

/// No slice starts after this much of one turn.
const TURN: Duration = Duration::from_millis(12);

/// One of the page's deliveries: its kind, its text and its bytes. See `web/host.js`.
pub type Delivery = (String, String, Vec<u8>);

/// Does `work`, and lets the page paint whenever it has had `turns` turns.
pub async fn run_apart<T>(work: impl Future<Output = T> + Send + 'static, turns: u32) -> T {
    let mut task = Task::new(work);
    let mut start = Instant::now();
    loop {
        if let Some(result) = task.run_slice() {
            return result;
        }
        if start.elapsed() > turns * TURN {
            page::breathe().await;
            start = Instant::now();
        }
    }
}

/// The work that is waiting.
pub struct Jobs {
    work: VecDeque<Work>,
    deliveries: Rc<RefCell<VecDeque<Delivery>>>,
}

impl Jobs {
    /// Jobs that wake `proxy`'s event loop.
    pub fn new(proxy: EventLoopProxy<()>) -> Self {
        let deliveries = Rc::<RefCell<VecDeque<Delivery>>>::default();
        let queue = deliveries.clone();
        let deliver = Closure::new(move |kind, text, bytes| {
            queue.borrow_mut().push_back((kind, text, bytes));
            let _ = proxy.send_event(());
        });
        page::listen(MAX_SCENE_BYTES as f64, &deliver);
        deliver.forget();
        Self { work: VecDeque::new(), deliveries }
    }

    /// Whether a delivery that `is_wanted` is waiting.
    pub fn has_delivery(&self, is_wanted: impl Fn(&Delivery) -> bool) -> bool {
        self.deliveries.borrow().iter().any(is_wanted)
    }

    /// The next delivery, if one has come.
    pub fn next_delivery(&self) -> Option<Delivery> {
        self.deliveries.borrow_mut().pop_front()
    }

    /// Queues some of the player's work.
    pub fn load(&mut self, work: Work) {
        self.work.push_back(work);
    }

    /// Does a turn of it, and says whether there was any.
    pub fn take_turn(&mut self) -> bool {
        let start = Instant::now();
        let had_work = !self.work.is_empty();
        while let Some(work) = self.work.front_mut().filter(|_| start.elapsed() < TURN) {
            if !work.run_slice() {
                self.work.pop_front();
            }
        }
        had_work
    }
}
