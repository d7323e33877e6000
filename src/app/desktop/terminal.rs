//! Messages for those who started the toy from a terminal.

use std::io::Write;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: impl std::fmt::Display) {
    let _ = std::io::stderr().write_all(format!("goolamp: {message}\n").as_bytes());
}

/// Whether this is Windows, and the program has been given a console that nobody else uses, as after a
/// double click. That closes with the program. See `GetConsoleProcessList` in Microsoft's documentation.
pub fn has_own_console() -> bool {
    #[cfg(windows)]
    // SAFETY: the list has room for as many ids as is said, and the call keeps no pointer.
    return unsafe {
        windows_sys::Win32::System::Console::GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1
    };
    #[cfg(not(windows))]
    false
}

/// Closes such a console, which would only stand about beside the window.
pub fn leave_own_console() {
    #[cfg(windows)]
    if has_own_console() {
        use windows_sys::Win32::System::Console::*;
        // SAFETY: the system checks each handle, and the one pointer is to a local.
        unsafe {
            // Freeing closes the console's handles but leaves their values, which the next files to be
            // opened get. A message would then be written into one of those.
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                if GetConsoleMode(GetStdHandle(stream), &mut 0) != 0 {
                    SetStdHandle(stream, std::ptr::null_mut());
                }
            }
            FreeConsole();
        }
    }
}

/// Shows the error that ends a program with no terminal, and waits until it has been read.
pub fn show_in_dialog(error: &str) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
    dialog.set_title("goolamp has stopped").set_description(error).show();
}
