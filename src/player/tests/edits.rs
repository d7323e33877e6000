//! The user's edits: what they pick, and undoing them.

use super::*;

#[test]
fn undo_takes_back_settings_words_gestures_and_a_reset_in_their_order() {
    let mut host = Host::new("classic", &[]);
    let summary = |host: &Host| {
        let settings = host.player.settings();
        (
            settings.common.look.glow,
            settings.layers.shape.is_some(),
            host.player.world().layers().goo.as_ref().unwrap().count(),
        )
    };
    // One drag of a slider.
    for glow in ["look.glow=1", "look.glow=2"] {
        host.player.assign(glow);
        host.frames(2);
    }
    host.player.apply(Command::Press {
        id: 0,
        position: [0.0; 2],
        button: crate::Button::Left,
        shift: false,
    });
    host.player.apply(Command::Release { id: 0 });
    host.player.assign("look.glow=3");
    host.key(Key::Undo);
    assert_eq!(summary(&host), (2.0, false, 1));
    host.key(Key::Undo);
    assert_eq!(summary(&host), (2.0, false, 0));

    host.player
        .add_drawing(crate::drawing::Source::Text(crate::drawing::text::Words::new("Hi").unwrap()));
    host.finish_work();
    host.key(Key::R);
    host.finish_work();
    assert_eq!(summary(&host), (2.0, true, 0), "R keeps them");
    host.player.reset();
    host.finish_work();
    assert_eq!(summary(&host), (0.0, false, 0));
    for expected in [(2.0, true, 0), (2.0, false, 0), (0.0, false, 0)] {
        host.key(Key::Undo);
        host.finish_work();
        assert_eq!(summary(&host), expected);
    }
    assert!(!host.player.can_undo() && host.messages.is_empty());
}

#[test]
fn edits_and_their_undo_outlast_a_look_at_another_scene() {
    let mut host = Host::new("classic", &[]);
    let stock = host.player.settings().common.look.palette;
    host.key(Key::P);
    let chosen = host.player.settings().common.look.palette;
    for key in [Key::Digit1, Key::Digit8] {
        host.key(key);
        host.finish_work();
    }
    assert!(chosen != stock && host.player.settings().common.look.palette == chosen);
    host.key(Key::Undo);
    assert_eq!(host.player.settings().common.look.palette, stock);
}

#[test]
fn a_scene_saved_while_stopped_opens_wholly_stopped_or_wholly_running() {
    let one_drawing = &["shape.files=['star']"][..];
    for (name, own, runs) in
        [("goo", &[][..], false), ("morph", &[], true), ("morph", one_drawing, false)]
    {
        let mut host = Host::new(name, own);
        host.key(Key::Space);
        let reopened = World::new(&host.player.scene(), SIZE).unwrap();
        assert_eq!((reopened.is_running(), reopened.state().goo.unwrap().moving), (runs, runs));
    }
}

#[test]
fn undo_brings_back_the_scene_that_a_dropped_one_replaced() {
    let mut host = Host::new("classic", &["goo.random=3"]);
    host.player.open_brought(received("[goo]"));
    host.finish_work();
    assert_eq!(host.goo_count(), 0);
    host.key(Key::Undo);
    host.finish_work();
    assert_eq!((host.goo_count(), &*host.name()), (3, "classic"));
    assert!(!host.player.can_undo());
}

#[test]
fn what_the_user_adds_is_picked_and_other_changes_leave_the_pick_alone() {
    use crate::sim::layers::LayerId;
    let mut host = Host::new("classic", &[]);
    for (assignment, picked) in [
        ("speed=2", None),
        ("words.text=Hi", Some(LayerId::Words)),
        ("clock.countdown=60", Some(LayerId::Clock)),
        ("words.text=Ho", Some(LayerId::Clock)),
    ] {
        host.player.assign(assignment);
        host.finish_work();
        assert_eq!(host.player.world().picked().map(|(id, _)| id), picked, "{assignment}");
    }
}
