//! The wallpaper on Wayland, through wlr-layer-shell, which winit lacks. It rests while the
//! compositor asks for no frames, or says that a window covers it.

mod background;
mod span;
mod toplevels;

use super::{Role, SURVEY_PERIOD, Show, screens::Screens};
use crate::{
    Error, Result,
    app::{
        desktop::{
            claim::WALLPAPER,
            display_loss,
            graphics::Graphics,
            jobs::{Jobs, Keeps},
            preflight::no_display,
            session,
            window::no_monitor,
        },
        tell,
    },
};
use background::Background;
use smithay_client_toolkit::{
    compositor::{CompositorHandler, CompositorState, Region},
    output::{OutputHandler, OutputState},
    reexports::{
        calloop::EventLoop,
        calloop_wayland_source::WaylandSource,
        client::{
            Connection, QueueHandle, delegate_dispatch, delegate_noop,
            globals::{GlobalList, registry_queue_init},
            protocol::{
                wl_output::{Transform, WlOutput},
                wl_surface::WlSurface,
            },
        },
        protocols::wp::viewporter::client::{wp_viewport::WpViewport, wp_viewporter::WpViewporter},
        protocols_wlr::foreign_toplevel::v1::client::zwlr_foreign_toplevel_handle_v1::ZwlrForeignToplevelHandleV1,
    },
    registry::{ProvidesRegistryState, RegistryState},
    shell::{
        WaylandSurface,
        wlr_layer::{
            Anchor, Layer, LayerShell, LayerShellHandler, LayerSurface, LayerSurfaceConfigure,
        },
    },
};
use std::{sync::Arc, time::Instant};
use toplevels::Toplevels;

const KDE_NOTICE: &str = "Plasma draws its icons on its own wallpaper, so they are hidden while \
    this one runs. To keep them, install Qt's QML module for Wayland compositors, and set the wallpaper again";

/// What the compositor has said of a background.
#[derive(Clone, Copy)]
struct Status {
    /// In logical pixels.
    size: [u32; 2],
    /// When the last frame was handed over, until another is asked for.
    waiting_since: Option<Instant>,
}

struct Host {
    screens: Screens<Background, Status>,
    /// While the picture spans the monitors: the backgrounds that repeat the one screen's.
    followers: Vec<span::Follower>,
    /// Backgrounds that have no size yet.
    unsized_backgrounds: Vec<Arc<Background>>,
    registry: RegistryState,
    outputs: OutputState,
    compositor: CompositorState,
    shell: LayerShell,
    layer: Layer,
    viewporter: Option<WpViewporter>,
    toplevels: Toplevels,
    failure: Option<Error>,
}

/// Plays behind all windows until it is told to stop.
pub fn run(show: Show) -> Result<()> {
    let connection = Connection::connect_to_env().map_err(no_display)?;
    let (globals, mut queue) = registry_queue_init(&connection).map_err(no_display)?;
    let handle = queue.handle();
    let mut event_loop = EventLoop::try_new().map_err(no_display)?;
    let signal = event_loop.get_signal();
    let jobs = Jobs::new(Keeps::Nothing, move || signal.wakeup())?;
    let mut host = Host {
        shell: LayerShell::bind(&globals, &handle).map_err(|_| session::no_wallpaper())?,
        viewporter: globals.bind(&handle, 1..=1, ()).ok(),
        layer: choose_layer(&globals),
        toplevels: Toplevels::default(),
        compositor: CompositorState::bind(&globals, &handle).map_err(no_display)?,
        registry: RegistryState::new(&globals),
        outputs: OutputState::new(&globals, &handle),
        screens: Screens::new(
            Role::Wallpaper,
            Graphics::new(connection.backend(), false),
            jobs,
            show,
        )?,
        followers: Vec::new(),
        unsized_backgrounds: Vec::new(),
        failure: None,
    };
    // Fullscreen windows are known from version 2. Not every compositor offers any.
    let _manager = globals.bind::<toplevels::Manager, _, _>(&handle, 2..=3, ());
    if session::is("kde") {
        tell(KDE_NOTICE);
    }
    // The monitors, and then their backgrounds' sizes.
    for _ in 0..2 {
        queue.roundtrip(&mut host).map_err(no_display)?;
    }
    let count = host.outputs.outputs().count();
    let missing = host.screens.options.monitor.filter(|number| *number >= count);
    host.failure.take().or(missing.map(|number| no_monitor(number, count))).map_or(Ok(()), Err)?;
    let claim = WALLPAPER.take()?;
    WaylandSource::new(connection, queue).insert(event_loop.handle()).map_err(no_display)?;
    while !host.screens.quitting && !claim.is_revoked() {
        let rest = host.plan(&handle)?.saturating_duration_since(Instant::now());
        event_loop.dispatch(rest, &mut host).map_err(|_| display_loss::error())?;
        host.failure.take().map_or(Ok(()), Err)?;
    }
    Ok(())
}

