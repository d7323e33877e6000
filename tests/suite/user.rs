//! Somebody at the real window who finds controls by their names, and clicks them with the real mouse.
//! The names and places come through AT-SPI, as a screen reader gets them.

use crate::{
    bus::{self, Bus},
    desktop::{Desktop, Display, eventually},
};
use std::{ops::Deref, path::PathBuf, time::Duration};
use zbus::{
    blocking::{Connection, Proxy, proxy::Builder},
    proxy::CacheProperties,
    zvariant::OwnedObjectPath,
};

/// A control: the program that has it, and its path there.
type Node = (String, OwnedObjectPath);

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
/// From AT-SPI's `AtspiRole`, `AtspiStateType` and `AtspiCoordType`.
const ROLE_LABEL: u32 = 29;
const STATE_CHECKED: u32 = 4;
const STATE_FOCUSED: u32 = 12;
const IN_WINDOW: u32 = 1;

pub struct User {
    pub desktop: Desktop,
    reader: Connection,
    session: Bus,
}

impl Deref for User {
    type Target = Desktop;

    fn deref(&self) -> &Desktop {
        &self.desktop
    }
}

fn open_toy(display: Display, session: &Bus, arguments: &str) -> Desktop {
    Desktop::open_on(display, &format!("{arguments} --fps 12 --no-hint"), |command, _| {
        command
            .env("DBUS_SESSION_BUS_ADDRESS", &session.address)
            .env("RUST_LOG", "goolamp::app=debug");
    })
}

impl User {
    /// Opens the toy with `arguments`.
    pub fn open(display: Display, arguments: &str) -> Self {
        let session = Bus::start();
        let connection = session.connect();
        let launcher = |interface| {
            Proxy::new(&connection, "org.a11y.Bus", "/org/a11y/bus", interface).unwrap()
        };
        let address: String = launcher("org.a11y.Bus").call("GetAddress", &()).unwrap();
        for flag in ["IsEnabled", "ScreenReaderEnabled"] {
            launcher("org.a11y.Status").set_property(flag, true).unwrap();
        }
        Self {
            reader: bus::connect(&address),
            desktop: open_toy(display, &session, arguments),
            session,
        }
    }

    /// Quits by the bar, and opens the toy again with `arguments`.
    pub fn come_back(mut self, arguments: &str) -> Self {
        self.press("Quit");
        self.desktop.quits();
        Self { desktop: open_toy(self.desktop.display, &self.session, arguments), ..self }
    }

    /// The file at `path` in the user's home.
    pub fn file(&self, path: &str) -> PathBuf {
        self.display.home.path().join(path)
    }

