//! Three hosts and an editor do random things at once, and any host may die at any write. The model is
//! a map from each scene's keys to their values, and a list of every change that has been made.

use super::rig::{Host, Memory, preset, put, text_at};
use crate::{
    Scene,
    app::desktop::folder_store::FolderStore,
    scene::Settings,
    sim::controls::{Controls, RosterChange},
    store::*,
    task::finish,
    testing::seeded_cases,
};
use proptest::{prelude::*, test_runner::TestRunner};
use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
};

const HOSTS: usize = 3;
const NAMES: [&str; 3] = ["One", "one", "Two"];
const KEYS: [&str; 3] = ["speed", "beat", "look.glow"];
const COMMENT: &str = "# Written by hand";
const BY_HAND: &str =
    "# Written by hand\n[lamp3d]\n[[lamp3d.others]]\nheat = 2\n[[lamp3d.others]]\nheat = 3\n";

/// A number picks from whatever there is at that moment.
#[derive(Clone, Debug)]
enum Act {
    Open(usize),
    Set(usize),
    SetLamp(usize),
    AddLamp,
    RemoveLamp(usize),
    Undo,
    Reset,
    /// Only lets time pass.
    Wait,
    KeepAs(usize),
    Rename(usize, usize),
    Copy(usize),
    Delete(usize),
    Undelete(usize),
    EditFile(usize, usize),
    /// An editor saves what it had read before, over whatever is there.
    SaveStale(usize),
    RemoveFile(usize),
}

#[derive(Clone, Debug)]
struct Step {
    host: usize,
    act: Act,
    /// How many times the host then ticks. After none, it is yet to write; after one, to hear of others.
    ticks: usize,
    /// The host dies after so many writes, and another takes its place.
    crash: Option<usize>,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let pick = || 0..12_usize;
    let act = prop_oneof![
        4 => pick().prop_map(Act::Open),
        5 => pick().prop_map(Act::Set),
        3 => pick().prop_map(Act::SetLamp),
        1 => Just(Act::AddLamp),
        1 => pick().prop_map(Act::RemoveLamp),
        2 => Just(Act::Undo),
        1 => Just(Act::Reset),
        1 => Just(Act::Wait),
        2 => pick().prop_map(Act::KeepAs),
        2 => (pick(), pick()).prop_map(|(scene, name)| Act::Rename(scene, name)),
        1 => pick().prop_map(Act::Copy),
        2 => pick().prop_map(Act::Delete),
        1 => pick().prop_map(Act::Undelete),
        2 => (pick(), pick()).prop_map(|(file, key)| Act::EditFile(file, key)),
        1 => pick().prop_map(Act::SaveStale),
        1 => pick().prop_map(Act::RemoveFile),
    ];
    let step = (0..HOSTS, act, 0..4_usize, proptest::option::weighted(0.2, 0..6_usize));
    let step = step.prop_map(|(host, act, ticks, crash)| Step { host, act, ticks, crash });
    proptest::collection::vec(step, 1..25)
}

/// The values that the acts change. A lamp's heat is under its id.
type Values = BTreeMap<String, f64>;

fn values(settings: &Settings) -> Values {
    let common = &settings.common;
    let numbers = [common.speed, common.beat, common.look.glow];
    let mut values: Values = KEYS.map(str::to_owned).into_iter().zip(numbers).collect();
    let lamps = settings.layers.lamp3d.as_ref().unwrap();
    let ids = std::iter::once(lamps.id).chain(lamps.others.iter().map(|lamp| lamp.id));
    for (place, id) in ids.enumerate() {
        values.insert(format!("lamp {}", id.unwrap_or(place as u32)), lamps.lamp(place).heat);
    }
    values
}

/// What a host has sent and not yet written.
struct Unwritten {
    scene: SceneId,
    edit: Edit,
}

struct Run<S, F> {
    new_store: F,
    /// What the editor writes through.
    disk: S,
    hosts: Vec<Host<S>>,
    unwritten: [Vec<Unwritten>; HOSTS],
    undo: [Vec<Unwritten>; HOSTS],
    /// It only reads.
    observer: Host<S>,
    outside: PathBuf,
    outside_text: String,
    /// The model: what each scene holds, where that is certain.
    expected: HashMap<SceneId, Values>,
    /// Each value that has been kept, and whether the editor wrote it.
    made: Vec<(SceneId, f64, bool)>,
    /// How many values have been handed out. No two changes have the same.
    count: u32,
}

