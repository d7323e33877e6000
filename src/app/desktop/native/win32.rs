//! Windows. Every call here takes handles, which the system checks, and pointers to our own locals.

use crate::{Error, Result, app::desktop::area::Area};
use glam::{IVec2, UVec2};
use std::{cell::Cell, num::NonZeroIsize, ops::Range, ptr::null_mut};
use windows_sys::{
    Win32::{
        Foundation::{HWND, POINT, RECT},
        UI::WindowsAndMessaging::*,
    },
    w,
};
use winit::{
    dpi::PhysicalPosition,
    raw_window_handle::{HasWindowHandle, RawWindowHandle, Win32WindowHandle},
    window::{Window, WindowAttributes},
};

/// Asks the shell for a window behind the icons. Microsoft does not document it.
const SPAWN_WORKER: u32 = 0x052C;

/// The shell.
pub struct Desktop {
    takes_clicks: bool,
    has_been_wallpaper: Cell<bool>,
}

/// The shell does not paint its own wallpaper again when ours goes, unless it is told that that has
/// changed. A raised desktop needs no telling, and would lose its WorkerW by it, as Lively has found.
impl Drop for Desktop {
    fn drop(&mut self) {
        if self.has_been_wallpaper.get() && !program_manager().is_some_and(is_raised) {
            // SAFETY: see the top of this file.
            unsafe { SystemParametersInfoW(SPI_SETDESKWALLPAPER, 0, null_mut(), 0) };
        }
    }
}

fn area_from(window: HWND, get: unsafe extern "system" fn(HWND, *mut RECT) -> i32) -> Option<Area> {
    let mut sides = RECT::default();
    // SAFETY: see the top of this file.
    (unsafe { get(window, &mut sides) } != 0).then(|| Area {
        corner: IVec2::new(sides.left, sides.top),
        size: IVec2::new(sides.right - sides.left, sides.bottom - sides.top)
            .max(IVec2::ONE)
            .as_uvec2(),
    })
}

/// The next window of `class` in `parent` after `after`. Null stands for the desktop, and the first.
fn find(parent: HWND, after: HWND, class: *const u16) -> Option<HWND> {
    // SAFETY: see the top of this file.
    let found = unsafe { FindWindowExW(parent, after, class, null_mut()) };
    (!found.is_null()).then_some(found)
}

fn program_manager() -> Option<HWND> {
    find(null_mut(), null_mut(), w!("Progman"))
}

fn icons_in(parent: HWND) -> Option<HWND> {
    find(parent, null_mut(), w!("SHELLDLL_DefView"))
}

/// Whether the desktop is "raised", as it is from Windows 11 24H2. A wallpaper must then be a layered
/// child of Progman, just under the icons, which takes the manifest in `build.rs`. A Microsoft
/// developer says so in <https://github.com/rocksdanister/lively/issues/2074>.
fn is_raised(manager: HWND) -> bool {
    // SAFETY: see the top of this file.
    let style = unsafe { GetWindowLongW(manager, GWL_EXSTYLE) };
    style.cast_unsigned() & WS_EX_NOREDIRECTIONBITMAP != 0
}

/// The window that the wallpaper goes in: Progman on a raised desktop, and otherwise the WorkerW
/// that is in it or that follows the icons' own.
fn wallpaper_parent() -> Option<HWND> {
    let manager = program_manager()?;
    // SAFETY: see the top of this file.
    unsafe { SendMessageTimeoutW(manager, SPAWN_WORKER, 0xD, 1, SMTO_NORMAL, 1000, null_mut()) };
    if is_raised(manager) {
        return Some(manager);
    }
    let next = |after: &HWND| find(null_mut(), *after, w!("WorkerW"));
    let has_icons = |window: &HWND| icons_in(*window).is_some();
    find(manager, null_mut(), w!("WorkerW"))
        .or_else(|| next(&std::iter::successors(next(&null_mut()), next).find(has_icons)?))
}

/// Makes `window` a layered child just under the icons, if it is on a raised desktop.
fn layer_under_icons(window: &Window) -> Option<()> {
    let RawWindowHandle::Win32(handle) = window.window_handle().ok()?.as_raw() else { return None };
    let own = handle.hwnd.get() as HWND;
    // SAFETY: see the top of this file.
    unsafe {
        let manager = program_manager().filter(|manager| *manager == GetParent(own))?;
        let style = GetWindowLongW(own, GWL_EXSTYLE);
        if style & WS_EX_LAYERED.cast_signed() == 0 {
            SetWindowLongW(own, GWL_EXSTYLE, style | WS_EX_LAYERED.cast_signed());
            SetLayeredWindowAttributes(own, 0, u8::MAX, LWA_ALPHA);
        }
        SetWindowPos(own, icons_in(manager)?, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE);
    }
    Some(())
}

