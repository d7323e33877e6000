//! Making the window, in each of its modes.

use super::{
    options::{Mode, Options},
    preflight::no_display,
};
use crate::{Error, Result};
use glam::IVec2;
use winit::{
    dpi::{LogicalSize, PhysicalPosition, PhysicalSize, Size},
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Icon, Window, WindowLevel},
};

/// From a chosen monitor's corner to the window's, in pixels.
const MONITOR_MARGIN: i32 = 60;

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
    let size: Size = match options.size_is_logical {
        true => LogicalSize::<u32>::from(options.placement.size).into(),
        false => PhysicalSize::<u32>::from(options.placement.size).into(),
    };
    let mut attributes = Window::default_attributes()
        .with_title("goolamp")
        .with_window_icon(icon())
        .with_inner_size(size)
        .with_transparent(transparent)
        .with_decorations(!is_widget)
        .with_window_level(if is_widget { WindowLevel::AlwaysOnTop } else { WindowLevel::Normal })
        .with_fullscreen(
            options.placement.fullscreen.then(|| Fullscreen::Borderless(monitor.clone())),
        )
        .with_visible(false);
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
    // Linux desktops match a window to its .desktop file by name; elsewhere the executable serves.
    #[cfg(all(unix, not(target_os = "macos")))]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "goolamp", "goolamp",
    );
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

/// Why a widget will not stay on top, where that is so.
pub fn stacking_notice(event_loop: &ActiveEventLoop) -> Option<&'static str> {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
    let is_wayland =
        matches!(event_loop.display_handle().ok()?.as_raw(), RawDisplayHandle::Wayland(_));
    is_wayland
        .then_some("on Wayland a window cannot keep itself on top; use your desktop's window menu")
}

fn icon() -> Option<Icon> {
    let picture =
        image::load_from_memory(include_bytes!("../../assets/goolamp.png")).ok()?.into_rgba8();
    Icon::from_rgba(picture.to_vec(), picture.width(), picture.height()).ok()
}
