//! One entry at the end of `programs:` in `~/.xscreensaver`. At the end, because `selected:` counts
//! them. Every other byte of the file is kept.

use crate::{Error, Result, asset::MIB, files};
use serde::{Deserialize, Serialize};
use std::{io, path::PathBuf};

const KEY: &str = "programs:";
const NAME: &str = "\"Goolamp\"";
/// Ends each entry.
const END: &str = r"\n";

/// What was added to which file.
#[derive(Serialize, Deserialize)]
pub struct Addition {
    pub path: PathBuf,
    /// A letter for each byte, since the file may be in any encoding.
    text: String,
    is_whole_file: bool,
}

fn letters(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| char::from(*byte)).collect()
}

/// Where the value that is being read at `from` ends. A backslash joins a line to the next.
fn value_end(file: &str, from: usize) -> usize {
    let mut end = from;
    for line in file[from..].split_inclusive('\n') {
        let own = line.trim_end_matches(['\n', '\r']);
        if !own.ends_with('\\') || own == line {
            return end + own.len();
        }
        end += line.len();
    }
    end
}

/// Where to add what, to list `command` in `file`.
fn addition(file: &str, command: &str) -> (usize, String) {
    let entry = format!("\\\n  GL: {NAME} {} {END}", letters(command.as_bytes()));
    let is_key =
        |at: &usize| file[..*at].trim_end_matches([' ', '\t']).rsplit('\n').next() == Some("");
    let Some(start) = file.rmatch_indices(KEY).map(|found| found.0).find(is_key) else {
        return (file.len(), format!("\n{KEY} {entry}\n"));
    };
    let end = value_end(file, start);
    let listed =
        file[start..end].trim_end_matches(|letter: char| letter.is_whitespace() || letter == '\\');
    let is_closed = listed.ends_with(END) || listed == KEY;
    (end, if is_closed { entry } else { format!(" {END}{entry}") })
}

/// Takes `added` out of `file` or, once xscreensaver has laid the file out afresh, each entry that
/// runs goolamp.
fn take_out(file: &mut String, added: &str) {
    if let Some(at) = file.find(added) {
        return file.replace_range(at..at + added.len(), "");
    }
    let Some(start) = file.find(&format!("\n{KEY}")).map(|at| at + 1 + KEY.len()) else { return };
    let end = value_end(file, start);
    let is_own = |entry: &&str| entry.contains(NAME) || entry.contains("/goolamp");
    let others: String =
        file[start..end].split_inclusive(END).filter(|entry| !is_own(entry)).collect();
    file.replace_range(start..end, &others);
}

impl Addition {
    fn read(&self) -> Result<Option<String>> {
        match files::read(&self.path, 16 * MIB) {
            Ok(bytes) => Ok(Some(letters(&bytes))),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::in_file(&self.path, format!("cannot read it: {cause}"))),
        }
    }

    fn write(&self, file: &str) -> Result<()> {
        let bytes: Vec<u8> = file.chars().map(|letter| letter as u8).collect();
        files::write_atomically(&self.path, |file| file.write_all(&bytes))
    }

    /// Lists `command` in the file at `path`.
    pub fn make(path: PathBuf, command: &str) -> Result<Self> {
        let mut own = Self { path, text: String::new(), is_whole_file: false };
        let old = own.read()?;
        own.is_whole_file = old.is_none();
        let mut file = old.unwrap_or_default();
        let at;
        (at, own.text) = addition(&file, command);
        file.insert_str(at, &own.text);
        own.write(&file).map(|()| own)
    }

    /// Takes it out again.
    pub fn undo(&self) -> Result<()> {
        let Some(mut file) = self.read()? else { return Ok(()) };
        take_out(&mut file, &self.text);
        if file.is_empty() && self.is_whole_file {
            return std::fs::remove_file(&self.path).map_err(Error::writing(&self.path));
        }
        self.write(&file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_goes_last_and_comes_out_again_however_the_list_ends() {
        for (old, count) in [
            ("mode: one", 1),
            ("# programs: none\nprograms:\n", 1),
            ("programs: \\\n maze \\n\\\n- GL: gears \\n\\\n\nfade: False\n", 3),
            ("programs: maze\r\nfade: False", 2),
        ] {
            let ((at, added), mut file) = (addition(old, "/bin/goolamp --root"), old.to_owned());
            file.insert_str(at, &added);
            let start = file.rfind(KEY).unwrap();
            let list = &file[start..value_end(&file, start)];
            assert!(list.ends_with(r"--root \n") && list.matches(END).count() == count, "{file}");
            take_out(&mut file, &added);
            assert_eq!(file, old);
        }
    }

    #[test]
    fn it_comes_out_of_a_file_that_xscreensaver_has_rewritten() {
        let own = "  GL: \t/bin/goolamp --root \\\n\t --fps 9\t\\n\\\n";
        let mut file =
            format!("mode: one\nprograms:\t\\\n\tmaze\t\\n\\\n{own}\tqix\t\\n\\\n\nfade: 1\n");
        let expected = file.replace(own, "");
        take_out(&mut file, "gone");
        assert_eq!(file, expected);
    }
}
