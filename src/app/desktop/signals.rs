//! Being asked to stop.

/// Calls `stop`, on another thread, for SIGINT, SIGTERM and SIGHUP, or their like on Windows.
/// Should that not be possible, they still end the program, only less tidily.
pub fn on_termination(stop: impl FnMut() + Send + 'static) {
    // SAFETY: ignoring a signal runs no code.
    #[cfg(unix)]
    let ignore_hangup = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let was_ignored = ignore_hangup() == libc::SIG_IGN;
    if let Err(error) = ctrlc::set_handler(stop) {
        log::warn!("cannot handle signals: {error}");
    }
    // Whoever used `nohup` wants it to go on.
    #[cfg(unix)]
    if was_ignored {
        ignore_hangup();
    }
}
