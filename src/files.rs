//! The disk: reading users' files within limits, and writing files so that a failure loses nothing.

use crate::{
    Error, Result,
    asset::{AssetFile, FileSource, MIB},
    cleanup::Cleanup,
    drawing::FontBook,
};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
#[cfg(desktop)]
use std::time::Duration;
use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

/// Reads a whole file, or refuses it as soon as it proves longer than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    // A pipe or a device has no length to ask for.
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        let problem = format!("it is larger than the limit of {} MiB", limit / MIB);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, problem));
    }
    Ok(bytes)
}

/// Reads a file that the user named, of at most `limit` bytes. An error names it.
pub fn read_named(path: &Path, limit: u64) -> Result<AssetFile> {
    let bytes = read(path, limit).map_err(|cause| {
        let is_large = cause.kind() == io::ErrorKind::FileTooLarge;
        let remedy = if is_large { "Use a smaller file" } else { "Check the path" };
        Error::in_file(path, format!("cannot read it: {cause}. {remedy}"))
    })?;
    Ok(AssetFile { path: path.to_owned(), bytes: bytes.into(), carried: false })
}

/// The disk, as a source of a scene's files.
pub const DISK: FileSource = FileSource { loaded: Vec::new(), read };

/// The system's fonts and the built-in one, read only when a drawing has text.
pub fn system_fonts() -> &'static FontBook {
    static FONTS: FontBook = FontBook::new(usvg::fontdb::Database::load_system_fonts);
    &FONTS
}

/// What a draft's name starts with, and how many random letters follow.
const DRAFT_PREFIX: &str = ".goolamp";
const DRAFT_LETTERS: usize = 6;

/// Removes from `folder` the drafts of programs that were killed while writing them.
#[cfg(desktop)]
pub fn remove_dead_drafts(folder: &Path) {
    /// Where a lock would keep ffmpeg out of a draft, one that has been left this long is dead.
    const LONGEST_REST: Duration = Duration::from_secs(86_400);
    let is_draft = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let rest = name.to_str().and_then(|name| name.strip_prefix(DRAFT_PREFIX));
        rest.is_some_and(|rest| {
            rest.len() == DRAFT_LETTERS && rest.chars().all(char::is_alphanumeric)
        }) && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    let is_dead = |draft: File| match cfg!(unix) {
        true => draft.try_lock().is_ok(),
        false => {
            let rest = draft.metadata().and_then(|own| own.modified()).map(|time| time.elapsed());
            matches!(rest, Ok(Ok(rest)) if rest > LONGEST_REST)
        }
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_draft) {
        if File::open(entry.path()).is_ok_and(is_dead) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A file that is written beside its place and renamed over it, so that the old one stays whole
/// until the new one is. Dropped before [`Self::commit`], it is deleted.
pub struct Draft {
    file: tempfile::NamedTempFile,
    target: PathBuf,
    _cleanup: Cleanup,
}

impl Draft {
    /// A draft of the file at `path`.
    pub fn new(path: &Path) -> Result<Self> {
        // Renaming would replace a link instead of writing through it.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        // Renaming asks only the folder's permission.
        if fs::metadata(&target).is_ok_and(|old| old.is_file() && old.permissions().readonly()) {
            return Err(Error::in_file(
                path,
                "this file is read-only; allow writing to it, or use another",
            ));
        }
        let folder =
            if is_special(&target) { std::env::temp_dir() } else { target.with_file_name("") };
        let create = || {
            tempfile::Builder::new()
                .prefix(DRAFT_PREFIX)
                .rand_bytes(DRAFT_LETTERS)
                .make_in(folder, |path| File::create_new(path))
        };
        let (file, cleanup) = Cleanup::register(create, |file| {
            let draft = file.path().to_owned();
            || _ = fs::remove_file(draft)
        })
        // The system's own message would name the draft, which the user has never heard of.
        .map_err(|error| Error::writing(path)(error.kind().into()))?;
        // It shows that the draft is alive. Where files cannot be locked, none is taken for dead.
        if cfg!(unix) {
            let _ = file.as_file().try_lock();
        }
        Ok(Self { file, target, _cleanup: cleanup })
    }

    /// An error unless a file could be written at `path`, so that no long work is done in vain.
    #[cfg(desktop)]
    pub fn check(path: &Path) -> Result<()> {
        if path.is_dir() {
            return Err(Error::writing(path)(io::ErrorKind::IsADirectory.into()));
        }
        let draft = Self::new(path)?;
        remove_dead_drafts(&draft.path().with_file_name(""));
        Ok(())
    }

    /// The open draft.
    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Where the draft is, for another program to write it.
    #[cfg(desktop)]
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Puts it in its place.
    pub fn commit(self) -> Result<()> {
        let Self { file, target, _cleanup } = self;
        let attempt = || {
            if is_special(&target) {
                return io::copy(
                    &mut file.reopen()?,
                    &mut File::options().write(true).open(&target)?,
                )
                .map(drop);
            }
            if let Ok(old) = fs::metadata(&target) {
                file.as_file().set_permissions(old.permissions())?;
            }
            file.as_file().sync_all()?;
            file.persist(&target).map(drop).map_err(|failure| failure.error)
        };
        attempt().map_err(Error::writing(&target))
    }
}

/// An error if writing `output` would replace one of `inputs`, by whatever path or link.
#[cfg(desktop)]
pub fn refuse_inputs(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    // Comparing opens both, which would wait for ever on a pipe.
    let is_it = |input: &&PathBuf| {
        input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
    };
    match output.is_file().then(|| inputs.iter().find(is_it)).flatten() {
        Some(input) => {
            let problem = format!(
                "this is the input {}, which would be lost; choose another output",
                input.display()
            );
            Err(Error::in_file(output, problem))
        }
        None => Ok(()),
    }
}

/// Whether `path` is a device, a pipe or a folder, which must not be renamed over.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|old| !old.is_file())
}

/// Writes a whole file through a [`Draft`].
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let draft = Draft::new(path)?;
    let mut writer = BufWriter::new(draft.file());
    write(&mut writer).and_then(|()| writer.flush()).map_err(Error::writing(path))?;
    drop(writer);
    draft.commit()
}

/// Writes RGBA8 pixels, as [`Offscreen::render`](crate::Offscreen::render) gives them, to a PNG
/// file. If that fails, any old file at `path` stays whole.
pub fn save_png(path: impl AsRef<Path>, size: [u32; 2], pixels: &[u8]) -> Result<()> {
    let [width, height] = size;
    write_atomically(path.as_ref(), |file| {
        if pixels.len() as u64 != 4 * u64::from(width) * u64::from(height) {
            return Err(io::Error::other("the pixels do not match the size"));
        }
        let encoder = PngEncoder::new(file);
        encoder
            .write_image(pixels, width, height, ExtendedColorType::Rgba8)
            .map_err(io::Error::other)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.png");
        fs::write(&path, "old").unwrap();
        let result = write_atomically(&path, |file| {
            file.write_all(&[0; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(result.unwrap_err().to_string().contains("kept.png"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
