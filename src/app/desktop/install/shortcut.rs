//! A Windows shortcut, as the shell itself writes one, so that its paths may have any letters.

use crate::{Error, Result};
use windows::{
    Win32::{
        System::Com::{
            CLSCTX_INPROC_SERVER, COINIT_APARTMENTTHREADED, CoCreateInstance, CoInitializeEx,
            IPersistFile,
        },
        UI::Shell::{IShellLinkW, ShellLink},
    },
    core::{HSTRING, Interface},
};

/// The contents of a `.lnk` file that starts `program` with `arguments`, which have no quotation marks.
pub fn to_program(program: &str, arguments: &[String]) -> Result<Vec<u8>> {
    let failed =
        |cause: &dyn std::fmt::Display| Error::Platform(format!("cannot make a shortcut: {cause}"));
    // Backslashes before a closing quotation mark count in pairs.
    let quote = |word: &String| format!("\"{word}{}\"", &word[word.trim_end_matches('\\').len()..]);
    let arguments = arguments.iter().map(quote).collect::<Vec<_>>().join(" ");
    let folder = tempfile::tempdir().map_err(|cause| failed(&cause))?;
    let path = folder.path().join("goolamp.lnk");
    // SAFETY: COM is started on this thread first, and each call only reads its strings.
    let save = || unsafe {
        let _ = CoInitializeEx(None, COINIT_APARTMENTTHREADED);
        let link: IShellLinkW = CoCreateInstance(&ShellLink, None, CLSCTX_INPROC_SERVER)?;
        link.SetPath(&HSTRING::from(program))?;
        link.SetArguments(&HSTRING::from(&arguments))?;
        link.cast::<IPersistFile>()?.Save(&HSTRING::from(path.as_path()), false)
    };
    save().map_err(|cause| failed(&cause))?;
    std::fs::read(&path).map_err(|cause| failed(&cause))
}
