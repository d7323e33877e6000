mod edits;
mod keeping;

use super::*;
use crate::{
    Offscreen, Scene,
    asset::AssetFile,
    files::{DISK, system_fonts},
    look::Background,
    settings::Choice,
    store::{
        Session,
        tests::rig::{self, Memory},
    },
    testing::*,
};
use std::cell::Cell;

const SIZE: [u32; 2] = [96, 54];
const FRAME: Duration = Duration::from_millis(20);

/// A player with a clock that moves only when told, and whose work is done only when told.
struct Host {
    player: Player,
    disk: Memory,
    session: Session<Memory>,
    now: Duration,
    work: Vec<Work>,
    messages: Vec<String>,
    recordings: Vec<Recording>,
}

impl Host {
    fn new(name: &str, overrides: &[&str]) -> Self {
        Self::on(Memory::default(), rig::preset(name), overrides)
    }

    fn on(disk: Memory, target: Target, overrides: &[&str]) -> Self {
        let config = Config {
            tour: None,
            seed: 5,
            files: DISK,
            fonts: system_fonts,
            local_time: None,
            follows: true,
            is_unattended: false,
        };
        let mut session = task::finish(Session::start(disk.clone(), 0));
        let stored = task::finish(session.open(target)).unwrap();
        let overrides = overrides.iter().map(ToString::to_string).collect();
        let start = Start { overrides, ..Start::of(stored) };
        let arrival = task::finish(start.arrive(config.conditions(SIZE))).unwrap().unwrap();
        Self {
            player: Player::new(arrival, SIZE, config, Duration::ZERO),
            disk,
            session,
            now: Duration::ZERO,
            work: Vec::new(),
            messages: Vec::new(),
            recordings: Vec::new(),
        }
    }

    fn listen(&mut self) {
        for event in self.player.take_events() {
            match event {
                Event::Work(work) => self.work.push(work),
                Event::Notice(text) | Event::Failed(text) => self.messages.push(text),
                Event::Recorded(recording) => self.recordings.push(*recording),
                Event::Store(request) => task::finish(self.session.handle(request)),
                Event::Opened | Event::Remark(_) => {}
            }
        }
        for reply in self.session.take_replies() {
            self.player.receive(reply);
            self.listen();
        }
    }

    /// Lets the store write the edits, and the player take in what has changed there.
    fn settle(&mut self) {
        for _ in 0..3 {
            self.finish_work();
            task::finish(self.session.tick());
        }
        self.finish_work();
    }

    /// The scene as another program would now open it.
    fn kept(&mut self) -> crate::scene::Settings {
        self.settle();
        let target = Target::Scene(self.player.origin().id.clone());
        rig::Host::showing(self.disk.clone(), target).shown.scene.0
    }

    fn name(&self) -> String {
        self.player.origin().id.to_string()
    }

    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.now += FRAME;
            self.player.start_frame(&|| self.now, FRAME, |_| true);
            self.listen();
        }
    }

    /// Does all work, the newest first, and any that follows from it. Returns how many slices ran.
    fn finish_work(&mut self) -> usize {
        let mut slices = 0;
        self.listen();
        while let Some(mut work) = self.work.pop() {
            while work.run_slice() {
                slices += 1;
            }
            self.frames(1);
        }
        slices
    }

    fn key(&mut self, key: Key) {
        self.player.apply(Command::Key(key));
        self.listen();
    }

    fn goo_count(&self) -> usize {
        self.player.world().state().goo.unwrap().blobs.len()
    }
}

fn received(text: &str) -> Target {
    Target::Received { title: "link".to_owned(), scene: Scene::parse(text).unwrap().into() }
}

#[test]
fn a_preset_fades_in_once_it_has_loaded_and_can_be_drawn() {
    let mut host = Host::new("classic", &[]);
    host.key(Key::Digit1);
    host.frames(5);
    while host.work[0].run_slice() {}
    host.player.start_frame(&|| host.now, FRAME, |_| false);
    assert!(host.name() == "classic" && host.player.fade().is_none());

    let shares = [1, 17, 17, 1].map(|frames| {
        host.frames(frames);
        host.player
            .fade()
            .map(|(old, share)| (old.layers.goo.unwrap().slots.len(), (100.0 * share).round()))
    });
    assert_eq!(shares, [Some((0, 0.0)), Some((0, 24.0)), Some((0, 94.0)), None]);
    assert_eq!((&*host.name(), host.goo_count()), ("goo", 18));
}

#[test]
fn for_less_motion_every_scene_and_restart_opens_stopped() {
    let mut host = Host::new("classic", &[]);
    host.player.set_opens_stopped(true);
    for key in [Key::R, Key::Digit5, Key::R, Key::Digit1] {
        assert!(!host.player.world().is_running());
        host.key(Key::Space);
        assert!(host.player.world().is_running());
        host.key(key);
        host.finish_work();
    }
    assert!(!host.player.world().is_running() && host.name() == "goo");
}