/// The background layer, since on the bottom one it would hide Sway's bar. But Plasma keeps its own
/// wallpaper above that layer. So does Sway 1.7, which puts each new surface under the older ones,
/// and is known by its lack of single-pixel buffers.
fn choose_layer(globals: &GlobalList) -> Layer {
    let is_recent = globals.contents().with_list(|all| {
        all.iter().any(|global| global.interface == "wp_single_pixel_buffer_manager_v1")
    });
    if is_recent && !session::is("kde") { Layer::Background } else { Layer::Bottom }
}

impl Host {
    /// Draws what is due, and says when to come back.
    fn plan(&mut self, handle: &QueueHandle<Self>) -> Result<Instant> {
        self.follow_span()?;
        self.lead_with_one_that_is_ready();
        for index in 0..self.screens.all.len() {
            let screen = &self.screens.all[index];
            let background = screen.driver.window.clone();
            let status = screen.state;
            let others_are_covered =
                self.followers.iter().all(|own| self.is_covered(&own.background, own.status));
            let is_covered = self.is_covered(&background, status) && others_are_covered;
            let screen = &mut self.screens.all[index];
            if is_covered && !screen.driver.is_covered() {
                // A request for a frame counts only once it is committed. Presenting does that,
                // but it may have failed, and then no answer would ever come.
                background.layer.wl_surface().commit();
            }
            screen.driver.set_covered(is_covered);
            if status.waiting_since.is_none() && screen.is_due() {
                let (pixels, inset) = self.frame_for(&background, status);
                self.screens.all[index].driver.inset = inset;
                self.screens.all[index].driver.shape = self.whole().map(|whole| whole.size.into());
                self.screens.run_frame(index, pixels, None, |status| {
                    status.ask_for_frame(&background, handle)
                })?;
                self.repeat_on_followers(handle)?;
            }
        }
        let tending = self.screens.tend();
        let ready = self.screens.all.iter().filter(|screen| screen.state.waiting_since.is_none());
        let frames = ready.map(|screen| screen.driver.frame_due(None));
        Ok(frames.chain([tending]).flatten().fold(Instant::now() + SURVEY_PERIOD, Instant::min))
    }

    fn is_covered(&self, background: &Background, status: Status) -> bool {
        status.waiting_since.is_some_and(|since| since.elapsed() > SURVEY_PERIOD)
            || self.toplevels.cover(&background.output)
    }

    /// Starts a player on `background`.
    fn add(&mut self, background: Arc<Background>, status: Status) -> Result<()> {
        let (pixels, _) = self.frame_for(&background, status);
        self.screens.add(background, pixels, self.whole().map(|whole| whole.size.into()), status)
    }

    /// What is known of each background that `is_it` picks.
    fn statuses(
        &mut self,
        is_it: impl Fn(&Background) -> bool,
    ) -> impl Iterator<Item = &mut Status> {
        let screens = self.screens.all.iter_mut().map(|own| (&own.driver.window, &mut own.state));
        let followers = self.followers.iter_mut().map(|own| (&own.background, &mut own.status));
        screens
            .chain(followers)
            .filter(move |(background, _)| is_it(background))
            .map(|(_, status)| status)
    }

    fn mark_stale(&mut self) {
        self.screens.all.iter_mut().for_each(|screen| screen.driver.mark_stale());
    }

    fn close(&mut self, is_gone: impl Fn(&Background) -> bool) {
        // The world goes on in any background that is left.
        if !self.followers.is_empty()
            && self.screens.all.iter().any(|screen| is_gone(&screen.driver.window))
        {
            self.lead_with(0);
        }
        self.followers.retain(|follower| !is_gone(&follower.background));
        self.screens.all.retain(|screen| !is_gone(&screen.driver.window));
        self.unsized_backgrounds.retain(|background| !is_gone(background));
        self.mark_stale();
    }
}

impl Status {
    /// Has the compositor say when it wants the frame after the one that is about to be handed over.
    fn ask_for_frame(&mut self, background: &Background, handle: &QueueHandle<Host>) {
        let surface = background.layer.wl_surface();
        surface.frame(handle, surface.clone());
        self.waiting_since = Some(Instant::now());
    }
}

