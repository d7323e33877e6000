//! Reading and writing the plain kinds of setting: numbers, flags, vectors, colours, lists.

#[cfg(desktop)]
use super::setting::Table;
use super::{
    node::{Node, Value},
    setting::{Control, List, Optional, Problem, Range, Setting},
};
use crate::{Result, asset::AssetFile, color::Color};
use glam::{DVec2, DVec3, UVec2};

impl Setting for f64 {
    fn control(&mut self) -> Control<'_> {
        Control::Number(self)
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
    ($($type:ty: $control:ident),*) => {$(
        impl Setting for $type {
            fn control(&mut self) -> Control<'_> {
                Control::$control(self)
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
                let low = *range.start() as Self;
                let high = *range.end() as Self;
                format!("a whole number from {low} to {high}")
            }
        }
    )*};
}
whole_number_setting!(u32: Count, u64: Id);

impl Setting for bool {
    fn control(&mut self) -> Control<'_> {
        Control::Flag(self)
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let flag = match &node.value {
            Value::Bool(flag) => Some(*flag),
            Value::Text(word) => word.to_lowercase().parse().ok(),
            _ => None,
        };
        *self = flag.ok_or_else(|| node.expected(self.allowed(range)))?;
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
    ($($type:ty: $control:ident $shape:literal),*) => {$(
        impl Setting for $type {
            fn control(&mut self) -> Control<'_> {
                Control::$control(self.as_mut())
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
vector_setting!(DVec2: Vector "[x, y]", DVec3: Vector "[x, y, z]", UVec2: Counts "[m, n]");

impl Setting for Color {
    fn control(&mut self) -> Control<'_> {
        Control::Color(self)
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let color = match &node.value {
            Value::Text(text) => Color::parse(text),
            _ => None,
        };
        *self = color.ok_or_else(|| node.expected(self.allowed(range)))?;
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.to_string().into())
    }

    fn allowed(&self, _: &Range) -> String {
        r##"a colour such as `"#ff8800"` or `"#f80"`"##.to_owned()
    }
}

impl Setting for AssetFile {
    fn visit_files(&mut self, visit: &mut dyn FnMut(&mut AssetFile)) {
        visit(self);
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let Value::Text(path) = &node.value else {
            return Err(node.expected(self.allowed(range)));
        };
        *self = node.file(path)?;
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.path.to_string_lossy().as_ref().into())
    }

    fn allowed(&self, _: &Range) -> String {
        "a file's path".to_owned()
    }
}

/// A key that may be left out. `false` leaves out any but a flag, and `true` switches a layer on.
impl<T: Setting + Default + Clone + PartialEq> Setting for Option<T> {
    fn control(&mut self) -> Control<'_> {
        Control::Optional(self)
    }

    fn check(&self) -> Result<(), Problem> {
        self.as_ref().map_or(Ok(()), T::check)
    }

    fn visit_files(&mut self, visit: &mut dyn FnMut(&mut AssetFile)) {
        if let Some(value) = self {
            value.visit_files(visit);
        }
    }

    fn merge(&mut self, before: &Self, after: &Self) {
        match (self.as_mut(), before, after) {
            (Some(own), Some(before), Some(after)) => own.merge(before, after),
            _ if before != after => self.clone_from(after),
            _ => {}
        }
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let mut value = T::default();
        *self = match node.value {
            Value::Bool(false) if !matches!(value.control(), Control::Flag(_)) => None,
            Value::Bool(true) if value.control().is_table() => Some(value),
            _ => {
                value.read(node, range)?;
                Some(value)
            }
        };
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        self.as_ref()?.write()
    }

    fn allowed(&self, range: &Range) -> String {
        T::default().allowed(range)
    }

    #[cfg(desktop)]
    fn blank_table(&self) -> Option<Box<dyn Table>> {
        T::default().blank_table()
    }
}

impl<T: Setting + Default> Optional for Option<T> {
    fn value(&mut self) -> Option<&mut dyn Setting> {
        Some(self.as_mut()?)
    }

    fn switch_on(&mut self) -> &mut dyn Setting {
        self.get_or_insert_default()
    }

    #[cfg(feature = "app")]
    fn switch_off(&mut self) {
        *self = None;
    }

    fn blank(&self) -> Box<dyn Setting> {
        Box::new(T::default())
    }
}

impl<T: Setting> List for Vec<T> {
    fn items(&mut self) -> Vec<&mut dyn Setting> {
        self.iter_mut().map(|item| item as _).collect()
    }
}

/// A list. Its range bounds its length, so an item that has a range must bring its own.
impl<T: Setting + Default> Setting for Vec<T> {
    fn control(&mut self) -> Control<'_> {
        Control::List(self)
    }

    fn check(&self) -> Result<(), Problem> {
        self.iter().try_for_each(T::check)
    }

    fn visit_files(&mut self, visit: &mut dyn FnMut(&mut AssetFile)) {
        for item in self {
            item.visit_files(visit);
        }
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let Value::List(items) = &node.value else {
            return Err(node.expected(self.allowed(range)));
        };
        if !range.contains(&(items.len() as f64)) {
            let first_too_many = items.get(*range.end() as usize).unwrap_or(node);
            let count = items.len();
            let allowed = self.allowed(range);
            return Err(first_too_many.error(format!("{count} are listed; expected {allowed}")));
        }
        self.clear();
        for item in items {
            let mut value = T::default();
            value.read(item, range)?;
            self.push(value);
        }
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        let items: Vec<_> = self.iter().filter_map(Setting::write).collect();
        (!items.is_empty()).then(|| items.into())
    }

    fn allowed(&self, range: &Range) -> String {
        let each = T::default().allowed(range);
        format!("a list of {} to {}, each {each}", range.start(), range.end())
    }

    #[cfg(desktop)]
    fn blank_table(&self) -> Option<Box<dyn Table>> {
        T::default().blank_table()
    }
}
