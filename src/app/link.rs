//! A scene as the fragment of an address: its file, deflated, in URL-safe Base64.

use crate::{Error, Result, Scene, asset::MIB};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};
use std::io::Read;

/// Browsers take no longer address.
const MAX_LETTERS: usize = 1_000_000;
/// Of the scene's text, with the files that it carries.
const MAX_UNPACKED: u64 = 16 * MIB;

/// Chats cut a longer message short.
pub const CHAT_LETTERS: usize = 2000;
/// What is left of those for the site's own address.
const USUAL_LETTERS: usize = CHAT_LETTERS - 100;

/// The fragment that opens `scene`. Where that would be too long for a chat, it leaves out what nobody
/// would miss.
pub fn write(scene: &Scene) -> Result<String> {
    let exact = pack(scene)?;
    if exact.len() <= USUAL_LETTERS {
        return Ok(exact);
    }
    let mut rough = scene.clone();
    rough.0.roughen();
    pack(&rough)
}

/// The link in `fragment`, without the full stop or bracket that a sentence has put after it. `None`
/// if it is no link, but something like `#top`.
pub fn find(fragment: &str) -> Option<&str> {
    /// What zlib's header becomes in Base64, at each level of compression.
    const STARTS: [&str; 4] = ["eN", "eJ", "eF", "eA"];
    let is_own = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let link = fragment.split(|letter| !is_own(letter)).next()?;
    STARTS.iter().any(|start| link.starts_with(start)).then_some(link)
}

fn pack(scene: &Scene) -> Result<String> {
    let text = scene.to_self_contained_toml()?;
    let mut packed = Vec::new();
    let outcome = ZlibEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut packed);
    let fragment = URL_SAFE_NO_PAD.encode(packed);
    if outcome.is_err() || fragment.len() > MAX_LETTERS || text.len() as u64 > MAX_UNPACKED {
        return Err(Error::Input(
            "this scene is too large for a link; share it as a file instead".to_owned(),
        ));
    }
    Ok(fragment)
}

/// The scene in a stranger's `fragment`. It can name no file but those that it carries.
pub fn read(fragment: &str) -> Result<Scene> {
    let refused = |why: &str| Error::Input(format!("this link {why}; ask for it again"));
    let damaged = || refused("is damaged or cut short");
    if fragment.len() > MAX_LETTERS {
        return Err(refused("is longer than any that goolamp makes"));
    }
    let packed = URL_SAFE_NO_PAD.decode(fragment).map_err(|_| damaged())?;
    let mut text = String::new();
    let mut unpacked = ZlibDecoder::new(&packed[..]).take(MAX_UNPACKED + 1);
    if unpacked.read_to_string(&mut text).map_err(|_| damaged())? as u64 > MAX_UNPACKED {
        return Err(refused(&format!("holds more than the limit of {} MiB", MAX_UNPACKED / MIB)));
    }
    Scene::parse_with_files(&text, &[])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link_to(text: &str) -> String {
        let mut packed = Vec::new();
        ZlibEncoder::new(text.as_bytes(), Compression::fast()).read_to_end(&mut packed).unwrap();
        URL_SAFE_NO_PAD.encode(packed)
    }

    #[test]
    fn a_link_opens_its_scene_and_no_part_of_one_does() {
        let files = [("a.svg", &include_bytes!("../../assets/shapes/cat.svg")[..])];
        let scene =
            Scene::parse_with_files("shape.files = ['a.svg', {text = '<b>'}]", &files).unwrap();
        let link = write(&scene).unwrap();
        assert_eq!(read(&link).unwrap(), scene);
        assert!((0..link.len()).all(|end| read(&link[..end]).is_err()));
    }

    #[test]
    fn a_link_is_found_at_the_end_of_a_sentence_and_an_anchor_is_none() {
        let link = write(&Scene::preset("goo").unwrap()).unwrap();
        for ending in ["", ".", ")", ").", "%29", ",%20and"] {
            assert_eq!(find(&format!("{link}{ending}")), Some(&*link));
        }
        assert_eq!(["", "top", "end"].map(find), [None; 3]);
    }

    #[test]
    fn every_preset_that_has_been_played_with_fits_in_a_chat() {
        use crate::testing::*;
        for name in Scene::presets() {
            let mut world = preset(name, &[], [160, 90]);
            for time in [0.2, 0.4, 0.6] {
                play(&mut world, [(time, press(time, 0.7)), (time + 0.1, RELEASE)]);
            }
            let link = write(&world.scene()).unwrap();
            assert!(link.len() <= USUAL_LETTERS, "{name}: {}", link.len());
            crate::World::new(&read(&link).unwrap(), [160, 90]).unwrap();
        }
    }

    #[test]
    fn a_link_is_held_to_the_limits_and_reads_no_file() {
        let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/goolamp.png");
        for (text, words) in [
            (format!("look.background = '{on_disk}'"), "goolamp.png"),
            ("goo.random = 65".to_owned(), "64"),
            (" ".repeat(17 << 20), "limit"),
        ] {
            assert!(read(&link_to(&text)).unwrap_err().to_string().contains(words), "{words}");
        }
    }
}
