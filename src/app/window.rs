//! Making the window, in each of its modes.

use super::{Mode, Options, preflight::no_display};
use crate::{Error, Result};
use winit::{
    dpi::{PhysicalPosition, PhysicalSize},
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Icon, Window, WindowLevel},
};

/// The window that `options` asks for, not yet shown.
pub fn create(
    event_loop: &ActiveEventLoop,
    options: &Options,
    transparent: bool,
) -> Result<Window> {
    let monitors: Vec<_> = event_loop.available_monitors().collect();
    let find = |number: usize| {
        let problem = || {
            format!(
                "there is no monitor {number}; they count from 0, and the last is {}",
                monitors.len().saturating_sub(1)
            )
        };
        monitors.get(number).cloned().ok_or_else(|| Error::Input(problem()))
    };
    let monitor = options.monitor.map(find).transpose()?;
    let is_widget = options.mode == Mode::Widget;
    let mut attributes = Window::default_attributes()
        .with_title("goolamp")
        .with_window_icon(icon())
        .with_inner_size(PhysicalSize::<u32>::from(options.placement.size))
        .with_transparent(transparent)
        .with_decorations(!is_widget)
        .with_window_level(if is_widget { WindowLevel::AlwaysOnTop } else { WindowLevel::Normal })
        .with_fullscreen(
            options.placement.fullscreen.then(|| Fullscreen::Borderless(monitor.clone())),
        )
        .with_visible(false);
    // A remembered place may be on a monitor that has since gone.
    let is_on_screen = |&[x, y]: &[i32; 2]| {
        monitors.iter().any(|monitor| {
            let (corner, size) = (monitor.position(), monitor.size());
            (corner.x..corner.x + size.width as i32).contains(&x)
                && (corner.y..corner.y + size.height as i32).contains(&y)
        })
    };
    let on_monitor = monitor.map(|monitor| [monitor.position().x + 60, monitor.position().y + 60]);
    if let Some(position) = on_monitor.or(options.placement.position.filter(is_on_screen)) {
        attributes = attributes.with_position(PhysicalPosition::<i32>::from(position));
    }
    // Linux desktops match a window to its .desktop file by name; elsewhere the executable serves.
    #[cfg(all(unix, not(target_os = "macos")))]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "goolamp", "goolamp",
    );
    event_loop.create_window(attributes).map_err(no_display)
}

fn icon() -> Option<Icon> {
    let picture =
        image::load_from_memory(include_bytes!("../../assets/goolamp.png")).ok()?.into_rgba8();
    Icon::from_rgba(picture.to_vec(), picture.width(), picture.height()).ok()
}