#[test]
fn of_sixty_quick_requests_only_the_last_is_worked_on() {
    let mut host = Host::new("classic", &[]);
    host.key(Key::Digit2);
    assert!(host.work[0].run_slice(), "a lamp warms in many slices");
    (0..58).for_each(|_| host.key(Key::Digit2));
    host.key(Key::Digit6);
    assert_eq!((host.finish_work(), &*host.name()), (0, "roam"));
}

#[test]
fn a_stale_result_replaces_nothing() {
    let mut host = Host::new("classic", &[]);
    host.player.assign("wax.resolution=48");
    host.key(Key::Digit1);
    // The change is done, but its world has gone by the time that anyone looks.
    let mut change = host.work.remove(0);
    host.finish_work();
    host.player.assign("wax={resolution=48, fill=0.4}");
    while change.run_slice() {}
    host.frames(1);
    assert!(host.player.world().state().wax.is_none());
    host.finish_work();
    assert_near(host.player.world().state().wax.unwrap().area, 0.4 * 4.0 * 16.0 / 9.0, 0.01);
}

#[test]
fn play_goes_on_during_a_slow_change_and_is_kept() {
    let mut host = Host::new("goo", &[]);
    host.player.assign("wax.resolution=48");
    host.frames(3);
    assert!(
        host.player.settings().layers.wax.is_some() && host.player.world().state().wax.is_none()
    );
    host.key(Key::M);
    host.key(Key::C);
    host.player.assign("look.glow=3");
    assert!(host.finish_work() > 100);
    let (settings, state) = (host.player.world().settings().common, host.player.world().state());
    assert!(settings.look.material.word() == "wax" && settings.look.glow == 3.0);
    assert!(state.wax.is_some() && host.goo_count() == 0 && host.messages.is_empty());
}

#[test]
fn overrides_outlast_a_reload_and_the_tour() {
    let overrides = ["goo.random=3", "look.palette=ice"];
    let mut disk = Memory::default();
    rig::put(&mut disk, "/a.toml", "[goo]\nmoving = false");
    let mut host = Host::on(disk.clone(), Target::File("/a.toml".into()), &overrides);
    let before = host.player.world().state().goo;
    rig::put(&mut disk, "/a.toml", "[goo]\nmoving = false\nblend = 0.5\nrandom = 9");
    host.settle();
    let settings = host.player.settings();
    assert_eq!((settings.layers.goo.unwrap().blend, settings.common.seed), (0.5, Some(5)));
    assert_eq!(host.player.world().state().goo.unwrap().blobs, before.unwrap().blobs);
    host.key(Key::R);
    assert_eq!(host.player.settings().layers.goo.unwrap().blend, 0.5);

    host.work.clear();
    host.key(Key::Digit8);
    host.finish_work();
    let overrides = overrides.into_iter().chain(["wax=false", "goo.blobs.0.radius=0.1"]);
    host.player.config.tour = Some(overrides.map(String::from).collect());
    let stops = [(); 13].map(|()| {
        host.now = host.player.next_stop().unwrap();
        host.frames(1);
        host.finish_work();
        assert_eq!(host.player.settings().layers.goo.unwrap().random, 3);
        assert!(host.player.settings().layers.lamp3d.is_none_or(|lamp| lamp.drift));
        host.name()
    });
    assert_eq!(
        stops.join(" "),
        "lamp3d clock glitter shelf tank wax-clock goo lamp morph pond roam playground lamp3d"
    );
    assert_eq!(host.messages, [""; 0]);
}

#[test]
fn settings_change_after_the_background_has_been_moved() {
    let (mut host, folder) = (Host::new("goo", &[]), tempfile::tempdir().unwrap());
    let path = folder.path().join("wall.png");
    crate::save_png(&path, [1, 1], &[9; 4]).unwrap();
    host.player.assign(&format!("look.background={}", path.display()));
    host.finish_work();
    drop(folder);
    host.player.assign("look.glow=2");
    host.player.assign(&format!("water.overlay={}", path.display()));
    host.finish_work();
    let look = host.player.world().settings().common.look;
    assert!(look.glow == 2.0 && matches!(look.background, Background::Picture(_)));
    assert!(
        host.messages.is_empty()
            && host.player.world().frame().layers.water.unwrap().pictures.overlay.is_some()
    );
}

#[test]
fn dropped_drawings_join_the_cycle_or_start_one_and_a_bad_one_spoils_no_other() {
    let file = |text: &str| {
        crate::drawing::Source::File(AssetFile {
            path: "a.svg".into(),
            bytes: text.as_bytes().into(),
            carried: false,
        })
    };
    for name in ["morph", "classic"] {
        let mut host = Host::new(name, &["goo.random=0"]);
        host.player.add_drawing(file("<svg"));
        host.player.add_drawing(file(crate::drawing::BUILT_IN[0].1));
        host.finish_work();
        assert!(host.player.world().frame().layers.shape.unwrap().progress < 0.1, "it morphs in");
        host.frames(175);
        let shape = host.player.world().scene().0.layers.shape.unwrap();
        assert!(host.messages.len() == 1 && shape.first as usize == shape.files.len() - 1);
        let depth = host.player.world().frame().layers.shape.unwrap().distance(glam::Vec2::ZERO);
        assert_near(depth.into(), -shape.size / 2.0, 0.01);
    }
}

