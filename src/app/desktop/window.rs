//! Making the window, in each of its modes.

use super::preflight::no_display;
use crate::{
    Error, Result,
    app::{Mode, Options},
};
use glam::IVec2;
use winit::{
    dpi::{LogicalSize, PhysicalPosition, PhysicalSize, Size},
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Icon, Window, WindowAttributes, WindowLevel},
};

/// From a chosen monitor's corner to the window's, in pixels.
const MONITOR_MARGIN: i32 = 60;

/// What all of goolamp's windows have. They are shown once they have a picture.
pub fn hidden_window() -> WindowAttributes {
    let attributes = Window::default_attributes()
        .with_title("goolamp")
        .with_window_icon(icon())
        .with_visible(false);
    // Linux desktops match a window to its .desktop file by name; elsewhere the executable serves.
    #[cfg(all(unix, not(target_os = "macos")))]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "goolamp", "goolamp",
    );
    attributes
}

/// The error for `--monitor number`, where there are only `count`.
pub fn no_monitor(number: usize, count: usize) -> Error {
    let last = count.saturating_sub(1);
    Error::Input(format!("there is no monitor {number}; they count from 0, and the last is {last}"))
}

/// Whether it stays on top.
pub fn level(options: &Options) -> WindowLevel {
    let is_on_top = options.mode == Mode::Widget && !options.placement.is_coverable;
    if is_on_top { WindowLevel::AlwaysOnTop } else { WindowLevel::Normal }
}

/// The window that `options` asks for, not yet shown.
pub fn create(
    event_loop: &ActiveEventLoop,
    options: &Options,
    transparent: bool,
) -> Result<Window> {
    let monitors: Vec<_> = event_loop.available_monitors().collect();
    let find =
        |number| monitors.get(number).cloned().ok_or_else(|| no_monitor(number, monitors.len()));
    let monitor = options.monitor.map(find).transpose()?;
    let is_widget = options.mode == Mode::Widget;
    let size: Size = match options.size_is_logical {
        true => LogicalSize::<u32>::from(options.placement.size).into(),
        false => PhysicalSize::<u32>::from(options.placement.size).into(),
    };
    let mut attributes = hidden_window()
        .with_inner_size(size)
        .with_transparent(transparent)
        .with_decorations(!is_widget)
        .with_window_level(level(options))
        .with_fullscreen(
            options.placement.fullscreen.then(|| Fullscreen::Borderless(monitor.clone())),
        );
    if is_widget {
        attributes = attributes.with_min_inner_size(LogicalSize::new(120, 120));
    }
    let bounds = |monitor: &winit::monitor::MonitorHandle| {
        let corner = IVec2::new(monitor.position().x, monitor.position().y);
        [corner, corner + IVec2::new(monitor.size().width as i32, monitor.size().height as i32)]
    };
    let on_monitor = monitor.as_ref().map(|monitor| bounds(monitor)[0] + MONITOR_MARGIN);
    let screens: Vec<_> = monitors.iter().map(bounds).collect();
    let size = glam::UVec2::from(options.placement.size).as_ivec2();
    let remembered = || on_screen(options.placement.position?.into(), size, &screens);
    if let Some(position) = on_monitor.or_else(remembered) {
        attributes = attributes.with_position(PhysicalPosition::new(position.x, position.y));
    }
    // Without these a transparent window is black on Windows, says winit's documentation, and on
    // macOS its shadow leaves ghosts of earlier frames.
    #[cfg(windows)]
    let attributes =
        winit::platform::windows::WindowAttributesExtWindows::with_no_redirection_bitmap(
            attributes,
            transparent,
        );
    #[cfg(target_os = "macos")]
    let attributes =
        winit::platform::macos::WindowAttributesExtMacOS::with_has_shadow(attributes, !transparent);
    event_loop.create_window(attributes).map_err(no_display)
}

/// The place nearest to `position` at which a window of `size` is wholly on one of `screens`, each
/// given by two corners. A remembered place may be on a monitor that has since gone or shrunk.
fn on_screen(position: IVec2, size: IVec2, screens: &[[IVec2; 2]]) -> Option<IVec2> {
    let within = |&[low, high]: &[IVec2; 2]| position.min(high - size).max(low);
    screens
        .iter()
        .map(within)
        .min_by_key(|place| (place.as_i64vec2() - position.as_i64vec2()).abs().element_sum())
}

/// What the user should know about a new window of `mode`.
pub fn opening_notice(event_loop: &ActiveEventLoop, mode: Mode) -> Option<&'static str> {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
    match (mode, event_loop.display_handle().ok()?.as_raw()) {
        (Mode::Widget, RawDisplayHandle::Wayland(_)) => {
            Some("on Wayland a window cannot keep itself on top; use your desktop's window menu")
        }
        (Mode::SaverSettings, _) => Some("the screensaver will show this scene as you leave it"),
        _ => None,
    }
}

fn icon() -> Option<Icon> {
    let picture =
        image::load_from_memory(include_bytes!("../../../assets/goolamp.png")).ok()?.into_rgba8();
    Icon::from_rgba(picture.to_vec(), picture.width(), picture.height()).ok()
}
