//! The text fields, for a page, which lays a real input element over each. Only such an element can
//! paste, compose letters and bring up a phone's keyboard.
//!
//! egui still owns the text and the focus. After each frame the elements are told both, and what is
//! done in an element comes back as the keys that would have done it.

use egui::{
    Context, Event, Id, Key, Modifiers, Rect,
    accesskit::{Node, Role, TreeUpdate},
};
use std::collections::VecDeque;

/// A text field that shows.
pub struct Field {
    id: Id,
    /// In physical pixels.
    pub place: Rect,
    pub text: String,
    pub label: String,
    /// What it shows while it is empty.
    pub hint: String,
    pub has_focus: bool,
    /// Where its selection starts and ends, in UTF-16 units, as a browser counts.
    pub selection: [usize; 2],
}

impl Field {
    /// What a [`Typed`] knows it by.
    pub fn name(&self) -> String {
        self.id.value().to_string()
    }
}

/// Something done in the element over the field of this name.
pub struct Typed {
    pub field: String,
    pub act: Act,
}

/// What can be done in an element.
#[derive(PartialEq)]
pub enum Act {
    Focus,
    Leave,
    /// It now holds this.
    Text(String),
    Enter,
    Tab {
        is_backwards: bool,
    },
}

/// The fields of the last frame, and what has been typed since.
#[derive(Default)]
pub struct Fields {
    ids: Vec<Id>,
    shown: Option<Vec<Field>>,
    typed: VecDeque<Typed>,
}

fn key(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}

/// [`Field::selection`] of the field `id`, which holds `text`.
fn selection(context: &Context, id: Id, text: &str) -> [usize; 2] {
    let range = egui::TextEdit::load_state(context, id).and_then(|state| state.cursor.char_range());
    let letters = range
        .map_or([usize::MAX; 2], |range| range.sorted_cursors().map(|cursor| cursor.index.into()));
    letters.map(|count| text.chars().take(count).map(char::len_utf16).sum())
}

impl Fields {
    /// Notes what has been done in an element.
    pub fn push(&mut self, typed: Typed) {
        self.typed.push_back(typed);
    }

    /// The events for the next frame. Whatever ends an edit needs a frame to itself, to take effect
    /// after the text and before any that follows.
    pub fn take_typing(&mut self, context: &Context) -> Vec<Event> {
        let is_edit = |typed: &Typed| matches!(typed.act, Act::Focus | Act::Text(_));
        let Some(mut typed) = self.typed.pop_front() else { return Vec::new() };
        // Each text replaces the last.
        while is_edit(&typed)
            && let Some(next) = self
                .typed
                .pop_front_if(|next| next.field == typed.field && matches!(next.act, Act::Text(_)))
        {
            typed = next;
        }
        let Some(&id) = self.ids.iter().find(|id| id.value().to_string() == typed.field) else {
            return Vec::new();
        };
        context.memory_mut(|memory| match typed.act {
            Act::Leave => memory.surrender_focus(id),
            _ => memory.request_focus(id),
        });
        match typed.act {
            Act::Focus | Act::Leave => Vec::new(),
            Act::Text(text) => {
                let clear = [key(Key::A, Modifiers::COMMAND), key(Key::Backspace, Modifiers::NONE)];
                clear.into_iter().flatten().chain([Event::Text(text)]).collect()
            }
            Act::Enter => key(Key::Enter, Modifiers::NONE).into(),
            Act::Tab { is_backwards } => {
                key(Key::Tab, Modifiers { shift: is_backwards, ..Modifiers::NONE }).into()
            }
        }
    }

    /// Finds the fields of the frame that has just ended, which has this `tree`.
    pub fn find(&mut self, context: &Context, tree: Option<&TreeUpdate>) {
        let nodes = tree.map_or(&[][..], |tree| &tree.nodes);
        let node_of = |id| nodes.iter().find(|(own, _)| *own == id).map(|(_, node)| node);
        let typed_in =
            context.memory(|memory| memory.focused()).filter(|_| context.text_edit_focused());
        let widgets: Vec<_> = context.viewport(|viewport| {
            viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets).copied().collect()
        });
        let field = |widget: egui::WidgetRect| {
            let node = node_of(widget.id.accesskit_id())?;
            let has_focus = typed_in == Some(widget.id);
            // A number is a field only while it is typed in, and is otherwise dragged.
            let is_field = has_focus || node.role() == Role::TextInput;
            let is_in_sight = || {
                widget.interact_rect.height() > 0.5 * widget.rect.height()
                    && context.layer_id_at(widget.rect.center()) == Some(widget.layer_id)
            };
            let by_other =
                || node.labelled_by().first().and_then(|id| node_of(*id)).and_then(Node::value);
            let text = node.value().unwrap_or_default();
            (is_field && is_in_sight()).then(|| Field {
                id: widget.id,
                place: widget.interact_rect * context.pixels_per_point(),
                text: text.to_owned(),
                label: node.label().or_else(by_other).unwrap_or_default().to_owned(),
                hint: node.placeholder().unwrap_or_default().to_owned(),
                has_focus,
                selection: selection(context, widget.id, text),
            })
        };
        let fields: Vec<_> = widgets.into_iter().filter_map(field).collect();
        self.ids = fields.iter().map(|field| field.id).collect();
        // While egui is behind the elements, its text and focus would undo the user's.
        self.shown = self.typed.is_empty().then_some(fields);
    }

    /// Whether more frames are needed, to take in what has been typed.
    pub fn is_behind(&self) -> bool {
        !self.typed.is_empty()
    }

    /// The fields, once after each frame that has found them.
    pub fn take_shown(&mut self) -> Option<Vec<Field>> {
        self.shown.take()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{app::ui::lettering, scene::Settings};

    #[test]
    fn two_names_typed_between_two_frames_are_both_shown_in_turn() {
        let context = Context::default();
        context.enable_accesskit();
        let mut settings = Settings::default();
        let mut fields = Fields::default();
        let mut names = Vec::new();
        let mut frame = |fields: &mut Fields| {
            let input =
                egui::RawInput { events: fields.take_typing(&context), ..Default::default() };
            let mut output = context.run_ui(input, |ui| {
                egui::Area::new(Id::unique("panel"))
                    .show(ui.ctx(), |ui| lettering::words(ui, &mut settings));
            });
            output.textures_delta.clear();
            fields.find(&context, output.platform_output.accesskit_update.as_ref());
            names.extend(settings.layers.words.as_ref().map(|words| words.text.clone()));
        };
        (0..3).for_each(|_| frame(&mut fields));
        let [field] = &fields.take_shown().unwrap()[..] else { panic!("there is one field") };
        assert_eq!((&*field.label, &*field.hint), ("Your words", "Your words, in goo"));
        assert!(field.place.is_positive() && !field.has_focus);

        let text = |text: &str| Act::Text(text.to_owned());
        let tab = Act::Tab { is_backwards: true };
        for act in [
            Act::Focus,
            text("Jo"),
            text("José"),
            Act::Enter,
            text("Zoë"),
            Act::Enter,
            tab,
            Act::Leave,
        ] {
            fields.push(Typed { field: field.name(), act });
        }
        while fields.is_behind() {
            frame(&mut fields);
        }
        assert_eq!(fields.take_shown().unwrap()[0].text, "Zoë");

        fields.push(Typed { field: field.name(), act: text("Zoë 🌋") });
        frame(&mut fields);
        assert_eq!(fields.take_shown().unwrap()[0].selection, [6, 6]);
        names.dedup();
        assert_eq!(names, ["José", "Zoë"]);
    }
}
