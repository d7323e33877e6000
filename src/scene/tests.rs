use super::*;

fn refusal(text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.toml");
    std::fs::write(&path, text).unwrap();
    match Scene::load(path) {
        Err(Error::Input(message)) => message,
        other => panic!("{text}: {other:?}"),
    }
}

#[test]
fn a_bad_scene_names_the_file_line_and_key() {
    let many = "[[goo.blobs]]\n".repeat(65);
    for (text, parts) in [
        ("[goo]\nblend = = 1", &["line 2", "blend", "not valid TOML"][..]),
        ("[goo]\n\nblnd = 1", &["line 3", "goo.blnd", "did you mean `blend`"]),
        ("[goo]\nblend = nan", &["line 2", "goo.blend", "from 0 to 2", "NaN"]),
        ("[[goo.blobs]]\nradius = -1", &["line 2", "goo.blobs.radius", "from 0 to 10"]),
        ("[[goo.blobs]]\nposition = [inf, 0]", &["line 2", "goo.blobs.position"]),
        (&many, &["line 65", "goo.blobs", "65 are listed", "64"]),
        ("[goo]\nrandom = 64\n[[goo.blobs]]", &["line 2", "goo.random", "64 slots"]),
        ("[[jelly.blobs]]\noutline = [[-1, 11]]", &["line 2", "outline", "from -10 to 10"]),
        ("future = 1\nversion = 2", &["line 2", "version", "update goolamp"]),
        ("[look]\nmaterial = \"candi\"", &["line 2", "look.material", "`candy`"]),
        ("[look]\npalette = [\"#ééé\"]", &["line 2", "look.palette", "a colour"]),
        ("[look]\npalette = []", &["line 2", "look.palette"]),
        ("[look]\nbackground = \"gone.png\"", &["line 2", "look.background", "gone.png"]),
        ("[[script]]\ndo = \"press\"", &["line 1", "script", "`position`"]),
        ("[[files]]\nbase64 = \"!\"", &["line 2", "files.base64", "damaged"]),
        ("seed = 1\nSEED = 2", &["line 2", "twice"]),
    ] {
        let message = refusal(text);
        for part in parts.iter().chain(&["bad.toml"]) {
            assert!(message.contains(part), "{message:?} lacks {part:?}");
        }
    }
}

#[test]
fn limits_are_stated() {
    assert!(refusal(&"#".repeat(17 << 20)).contains("16 MiB"));
    assert!(refusal(&"[[script]]\n".repeat(100_001)).contains("100000"));
    assert!(refusal(&format!("a = {}", "[".repeat(100_000))).contains("not valid TOML"));
}

#[test]
fn a_scene_as_people_write_it_reads_like_a_clean_one() {
    let clean =
        "[look]\nmaterial = \"gem\"\npalette = [\"#ff8800\"]\n[goo]\nblend = 1.0\nrandom = 2";
    let messy = "\u{feff}[LOOK]\r\nMaterial = \"GEM\"\r\npalette = [\"#F80\"]\r\n[Goo]\r\nblend\u{a0}= 1\r\nrandom = 2.0";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| messy.encode_utf16().flat_map(bytes).collect();
    let latin_comment = [b"# caf\xe9\r", clean.as_bytes()].concat();
    for bytes in [messy.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin_comment] {
        let file = AssetFile { path: "a.toml".into(), bytes: bytes.into(), carried: false };
        assert_eq!(Scene::from_file(file, FileSource::NONE).unwrap(), Scene::parse(clean).unwrap());
    }
}

#[test]
fn set_switches_layers_and_takes_bare_strings() {
    let mut scene = Scene::parse("").unwrap();
    scene
        .set([
            "goo.blend=0.3",
            "goo=true",
            "look.background=#123",
            "goo.blobs=[{}]",
            "goo.blobs.0.radius=1",
        ])
        .unwrap();
    let expected = "look.background = \"#112233\"\n[goo]\nblend = 0.3\nblobs = [{radius = 1}]";
    assert_eq!(scene, Scene::parse(expected).unwrap());
    for bad in ["goo.blend=9", "goo.blend", "goo.blobs.4.radius=1", "goo.blend.x=1", "=1"] {
        let message = scene.set([bad]).unwrap_err().to_string();
        assert!(message.starts_with(&format!("--set {bad}")), "{message}");
    }
    scene
        .set([
            "goo.random=64",
            "goo.blobs=[]",
            "gravity.0=2",
            "look={palette=['#f00', '#0f0']}",
            "look.palette.1=#00f",
        ])
        .unwrap();
    let expected =
        "gravity = [2, -1]\nlook.palette = ['#f00', '#00f']\ngoo = {blend = 0.3, random = 64}";
    assert_eq!(scene, Scene::parse(expected).unwrap());
    let message = scene.set(["goo.blobs=[{}]", "speed=2"]).unwrap_err().to_string();
    assert!(message.starts_with("--set goo.blobs=[{}]: goo.random: 1 listed"), "{message}");
    scene.set(["goo=false"]).unwrap();
    assert_eq!(scene.0.layers.goo, None);
}

#[test]
fn every_preset_reads_back_equal() {
    for preset in Preset::with_gallery() {
        let mut scene = Scene::preset(preset.name).unwrap();
        scene.0.common.seed = Some(u64::MAX);
        assert_eq!(Scene::parse(&scene.to_toml()).unwrap(), scene);
    }
}

#[test]
fn the_reference_page_matches_the_settings() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scene.md"));
    let page = page.unwrap().replace("\r\n", "\n");
    assert!(page.ends_with(&reference::reference()), "run scripts/docs to update docs/scene.md");
}