impl<S: Store, F: Fn() -> S> Run<S, F> {
    fn new(new_store: F) -> Self {
        let mut disk = new_store();
        let outside = disk.scenes_folder().with_file_name("outside.toml");
        let mine = disk.scenes_folder().join("Hand.toml");
        put(&mut disk, &outside, BY_HAND);
        put(&mut disk, &mine, BY_HAND);
        Self {
            hosts: (0..HOSTS)
                .map(|_| Host::showing(new_store(), Target::File(mine.clone())))
                .collect(),
            observer: Host::failing_after(new_store(), Some(0)),
            new_store,
            disk,
            unwritten: Default::default(),
            undo: Default::default(),
            outside,
            outside_text: BY_HAND.to_owned(),
            expected: HashMap::new(),
            made: Vec::new(),
            count: 0,
        }
    }

    fn fresh_value(&mut self) -> f64 {
        self.count += 1;
        f64::from(self.count) / 1024.0
    }

    fn link() -> Target {
        Target::Received { title: "link".to_owned(), scene: Scene::parse(BY_HAND).unwrap().into() }
    }

    fn pick<T: Clone>(all: &[T], number: usize) -> Option<T> {
        all.get(number.checked_rem(all.len())?).cloned()
    }

    /// The outside file or one of My scenes, with its identity.
    fn file(&mut self, number: usize) -> (SceneId, PathBuf) {
        let mine = self.observer.list(Listing::Names).mine.clone();
        let mut paths: Vec<_> =
            mine.iter().map(|own| own.origin.home.file().unwrap().to_owned()).collect();
        paths.push(self.outside.clone());
        let path = paths.swap_remove(number % paths.len());
        (finish(self.observer.session.open(Target::File(path.clone()))).unwrap().origin.id, path)
    }

    /// Learns what the scene `id` holds, if the model has lost track of it.
    fn know(&mut self, id: &SceneId) {
        if !self.expected.contains_key(id)
            && let Ok(stored) = finish(self.observer.session.open(Target::Scene(id.clone())))
        {
            self.expected.insert(id.clone(), values(&stored.scene.0));
        }
    }

    fn edit(&mut self, host: usize, after: Settings) {
        let scene = self.hosts[host].id();
        let edit = self.hosts[host].edit_to(after, false);
        self.undo[host].push(Unwritten { scene: scene.clone(), edit: edit.reversed() });
        self.unwritten[host].push(Unwritten { scene, edit });
    }

    /// Lets `host` tick once and, unless it fails, has the model take the edits that it has written.
    fn tick(&mut self, host: usize) {
        let unwritten = std::mem::take(&mut self.unwritten[host]);
        unwritten.iter().for_each(|own| self.know(&own.scene));
        self.hosts[host].tick();
        let has_failed = self.hosts[host].writes_left.get() == Some(0);
        for Unwritten { scene, edit } in unwritten {
            let [before, after] = [&edit.before, &edit.after].map(values);
            let changed = after.iter().filter(|(key, value)| before.get(*key) != Some(value));
            if has_failed {
                self.expected.remove(&scene);
                continue;
            }
            // Undo and Reset bring back old values, which are no new work.
            let is_new = |value: f64| {
                value < 0.5 && value > 0.0 && self.made.iter().all(|own| own.1 != value)
            };
            let new: Vec<_> =
                changed.clone().map(|(_, value)| *value).filter(|own| is_new(*own)).collect();
            self.made.extend(new.into_iter().map(|value| (scene.clone(), value, false)));
            let Some(expected) = self.expected.get_mut(&scene) else { continue };
            expected.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
            for (key, value) in changed {
                // Bringing back a lamp that is there already leaves it as it is.
                if before.contains_key(key) || !expected.contains_key(key) {
                    expected.insert(key.clone(), *value);
                }
            }
            // A row is never left empty.
            if expected.len() == KEYS.len() {
                self.expected.remove(&scene);
            }
        }
    }

