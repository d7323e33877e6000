//! Drawing the small pictures of the user's scenes, on a thread and a device of their own.

use crate::{
    Offscreen, Result, Scene, World, blocking,
    store::{Digest, THUMBNAIL_SIZE, Thumbnail},
};
use image::RgbaImage;
use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    time::Duration,
};

/// How long the device and its compiled shaders are kept for a next picture.
const PATIENCE: Duration = Duration::from_secs(10);

/// Starts the thread, which calls `deliver` with the picture of each scene that it is sent.
pub fn start(
    deliver: impl Fn(Digest, Thumbnail) + Send + 'static,
) -> Result<Sender<(Digest, Scene)>> {
    let (scenes, queue) = mpsc::channel();
    let work = move || {
        let mut offscreen = None;
        loop {
            let next = match offscreen {
                Some(_) => queue.recv_timeout(PATIENCE),
                None => queue.recv().map_err(Into::into),
            };
            match next {
                Ok((digest, scene)) => {
                    let drawn = draw(&scene, &mut offscreen).inspect_err(|why| log::info!("{why}"));
                    deliver(digest, drawn.ok().flatten());
                }
                Err(RecvTimeoutError::Timeout) => offscreen = None,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    };
    blocking::worker_thread().spawn(work).map_err(blocking::no_thread)?;
    Ok(scenes)
}

fn draw(scene: &Scene, offscreen: &mut Option<Offscreen>) -> Result<Thumbnail> {
    let frame = World::new(scene, THUMBNAIL_SIZE)?.frame();
    let mut device = offscreen.take().map_or_else(|| Offscreen::new(THUMBNAIL_SIZE), Ok)?;
    let pixels = device.render(&frame)?;
    *offscreen = Some(device);
    let [width, height] = THUMBNAIL_SIZE;
    Ok(RgbaImage::from_raw(width, height, pixels).map(Into::into))
}
