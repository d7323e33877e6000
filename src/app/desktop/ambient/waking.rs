//! What ends a screensaver.

use winit::{dpi::PhysicalPosition, event::WindowEvent, keyboard::NamedKey, window::WindowId};

/// A desk's tremor moves the cursor less than this, in pixels.
const TREMOR: f64 = 24.0;

/// Where the cursor was first seen.
#[derive(Default)]
pub struct Waking(Option<(WindowId, PhysicalPosition<f64>)>);

impl Waking {
    /// Whether `event` comes from a user, and not from the window opening.
    pub fn wakes(&mut self, window: WindowId, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.0.take_if(|(first_window, _)| *first_window != window);
                let (_, first) = *self.0.get_or_insert((window, *position));
                (position.x - first.x).hypot(position.y - first.y) > TREMOR
            }
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => {
                self.0 = None;
                false
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                // On Windows, winit itself presses Alt to bring a fullscreen window to the front.
                let is_own = cfg!(windows) && event.logical_key == NamedKey::Alt;
                event.state.is_pressed() && !is_synthetic && !is_own
            }
            WindowEvent::MouseInput { state, .. } => state.is_pressed(),
            _ => matches!(event, WindowEvent::Touch(_) | WindowEvent::MouseWheel { .. }),
        }
    }
}
