//! Making the window, in each of its modes.

use super::{area::Area, native::Desktop, preflight::no_display, widget};
use crate::{
    Error, Result,
    app::{Mode, Options, SizeSource},
};
use glam::UVec2;
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event_loop::ActiveEventLoop,
    monitor::MonitorHandle,
    window::{Fullscreen, Icon, Window, WindowAttributes, WindowLevel},
};

/// From a chosen monitor's corner to the window's, in pixels.
const MONITOR_MARGIN: i32 = 60;
/// Room for a window's title bar and borders, in logical pixels.
const FRAME_SIZE: [u32; 2] = [16, 48];

/// The desktop's own calls, unless its windows are Wayland's, which has none of them.
pub fn native_desktop() -> Option<Desktop> {
    if super::session::is_wayland() { None } else { Desktop::connect().ok() }
}

/// What all of goolamp's windows have. They are shown once they have a picture.
pub fn hidden_window() -> WindowAttributes {
    let attributes = Window::default_attributes()
        .with_title("goolamp")
        .with_window_icon(icon())
        .with_visible(false);
    // Linux desktops match a window to its .desktop file by name; elsewhere the executable serves.
    #[cfg(wayland)]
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
pub fn is_on_top(options: &Options) -> bool {
    options.mode == Mode::Widget && !options.placement.is_coverable
}

/// `attributes` with the size and the place that `options` ask for, as far as they fit `monitors`.
/// A remembered place may be on a monitor that has since gone or shrunk.
fn placed(
    attributes: WindowAttributes,
    options: &Options,
    monitors: &[MonitorHandle],
    desktop: Option<&Desktop>,
) -> WindowAttributes {
    let work_area =
        |monitor| desktop.map_or(Area::of(monitor), |own| own.work_area(Area::of(monitor)));
    let work_areas: Vec<Area> = monitors.iter().map(work_area).collect();
    let wanted = UVec2::from(options.placement.size);
    let corner = match options.monitor {
        Some(number) => Some(work_areas[number].corner + MONITOR_MARGIN),
        None => options.placement.position.map(Into::into),
    };
    let nearest = corner.and_then(|corner| Area { corner, size: wanted }.onto_nearest(&work_areas));
    let index = options.monitor.or(nearest.map(|(index, _)| index)).unwrap_or(0);
    let Some(monitor) = monitors.get(index) else {
        return attributes.with_inner_size(PhysicalSize::new(wanted.x, wanted.y));
    };

    let scale_factor = monitor.scale_factor();
    let physical = |logical: UVec2| (logical.as_dvec2() * scale_factor).round().as_uvec2();
    let frame = if attributes.decorations { physical(FRAME_SIZE.into()) } else { UVec2::ZERO };
    let room = work_areas[index].size.saturating_sub(frame).max(UVec2::ONE);
    let size = match options.size_source {
        SizeSource::Usual => physical(wanted).min(room),
        SizeSource::Remembered => wanted.min(room),
        SizeSource::Given => wanted,
    };
    let Some(corner) = corner else {
        // With no place of its own it may open on a monitor of any scale.
        let size = PhysicalSize::new(size.x, size.y);
        return match options.size_source {
            SizeSource::Usual => attributes.with_inner_size(size.to_logical::<f64>(scale_factor)),
            _ => attributes.with_inner_size(size),
        };
    };
    let framed = Area { corner, size: size + frame }.onto_nearest(&work_areas[index..=index]);
    let corner = framed.map_or(corner, |(_, area)| area.corner);
    let (position, size) = Area { corner, size }.for_winit(scale_factor);
    attributes.with_position(position).with_inner_size(size)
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
    let level = if is_on_top(options) { WindowLevel::AlwaysOnTop } else { WindowLevel::Normal };
    let attributes = hidden_window()
        .with_transparent(transparent)
        .with_decorations(!is_widget)
        .with_window_level(level)
        .with_fullscreen(options.placement.fullscreen.then_some(Fullscreen::Borderless(monitor)));
    let desktop = native_desktop();
    let mut attributes = placed(attributes, options, &monitors, desktop.as_ref());
    let widgets_desktop = desktop.filter(|_| is_widget);
    if is_widget {
        attributes =
            attributes.with_min_inner_size(LogicalSize::new(widget::MIN_SIDE, widget::MIN_SIDE));
    }
    if let Some(desktop) = &widgets_desktop {
        attributes = desktop.as_widget(attributes);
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
    let window = event_loop.create_window(attributes).map_err(no_display)?;
    if let Some(desktop) = widgets_desktop {
        desktop.stick(&window);
    }
    Ok(window)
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
