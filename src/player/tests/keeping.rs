//! What reaches a scene's home, and what comes back from there.

use super::*;
use crate::sim::controls::{Controls, RosterChange};

fn click(host: &mut Host, x: f64) {
    host.player.apply(press(x, 0.0));
    host.frames(3);
    host.player.apply(RELEASE);
}

#[test]
fn redo_makes_settings_and_gestures_again_until_something_new_is_done() {
    let mut host = Host::new("classic", &[]);
    let summary = |host: &mut Host| (host.kept().common.look.glow, host.goo_count());
    host.player.assign("look.glow=2");
    click(&mut host, 0.0);
    host.player.assign("look.glow=3");
    (0..3).for_each(|_| host.key(Key::Undo));
    assert_eq!(summary(&mut host), (0.0, 0));
    for expected in [(2.0, 0), (2.0, 1), (3.0, 1), (3.0, 1)] {
        host.key(Key::Redo);
        assert_eq!(summary(&mut host), expected);
    }
    host.key(Key::Undo);
    assert!(host.player.can_redo());
    click(&mut host, 0.5);
    assert!(!host.player.can_redo());
}

#[test]
fn what_the_command_line_gives_is_not_kept_but_what_replaces_it_is() {
    let mut host = Host::new(
        "classic",
        &["words.text=Secret", "look.glow=5", "shape.files=[{text='Secret'}]"],
    );
    for assignment in ["words.position=[0.5, 0]", "words.position=[0.2, 0]", "speed=2"] {
        host.player.assign(assignment);
    }
    host.player.add_drawing(crate::drawing::Source::BuiltIn("cat"));
    host.settle();
    let text = Scene(host.kept()).to_toml() + &toml::to_string(&host.player.reference()).unwrap();
    assert!(
        !text.contains("Secret") && !text.contains("words") && text.contains("speed = 2"),
        "{text}"
    );
    assert!(text.contains("cat") && host.kept().common.look.glow == 0.0);
    assert_eq!(host.player.settings().common.look.glow, 5.0);

    host.player.assign("words.text=Mine");
    let words = host.kept().layers.words.unwrap();
    assert_eq!((&*words.text, words.position), ("Mine", Some(glam::dvec2(0.2, 0.0))));
}

#[test]
fn two_windows_keep_their_own_picks_while_one_removes_a_lamp_and_the_other_recolours_one() {
    let mut disk = Memory::default();
    let row = "[lamp3d]\nstart = 'cold'\nresolution = 32\nothers = [{heat = 2}, {heat = 3}]";
    rig::put(&mut disk, "/scenes/Row.toml", row);
    let mut hosts =
        [(); 2].map(|()| Host::on(disk.clone(), Target::File("/scenes/Row.toml".into()), &[]));
    for (host, changes) in hosts
        .iter_mut()
        .zip([&[RosterChange::Pick(0), RosterChange::Remove][..], &[RosterChange::Pick(2)]])
    {
        let mut settings = host.player.settings();
        let lamps = settings.layers.lamp3d.as_mut().unwrap();
        changes.iter().for_each(|change| lamps.change_roster(*change, glam::DVec2::ONE));
        host.player.change_settings(settings);
    }
    hosts[1].key(Key::P);
    for index in [0, 1, 0] {
        hosts[index].settle();
    }
    for (host, picked) in hosts.iter().zip([0, 1]) {
        let lamps = host.player.settings().layers.lamp3d.unwrap();
        let row =
            [0, 1].map(|place| format!("{} {}", lamps.lamp(place).heat, lamps.lamp(place).wax));
        assert_eq!(
            (lamps.count(), lamps.picked(), row),
            (2, picked, ["2 #ff5a14", "3 #62f01e"].map(String::from))
        );
    }
}

#[test]
fn blobs_placed_in_a_stopped_scene_of_mine_are_kept_and_reset_takes_them_away() {
    let mut host = Host::new("classic", &[]);
    host.key(Key::Space);
    click(&mut host, 0.0);
    host.player.keep_as("Face".to_owned());
    // This comes before the store's answer, and still belongs to the new scene.
    host.player.assign("look.glow=2");
    host.settle();
    click(&mut host, 0.5);
    let summary = |host: &mut Host| {
        let kept = host.kept();
        (kept.common.look.glow, kept.layers.goo.unwrap().blobs.len(), host.goo_count())
    };
    assert_eq!(summary(&mut host), (2.0, 2, 2));
    host.player.reset();
    assert_eq!(summary(&mut host), (0.0, 1, 1));
    host.key(Key::Undo);
    assert_eq!(summary(&mut host), (2.0, 2, 2));
    host.key(Key::Digit8);
    host.settle();
    assert_eq!(Scene(host.kept()), Scene::preset("classic").unwrap());
}

#[test]
fn changes_that_will_not_start_give_way_to_the_preset_and_stay_kept() {
    let mut disk = Memory::default();
    let changes = "look.background = 'a.png'\n[[files]]\nname = 'a.png'\nbase64 = 'AAAA'";
    rig::put(&mut disk, "/config/presets/classic.toml", changes);
    let mut host = Host::on(disk.clone(), rig::preset("classic"), &[]);
    host.settle();
    assert!(host.messages[0].contains("/config/presets/classic.toml"), "{:?}", host.messages);
    assert_eq!(rig::text_at(&disk, "/config/presets/classic.toml").unwrap(), changes);
    host.player.reset();
    assert_eq!(Scene(host.kept()), Scene::preset("classic").unwrap());
}

#[test]
fn it_is_loading_from_the_request_until_the_store_has_answered_well_or_badly() {
    let mut host = Host::new("classic", &[]);
    for target in [rig::preset("pond"), Target::File("/missing.toml".into())] {
        host.player.open(target, Pose::default());
        assert!(host.player.is_opening() && host.player.is_loading());
        host.settle();
        assert!(!host.player.is_loading() && host.name() == "pond");
    }
    host.player.keep_as("Mine".to_owned());
    assert!(host.player.is_loading() && !host.player.is_opening());
    host.settle();
    assert!(!host.player.is_loading() && host.player.origin().title == "Mine");
}