#[test]
fn an_hour_between_frames_causes_no_burst_of_catching_up() {
    for (name, expected) in [("pond", 0.25), ("goo", 3600.0)] {
        let mut host = Host::new(name, &[]);
        host.player.start_frame(&|| Duration::from_secs(3600), FRAME, |_| true);
        assert_eq!(host.player.world().time(), expected);
    }
}

#[test]
fn a_scene_that_is_too_heavy_slows_down_says_so_and_still_answers() {
    let mut host = Host::new("pond", &["speed=16"]);
    // The player looks at the clock before each tick, so on this one a tick takes 10 ms.
    let now = Cell::new(Duration::ZERO);
    let clock = || now.replace(now.get() + Duration::from_millis(10));
    for _ in 0..60 {
        let start = now.get();
        host.player.start_frame(&clock, FRAME, |_| true);
        assert!(now.get() - start < Duration::from_millis(150));
        let time = host.player.world().time();
        host.player.update(&clock);
        assert_eq!(host.player.world().time(), time, "input between frames has no budget left");
    }
    host.listen();
    assert!(
        host.messages.len() == 1 && host.messages[0].contains("too heavy"),
        "{:?}",
        host.messages
    );
    assert!((0.05..1.0).contains(&host.player.world().time()));
}

#[test]
fn a_recording_replays_to_the_frames_that_were_shown() {
    let mut host = Host::new("pond", &[]);
    host.frames(7);
    assert!(host.player.toggle_recording());
    let mut shown = Vec::new();
    for frame in 0..40 {
        match frame {
            3 => host.player.apply(press(0.5, 0.8)),
            9 => host.player.apply(RELEASE),
            12 => host.player.assign("water.level=0.2"),
            20 => {
                host.key(Key::Digit1);
                while host.work[0].run_slice() {}
            }
            _ => {}
        }
        host.frames(1);
        shown.push(draw(host.player.world(), SIZE));
    }
    assert!(!host.player.toggle_recording());
    host.listen();
    assert_near(host.recordings[0].seconds(), 0.8, 1e-9);
    let mut replay = host.recordings[0].replay();
    for frame in [1, 6, 15, 25, 39] {
        let replayed = draw_with(
            &replay.frame(0.02 * (frame + 1) as f64).unwrap(),
            SIZE,
            crate::Shader::Tiled,
        );
        assert!(difference(&replayed, &shown[frame]) <= 2, "frame {frame}");
    }
}

#[test]
fn presenters_share_a_device_and_keep_the_old_look_until_the_new_is_compiled() {
    let gpu = std::sync::Arc::new(crate::gpu::tests::open_gpu(wgpu::Backends::PRIMARY));
    let (mut host, format) = (Host::new("goo", &[]), wgpu::TextureFormat::Rgba8UnormSrgb);
    let mut screens = [SIZE, SIZE.map(|side| 2 * side)].map(|size| {
        (Presenter::new(&gpu.context, format), Offscreen::on(gpu.clone(), size, format).unwrap())
    });
    let mut show = |host: &Host, is_current| {
        screens.each_mut().map(|(presenter, screen)| {
            assert_eq!(presenter.draw(&host.player, &screen.target), is_current);
            screen.read_pixels().unwrap()
        })
    };
    // A small window's coarser relief is all that may set it apart from a file.
    let is_like_a_file = |pixels: &[u8], host: &Host, size| {
        let file = draw(host.player.world(), size);
        let apart: usize =
            pixels.iter().zip(file.iter()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
        apart < pixels.len()
    };
    let candy = show(&host, true);
    assert!(is_like_a_file(&candy[0], &host, SIZE));

    let compiled = gpu.context.pipelines.count();
    host.key(Key::M);
    assert!(show(&host, false) == candy && gpu.context.pipelines.count() == compiled);
    while gpu.context.pipelines.compile_next() {}
    let wax = show(&host, true);
    assert!(wax[0] != candy[0] && is_like_a_file(&wax[1], &host, SIZE.map(|side| 2 * side)));
}

#[test]
fn going_to_the_widget_and_back_keeps_the_background_of_the_scene_that_plays() {
    let background = |host: &Host| host.player.settings().common.look.background;
    let mut host = Host::new("goo", &[]);
    let bytes = include_bytes!("../../../assets/goolamp.png")[..].into();
    let dropped = Background::Picture(AssetFile { path: "a.png".into(), bytes, carried: true });
    let mut settings = host.player.settings();
    settings.common.look.background = dropped.clone();
    host.player.change_settings(settings);
    for is_widget in [true, false] {
        host.finish_work();
        host.player.set_transparent(is_widget);
    }
    host.finish_work();
    assert_eq!(background(&host), dropped);

    host.player.set_transparent(true);
    host.player.open_brought(received("look.background = '#f00'"));
    host.finish_work();
    assert_eq!(background(&host), Background::Transparent);
    host.player.set_transparent(false);
    assert_eq!(background(&host), Background::Color(crate::color::Color::hex(0xff0000)));
}
