//! The one error type. Every message names the cause and, where there is one, the remedy.

use std::{io, path::PathBuf};

/// What went wrong.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A scene, an argument or an input file is wrong; the user can mend it.
    #[error("{0}")]
    Input(String),
    /// The machine lacks something: an adapter, a display or a system library.
    #[error("{0}")]
    Platform(String),
    /// A file could not be written. Whatever was there before is untouched.
    #[error("cannot write {path}: {cause}. Check that its folder exists, is writable and has room")]
    Write {
        /// The file that was to be written.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Turns the system's error into a failure to write `path`.
    pub(crate) fn writing(path: &std::path::Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }

    /// A fault in the input file at `path`.
    pub(crate) fn in_file(path: &std::path::Path, problem: impl std::fmt::Display) -> Self {
        Self::Input(format!("{}: {problem}", path.display()))
    }
}
