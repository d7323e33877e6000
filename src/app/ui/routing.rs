//! Which of the window's events are the interface's, and which the toy's.

use super::{Cause, Ui, swipe::Heard};
use crate::app::events::Sheet;
use web_time::Instant;
use winit::{
    dpi::PhysicalPosition,
    event::{KeyEvent, TouchPhase, WindowEvent},
    keyboard::{Key, NamedKey},
    window::Window,
};

/// Who hears of an event.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    Toy,
    Interface,
    Both,
}

impl Ui {
    /// Passes `event` to the sheet and the bar, and says whether it is theirs alone.
    pub fn takes(&mut self, window: &Window, event: &WindowEvent) -> bool {
        // A move brings up the bar, which must know where the cursor has got to.
        if matches!(event, WindowEvent::CursorMoved { .. }) && !self.is_playing {
            self.reveal_bar(Cause::Cursor);
        }
        let is_taken = self.pass_on(window, event);
        match event {
            WindowEvent::CursorMoved { .. } => self.last_cursor = Some(event.clone()),
            WindowEvent::MouseInput { state, .. } => {
                self.is_playing = state.is_pressed() && !is_taken
            }
            WindowEvent::CursorEntered { .. } if std::mem::take(&mut self.is_playing) => {
                self.reveal_bar(Cause::Cursor)
            }
            WindowEvent::Touch(touch) if touch.phase == TouchPhase::Ended => {
                self.reveal_bar(Cause::Finger)
            }
            _ => {}
        }
        is_taken
    }

    /// Shows the bar, and asks for a frame if it is hidden.
    pub fn reveal_bar(&mut self, cause: Cause) {
        self.due = if self.bar.is_shown() { self.due } else { Some(Instant::now()) };
        self.bar.reveal(cause);
    }

    /// The window manager has taken the pointer, so its release will never come.
    pub fn let_go(&mut self) {
        if let Some(painter) = &mut self.painter {
            let pos = egui::pos2(-1.0, -1.0);
            let button = egui::PointerButton::Primary;
            let modifiers = Default::default();
            painter.push(egui::Event::PointerButton { pos, button, pressed: false, modifiers });
        }
    }

    fn pass_on(&mut self, window: &Window, event: &WindowEvent) -> bool {
        let is_interactive = self.is_interactive();
        let Some(state) = self.painter.as_mut().map(|painter| &mut painter.state) else {
            return false;
        };
        // The keys that are held must be known when a sheet opens.
        if !is_interactive
            && !matches!(event, WindowEvent::ModifiersChanged(_) | WindowEvent::Focused(_))
        {
            return false;
        }
        let context = state.egui_ctx().clone();
        let layer_at = |position: PhysicalPosition<f64>| {
            context.layer_id_at(
                egui::pos2(position.x as f32, position.y as f32) / context.pixels_per_point(),
            )
        };
        let is_over = |position| {
            layer_at(position).is_some_and(|layer| layer.order != egui::Order::Background)
        };
        let pressed_at = match (event, &self.last_cursor) {
            (
                WindowEvent::MouseInput { state: button, .. },
                Some(cursor @ WindowEvent::CursorMoved { position, .. }),
            ) => {
                // The cursor may not have moved since the sheet opened.
                let _ = state.on_window_event(window, cursor);
                button.is_pressed().then_some(*position)
            }
            (WindowEvent::Touch(touch), _) => {
                (touch.phase == TouchPhase::Started).then_some(touch.location)
            }
            _ => None,
        };
        // A press beside any sheet but the panel closes it, and does nothing else.
        let is_modal = self.sheet.is_some_and(|sheet| sheet != Sheet::Panel);
        let closes =
            is_modal && !context.any_popup_open() && pressed_at.is_some_and(|at| !is_over(at));
        let route = match (event, &self.last_cursor) {
            (WindowEvent::RedrawRequested, _) => Route::Toy,
            (WindowEvent::KeyboardInput { event, .. }, _) => key_route(&context, self.sheet, event),
            (WindowEvent::MouseWheel { .. }, Some(WindowEvent::CursorMoved { position, .. }))
                if is_over(*position) =>
            {
                Route::Interface
            }
            _ if pressed_at
                .is_some_and(|at| is_modal || is_over(at) || context.any_popup_open()) =>
            {
                Route::Interface
            }
            _ => Route::Both,
        };
        let heard = match event {
            WindowEvent::Touch(touch) => {
                // The pads of a colour picker are dragged in any direction, and a popup is of another order.
                let order = layer_at(touch.location).map(|layer| layer.order);
                let is_on_sheet = self.sheet.is_some() && order == Some(egui::Order::Middle);
                self.swipe.follow(*touch, is_on_sheet, context.pixels_per_point())
            }
            _ => Heard::Event { after: None },
        };
        match heard {
            Heard::Nothing => return true,
            Heard::Scroll { by, at } => {
                let scroll = egui::Event::MouseWheel {
                    unit: egui::MouseWheelUnit::Point,
                    delta: egui::vec2(0.0, by),
                    phase: egui::TouchPhase::Move,
                    source: egui::MouseWheelSource::Trackpad,
                    modifiers: Default::default(),
                };
                state
                    .egui_input_mut()
                    .events
                    .extend([egui::Event::PointerMoved(at.to_pos2()), scroll]);
                self.due = Some(Instant::now());
                return true;
            }
            Heard::Event { after } => after
                .into_iter()
                .for_each(|press| _ = state.on_window_event(window, &WindowEvent::Touch(press))),
        }
        if route != Route::Toy && state.on_window_event(window, event).repaint {
            self.due = Some(Instant::now());
        }
        if closes {
            self.open(None);
        }
        route == Route::Interface
    }
}

/// Keys are the toy's, but for those that work the interface while a sheet is open.
fn key_route(context: &egui::Context, sheet: Option<Sheet>, event: &KeyEvent) -> Route {
    use NamedKey::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space, Tab};
    let has_focus = context.memory(|memory| memory.focused().is_some());
    let is_wanted = match (&event.logical_key, sheet) {
        // The toy must always hear that a key has gone up, or its stick would stay pushed.
        _ if !event.state.is_pressed() => return Route::Both,
        (Key::Named(Escape), _) => context.any_popup_open(),
        // A name may be typed before the dialog's first frame has given its field the focus.
        (_, Some(Sheet::Naming)) => true,
        _ if context.text_edit_focused() => true,
        (_, None) => false,
        (Key::Named(Tab), _) | (Key::Named(ArrowUp | ArrowDown), Some(Sheet::Help)) => true,
        (Key::Named(Space | Enter | ArrowUp | ArrowDown | ArrowLeft | ArrowRight), _) => has_focus,
        _ => false,
    };
    if is_wanted { Route::Interface } else { Route::Toy }
}
