//! Reading users' files within limits, and writing files so that a failure loses nothing.

use crate::{Error, Result};
use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

/// One mebibyte, the unit of the file size limits.
pub const MIB: u64 = 1 << 20;

/// Where goolamp keeps its own files, if the user has a home.
pub fn config_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "goolamp")?.config_dir().to_owned())
}

/// Whether `path` ends in one of `extensions`, in any case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|end| extensions.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// Reads a whole file, or refuses it as soon as it proves longer than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(
        |cause| Error::in_file(path, format!("cannot read it: {cause}. Check the path")),
    )?;
    if bytes.len() as u64 > limit {
        let problem = format!("larger than the limit of {} MiB; use a smaller file", limit / MIB);
        return Err(Error::in_file(path, problem));
    }
    Ok(bytes)
}

/// Decodes text as editors save it: UTF-8 or UTF-16, with or without a byte order mark, or
/// Latin-1, and with any kind of line end.
pub fn decode_text(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|pair| unit(*pair)).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
        },
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// A file that is written beside its place and renamed over it, so that the old one stays whole
/// until the new one is. Dropped before [`Self::commit`], it is deleted.
pub struct Draft {
    file: tempfile::NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// A draft of the file at `path`.
    pub fn new(path: &Path) -> Result<Self> {
        // Renaming would replace a link instead of writing through it.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder =
            if is_special(&target) { std::env::temp_dir() } else { target.with_file_name("") };
        let file = tempfile::Builder::new()
            .prefix(".goolamp")
            .make_in(folder, |path| File::create_new(path));
        Ok(Self {
            file: file.map_err(|error| error.kind().into()).map_err(Error::writing(path))?,
            target,
        })
    }

    /// The open draft.
    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Where the draft is, for another program to write it.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Puts it in its place.
    pub fn commit(self) -> Result<()> {
        let Self { file, target } = self;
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

    #[test]
    fn every_encoding_reads_alike() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            "\u{feff}a\r\né".as_bytes().to_vec(),
            b"a\r\xe9".to_vec(),
            utf16("\u{feff}a\r\né", u16::to_le_bytes),
            utf16("\u{feff}a\né", u16::to_be_bytes),
            utf16("a\né", u16::to_le_bytes),
        ] {
            assert_eq!(decode_text(&bytes), "a\né");
        }
    }
}
