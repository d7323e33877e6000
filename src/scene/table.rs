//! How a setting is declared. Its name, default, range and help are written once, in
//! [`settings!`], and serve the file, `--set`, the panel and the reference page.

use super::node::{Node, Value, suggest};
use crate::Result;

/// The values that a number may take, or the lengths that a list may have.
pub type Range = std::ops::RangeInclusive<f64>;

/// What sort of control suits a setting.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number,
    Flag,
    Vector,
    Color,
    Choice(Vec<&'static str>),
    /// One of `names`, or up to `most` colours, of which these are the present ones.
    Colors {
        names: Vec<&'static str>,
        colors: Vec<crate::color::Color>,
        most: usize,
    },
    Table,
    /// Anything else.
    Text,
}

/// A type that a scene file can hold.
pub trait Setting {
    /// Replaces `self` with what `node` says.
    fn read(&mut self, node: &Node, range: &Range) -> Result<()>;
    /// The value as TOML; `None` leaves its key out.
    fn write(&self) -> Option<toml::Value>;
    /// What may be written here, in words.
    fn allowed(&self, range: &Range) -> String;
    /// What sort of control suits it.
    fn kind(&self) -> Kind {
        Kind::Text
    }
    /// For a key that may be left out, the value to offer when it is switched on.
    fn fallback(&self) -> Option<toml::Value> {
        None
    }
    /// Its keys, if it is a table and is there.
    fn table(&mut self) -> Option<&mut dyn Table> {
        None
    }
    /// The table of defaults behind this setting, if it is a table or a list of them.
    fn blank_table(&self) -> Option<Box<dyn Table>> {
        None
    }
}

/// One key of a table.
pub struct Field<'a> {
    pub name: &'static str,
    pub help: &'static str,
    pub range: Range,
    pub value: &'a mut dyn Setting,
}

/// A struct of settings.
pub trait Table {
    /// Its keys, in the order in which they are written.
    fn fields(&mut self) -> Vec<Field<'_>>;
}

/// Reads the keys of `node` into `table`; the others keep their values.
pub fn read_table(table: &mut dyn Table, node: &Node) -> Result<()> {
    let Value::Table(entries) = &node.value else {
        return Err(node.expected("a table"));
    };
    let mut fields = table.fields();
    for (index, (name, entry)) in entries.iter().enumerate() {
        let Some(field) = fields.iter_mut().find(|field| field.name == name) else {
            let advice = suggest(name, fields.iter().map(|field| field.name));
            return Err(entry.error(format!("unknown key; {advice}")));
        };
        if entries[..index].iter().any(|(earlier, _)| earlier == name) {
            return Err(entry.error("given twice, in different case; remove one"));
        }
        field.value.read(entry, &field.range)?;
    }
    Ok(())
}

/// Every key of `table` that has a value.
pub fn write_table(table: &mut dyn Table) -> toml::Table {
    let entry = |field: Field<'_>| Some((field.name.to_owned(), field.value.write()?));
    table.fields().into_iter().filter_map(entry).collect()
}

/// Declares a struct of settings. A field reads `name: Type = default, range;`, and its doc
/// comment is its help. `checked by` names a function for rules that span several keys.
macro_rules! settings {
    (
        $(#[doc = $about:literal])*
        struct $name:ident $(checked by $check:path)? {
            $($(#[doc = $help:literal])+ $field:ident: $type:ty = $default:expr $(, $range:expr)?;)*
        }
    ) => {
        $(#[doc = $about])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $help])+ pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        const _: () = {
            use $crate::scene::{node::Node, table::*};

            impl Table for $name {
                fn fields(&mut self) -> Vec<Field<'_>> {
                    vec![$(Field {
                        name: stringify!($field).trim_start_matches("r#"),
                        help: concat!($($help),+).trim(),
                        range: [$($range,)? f64::MIN..=f64::MAX][0].clone(),
                        value: &mut self.$field,
                    },)*]
                }
            }

            impl Setting for $name {
                fn read(&mut self, node: &Node, _: &Range) -> $crate::Result<()> {
                    read_table(self, node)?;
                    $($check(self, node)?;)?
                    Ok(())
                }
                fn write(&self) -> Option<toml::Value> {
                    Some(write_table(&mut self.clone()).into())
                }
                fn allowed(&self, _: &Range) -> String {
                    "a table".to_owned()
                }
                fn kind(&self) -> Kind {
                    Kind::Table
                }
                fn table(&mut self) -> Option<&mut dyn Table> {
                    Some(self)
                }
                fn blank_table(&self) -> Option<Box<dyn Table>> {
                    Some(Box::new(Self::default()))
                }
            }
        };
    };
}

/// Declares an enum that a scene names by word. The first variant is the default.
macro_rules! choices {
    (
        $(#[$about:meta])*
        enum $name:ident { $($(#[$help:meta])* $variant:ident = $word:literal,)+ }
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$help])* #[doc = concat!("Written `", $word, "`.")] $variant,)+
        }

        impl $crate::scene::table::Choice for $name {
            const ALL: &[(&str, Self)] = &[$(($word, Self::$variant),)+];
        }

        impl Default for $name {
            fn default() -> Self {
                <Self as $crate::scene::table::Choice>::ALL[0].1
            }
        }
    };
}

pub(crate) use {choices, settings};

/// An enum that a scene names by word.
pub trait Choice: Copy + PartialEq + 'static {
    /// Every variant, with its word.
    const ALL: &[(&str, Self)];

    /// The variant called `word`, in any case.
    fn named(word: &str) -> Option<Self> {
        let found = Self::ALL.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
        found.map(|(_, choice)| *choice)
    }

    /// This variant's place in [`Self::ALL`].
    fn index(self) -> usize {
        Self::ALL.iter().position(|(_, choice)| *choice == self).unwrap_or(0)
    }

    /// The variant after this one, going round.
    fn next(self) -> Self {
        Self::ALL[(self.index() + 1) % Self::ALL.len()].1
    }
}

impl<T: Choice> Setting for T {
    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let word = match &node.value {
            Value::Text(word) => word.to_lowercase(),
            Value::Integer(digit) => digit.to_string(),
            _ => return Err(node.expected(self.allowed(range))),
        };
        *self = T::named(&word).ok_or_else(|| {
            let advice = suggest(&word, T::ALL.iter().map(|(name, _)| *name));
            node.error(format!("unknown name {word:?}; {advice}"))
        })?;
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        Some(T::ALL[self.index()].0.into())
    }

    fn kind(&self) -> Kind {
        Kind::Choice(T::ALL.iter().map(|(word, _)| *word).collect())
    }

    fn allowed(&self, _: &Range) -> String {
        let words: Vec<String> = T::ALL.iter().map(|(word, _)| format!("`{word}`")).collect();
        format!("one of {}", words.join(", "))
    }
}
