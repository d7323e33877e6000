//! Letting clicks through part of a window on Wayland. winit offers only all of it or none.

use smithay_client_toolkit::reexports::client::{
    Connection, Dispatch, EventQueue, Proxy, QueueHandle, delegate_noop,
    globals::{GlobalListContents, registry_queue_init},
    protocol::{
        wl_compositor::WlCompositor,
        wl_region::WlRegion,
        wl_registry::{self, WlRegistry},
        wl_surface::WlSurface,
    },
};
use std::ops::Range;
use wayland_backend::client::{Backend, ObjectId};
use winit::{
    raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle},
    window::Window,
};

/// A way to set one window's input region. It must not outlive the event loop.
pub struct ClickThrough {
    compositor: WlCompositor,
    queue: EventQueue<Deaf>,
    /// In physical pixels.
    columns: Option<Range<u32>>,
}

/// None of these objects has an event that matters.
struct Deaf;

impl Dispatch<WlRegistry, GlobalListContents> for Deaf {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}
delegate_noop!(Deaf: WlCompositor);
delegate_noop!(Deaf: WlRegion);

impl ClickThrough {
    /// For `window`, if that is Wayland's.
    pub fn new(window: &Window) -> Option<Self> {
        let RawDisplayHandle::Wayland(handle) = window.display_handle().ok()?.as_raw() else {
            return None;
        };
        // SAFETY: the display is winit's, which lasts as long as the event loop.
        let backend = unsafe { Backend::from_foreign_display(handle.display.as_ptr().cast()) };
        let (globals, queue) = registry_queue_init(&Connection::from_backend(backend)).ok()?;
        Some(Self {
            compositor: globals.bind(&queue.handle(), 1..=1, ()).ok()?,
            queue,
            columns: None,
        })
    }

    /// Lets clicks outside `columns` of `window` reach what is behind it, from its next frame on.
    pub fn take_clicks_in(&mut self, window: &Window, columns: Range<u32>) {
        if self.columns.replace(columns.clone()).as_ref() == Some(&columns) {
            return;
        }
        let Ok(RawWindowHandle::Wayland(handle)) = window.window_handle().map(|own| own.as_raw())
        else {
            return;
        };
        let Some(connection) = self.compositor.backend().upgrade().map(Connection::from_backend)
        else {
            return;
        };
        // SAFETY: the surface is that of `window`, which is borrowed for as long as the id is used.
        let id =
            unsafe { ObjectId::from_ptr(WlSurface::interface(), handle.surface.as_ptr().cast()) };
        let Ok(surface) = id.and_then(|id| WlSurface::from_id(&connection, id)) else { return };
        let [left, right] = [columns.start, columns.end]
            .map(|column| (f64::from(column) / window.scale_factor()) as i32);
        let region = self.compositor.create_region(&self.queue.handle(), ());
        region.add(left, 0, right - left, i32::MAX);
        surface.set_input_region(Some(&region));
        region.destroy();
        window.request_redraw();
    }
}
