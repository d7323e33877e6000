//! From winit's events to the world's commands and the window's own actions.

use super::{IS_WEB, desktop_state::DesktopRequest};
use crate::{
    Button, Command, Key,
    gpu::Viewport,
    input::half_extent,
    scene::{Settings, presets::Preset},
    settings::Choice,
    sim::layers::LayerId,
    store::{self, SceneId},
    world_from_pixel,
};
use glam::DVec2;
use std::time::Duration;
use web_time::Instant;
use winit::{
    dpi::PhysicalPosition,
    event::{ElementState, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent},
    keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey},
};

const MOUSE: u64 = 0;
const ZOOM_PER_NOTCH: f64 = 1.12;
/// A touchpad scrolls by pixels.
const PIXELS_PER_NOTCH: f64 = 50.0;
/// Two presses this close are a double click: in time, and in the world's units.
const DOUBLE_CLICK: Duration = Duration::from_millis(350);
const DOUBLE_CLICK_REACH: f64 = 0.1;
/// By their places, since it is their shape that matters: on a French keyboard they are ZQSD.
const STEERING_KEYS: [KeyCode; 4] = [KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyS, KeyCode::KeyD];
const ARROWS: [KeyCode; 4] =
    [KeyCode::ArrowUp, KeyCode::ArrowLeft, KeyCode::ArrowDown, KeyCode::ArrowRight];

/// What an event asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Command(Command),
    /// The second press of a double click.
    PressAgain(Command),
    Resized,
    /// Open a lamp made up from this seed.
    Surprise(u64),
    /// Make the thing of this layer so many times as large.
    Enlarge(LayerId, f64),
    Remove(LayerId),
    /// Ask for a picture. It may be wanted as a drawing, even if it could be a room.
    ChoosePicture {
        as_drawing: bool,
    },
    CancelExport,
    OpenScene(SceneId),
    /// The settings should become these.
    Change(Box<Settings>),
    /// A `KEY=VALUE` assignment that the user has typed.
    Assign(String),
    Open(std::path::PathBuf),
    /// Ask for a file to open.
    Choose,
    /// Ctrl+S: makes the blobs part of one of My scenes, or else asks for a name.
    Save,
    /// Asks for another name for one of My scenes, or else for one to keep the scene under.
    Name,
    /// Takes the scene to this name in My scenes.
    KeepAs(String),
    CopyLink,
    /// Offer a link, a snippet for a site, and a file.
    Share,
    /// Let a phone's tilt turn gravity, or no longer.
    ToggleTilt,
    Screenshot,
    Record,
    Export(Export),
    Reset,
    /// Opens a sheet in place of any other, or closes it.
    Toggle(Sheet),
    Store(store::Command),
    Desktop(DesktopRequest),
    ToggleListening,
    MoveWindow,
    ResizeWindow,
    /// From a window to a widget, or back.
    ToggleWidget,
    ToggleOnTop,
    ToggleFullscreen,
    /// Close the sheet, or leave fullscreen, or else quit.
    Escape,
    Quit,
}

/// The parts of the interface that open over the picture, one at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sheet {
    Picker,
    Panel,
    Help,
    /// Asks for a scene's name.
    Naming,
    Versions,
    Export,
}

/// A picture or a clip to make of the scene that plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Export {
    /// The file's ending, which says its kind.
    pub extension: &'static str,
    pub size: [u32; 2],
    /// `None` for a picture.
    pub seconds: Option<f64>,
    pub repeats: bool,
    pub restarts_countdown: bool,
}

impl Intent {
    /// Whether it asks for another scene.
    pub fn opens_scene(&self) -> bool {
        match self {
            Self::OpenScene(_) | Self::Surprise(_) => true,
            Self::Command(Command::Key(key)) => Preset::on_key(*key).is_some(),
            _ => false,
        }
    }

    /// Whether frames may be much cheaper after it, as they are after zooming out.
    pub fn may_change_frame_cost(&self) -> bool {
        matches!(
            self,
            Self::Command(Command::Zoom(_) | Command::Key(_)) | Self::Change(_) | Self::Assign(_)
        )
    }
}

/// The state that winit leaves to us: where the cursor is, and what is down.
#[derive(Default)]
pub struct Input {
    cursor: PhysicalPosition<f64>,
    modifiers: ModifiersState,
    down: Vec<u64>,
    /// Whether W, A, S and D are down.
    steering: [bool; 4],
    /// Whether the arrows count as those.
    pub arrows_steer: bool,
    /// The part of the window that the picture has, if not all.
    pub inset: Option<Viewport>,
    /// When and where the last press was, unless that ended a double click.
    last_press: Option<(Instant, DVec2)>,
}

impl Input {
    fn steer(&self) -> Command {
        let [up, left, down, right] = self.steering.map(f64::from);
        Command::Steer([right - left, up - down])
    }

