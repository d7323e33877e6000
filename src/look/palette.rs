//! Palettes: the named ones, and any list of colours.

use crate::{
    Result,
    color::Color,
    settings::{ColorList, Control, Menu, Node, Range, Setting, Value, suggest},
};

/// In each, neighbours are close in hue, so that they mix into a clean colour and not into mud.
const NAMED: [(&str, &[u32]); 9] = [
    ("candy", &[0xff2d6f, 0xff6a1f, 0xffb614, 0xb03cff, 0xff3fb4]),
    ("fruit", &[0xff2450, 0xff7a14, 0xffc814, 0x6edc28, 0x14c8dc, 0xa040ff]),
    ("lava", &[0xe8143c, 0xff4a1c, 0xff8c14, 0xffc21f]),
    ("lagoon", &[0x1f6bff, 0x0fb4ff, 0x0ee6c8, 0x6a54ff]),
    ("citrus", &[0x3ed13c, 0xa8e61c, 0xffdc1c, 0xff9414]),
    ("orchid", &[0x5b3dff, 0xa52cff, 0xf52cc8, 0xff7ab8]),
    ("aurora", &[0x8a3dff, 0x2f8cff, 0x14e0b4, 0x8cf03c]),
    ("sorbet", &[0xff8fa8, 0xffb98a, 0xffe48a, 0x8fe8c4, 0xb49cff]),
    ("ice", &[0x5c8cff, 0x7cc8ff, 0xb4f0ff, 0xe6e6ff]),
];

/// For each of those, the top and the bottom of a background that sets it off.
#[cfg(feature = "app")]
const BACKGROUNDS: [[u32; 2]; NAMED.len()] = [
    [0x0d0420, 0x4a1060],
    [0x0a0a1e, 0x2a1a52],
    [0x120204, 0x4a0c12],
    [0x020a1e, 0x0a2c56],
    [0x03120c, 0x0c3c2c],
    [0x0a041e, 0x2c1058],
    [0x02061a, 0x0a2440],
    [0x2a1c40, 0x6a4470],
    [0x040c20, 0x1a3460],
];

/// The colours of bodies that name none. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette(Vec<Color>);

impl Palette {
    fn named(index: usize) -> Self {
        Self(NAMED[index].1.iter().map(|&rgb| Color::hex(rgb)).collect())
    }

    fn named_index(&self) -> Option<usize> {
        (0..NAMED.len()).find(|&index| Self::named(index) == *self)
    }

    /// The named palette after this one; the first, after a list of the user's own.
    pub fn next(&self) -> Self {
        Self::named(self.named_index().map_or(0, |index| (index + 1) % NAMED.len()))
    }

    /// The top and the bottom of a background that suits it, if it is a named one.
    #[cfg(feature = "app")]
    pub fn background(&self) -> Option<[Color; 2]> {
        self.named_index().map(|index| BACKGROUNDS[index].map(Color::hex))
    }

    /// The colours, in order.
    pub fn colors(&self) -> &[Color] {
        &self.0
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::named(0)
    }
}

impl Setting for Palette {
    fn control(&mut self) -> Control<'_> {
        Control::Colors(self)
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let Value::Text(name) = &node.value else {
            return self.0.read(node, range);
        };
        let names = || NAMED.iter().map(|(name, _)| *name);
        if let Some(index) = names().position(|known| known.eq_ignore_ascii_case(name.trim())) {
            *self = Self::named(index);
        } else if let Some(color) = Color::parse(name) {
            *self = Self(vec![color]);
        } else {
            let advice = suggest(name, names());
            return Err(node.error(format!("unknown palette {name:?}; {advice}")));
        }
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        match self.named_index() {
            Some(index) => Some(NAMED[index].0.into()),
            None => self.0.write(),
        }
    }

    fn allowed(&self, range: &Range) -> String {
        let names = NAMED.map(|(name, _)| format!("`{name}`")).join(", ");
        format!("{names}, or {}", self.0.allowed(range))
    }
}

impl Menu for Palette {
    fn names(&self) -> Vec<&'static str> {
        NAMED.map(|(name, _)| name).into()
    }

    fn chosen(&self) -> Option<usize> {
        self.named_index()
    }

    #[cfg(feature = "app")]
    fn choose(&mut self, index: usize) {
        *self = Self::named(index);
    }
}

impl ColorList for Palette {
    fn to_list(&self) -> Vec<Color> {
        self.0.clone()
    }

    fn set_list(&mut self, colors: Vec<Color>) {
        if !colors.is_empty() {
            self.0 = colors;
        }
    }

    #[cfg(feature = "app")]
    fn most(&self) -> usize {
        12
    }
}
