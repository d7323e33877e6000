//! Structs of settings.

use super::{
    node::{Node, Value, suggest},
    setting::{Control, Field, Table},
};
use crate::Result;

/// The field called `name`, or an error at `node` that suggests one.
pub fn find_field<'a>(table: &'a mut dyn Table, name: &str, node: &Node) -> Result<Field<'a>> {
    let mut fields = table.fields();
    match fields.iter().position(|field| field.name == name) {
        Some(index) => Ok(fields.swap_remove(index)),
        None => Err(node.error(format!("unknown key; {}", advice(name, &mut fields)))),
    }
}

/// What to try in place of the unknown key `name`. A key such as `color` or `colours` is pointed to
/// the fields that hold colours, however they are spelled.
fn advice(name: &str, fields: &mut [Field<'_>]) -> String {
    if !name.starts_with("colo") {
        return suggest(name, fields.iter().map(|field| field.name));
    }
    let mut color_keys = Vec::new();
    for field in fields {
        if holds_color(field) {
            color_keys.push(field.name);
        }
    }
    if color_keys.is_empty() {
        "colours come from `look.palette`".to_owned()
    } else {
        suggest(name, color_keys.into_iter())
    }
}

fn holds_color(field: &mut Field<'_>) -> bool {
    match field.value.control() {
        Control::Optional(optional) => matches!(optional.blank().control(), Control::Color(_)),
        control => matches!(control, Control::Color(_) | Control::Colors(_)),
    }
}

/// Reads the keys of `node` into `table`; the others keep their values.
pub fn read_table(table: &mut dyn Table, node: &Node) -> Result<()> {
    let Value::Table(entries) = &node.value else {
        return Err(node.expected("a table"));
    };
    for (index, (name, entry)) in entries.iter().enumerate() {
        let field = find_field(table, name, entry)?;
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
/// comment is its help. `checked by` names a function for rules that span several keys, and
/// `merged by` one that mends the result of merging key by key: see [`Sides`](super::Sides).
macro_rules! settings {
    (
        $(#[doc = $about:literal])*
        struct $name:ident $(checked by $check:ident)? $(merged by $mend:ident)? {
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
            use $crate::{
                Result,
                asset::AssetFile,
                settings::{Control, Field, Node, Problem, Range, Setting, Table, read_table, write_table},
            };

            /// Each key with its name, help and range, as a member that the compiler checks.
            pub struct TypedFields<'a> {
                $(pub $field: Field<'a>,)*
            }

            impl $name {
                /// Its keys, to pick from by name.
                pub fn typed_fields(&mut self) -> TypedFields<'_> {
                    TypedFields {$($field: Field {
                        name: stringify!($field).trim_start_matches("r#"),
                        #[cfg(feature = "app")]
                        help: concat!($($help),+).trim(),
                        // The field's own range if it has one, and otherwise every number.
                        range: [$($range,)? f64::MIN..=f64::MAX][0].clone(),
                        value: &mut self.$field,
                    },)*}
                }
            }

            impl Table for $name {
                fn fields(&mut self) -> Vec<Field<'_>> {
                    let fields = self.typed_fields();
                    vec![$(fields.$field,)*]
                }
            }

            impl Setting for $name {
                fn read(&mut self, node: &Node, _: &Range) -> Result<()> {
                    *self = Self::default();
                    read_table(self, node)?;
                    $($check(self).map_err(|bad| node.nearest(&bad.key).error(bad.message))?;)?
                    Ok(())
                }
                fn write(&self) -> Option<toml::Value> {
                    Some(write_table(&mut self.clone()).into())
                }
                fn allowed(&self, _: &Range) -> String {
                    "a table".to_owned()
                }
                fn control(&mut self) -> Control<'_> {
                    Control::Table(self)
                }
                fn check(&self) -> Result<(), Problem> {
                    $(self.$field.check().map_err(|bad| bad.within(stringify!($field)))?;)*
                    $($check(self)?;)?
                    Ok(())
                }
                fn visit_files(&mut self, visit: &mut dyn FnMut(&mut AssetFile)) {
                    $(self.$field.visit_files(visit);)*
                }
                fn merge(&mut self, before: &Self, after: &Self) {
                    if before == after {
                        return;
                    }
                    let mut merged = self.clone();
                    $(merged.$field.merge(&before.$field, &after.$field);)*
                    $($mend(&mut merged, $crate::settings::Sides { own: self, before, after });)?
                    *self = merged;
                }
                #[cfg(desktop)]
                fn blank_table(&self) -> Option<Box<dyn Table>> {
                    Some(Box::new(Self::default()))
                }
            }
        };
    };
}
pub(crate) use settings;
