//! Tests from outside the library: the real binary, a real window and the allocator. They are one
//! program, so that wgpu is linked once.

#[cfg(target_os = "linux")]
mod ambient;
#[cfg(target_os = "linux")]
mod app;
mod beat;
#[cfg(target_os = "linux")]
mod bus;
mod cli;
mod clips;
mod corners;
#[cfg(target_os = "linux")]
mod desktop;
mod embedding;
#[cfg(target_os = "linux")]
mod homes;
#[cfg(target_os = "linux")]
mod install;
#[cfg(target_os = "linux")]
mod keeping;
mod lamp;
mod lamp3d;
mod layout;
#[cfg(target_os = "linux")]
mod listening;
#[cfg(target_os = "linux")]
mod losses;
#[cfg(target_os = "linux")]
mod manual;
mod memory;
#[cfg(target_os = "linux")]
mod platforms;
mod release;
#[cfg(target_os = "linux")]
mod routine;
#[cfg(target_os = "linux")]
mod soak;
#[cfg(target_os = "linux")]
mod sound;
#[cfg(target_os = "linux")]
mod user;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod window_managers;

use std::process::Command;

/// The binary, with no display. `arguments` are split at spaces.
fn goolamp(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_goolamp"));
    command.args(arguments.split_whitespace()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env_remove("XDG_CURRENT_DESKTOP").env_remove("SWAYSOCK");
    // The user's own scenes must play no part, and must not be migrated.
    command.env("HOME", env!("CARGO_TARGET_TMPDIR")).env_remove("XDG_CONFIG_HOME");
    // The machine's own battery, lock and screen reader must play no part.
    command
        .env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:")
        .env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    command
}

/// What a command that must succeed prints.
fn output_of(command: &mut Command) -> Vec<u8> {
    let output =
        command.output().unwrap_or_else(|error| panic!("{command:?}: {error}; run scripts/test"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// What a command that must succeed prints, as text.
fn text_of(command: &mut Command) -> String {
    String::from_utf8(output_of(command)).unwrap()
}
