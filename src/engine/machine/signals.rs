//! Ctrl+C, and requests to terminate.

/// A program that was started under `nohup` goes on ignoring a logout.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    #[cfg(unix)]
    // SAFETY: no handler of ours is installed by it, and ctrlc replaces the setting at once.
    let ignores_logout = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } == libc::SIG_IGN;
    let set = ctrlc::set_handler(handler);
    #[cfg(unix)]
    if ignores_logout {
        // SAFETY: as above.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
    set
}