impl OutputHandler for Host {
    fn output_state(&mut self) -> &mut OutputState {
        &mut self.outputs
    }

    fn new_output(
        &mut self,
        connection: &Connection,
        handle: &QueueHandle<Self>,
        output: WlOutput,
    ) {
        let number = self.outputs.outputs().position(|known| known == output);
        if self.screens.options.monitor.is_some_and(|chosen| Some(chosen) != number) {
            return;
        }
        let surface = self.compositor.create_surface(handle);
        if let Ok(nothing) = Region::new(&self.compositor) {
            surface.set_input_region(Some(nothing.wl_region()));
        }
        let viewport = self.viewporter.as_ref().map(|all| all.get_viewport(&surface, handle, ()));
        let layer = self.shell.create_layer_surface(
            handle,
            surface,
            self.layer,
            Some("goolamp"),
            Some(&output),
        );
        layer.set_anchor(Anchor::all());
        layer.set_exclusive_zone(-1);
        layer.commit();
        self.unsized_backgrounds.push(Arc::new(Background {
            layer,
            viewport,
            display: connection.backend(),
            output,
        }));
    }

    fn update_output(&mut self, _: &Connection, _: &QueueHandle<Self>, _: WlOutput) {
        self.mark_stale();
    }

    fn output_destroyed(&mut self, _: &Connection, _: &QueueHandle<Self>, output: WlOutput) {
        self.close(|background| background.output == output);
    }
}

impl LayerShellHandler for Host {
    fn closed(&mut self, _: &Connection, _: &QueueHandle<Self>, layer: &LayerSurface) {
        self.close(|background| background.layer == *layer);
    }

    fn configure(
        &mut self,
        _: &Connection,
        _: &QueueHandle<Self>,
        layer: &LayerSurface,
        configure: LayerSurfaceConfigure,
        _serial: u32,
    ) {
        let size = <[u32; 2]>::from(configure.new_size).map(|side| side.max(1));
        let fresh = self.unsized_backgrounds.extract_if(.., |own| own.layer == *layer).next();
        if let Some(background) = fresh {
            let status = Status { size, waiting_since: None };
            if self.screens.spans() && !self.screens.all.is_empty() {
                self.followers.push(span::Follower::new(background, status));
            } else {
                let added = self.add(background, status);
                self.failure = self.failure.take().or(added.err());
            }
        }
        self.statuses(|own| own.layer == *layer).for_each(|status| status.size = size);
        self.mark_stale();
    }
}

impl CompositorHandler for Host {
    fn frame(&mut self, _: &Connection, _: &QueueHandle<Self>, surface: &WlSurface, _time: u32) {
        self.statuses(|own| own.layer.wl_surface() == surface)
            .for_each(|status| status.waiting_since = None);
        // One that has missed a frame of a still picture would otherwise never get it.
        if self.followers.iter().any(|own| own.is_behind && own.status.waiting_since.is_none()) {
            self.mark_stale();
        }
    }

    fn scale_factor_changed(
        &mut self,
        _: &Connection,
        _: &QueueHandle<Self>,
        _: &WlSurface,
        _: i32,
    ) {
    }

    fn transform_changed(
        &mut self,
        _: &Connection,
        _: &QueueHandle<Self>,
        _: &WlSurface,
        _: Transform,
    ) {
    }

    fn surface_enter(
        &mut self,
        _: &Connection,
        _: &QueueHandle<Self>,
        _: &WlSurface,
        _: &WlOutput,
    ) {
    }

    fn surface_leave(
        &mut self,
        _: &Connection,
        _: &QueueHandle<Self>,
        _: &WlSurface,
        _: &WlOutput,
    ) {
    }
}

impl AsMut<Toplevels> for Host {
    fn as_mut(&mut self) -> &mut Toplevels {
        &mut self.toplevels
    }
}

impl ProvidesRegistryState for Host {
    fn registry(&mut self) -> &mut RegistryState {
        &mut self.registry
    }

    smithay_client_toolkit::registry_handlers![OutputState];
}

smithay_client_toolkit::delegate_compositor!(Host);
smithay_client_toolkit::delegate_layer!(Host);
smithay_client_toolkit::delegate_output!(Host);
smithay_client_toolkit::delegate_registry!(Host);
delegate_noop!(Host: WpViewporter);
delegate_noop!(Host: WpViewport);
delegate_dispatch!(Host: [toplevels::Manager: ()] => Toplevels);
delegate_dispatch!(Host: [ZwlrForeignToplevelHandleV1: ()] => Toplevels);
