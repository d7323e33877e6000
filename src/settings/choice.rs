//! Settings that are one of a few words.

use super::{
    node::{Node, Value, suggest},
    setting::{Control, Menu, Range, Setting},
};
use crate::Result;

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

        impl $crate::settings::Choice for $name {
            const ALL: &[(&str, Self)] = &[$(($word, Self::$variant),)+];
        }

        impl Default for $name {
            fn default() -> Self {
                <Self as $crate::settings::Choice>::ALL[0].1
            }
        }
    };
}

pub(crate) use choices;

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

    /// This variant's word.
    fn word(self) -> &'static str {
        Self::ALL[self.index()].0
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
        Some(self.word().into())
    }

    fn control(&mut self) -> Control<'_> {
        Control::Menu(self)
    }

    fn allowed(&self, _: &Range) -> String {
        let words: Vec<String> = T::ALL.iter().map(|(word, _)| format!("`{word}`")).collect();
        format!("one of {}", words.join(", "))
    }
}

impl<T: Choice> Menu for T {
    fn names(&self) -> Vec<&'static str> {
        T::ALL.iter().map(|(word, _)| *word).collect()
    }

    fn chosen(&self) -> Option<usize> {
        Some(self.index())
    }

    #[cfg(feature = "app")]
    fn choose(&mut self, index: usize) {
        *self = T::ALL[index].1;
    }
}
