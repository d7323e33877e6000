//! An X server that vanishes. Xlib then exits the program and winit panics, whichever notices
//! first, and neither comes back to our code. So what must be done then is kept ready here.

use crate::Error;
use std::sync::{Mutex, PoisonError};

static BEFORE_EXIT: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);

/// The error for a display that has gone.
pub fn error() -> Error {
    Error::Platform(
        "the connection to the display was lost. `goolamp --resume` brings a window's scene back"
            .to_owned(),
    )
}

/// Sets what to do before exiting, should the display go.
pub fn keep_ready(before_exit: impl FnOnce() + Send + 'static) {
    *BEFORE_EXIT.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(before_exit));
}

/// From now on, losing the X server ends the program with a message. Says whether this is X11.
#[cfg(wayland)]
pub fn watch(event_loop: &winit::event_loop::ActiveEventLoop) -> bool {
    use std::ffi::{c_int, c_void};
    use winit::platform::x11::ActiveEventLoopExtX11;
    type Handler = extern "C" fn(*mut c_void) -> c_int;

    extern "C" fn on_loss(_display: *mut c_void) -> c_int {
        // Held to the end, so that a second thread that notices waits for the first.
        let mut before_exit = BEFORE_EXIT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(save) = before_exit.take() {
            save();
        }
        crate::app::tell(format_args!("error: {}", error()));
        super::signals::exit_now(1)
    }

    if !event_loop.is_x11() {
        return false;
    }
    // SAFETY: winit has loaded this library and keeps it, and the signature is Xlib's.
    let _ = unsafe {
        libloading::Library::new("libX11.so.6").and_then(|xlib| {
            xlib.get::<unsafe extern "C" fn(Handler) -> *mut c_void>(b"XSetIOErrorHandler")
                .map(|set| set(on_loss))
        })
    };
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match x11rb::connect(None) {
        Ok(_) => usual(panic),
        Err(_) => drop(on_loss(std::ptr::null_mut())),
    }));
    true
}

/// Elsewhere the event loop just ends, with an error.
#[cfg(not(all(unix, not(target_os = "macos"))))]
pub fn watch(_: &winit::event_loop::ActiveEventLoop) -> bool {
    false
}