    fn proxy(&self, (program, path): &Node, interface: &'static str) -> Option<Proxy<'static>> {
        let builder = Builder::new(&self.reader)
            .destination(program.clone())
            .ok()?
            .path(path.clone())
            .ok()?;
        builder.interface(interface).ok()?.cache_properties(CacheProperties::No).build().ok()
    }

    /// Every control and label, with its name.
    fn all(&self) -> Vec<(String, Node)> {
        let root = "/org/a11y/atspi/accessible/root".try_into().unwrap();
        let mut waiting = vec![("org.a11y.atspi.Registry".to_owned(), root)];
        let mut found = Vec::new();
        while let Some(node) = waiting.pop() {
            let Some(proxy) = self.proxy(&node, ACCESSIBLE) else { continue };
            waiting.extend(proxy.call::<_, _, Vec<Node>>("GetChildren", &()).unwrap_or_default());
            found.push((proxy.get_property("Name").unwrap_or_default(), node));
        }
        found
    }

    fn control(&self, name: &str) -> Option<Node> {
        let role =
            |node: &Node| self.proxy(node, ACCESSIBLE)?.call::<_, _, u32>("GetRole", &()).ok();
        let is_it = |(own, node): &(String, Node)| {
            own == name && role(node).is_some_and(|role| role != ROLE_LABEL)
        };
        Some(self.all().into_iter().find(is_it)?.1)
    }

    fn has_state(&self, name: &str, state: u32) -> Option<bool> {
        let states: Vec<u32> =
            self.proxy(&self.control(name)?, ACCESSIBLE)?.call("GetState", &()).ok()?;
        Some(states[0] & (1 << state) != 0)
    }

    fn middle_of(&self, name: &str) -> Option<[i32; 2]> {
        let component = self.proxy(&self.control(name)?, "org.a11y.atspi.Component")?;
        let (x, y, width, height): (i32, i32, i32, i32) =
            component.call("GetExtents", &IN_WINDOW).ok()?;
        Some([x + width / 2, y + height / 2])
    }

    /// Clicks the control called `name`, after turning the wheel if its sheet hides it.
    #[track_caller]
    pub fn press(&self, name: &str) {
        /// From the middle of a row that stays in place to that of the nearest control that shows, in pixels.
        const CLEARANCE: i32 = 30;
        let [x, mut y] = self.place_of(name);
        let [_, top, _, foot] = self.display.bounds_of(&self.window);
        let stays =
            |row: &str| self.middle_of(row).filter(|[_, own]| *own != y).map(|[_, own]| own);
        let highest =
            stays("Surprise me").filter(|_| name != "Close").map_or(0, |own| own + CLEARANCE);
        let is_in_bar = self.middle_of("Fullscreen").is_some_and(|[_, own]| own == y);
        let lowest = stays("Earlier").filter(|_| !is_in_bar).unwrap_or(foot - top) - CLEARANCE;
        while y < highest || y > lowest {
            let wheel = if y < highest { 4 } else { 5 };
            self.xdotool(&format!(
                "mousemove --window WINDOW {x} {} click {wheel} sleep 0.4",
                lowest - CLEARANCE
            ));
            // What does not move is on no sheet.
            if std::mem::replace(&mut y, self.place_of(name)[1]) == y {
                break;
            }
        }
        self.xdotool(&format!("mousemove --window WINDOW {x} {y} sleep 0.2 click 1 sleep 0.3"));
    }

    /// The middle of the control called `name`, once it is there and has come to rest.
    #[track_caller]
    fn place_of(&self, name: &str) -> [i32; 2] {
        let mut last = None;
        eventually(&format!("there is {name:?}"), || {
            let now = self.middle_of(name);
            if now.is_none() {
                // That brings up the bar.
                self.xdotool("mousemove --window WINDOW 20 20 mousemove --window WINDOW 22 20");
            }
            std::thread::sleep(Duration::from_millis(100));
            std::mem::replace(&mut last, now).filter(|last| Some(*last) == now)
        })
    }

    /// Clicks each in turn.
    #[track_caller]
    pub fn press_all(&self, names: &[&str]) {
        for name in names {
            self.press(name);
        }
    }

    /// Waits until something is called `name`, or until nothing is.
    #[track_caller]
    pub fn sees(&self, name: &str, is_there: bool) {
        let is_seen = || self.all().iter().any(|(own, _)| own == name);
        eventually(&format!("{name:?} is there: {is_there}"), || {
            (is_seen() == is_there).then_some(())
        });
    }

    /// Waits until the switch or the swatch called `name` is on, or off.
    #[track_caller]
    pub fn finds_on(&self, name: &str, is_on: bool) {
        eventually(&format!("{name:?} is on: {is_on}"), || {
            self.has_state(name, STATE_CHECKED).filter(|own| *own == is_on)
        });
    }

    /// Presses `key` until the control called `name` has the focus.
    #[track_caller]
    pub fn goes_to(&self, name: &str, key: &str) {
        eventually(&format!("{name:?} has the focus"), || {
            self.xdotool(&format!("key {key} sleep 0.3"));
            self.has_state(name, STATE_FOCUSED).filter(|has_focus| *has_focus)
        });
    }
}