    /// What `event` asks for, in a window of `size` physical pixels.
    pub fn read(&mut self, event: &WindowEvent, size: [u32; 2]) -> Vec<Intent> {
        let mut commands = Vec::new();
        match *event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } if !event.repeat => {
                let intent =
                    self.key(&event.logical_key, event.physical_key, event.state.is_pressed());
                return intent.into_iter().collect();
            }
            WindowEvent::CloseRequested => return vec![Intent::Quit],
            WindowEvent::DroppedFile(ref path) => return vec![Intent::Open(path.clone())],
            // A window manager ends the move when the left button goes up, so no other will do.
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Left,
                ..
            } if self.modifiers.alt_key() => {
                return vec![Intent::MoveWindow];
            }
            WindowEvent::Resized(_) => return vec![Intent::Resized],
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = position;
                commands.push(Command::Move { id: MOUSE, position: self.to_world(position, size) });
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => {
                let position = self.to_world(self.cursor, size);
                commands.extend(match button {
                    MouseButton::Left => Some(self.press(MOUSE, position, Button::Left)),
                    MouseButton::Right => Some(self.press(MOUSE, position, Button::Right)),
                    _ => None,
                });
            }
            WindowEvent::MouseInput {
                state: ElementState::Released,
                button: MouseButton::Left,
                ..
            } => {
                commands.push(self.release(MOUSE));
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
                };
                commands.push(Command::Zoom(ZOOM_PER_NOTCH.powf(notches)));
            }
            WindowEvent::PinchGesture { delta, .. } => commands.push(Command::Zoom(delta.exp())),
            WindowEvent::Touch(Touch { phase, location, id, .. }) => {
                let id = id.saturating_add(1);
                let position = self.to_world(location, size);
                commands.push(match phase {
                    TouchPhase::Started => self.press(id, position, Button::Left),
                    TouchPhase::Moved => Command::Move { id, position },
                    TouchPhase::Ended | TouchPhase::Cancelled => self.release(id),
                });
            }
            // The release may go to another window.
            WindowEvent::Focused(false) => {
                commands.extend(self.down.drain(..).map(|id| Command::Release { id }));
                if std::mem::take(&mut self.steering).contains(&true) {
                    commands.push(self.steer());
                }
            }
            _ => {}
        }
        commands.into_iter().filter_map(|command| self.intent_of(command)).collect()
    }

    fn intent_of(&mut self, command: Command) -> Option<Intent> {
        let Command::Press { position, button: Button::Left, .. } = command else {
            return Some(Intent::Command(command));
        };
        let position = DVec2::from(position);
        if let Some(inset) = self.inset
            && position.abs().cmpgt(half_extent(inset.size.into())).any()
        {
            return None;
        }
        let is_near = |(time, place): (Instant, DVec2)| {
            time.elapsed() < DOUBLE_CLICK && place.distance(position) < DOUBLE_CLICK_REACH
        };
        if self.last_press.take().is_some_and(is_near) && self.down.len() == 1 {
            return Some(Intent::PressAgain(command));
        }
        self.last_press = Some((Instant::now(), position));
        Some(Intent::Command(command))
    }

    /// `position` and `size` are in physical pixels, so the scale factor plays no part.
    fn to_world(&self, position: PhysicalPosition<f64>, size: [u32; 2]) -> [f64; 2] {
        let Viewport { corner, size } =
            self.inset.unwrap_or(Viewport { corner: glam::IVec2::ZERO, size: size.into() });
        world_from_pixel(
            (DVec2::new(position.x, position.y) - corner.as_dvec2()).into(),
            size.into(),
        )
    }

    fn press(&mut self, id: u64, position: [f64; 2], button: Button) -> Command {
        // A right click holds nothing.
        self.down.extend((button == Button::Left).then_some(id));
        Command::Press { id, position, button, shift: self.modifiers.shift_key() }
    }

    fn release(&mut self, id: u64) -> Command {
        self.down.retain(|held| *held != id);
        Command::Release { id }
    }

    fn key(&mut self, symbol: &keyboard::Key, place: PhysicalKey, is_down: bool) -> Option<Intent> {
        // AltGr, which some layouts need for brackets, arrives as Ctrl with Alt.
        let control = self.modifiers.control_key() && !self.modifiers.alt_key();
        let shortcut = control || self.modifiers.super_key();
        let among = |keys: [KeyCode; 4]| keys.iter().position(|key| *key == place);
        let arrow =
            among(ARROWS).filter(|index| self.arrows_steer || (self.steering[*index] && !is_down));
        if let Some(index) = among(STEERING_KEYS).or(arrow).filter(|_| !shortcut || !is_down) {
            self.steering[index] = is_down;
            return Some(Intent::Command(self.steer()));
        }
        Some(match (shortcut, key_name(symbol, place)?.as_str()) {
            _ if !is_down => return None,
            (true, "q") => Intent::Quit,
            (true, "s") => Intent::Save,
            (true, "c") => Intent::CopyLink,
            (true, "o") => Intent::Choose,
            (true, "y") => Intent::Command(Command::Key(Key::Redo)),
            (true, "z") if self.modifiers.shift_key() => Intent::Command(Command::Key(Key::Redo)),
            (true, "z") => Intent::Command(Command::Key(Key::Undo)),
            (true, _) => return None,
            (_, "f" | "f11") => Intent::ToggleFullscreen,
            (_, "f12") => Intent::Screenshot,
            (_, "g") => Intent::Record,
            (_, "h") => Intent::Toggle(Sheet::Help),
            (_, "l") => Intent::Toggle(Sheet::Picker),
            // In a browser, Tab is the way out of the page.
            (_, "tab") if !IS_WEB => Intent::Toggle(Sheet::Panel),
            (_, "e") if IS_WEB => Intent::Toggle(Sheet::Panel),
            (_, "escape") => Intent::Escape,
            (_, "w" | "a" | "s" | "d") => return None,
            (_, name) => Intent::Command(Command::Key(Key::named(name)?)),
        })
    }
}