    fn act(&mut self, host: usize, act: Act) {
        let mut settings = self.hosts[host].settings().clone();
        let lamps = settings.layers.lamp3d.as_mut().unwrap();
        match act {
            Act::Open(number) => {
                let catalog = self.observer.list(Listing::Names);
                let own = catalog.mine.iter().map(|entry| Target::Scene(entry.origin.id.clone()));
                let others = [preset("lamp3d"), Target::File(self.outside.clone()), Self::link()];
                let targets: Vec<_> = own.chain(others).collect();
                self.hosts[host].open(Self::pick(&targets, number).unwrap());
            }
            Act::Set(key) => {
                let mut scene = Scene(settings);
                scene.set([format!("{}={}", KEYS[key % KEYS.len()], self.fresh_value())]).unwrap();
                self.edit(host, scene.0);
            }
            Act::SetLamp(number) => {
                lamps.pick(number % lamps.count());
                *lamps.picked_mut().heat = self.fresh_value();
                self.edit(host, settings);
            }
            Act::AddLamp if lamps.count() < 4 => {
                let heat = self.fresh_value();
                lamps.change_roster(RosterChange::Add { id: 100 + self.count }, glam::DVec2::ONE);
                *lamps.picked_mut().heat = heat;
                self.edit(host, settings);
            }
            Act::RemoveLamp(number) if lamps.count() > 1 => {
                lamps.remove(number % lamps.count());
                self.edit(host, settings);
            }
            Act::Undo => {
                let id = self.hosts[host].id();
                if let Some(last) = self.undo[host].pop_if(|last| last.scene == id) {
                    last.edit.apply_to(&mut settings);
                    self.edit(host, settings);
                    self.undo[host].pop();
                }
            }
            Act::Reset => self.edit(host, self.hosts[host].shown.original.0.clone()),
            Act::AddLamp | Act::RemoveLamp(_) | Act::Wait => {}
            Act::EditFile(..) | Act::SaveStale(_) | Act::RemoveFile(_) => self.act_outside(act),
            _ => self.act_on_my_scenes(host, act),
        }
    }

    fn act_on_my_scenes(&mut self, host: usize, act: Act) {
        // These write the host's edits first.
        self.tick(host);
        let catalog = self.observer.list(Listing::Names);
        let id = |list: &[Entry], number| Some(Self::pick(list, number)?.origin.id);
        let name = |number: usize| NAMES[number % NAMES.len()].to_owned();
        let command = match act {
            Act::KeepAs(number) => {
                let old = self.hosts[host].id();
                let shown = values(self.hosts[host].settings());
                self.hosts[host].keep_as(&name(number));
                self.expected.remove(&old);
                if self.hosts[host].id() != old {
                    self.expected.insert(self.hosts[host].id(), shown);
                }
                None
            }
            Act::Rename(scene, new) => {
                id(&catalog.mine, scene).map(|id| Command::Rename(id, name(new)))
            }
            Act::Copy(scene) => id(&catalog.mine, scene).map(Command::Copy),
            Act::Delete(scene) => id(&catalog.mine, scene).map(Command::Delete),
            Act::Undelete(scene) => id(&catalog.deleted, scene).map(Command::Undelete),
            _ => unreachable!(),
        };
        command.into_iter().for_each(|command| self.hosts[host].command(command));
    }

    fn act_outside(&mut self, act: Act) {
        let (Act::EditFile(number, _) | Act::SaveStale(number) | Act::RemoveFile(number)) = act
        else {
            unreachable!()
        };
        let (id, path) = self.file(number);
        let old_text = text_at(&self.disk, &path).unwrap();
        let old = Scene::parse(&old_text).unwrap();
        let mut new = old.clone();
        let text = match act {
            Act::EditFile(_, key) => {
                let key = KEYS[key % KEYS.len()];
                let value = self.fresh_value();
                new.set([format!("{key}={value}")]).unwrap();
                self.know(&id);
                self.expected.get_mut(&id).unwrap().insert(key.to_owned(), value);
                self.made.push((id.clone(), value, true));
                new.written_over(&old, &path, &old_text, self.disk.named_files())
            }
            Act::RemoveFile(_) if path != self.outside => None,
            _ => Some(BY_HAND.to_owned()),
        };
        // What the editor itself takes out again may never have been seen by anybody else.
        let left =
            text.as_ref().map(|text| values(&Scene::parse(text).unwrap().0)).unwrap_or_default();
        self.made.retain(|(own, value, is_editors)| {
            !is_editors || *own != id || left.values().any(|left| left == value)
        });
        if !matches!(act, Act::EditFile(..)) {
            self.expected.remove(&id);
        }
        match text {
            Some(text) if path == self.outside => {
                put(&mut self.disk, path, &text);
                self.outside_text = text;
            }
            Some(text) => put(&mut self.disk, path, &text),
            None => finish(self.disk.remove(&path)).unwrap(),
        }
    }

