//! The page's canvas, as a window.

use super::page;
use crate::{Error, Result};
use winit::{
    event_loop::ActiveEventLoop, platform::web::WindowAttributesExtWebSys, window::Window,
};

/// The style sheet decides its size. `web/input.js` decides which events it takes from the browser, and
/// `web/page.js` whether it gets the focus.
pub fn create(event_loop: &ActiveEventLoop) -> Result<Window> {
    let attributes = Window::default_attributes()
        .with_title("goolamp")
        .with_canvas(Some(page::canvas()))
        .with_prevent_default(false)
        .with_focusable(!page::is_embedded())
        .with_active(false);
    event_loop.create_window(attributes).map_err(|cause| Error::Platform(cause.to_string()))
}

/// The canvas's size in physical pixels, measured as its pointers are. winit's own can be in CSS
/// pixels where a browser emulates a phone.
pub fn canvas_size() -> [u32; 2] {
    let canvas = page::canvas();
    let ratio = web_sys::window().map_or(1.0, |page| page.device_pixel_ratio());
    [canvas.client_width(), canvas.client_height()]
        .map(|side| (f64::from(side) * ratio).round() as u32)
}
