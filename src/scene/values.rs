//! Reading and writing the plain kinds of setting: numbers, flags, vectors, colours, lists.

use super::{
    jelly::MAX_OUTLINE,
    node::{Node, Value},
    table::{Kind, Range, Setting, Table},
};
use crate::{Result, color::Color};
use glam::{DVec2, DVec3, UVec2};
use std::path::PathBuf;

impl Setting for f64 {
    fn kind(&self) -> Kind {
        Kind::Number
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let number = match node.value {
            Value::Integer(whole) => whole as f64,
            Value::Float(number) => number,
            _ => f64::NAN,
        };
        if !range.contains(&number) {
            return Err(node.expected(self.allowed(range)));
        }
        *self = number;
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        Some((*self).into())
    }

    fn allowed(&self, range: &Range) -> String {
        format!("a number from {} to {}", range.start(), range.end())
    }
}

macro_rules! whole_number_setting {
    ($($type:ty),*) => {$(
        impl Setting for $type {
            fn kind(&self) -> Kind {
                Kind::Number
            }

            fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
                let whole = match &node.value {
                    Value::Integer(whole) => Some(*whole),
                    Value::Float(number) if number.fract() == 0.0 => Some(*number as i128),
                    Value::Text(digits) => digits.parse().ok(),
                    _ => None,
                };
                *self = whole
                    .filter(|whole| range.contains(&(*whole as f64)))
                    .and_then(|whole| whole.try_into().ok())
                    .ok_or_else(|| node.expected(self.allowed(range)))?;
                Ok(())
            }

            fn write(&self) -> Option<toml::Value> {
                // TOML's integers end at 2^63, so a larger seed is written as text.
                let whole = i64::try_from(i128::from(*self));
                Some(whole.map_or_else(|_| self.to_string().into(), Into::into))
            }

            fn allowed(&self, range: &Range) -> String {
                let (low, high) = (*range.start() as Self, *range.end() as Self);
                format!("a whole number from {low} to {high}")
            }
        }
    )*};
}
whole_number_setting!(u32, u64);

impl Setting for bool {
    fn kind(&self) -> Kind {
        Kind::Flag
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        *self = match &node.value {
            Value::Bool(flag) => Some(*flag),
            Value::Text(word) => word.to_lowercase().parse().ok(),
            _ => None,
        }
        .ok_or_else(|| node.expected(self.allowed(range)))?;
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        Some((*self).into())
    }

    fn allowed(&self, _: &Range) -> String {
        "`true` or `false`".to_owned()
    }
}

macro_rules! vector_setting {
    ($($type:ty: $shape:literal),*) => {$(
        impl Setting for $type {
            fn kind(&self) -> Kind {
                Kind::Vector
            }

            fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
                match &node.value {
                    Value::List(items) if items.len() == self.to_array().len() => {
                        let mut parts = self.as_mut().iter_mut().zip(items);
                        parts.try_for_each(|(part, item)| part.read(item, range))
                    }
                    _ => Err(node.expected(self.allowed(range))),
                }
            }

            fn write(&self) -> Option<toml::Value> {
                self.to_array().to_vec().write()
            }

            fn allowed(&self, range: &Range) -> String {
                format!("`{}`, each {}", $shape, self.x.allowed(range))
            }
        }
    )*};
}
vector_setting!(DVec2: "[x, y]", DVec3: "[x, y, z]", UVec2: "[columns, rows]");

impl Setting for Color {
    fn kind(&self) -> Kind {
        Kind::Color
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        *self = match &node.value {
            Value::Text(text) => Color::parse(text),
            _ => None,
        }
        .ok_or_else(|| node.expected(self.allowed(range)))?;
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.to_string().into())
    }

    fn allowed(&self, _: &Range) -> String {
        r##"a colour such as `"#ff8800"` or `"#f80"`"##.to_owned()
    }
}

impl Setting for PathBuf {
    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let Value::Text(path) = &node.value else {
            return Err(node.expected(self.allowed(range)));
        };
        *self = node.existing_file(path)?;
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.to_string_lossy().as_ref().into())
    }

    fn allowed(&self, _: &Range) -> String {
        "a file's path".to_owned()
    }
}

/// A key that may be left out. `false` leaves it out, and `true` switches a layer on.
impl<T: Setting + Default> Setting for Option<T> {
    fn kind(&self) -> Kind {
        T::default().kind()
    }

    fn fallback(&self) -> Option<toml::Value> {
        T::default().write()
    }

    fn table(&mut self) -> Option<&mut dyn Table> {
        self.as_mut()?.table()
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let mut value = T::default();
        *self = match node.value {
            Value::Bool(false) => None,
            Value::Bool(true) if value.kind() == Kind::Table => Some(value),
            _ => value.read(node, range).map(|()| Some(value))?,
        };
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        self.as_ref()?.write()
    }

    fn allowed(&self, range: &Range) -> String {
        T::default().allowed(range)
    }

    fn blank_table(&self) -> Option<Box<dyn Table>> {
        T::default().blank_table()
    }
}

/// A list's own range bounds its length. The only numbers that are listed are an outline's.
const ITEM_RANGE: Range = -MAX_OUTLINE..=MAX_OUTLINE;

/// A list.
impl<T: Setting + Default> Setting for Vec<T> {
    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let Value::List(items) = &node.value else {
            return Err(node.expected(self.allowed(range)));
        };
        if !range.contains(&(items.len() as f64)) {
            let first_too_many = items.get(*range.end() as usize).unwrap_or(node);
            let (count, allowed) = (items.len(), self.allowed(range));
            return Err(first_too_many.error(format!("{count} are listed; expected {allowed}")));
        }
        self.clear();
        for item in items {
            let mut value = T::default();
            value.read(item, &ITEM_RANGE)?;
            self.push(value);
        }
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        let items: Vec<_> = self.iter().filter_map(Setting::write).collect();
        (!items.is_empty()).then(|| items.into())
    }

    fn allowed(&self, range: &Range) -> String {
        let each = T::default().allowed(&ITEM_RANGE);
        format!("a list of {} to {}, each {each}", range.start(), range.end())
    }

    fn blank_table(&self) -> Option<Box<dyn Table>> {
        T::default().blank_table()
    }
}
