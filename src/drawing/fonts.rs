//! The fonts that there are, and which of them stands in for one that there is not.

use super::text::{BUILT_IN_FAMILY, BUILT_IN_FONT, SECOND_FONT};
use std::sync::{Arc, OnceLock};
use usvg::{
    Font, FontData, FontFamily, FontKey, FontResolver, FontdbResolver,
    fontdb::{self, Database, Family, Query},
};

/// Families whose letters are as wide as each other's, so that text keeps its length in any of them.
/// They are those of fontconfig's `30-metric-aliases.conf`, but for Verdana's.
const LOOKALIKES: [&[&str]; 6] = [
    &[
        "Helvetica",
        "Arial",
        "Liberation Sans",
        "Nimbus Sans",
        "Arimo",
        "TeX Gyre Heros",
        "Helvetica Neue",
    ],
    &["Times", "Times New Roman", "Liberation Serif", "Nimbus Roman", "Tinos", "TeX Gyre Termes"],
    &["Courier", "Courier New", "Liberation Mono", "Nimbus Mono PS", "Cousine", "TeX Gyre Cursor"],
    &["Verdana", "DejaVu Sans", "Bitstream Vera Sans"],
    &["Calibri", "Carlito"],
    &["Cambria", "Caladea"],
];
/// The families for `sans-serif`, the best first. The built-in one is narrower than most that are left.
const SANS_FAMILIES: [&str; 5] =
    ["Arial", "Liberation Sans", "Nimbus Sans", "Noto Sans", BUILT_IN_FAMILY];

/// Gives the fonts for a drawing's text.
pub type Fonts = fn() -> &'static FontBook;

/// The built-in fonts and any others. They are read only when a drawing has text.
pub struct FontBook {
    add_others: fn(&mut Database),
    loaded: OnceLock<(Arc<Database>, FontdbResolver)>,
}

fn has_family(fonts: &Database, name: &str) -> bool {
    fonts.faces().any(|face| face.families.iter().any(|family| family.0 == name))
}

impl FontBook {
    /// The built-in fonts, and those that `add_others` loads.
    pub const fn new(add_others: fn(&mut Database)) -> Self {
        Self { add_others, loaded: OnceLock::new() }
    }

    fn loaded(&self) -> &(Arc<Database>, FontdbResolver) {
        self.loaded.get_or_init(|| {
            let mut fonts = Database::new();
            // A missing letter comes from the first font that has it, so these go first.
            fonts.load_font_data(BUILT_IN_FONT.to_vec());
            fonts.load_font_data(SECOND_FONT.to_vec());
            (self.add_others)(&mut fonts);
            let sans = SANS_FAMILIES.into_iter().find(|name| has_family(&fonts, name));
            fonts.set_sans_serif_family(sans.unwrap_or(BUILT_IN_FAMILY));
            let fonts = Arc::new(fonts);
            (fonts.clone(), FontdbResolver::new(|| fonts))
        })
    }

    /// The family that is here in place of `wanted`, which may be itself.
    fn like<'a>(&'a self, wanted: &'a FontFamily) -> Option<&'a str> {
        let fonts = &self.loaded().0;
        let name = match wanted {
            FontFamily::Named(name) => name,
            FontFamily::Serif => fonts.family_name(&Family::Serif),
            FontFamily::SansSerif => fonts.family_name(&Family::SansSerif),
            FontFamily::Cursive => fonts.family_name(&Family::Cursive),
            FontFamily::Fantasy => fonts.family_name(&Family::Fantasy),
            FontFamily::Monospace => fonts.family_name(&Family::Monospace),
        };
        let is_its_group = |group: &&[&str]| group.iter().any(|own| own.eq_ignore_ascii_case(name));
        let lookalikes = LOOKALIKES.into_iter().find(is_its_group).unwrap_or_default();
        std::iter::once(name).chain(lookalikes.iter().copied()).find(|name| has_family(fonts, name))
    }

    /// The family that text in `font` is set in.
    pub fn family_for<'a>(&'a self, font: &'a Font) -> &'a str {
        let listed = font.families().iter().find_map(|family| self.like(family));
        listed.unwrap_or_else(|| self.loaded().0.family_name(&Family::SansSerif))
    }
}

impl FontResolver for FontBook {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let fonts = &self.loaded().0;
        let id = fonts.query(&Query {
            families: &[Family::Name(self.family_for(font))],
            weight: fontdb::Weight(font.weight()),
            stretch: font.stretch().into(),
            style: font.style().into(),
        })?;
        // usvg's resolver, which does the rest, knows a face by its place in the database.
        fonts.faces().position(|face| face.id == id).map(|place| FontKey(place as u64))
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        self.loaded().1.select_fallback(letter, font, used)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.loaded().1.load(key)
    }
}