/// The key as a script would name it. Where a layout has no Latin letter or bracket, or needs Shift
/// for a digit, the key's place decides.
fn key_name(symbol: &keyboard::Key, place: PhysicalKey) -> Option<String> {
    let by_place = |code: KeyCode| match code {
        KeyCode::BracketLeft => Some("[".to_owned()),
        KeyCode::BracketRight => Some("]".to_owned()),
        _ => {
            let name = format!("{code:?}");
            name.strip_prefix("Key").or(name.strip_prefix("Digit")).map(str::to_lowercase)
        }
    };
    match (symbol, place) {
        (keyboard::Key::Named(NamedKey::Space), _) => Some("space".to_owned()),
        (keyboard::Key::Named(named), _) => {
            Some(format!("{named:?}").to_lowercase().replace("arrow", ""))
        }
        (keyboard::Key::Character(text), _)
            if text.chars().all(|c| c.is_ascii_alphanumeric() || "[]".contains(c)) =>
        {
            Some(text.to_lowercase())
        }
        (_, PhysicalKey::Code(code)) => by_place(code),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use winit::event::DeviceId;

    fn touch(id: u64, phase: TouchPhase, x: f64) -> WindowEvent {
        let location = PhysicalPosition::new(x, 25.0);
        WindowEvent::Touch(Touch { device_id: DeviceId::dummy(), phase, location, force: None, id })
    }

    #[test]
    fn each_finger_is_a_pointer_and_losing_focus_lets_go_of_all() {
        let mut input = Input::default();
        let mut read = |event| input.read(&event, [200, 100]);
        let press =
            |id, position| Command::Press { id, position, button: Button::Left, shift: false };
        let release = |id| Intent::Command(Command::Release { id });
        assert_eq!(
            read(touch(0, TouchPhase::Started, 0.0)),
            [Intent::Command(press(1, [-2.0, 0.5]))]
        );
        assert_eq!(
            read(touch(7, TouchPhase::Started, 150.0)),
            [Intent::Command(press(8, [1.0, 0.5]))]
        );
        read(touch(9, TouchPhase::Started, 10.0));
        assert_eq!(read(touch(7, TouchPhase::Cancelled, 150.0)), [release(8)]);
        assert_eq!(read(WindowEvent::Focused(false)), [release(1), release(10)]);
    }

    #[test]
    fn only_the_left_button_ends_a_left_drag() {
        let mut input = Input::default();
        let mut click = |state, button| {
            input.read(
                &WindowEvent::MouseInput { device_id: DeviceId::dummy(), state, button },
                [200, 100],
            )
        };
        click(ElementState::Pressed, MouseButton::Left);
        for other in [MouseButton::Right, MouseButton::Middle] {
            click(ElementState::Pressed, other);
            assert_eq!(click(ElementState::Released, other), []);
        }
        assert_eq!(
            click(ElementState::Released, MouseButton::Left),
            [Intent::Command(Command::Release { id: MOUSE })]
        );
    }

    #[test]
    fn steering_and_brackets_keep_their_places_on_french_and_russian_keyboards() {
        let press = |symbol: &str, place| {
            Input::default().key(
                &keyboard::Key::Character(symbol.into()),
                PhysicalKey::Code(place),
                true,
            )
        };
        for (symbol, place, command) in [
            ("z", KeyCode::KeyW, Some(Command::Steer([0.0, 1.0]))),
            ("q", KeyCode::KeyA, Some(Command::Steer([-1.0, 0.0]))),
            ("w", KeyCode::KeyZ, None),
            ("m", KeyCode::Semicolon, Some(Command::Key(Key::M))),
            ("х", KeyCode::BracketLeft, Some(Command::Key(Key::BracketLeft))),
            ("ъ", KeyCode::BracketRight, Some(Command::Key(Key::BracketRight))),
        ] {
            assert_eq!(press(symbol, place), command.map(Intent::Command), "{symbol}");
        }
    }
}