impl Desktop {
    /// There is nothing to connect to.
    pub fn connect() -> Result<Self> {
        Ok(Self { takes_clicks: true, has_been_wallpaper: Cell::new(false) })
    }

    /// winit's own list of monitors is right.
    pub fn monitors(&self) -> Option<Vec<Area>> {
        None
    }

    /// The size of another program's window, while it exists.
    pub fn size_of(&self, parent: Option<u64>) -> Option<UVec2> {
        Some(area_from(parent? as HWND, GetClientRect)?.size)
    }

    /// A window inside that one.
    pub fn inside(
        &self,
        parent: Option<u64>,
        window: WindowAttributes,
    ) -> Result<WindowAttributes> {
        let parent = parent.and_then(|parent| NonZeroIsize::new(parent as isize));
        let parent = parent.ok_or_else(|| Error::Input("that is no window's id".to_owned()))?;
        // SAFETY: if the handle is stale, making the window fails.
        Ok(unsafe { window.with_parent_window(Some(Win32WindowHandle::new(parent).into())) })
    }

    /// A window behind all others.
    pub fn behind(&self, window: WindowAttributes) -> Result<WindowAttributes> {
        let no_shell =
            || Error::Platform("the desktop has no wallpaper window; is Explorer running?".into());
        let parent = wallpaper_parent().ok_or_else(no_shell)?;
        let origin = area_from(parent, GetWindowRect).ok_or_else(no_shell)?.corner;
        self.has_been_wallpaper.set(true);
        let place = window.position.map(|at| at.to_physical::<i32>(1.0)).unwrap_or_default();
        let within = PhysicalPosition::new(place.x - origin.x, place.y - origin.y);
        self.inside(Some(parent as u64), window.with_position(within))
    }

    /// Shows such a window. It was made inactive, and as a child it takes no keys.
    pub fn show_passively(&self, window: &Window) {
        window.set_visible(true);
        layer_under_icons(window);
    }

    /// Keeps the wallpaper's `window` under the icons, so that it never hides them.
    pub fn keep_behind(&self, window: &Window) -> bool {
        layer_under_icons(window);
        false
    }

    /// The part of `monitor` that the taskbar leaves, if it is the primary one.
    pub fn work_area(&self, monitor: Area) -> Area {
        unsafe extern "system" fn get(_: HWND, sides: *mut RECT) -> i32 {
            // SAFETY: see the top of this file.
            unsafe { SystemParametersInfoW(SPI_GETWORKAREA, 0, sides.cast(), 0) }
        }
        area_from(null_mut(), get).and_then(|work| monitor.shared_with(work)).unwrap_or(monitor)
    }

    /// The widget is an ordinary window, which the system moves and resizes.
    pub fn pins_widget(&self) -> bool {
        false
    }

    /// A window that stands on the desktop needs nothing more.
    pub fn as_widget(&self, window: WindowAttributes) -> WindowAttributes {
        window
    }

    /// A click has given it the keys already.
    pub fn focus(&self, _: &Window) {}

    /// Only the user puts a window on every workspace.
    pub fn stick(&self, _: &Window) {}

    /// Nothing needs the pointer's place, since the system moves windows.
    pub fn held_pointer(&self) -> Option<IVec2> {
        None
    }

    /// Whether the window in use hides `monitor`. The desktop's own windows do not count.
    pub fn is_covered(&self, monitor: Area) -> bool {
        let mut name = [0; 16];
        // SAFETY: see the top of this file.
        let (window, length) = unsafe {
            let window = GetForegroundWindow();
            (window, GetClassNameW(window, name.as_mut_ptr(), name.len() as i32) as usize)
        };
        !matches!(&*String::from_utf16_lossy(&name[..length]), "Progman" | "WorkerW" | "#32769")
            && area_from(window, GetWindowRect).is_some_and(|area| monitor.is_covered_by(area))
    }

    /// Lets clicks outside `columns` of `window` reach what is behind it. A window takes all clicks
    /// or none, so this follows the cursor.
    pub fn take_clicks_in(&mut self, window: &Window, columns: Range<u32>) {
        let mut cursor = POINT::default();
        // SAFETY: see the top of this file.
        unsafe { GetCursorPos(&mut cursor) };
        let column = cursor.x - window.inner_position().unwrap_or_default().x;
        let takes_clicks = columns.start == 0 || columns.contains(&(column as u32));
        if std::mem::replace(&mut self.takes_clicks, takes_clicks) != takes_clicks {
            let _ = window.set_cursor_hittest(takes_clicks);
        }
    }
}
