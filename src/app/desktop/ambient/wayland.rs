//! The wallpaper on Wayland, through wlr-layer-shell, which winit lacks. A compositor asks for no
//! frames of a surface that is covered, so then it stops by itself.

use super::{NewPlayer, SURVEY_PERIOD, claim::Claim, screens::Screens};
use crate::{
    Error, Result,
    app::{
        desktop::{
            display_loss, graphics::Graphics, jobs::Jobs, preflight::no_display, window::no_monitor,
        },
        options::Options,
    },
};
use smithay_client_toolkit::{
    compositor::{CompositorHandler, CompositorState, Region},
    output::{OutputHandler, OutputState},
    reexports::{
        calloop::EventLoop,
        calloop_wayland_source::WaylandSource,
        client::{
            Connection, Proxy, QueueHandle,
            globals::registry_queue_init,
            protocol::{
                wl_output::{Transform, WlOutput},
                wl_surface::WlSurface,
            },
        },
    },
    registry::{ProvidesRegistryState, RegistryState},
    shell::{
        WaylandSurface,
        wlr_layer::{
            Anchor, Layer, LayerShell, LayerShellHandler, LayerSurface, LayerSurfaceConfigure,
        },
    },
};
use std::{ptr::NonNull, sync::Arc, time::Instant};
use wayland_backend::client::Backend;
use wgpu::rwh::{self, HandleError, HasDisplayHandle, HasWindowHandle};

const NO_LAYER_SHELL: &str = "this desktop lets no program draw its wallpaper: it lacks \
    wlr-layer-shell, as GNOME does. Make a looping video for a video wallpaper extension instead:\n  \
    goolamp render lamp3d --loop --size 1920x1080 -o wallpaper.mp4";

/// A monitor's background, as wgpu takes it.
struct Background {
    layer: LayerSurface,
    display: Backend,
    output: WlOutput,
}

impl HasDisplayHandle for Background {
    fn display_handle(&self) -> Result<rwh::DisplayHandle<'_>, HandleError> {
        self.display.display_handle()
    }
}

impl HasWindowHandle for Background {
    fn window_handle(&self) -> Result<rwh::WindowHandle<'_>, HandleError> {
        let surface = NonNull::new(self.layer.wl_surface().id().as_ptr().cast());
        let handle = rwh::WaylandWindowHandle::new(surface.ok_or(HandleError::Unavailable)?);
        // SAFETY: the surface lives as long as `self.layer`.
        Ok(unsafe { rwh::WindowHandle::borrow_raw(handle.into()) })
    }
}

/// What the compositor has said of a background.
struct Status {
    /// In logical pixels.
    size: [u32; 2],
    /// When the last frame was handed over, until another is asked for.
    waiting_since: Option<Instant>,
}

struct Host {
    screens: Screens<Background, Status>,
    /// Backgrounds that have no size yet.
    unsized_backgrounds: Vec<Arc<Background>>,
    registry: RegistryState,
    outputs: OutputState,
    compositor: CompositorState,
    shell: LayerShell,
    failure: Option<Error>,
}

