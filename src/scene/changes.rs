//! A scene as its differences from another, so that what a user has left alone follows a preset that
//! is retuned.

use super::Scene;
use crate::{Error, Result, asset::FileSource};
use std::path::Path;
use toml::{Table, Value};

impl Scene {
    /// TOML with just the keys in which this scene differs from `stock`, and the files that it carries.
    pub(crate) fn changes_from(&self, stock: &Self) -> Result<String> {
        let mut changes = difference(&stock.to_table()?, self.to_table()?);
        changes.insert("version".to_owned(), i64::from(self.0.common.version).into());
        Ok(changes.to_string())
    }

    /// Whether such `changes` hold any key but the version.
    pub(crate) fn are_changes(changes: &str) -> bool {
        changes.parse::<Table>().is_ok_and(|table| table.keys().any(|key| key != "version"))
    }

    /// This scene with such `changes`, which were read from `path`.
    pub(crate) fn with_changes(&self, path: &Path, changes: &str) -> Result<Self> {
        let changes = changes
            .parse()
            .map_err(|cause: toml::de::Error| Error::in_file(path, cause.message()))?;
        let mut table = self.to_table()?;
        overlay(&mut table, changes);
        Self::from_text(path, &table.to_string(), FileSource::NONE)
    }

    fn to_table(&self) -> Result<Table> {
        self.to_self_contained_toml()?.parse().map_err(|cause| Error::Input(format!("{cause}")))
    }
}

/// The keys of `changed` that `stock` lacks or has another value for. A list counts as one value.
fn difference(stock: &Table, changed: Table) -> Table {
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

/// Undoes [`difference`].
fn overlay(table: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (table.get_mut(&key), change) {
            (Some(Value::Table(old)), Value::Table(inner)) => overlay(old, inner),
            (_, new) => drop(table.insert(key, new)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_read_back_whole_and_leave_the_rest_to_the_stock_scene() {
        let stock = Scene::preset("playground").unwrap();
        let mut own = stock.clone();
        let picture =
            concat!("look.background=", env!("CARGO_MANIFEST_DIR"), "/assets/goolamp.png");
        own.set(["water=false", "wax.color=false", "lamp3d.heat=2", "goo.blend=0.5", picture])
            .unwrap();
        let changes = own.changes_from(&stock).unwrap();
        assert_eq!(stock.with_changes(Path::new("kept"), &changes).unwrap(), own);

        let mut retuned = stock;
        retuned.set(["look.glow=3", "goo.blend=0.01"]).unwrap();
        own.set(["look.glow=3"]).unwrap();
        assert_eq!(retuned.with_changes(Path::new("kept"), &changes).unwrap(), own);
    }
}