    fn step(&mut self, Step { host, act, ticks, crash }: Step) {
        self.hosts[host].writes_left.set(crash);
        self.act(host, act);
        (0..ticks).for_each(|_| self.tick(host));
        if crash.is_some() {
            let scene = self.hosts[host].id();
            self.unwritten[host].clear();
            self.undo[host].clear();
            self.hosts[host] = Host::failing_after((self.new_store)(), None);
            self.hosts[host].open(preset("lamp3d"));
            self.hosts[host].open(Target::Scene(scene));
        }
    }

    /// Fails unless a new host finds each scene as the model has it, and each change somewhere.
    fn check(mut self) {
        (0..HOSTS).for_each(|host| self.tick(host));
        let mut host = Host::showing((self.new_store)(), Self::link());
        let catalog = host.list(Listing::Names);
        let listed =
            catalog.mine.iter().chain(&catalog.deleted).map(|entry| entry.origin.id.clone());
        let mut ids: Vec<_> = listed.collect();
        for target in [preset("lamp3d"), Target::File(self.outside.clone()), Self::link()] {
            ids.push(finish(host.session.open(target)).unwrap().origin.id);
        }
        for (id, expected) in self.expected.iter().filter(|(id, _)| ids.contains(id)) {
            assert_eq!(&values(&host.read(id).0), expected, "{id} has not merged");
        }
        let mut kept = HashMap::<SceneId, Vec<f64>>::new();
        for (id, value, _) in &self.made {
            assert!(ids.contains(id), "{id} cannot be found");
            let all = kept.entry(id.clone()).or_insert_with(|| {
                let scenes = host.versions(id).into_iter().chain([host.read(id)]);
                scenes.flat_map(|scene| values(&scene.0).into_values()).collect()
            });
            assert!(all.contains(value), "{id} has lost {value}");
        }
        assert_eq!(text_at(&self.disk, &self.outside), Some(self.outside_text));
        let by_hand = text_at(&self.disk, self.disk.scenes_folder().join("Hand.toml"));
        let was_made_again = |text: &str| text.starts_with("version");
        assert!(by_hand.is_none_or(|text| text.contains(COMMENT) || was_made_again(&text)));
    }
}

fn run<S: Store>(steps: Vec<Step>, new_store: impl Fn() -> S) {
    let mut run = Run::new(new_store);
    steps.into_iter().for_each(|step| run.step(step));
    run.check();
}

#[test]
fn no_change_is_ever_lost_in_memory() {
    let in_memory = |steps| {
        let store = Memory::default();
        run(steps, || store.clone());
        Ok(())
    };
    TestRunner::new(seeded_cases()).run(&steps(), in_memory).unwrap();
}

#[test]
fn a_change_of_case_takes_no_name_from_a_scene_whose_file_has_gone() {
    let acts = [
        (0, Act::Rename(0, 0)),
        (0, Act::RemoveFile(0)),
        (0, Act::KeepAs(1)),
        (1, Act::Set(0)),
        (0, Act::Rename(0, 0)),
    ];
    let store = Memory::default();
    run(acts.map(|(host, act)| Step { host, act, ticks: 1, crash: None }).into(), || store.clone());
}

#[test]
fn no_change_is_ever_lost_in_a_folder() {
    let in_folder = |steps| {
        let home = tempfile::tempdir().unwrap();
        run(steps, || FolderStore::new(home.path().join("config"), &home.path().join("scenes")));
        Ok(())
    };
    // Each write waits for the disk.
    let config = ProptestConfig { cases: seeded_cases().cases / 5, ..seeded_cases() };
    TestRunner::new(config).run(&steps(), in_folder).unwrap();
}
