//! Windows. Every call here takes handles, which the system checks, and pointers to our own locals.

use super::Area;
use crate::{Error, Result};
use glam::{IVec2, UVec2};
use std::{num::NonZeroIsize, ops::Range, ptr::null_mut};
use windows_sys::{
    Win32::{
        Foundation::{HWND, POINT, RECT},
        UI::WindowsAndMessaging::*,
    },
    w,
};
use winit::{
    dpi::PhysicalPosition,
    raw_window_handle::Win32WindowHandle,
    window::{Window, WindowAttributes},
};

/// Asks the shell for a window behind the icons. Microsoft does not document it.
const SPAWN_WORKER: u32 = 0x052C;

/// The shell.
pub struct Desktop {
    takes_clicks: bool,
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

/// The window behind the icons: a child of Progman from Windows 11 24H2, and before that the one
/// that follows the icons' own.
fn worker() -> Option<HWND> {
    let find = |parent, after, class| {
        // SAFETY: see the top of this file.
        Some(unsafe { FindWindowExW(parent, after, class, null_mut()) })
            .filter(|found| !found.is_null())
    };
    let manager = find(null_mut(), null_mut(), w!("Progman"))?;
    // SAFETY: see the top of this file.
    unsafe { SendMessageTimeoutW(manager, SPAWN_WORKER, 0xD, 1, SMTO_NORMAL, 1000, null_mut()) };
    let next = |after: &HWND| find(null_mut(), *after, w!("WorkerW"));
    let has_icons = |window: &HWND| find(*window, null_mut(), w!("SHELLDLL_DefView")).is_some();
    find(manager, null_mut(), w!("WorkerW"))
        .or_else(|| next(&std::iter::successors(next(&null_mut()), next).find(has_icons)?))
}

impl Desktop {
    /// There is nothing to connect to.
    pub fn connect() -> Result<Self> {
        Ok(Self { takes_clicks: true })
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
        let (worker, place) =
            (worker().ok_or_else(no_shell)?, window.position.map(|at| at.to_physical::<i32>(1.0)));
        let origin = area_from(worker, GetWindowRect).ok_or_else(no_shell)?.corner;
        let place = place.unwrap_or_default();
        let within = PhysicalPosition::new(place.x - origin.x, place.y - origin.y);
        self.inside(Some(worker as u64), window.with_position(within))
    }

    /// Shows such a window. It was made inactive, and as a child it takes no keys.
    pub fn show_passively(&self, window: &Window) {
        window.set_visible(true);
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
