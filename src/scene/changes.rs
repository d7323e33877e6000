//! A scene as its differences from another, so that what a user has left alone follows a preset that
//! is retuned.

use super::{Scene, carried, parse_tree};
use crate::{Result, asset::FileSource};
use std::path::Path;
use toml::{Table, Value};

impl Scene {
    /// This scene with the keys in `changes`, which is the file at `path` and may name `files`.
    pub(crate) fn with_changes(
        &self,
        path: &Path,
        changes: &str,
        files: FileSource,
    ) -> Result<Self> {
        let mut tree = parse_tree(path, changes, files)?;
        let mut base = self.clone();
        base.0.visit_files(&mut |file| file.carried = true);
        let own_files = FileSource { loaded: carried::name_files(&mut base.0), ..FileSource::NONE };
        tree.inherit(&base.to_table().to_string(), own_files)?;
        Self::from_tree(&tree)
    }

    /// The keys in which `other` differs from it, such as `goo.blend`.
    pub(crate) fn keys_changed_in(&self, other: &Self) -> Vec<String> {
        keys_of(&difference(&self.to_table(), other.to_table()))
    }
}

/// The keys of `changed` that `stock` lacks or has another value for. A list counts as one value.
pub fn difference(stock: &Table, changed: Table) -> Table {
    // In a scene, `false` leaves a key out.
    let removed = stock.keys().filter(|key| !changed.contains_key(*key));
    let mut changes: Table = removed.map(|key| (key.clone(), false.into())).collect();
    for (key, value) in changed {
        let change = match (stock.get(&key), value) {
            (Some(old), new) if *old == new => continue,
            (Some(Value::Table(old)), Value::Table(new)) => difference(old, new).into(),
            (_, new) => new,
        };
        changes.insert(key, change);
    }
    changes
}

/// The whole name of each key of `table` that is no table itself.
pub fn keys_of(table: &Table) -> Vec<String> {
    let within = |(name, value): (&String, &Value)| match value.as_table() {
        Some(inner) => keys_of(inner).iter().map(|key| format!("{name}.{key}")).collect(),
        None => vec![name.clone()],
    };
    table.iter().flat_map(within).collect()
}

/// Every string in `table`, at any depth. The names of its files are among them.
pub fn strings_in(table: &Table) -> Vec<&str> {
    fn within(value: &Value) -> Vec<&str> {
        match value {
            Value::Table(table) => strings_in(table),
            Value::Array(items) => items.iter().flat_map(within).collect(),
            other => other.as_str().into_iter().collect(),
        }
    }
    table.values().flat_map(within).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(stock: &Scene, changes: &str) -> Result<Scene> {
        stock.with_changes(Path::new("kept"), changes, FileSource::NONE)
    }

    #[test]
    fn changes_read_back_whole_and_leave_the_rest_to_the_stock_scene() {
        let stock = Scene::preset("playground").unwrap();
        let mut own = stock.clone();
        let picture =
            concat!("look.background=", env!("CARGO_MANIFEST_DIR"), "/assets/goolamp.png");
        own.set(["water=false", "wax.color=false", "lamp3d.heat=2", "goo.blend=0.5", picture])
            .unwrap();
        let changes = difference(&stock.to_table(), own.to_self_contained_table()).to_string();
        assert_eq!(changed(&stock, &changes).unwrap(), own);

        let mut retuned = stock;
        retuned.set(["look.glow=3", "goo.blend=0.01"]).unwrap();
        own.set(["look.glow=3"]).unwrap();
        assert_eq!(changed(&retuned, &changes).unwrap(), own);
    }

    #[test]
    fn a_list_can_be_emptied_and_an_error_is_at_its_own_line() {
        let shelf = Scene::preset("shelf").unwrap();
        let alone = changed(&shelf, "lamp3d.others = false").unwrap();
        assert_eq!(alone.0.layers.lamp3d.unwrap().count(), 1);
        let error = changed(&shelf, "version = 1\n\n[lamp3d]\nheat = 9").unwrap_err().to_string();
        assert!(error.starts_with("kept, line 4: lamp3d.heat"), "{error}");
    }
}
