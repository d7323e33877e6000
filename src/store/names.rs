//! The names of My scenes, which are the names of their files on every system.

use std::path::Path;

/// The longest name, in characters.
const MAX_NAME_LENGTH: usize = 60;
/// What is kept free of those for a number.
const NUMBER_LENGTH: usize = 5;
/// Some system or other takes none of these in a file's name.
const NOT_IN_NAMES: &str = r#"/\:*?"<>|"#;

/// What the scene file at `path` is called.
pub fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether two names are the same to a file system that takes no notice of case.
pub fn are_alike(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// `name` if it is not taken, and otherwise `name` with a number after it.
pub fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem: String = name.chars().take(MAX_NAME_LENGTH - NUMBER_LENGTH).collect();
    let numbered = (2..).map(|number| format!("{stem} {number}"));
    let whole = name.chars().take(MAX_NAME_LENGTH).collect();
    std::iter::once(whole).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// Why a scene cannot be called `name`, if it cannot.
pub fn name_problem(name: &str) -> Option<String> {
    if name.is_empty() {
        Some("Type a name, or choose one.".to_owned())
    } else if name.contains(|letter: char| letter.is_control() || NOT_IN_NAMES.contains(letter)) {
        Some(format!("A name cannot have any of {NOT_IN_NAMES} in it."))
    } else if name.starts_with('.') {
        Some("A name cannot start with a dot.".to_owned())
    } else if is_device(name) {
        Some("Windows keeps that name for itself. Choose another.".to_owned())
    } else {
        (name.chars().count() > MAX_NAME_LENGTH)
            .then(|| format!("Use at most {MAX_NAME_LENGTH} letters."))
    }
}

/// Windows takes these for devices, whatever follows a dot: see Microsoft's "Naming Files, Paths, and
/// Namespaces".
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let is_digit = |letter: char| letter.is_ascii_digit() || "¹²³".contains(letter);
    matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || matches!(stem.strip_suffix(is_digit), Some("COM" | "LPT"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_of_devices_are_refused_and_their_lookalikes_are_not() {
        for name in ["CON", "nul.txt", "Aux .old", "com1", "LPT²", "a/b", ".a", ""] {
            assert!(name_problem(name).is_some(), "{name}");
        }
        for name in ["Console", "com", "com10", "my nul", "Zoë's lamp"] {
            assert_eq!(name_problem(name), None, "{name}");
        }
    }
}