/// Plays behind all windows until it is told to stop.
pub fn run(new_player: NewPlayer, options: Options) -> Result<()> {
    let connection = Connection::connect_to_env().map_err(no_display)?;
    let (globals, mut queue) = registry_queue_init(&connection).map_err(no_display)?;
    let (handle, mut event_loop) = (queue.handle(), EventLoop::try_new().map_err(no_display)?);
    let signal = event_loop.get_signal();
    let jobs = Jobs::new(move || signal.wakeup())?;
    let mut host = Host {
        shell: LayerShell::bind(&globals, &handle)
            .map_err(|_| Error::Platform(NO_LAYER_SHELL.into()))?,
        compositor: CompositorState::bind(&globals, &handle).map_err(no_display)?,
        registry: RegistryState::new(&globals),
        outputs: OutputState::new(&globals, &handle),
        screens: Screens::new(
            Graphics::new(connection.backend(), false),
            jobs,
            new_player,
            options,
        ),
        unsized_backgrounds: Vec::new(),
        failure: None,
    };
    // The monitors, and then their backgrounds' sizes.
    for _ in 0..2 {
        queue.roundtrip(&mut host).map_err(no_display)?;
    }
    let count = host.outputs.outputs().count();
    let missing = host.screens.options.monitor.filter(|number| *number >= count);
    host.failure.take().or(missing.map(|number| no_monitor(number, count))).map_or(Ok(()), Err)?;
    let claim = Claim::take()?;
    WaylandSource::new(connection, queue).insert(event_loop.handle()).map_err(no_display)?;
    while !host.screens.quitting && !claim.is_revoked() {
        let rest = host.plan(&handle)?.saturating_duration_since(Instant::now());
        event_loop.dispatch(rest, &mut host).map_err(|_| display_loss::error())?;
        host.failure.take().map_or(Ok(()), Err)?;
    }
    Ok(())
}

impl Host {
    /// Pixels to a logical one on `background`'s monitor.
    fn scale_of(&self, background: &Background) -> u32 {
        self.outputs.info(&background.output).map_or(1, |info| info.scale_factor.max(1) as u32)
    }

    /// Draws what is due, and says when to come back.
    fn plan(&mut self, handle: &QueueHandle<Self>) -> Result<Instant> {
        for index in 0..self.screens.all.len() {
            let scale = self.scale_of(&self.screens.all[index].window);
            let screen = &mut self.screens.all[index];
            let Status { size, waiting_since } = screen.state;
            screen.set_covered(waiting_since.is_some_and(|since| since.elapsed() > SURVEY_PERIOD));
            if waiting_since.is_none() && screen.due().is_some_and(|due| due <= Instant::now()) {
                self.screens.draw(
                    index,
                    size.map(|side| side * scale),
                    None,
                    |background, status| {
                        let surface = background.layer.wl_surface();
                        surface.set_buffer_scale(scale as i32);
                        surface.frame(handle, surface.clone());
                        status.waiting_since = Some(Instant::now());
                    },
                )?;
            }
        }
        let (compiles, now) = (self.screens.do_chores(), Instant::now());
        let ready = self.screens.all.iter().filter(|screen| screen.state.waiting_since.is_none());
        let survey = if compiles { now } else { now + SURVEY_PERIOD };
        Ok(ready.filter_map(|screen| screen.due()).fold(survey, Instant::min))
    }

    fn close(&mut self, is_gone: impl Fn(&Background) -> bool) {
        self.screens.all.retain(|screen| !is_gone(&screen.window));
        self.unsized_backgrounds.retain(|background| !is_gone(background));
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
        // Above a still wallpaper, which would otherwise hide it half the time.
        let layer = self.shell.create_layer_surface(
            handle,
            surface,
            Layer::Bottom,
            Some("goolamp"),
            Some(&output),
        );
        layer.set_anchor(Anchor::all());
        layer.set_exclusive_zone(-1);
        layer.commit();
        self.unsized_backgrounds.push(Arc::new(Background {
            layer,
            display: connection.backend(),
            output,
        }));
    }

    fn update_output(&mut self, _: &Connection, _: &QueueHandle<Self>, _: WlOutput) {
        self.screens.all.iter_mut().for_each(|screen| screen.stale = true);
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
            let added = self.screens.add(background, size, Status { size, waiting_since: None });
            self.failure = self.failure.take().or(added.err());
        }
        for screen in self.screens.all.iter_mut().filter(|screen| screen.window.layer == *layer) {
            (screen.state.size, screen.stale) = (size, true);
        }
    }
}

impl CompositorHandler for Host {
    fn frame(&mut self, _: &Connection, _: &QueueHandle<Self>, surface: &WlSurface, _time: u32) {
        let own = self
            .screens
            .all
            .iter_mut()
            .filter(|screen| screen.window.layer.wl_surface() == surface);
        own.for_each(|screen| screen.state.waiting_since = None);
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
