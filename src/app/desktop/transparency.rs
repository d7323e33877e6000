//! Whether a transparent window would show. X11 grants one even where it cannot.

use winit::event_loop::ActiveEventLoop;

/// On X11 it takes a compositor and a real GPU: Mesa's software driver (22.3, at least) sends 24-bit
/// pictures, which a 32-bit window drops, so that nothing shows at all.
#[cfg(wayland)]
pub fn would_show(event_loop: &ActiveEventLoop, instance: &wgpu::Instance) -> bool {
    use winit::platform::x11::ActiveEventLoopExtX11;
    let is_real = |adapter: &wgpu::Adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu;
    !event_loop.is_x11()
        || (has_compositor().unwrap_or(false)
            && crate::gpu::rank_adapters(instance, None)
                .is_ok_and(|adapters| is_real(&adapters[0])))
}

/// Elsewhere the surface's alpha modes tell the truth, if the back end that can do it has an adapter.
#[cfg(not(all(unix, not(target_os = "macos"))))]
pub fn would_show(_: &ActiveEventLoop, instance: &wgpu::Instance) -> bool {
    crate::gpu::rank_adapters(instance, None).is_ok()
}

/// A compositor announces itself by owning this selection, says the EWMH specification.
#[cfg(wayland)]
fn has_compositor() -> Option<bool> {
    use x11rb::protocol::xproto::ConnectionExt;
    let (server, screen) = x11rb::connect(None).ok()?;
    let name = format!("_NET_WM_CM_S{screen}");
    let selection = server.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom;
    Some(server.get_selection_owner(selection).ok()?.reply().ok()?.owner != x11rb::NONE)
}
