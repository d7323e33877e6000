//! X11, by the EWMH and ICCCM specifications.

use super::Area;
use crate::{Error, Result, app::desktop::preflight::no_display};
use glam::{IVec2, UVec2};
use std::ops::Range;
use winit::{
    platform::x11::{WindowAttributesExtX11, WindowType},
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::{Window, WindowAttributes},
};
use x11rb::{
    connection::Connection,
    properties::WmHints,
    protocol::{
        randr::ConnectionExt as _,
        shape::{ConnectionExt as _, SK, SO},
        xproto::{
            AtomEnum, ClipOrdering, ConfigureWindowAux, ConnectionExt, MapState, Rectangle, Screen,
            StackMode,
        },
    },
    rust_connection::RustConnection,
};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_CLIENT_LIST,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        _NET_WM_STATE_HIDDEN,
        _NET_WM_STATE_MAXIMIZED_VERT,
    }
}

/// A connection of its own, beside winit's.
pub struct Desktop {
    server: RustConnection,
    root: u32,
    root_visual: u32,
    atoms: Atoms,
    clickable: Option<Range<u32>>,
}

fn id_of(window: &Window) -> Option<u32> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Xlib(handle) => handle.window.try_into().ok(),
        _ => None,
    }
}

impl Desktop {
    /// Connects to the display.
    pub fn connect() -> Result<Self> {
        let (server, screen) = x11rb::connect(None).map_err(no_display)?;
        let atoms = Atoms::new(&server).map_err(no_display)?.reply().map_err(no_display)?;
        let Screen { root, root_visual, .. } = server.setup().roots[screen];
        Ok(Self { root, root_visual, server, atoms, clickable: None })
    }

    /// The window that `parent` names: with none, the root.
    fn host(&self, parent: Option<u64>) -> Option<u32> {
        parent.map_or(Some(self.root), |id| id.try_into().ok())
    }

    fn area_of(&self, window: u32) -> Option<Area> {
        let size = self.server.get_geometry(window).ok()?.reply().ok()?;
        let corner =
            self.server.translate_coordinates(window, self.root, 0, 0).ok()?.reply().ok()?;
        Some(Area {
            corner: IVec2::new(corner.dst_x.into(), corner.dst_y.into()),
            size: UVec2::new(size.width.into(), size.height.into()),
        })
    }

    /// The monitors, in winit's order. Its own list does not notice one coming or going.
    pub fn monitors(&self) -> Option<Vec<Area>> {
        let screen =
            self.server.randr_get_screen_resources_current(self.root).ok()?.reply().ok()?;
        let area = |controller: &u32| {
            let shown = self.server.randr_get_crtc_info(*controller, 0).ok()?.reply().ok()?;
            let corner = IVec2::new(shown.x.into(), shown.y.into());
            let size = UVec2::new(shown.width.into(), shown.height.into());
            (size.min_element() > 0 && !shown.outputs.is_empty()).then_some(Area { corner, size })
        };
        Some(screen.crtcs.iter().filter_map(area).collect())
    }

    /// The size of another program's window, while it exists.
    pub fn size_of(&self, parent: Option<u64>) -> Option<UVec2> {
        Some(self.area_of(self.host(parent)?)?.size)
    }

    /// A window inside that one.
    pub fn inside(
        &self,
        parent: Option<u64>,
        window: WindowAttributes,
    ) -> Result<WindowAttributes> {
        let host =
            self.host(parent).ok_or_else(|| Error::Input("that is no window's id".into()))?;
        let window = window.with_embed_parent_window(host).with_override_redirect(true);
        // Not the host's own visual, which may have 32 bits: Mesa's software driver leaves that black.
        Ok(window.with_x11_visual(self.root_visual))
    }

    /// A window behind all others.
    pub fn behind(&self, window: WindowAttributes) -> Result<WindowAttributes> {
        Ok(window.with_x11_window_type(vec![WindowType::Desktop]))
    }

    /// Shows such a window, which takes no keys and no clicks.
    pub fn show_passively(&self, window: &Window) {
        let Some(id) = id_of(window) else { return };
        let hints = WmHints { input: Some(false), ..WmHints::new() };
        let _ = hints.set(&self.server, id).map(|cookie| cookie.check());
        let _ = window.set_cursor_hittest(false);
        window.set_visible(true);
        let lowest = ConfigureWindowAux::new().stack_mode(StackMode::BELOW);
        let _ = self.server.configure_window(id, &lowest).map(|cookie| cookie.check());
    }

    fn list(&self, window: u32, name: u32) -> Vec<u32> {
        let reply = self.server.get_property(false, window, name, AtomEnum::ANY, 0, 4096).ok();
        reply.and_then(|cookie| Some(cookie.reply().ok()?.value32()?.collect())).unwrap_or_default()
    }

    /// Whether a maximised or fullscreen window hides `monitor`. Under a compositor the server
    /// itself never says so.
    pub fn is_covered(&self, monitor: Area) -> bool {
        let atoms = &self.atoms;
        self.list(self.root, atoms._NET_CLIENT_LIST).into_iter().any(|window| {
            let state = self.list(window, atoms._NET_WM_STATE);
            let is_shown = || {
                let attributes = self.server.get_window_attributes(window).ok()?.reply().ok()?;
                (attributes.map_state == MapState::VIEWABLE).then(|| self.area_of(window))?
            };
            let fills = [atoms._NET_WM_STATE_FULLSCREEN, atoms._NET_WM_STATE_MAXIMIZED_VERT];
            fills.iter().any(|atom| state.contains(atom))
                && !state.contains(&atoms._NET_WM_STATE_HIDDEN)
                && is_shown().is_some_and(|area| monitor.is_covered_by(area))
        })
    }

    /// Lets clicks outside `columns` of `window` reach what is behind it.
    pub fn take_clicks_in(&mut self, window: &Window, columns: Range<u32>) {
        let is_new = self.clickable.replace(columns.clone()).as_ref() != Some(&columns);
        if let Some(id) = id_of(window).filter(|_| is_new) {
            let (x, width) = (columns.start as i16, columns.len() as u16);
            let solid = [Rectangle { x, y: 0, width, height: i16::MAX as u16 }];
            let order = ClipOrdering::UNSORTED;
            let request = self.server.shape_rectangles(SO::SET, SK::INPUT, order, id, 0, 0, &solid);
            let _ = request.map(|cookie| cookie.check());
        }
    }
}
