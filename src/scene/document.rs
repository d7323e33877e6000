//! Writing changes into a scene file that a person may have written, so that its comments, its order
//! and its spelling stay.

use super::{Scene, carried, plain_text};
use crate::{
    asset::{AssetFile, FileSource},
    settings::write_table,
};
use std::path::Path;
use toml::{Table, Value};
use toml_edit::{ArrayOfTables, DocumentMut, Item, TableLike};

/// A longer list of tables, such as a pile of jelly, is written anew and not item by item.
const MAX_PATCHED_ITEMS: usize = 64;

impl Scene {
    /// `text`, which is the file at `path` and holds `old`, edited to hold this scene. `None` unless the
    /// result reads back as this scene.
    pub(crate) fn written_over(
        &self,
        old: &Self,
        path: &Path,
        text: &str,
        files: FileSource,
    ) -> Option<String> {
        let plain = plain_text(text);
        let respaced = || plain.replace('\u{a0}', " ").parse();
        let mut document: DocumentMut = plain.parse().or_else(|_| respaced()).ok()?;
        let mut known = Vec::new();
        old.clone().0.visit_files(&mut |file| known.push(file.clone()));
        let folder = path.with_file_name("");
        let (old_table, _) = as_written(old, &known, &folder);
        let (new_table, carried) = as_written(self, &known, &folder);
        patch_table(document.as_table_mut(), &old_table, &new_table);
        patch_carried(&mut document, &known, &carried);

        let mut edited = document.to_string();
        if text.contains("\r\n") {
            edited = edited.replace('\n', "\r\n");
        }
        Self::from_text(path, &edited, files).is_ok_and(|read| read == *self).then_some(edited)
    }
}

/// The keys of `scene` for a file in `folder`, and the pictures that it must carry. One that is `known`
/// to that file keeps the name that it has there.
fn as_written(scene: &Scene, known: &[AssetFile], folder: &Path) -> (Table, Vec<AssetFile>) {
    let mut settings = scene.0.clone();
    settings.visit_files(&mut |file| {
        match known.iter().find(|known| *known == file) {
            Some(known) => file.clone_from(known),
            None => file.carried = true,
        }
        if let Ok(relative) = file.path.strip_prefix(folder) {
            file.path = relative.to_owned();
        }
    });
    let carried = carried::name_files(&mut settings);
    (write_table(&mut settings), carried)
}

/// How `table` spells `key`. A scene's keys may be in any case.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let own = table.iter().map(|(own, _)| own).find(|own| own.to_lowercase() == key);
    own.unwrap_or(key).to_owned()
}

/// Changes in `written` each key in which `new` differs from `old`.
fn patch_table(written: &mut dyn TableLike, old: &Table, new: &Table) {
    for key in old.keys().filter(|key| !new.contains_key(*key)) {
        written.remove(&spelling(written, key));
    }
    for (key, value) in new.iter().filter(|(key, value)| old.get(*key) != Some(value)) {
        let own = spelling(written, key);
        match (written.get_mut(&own), old.get(key), value) {
            (Some(item), old, new) => patch_item(item, old, new),
            // The file leaves this table to its defaults, and goes on doing so for its other keys.
            (None, Some(Value::Table(old)), Value::Table(new)) => {
                let mut table = toml_edit::Table::new();
                patch_table(&mut table, old, new);
                written.insert(&own, table.into());
            }
            (None, _, new) => drop(written.insert(&own, with_headers(new))),
        }
    }
}

fn patch_item(item: &mut Item, old: Option<&Value>, new: &Value) {
    match (item, old, new) {
        (Item::Table(table), Some(Value::Table(old)), Value::Table(new)) => {
            patch_table(table, old, new)
        }
        (
            Item::Value(toml_edit::Value::InlineTable(table)),
            Some(Value::Table(old)),
            Value::Table(new),
        ) => {
            patch_table(table, old, new);
        }
        (Item::ArrayOfTables(list), Some(Value::Array(old)), Value::Array(new))
            if list.len() == old.len()
                && old.len() <= MAX_PATCHED_ITEMS
                && old.iter().chain(new).all(Value::is_table) =>
        {
            patch_list(list, old, new);
        }
        // The comment at the end of its line stays.
        (Item::Value(value), _, _) => {
            let decor = value.decor().clone();
            *value = inline(new);
            *value.decor_mut() = decor;
        }
        (item, _, _) => *item = with_headers(new),
    }
}

/// Patches a list of tables, such as a row of lamps, so that each keeps its own comments.
fn patch_list(list: &mut ArrayOfTables, old: &[Value], new: &[Value]) {
    let mut old: Vec<_> = old.iter().filter_map(Value::as_table).collect();
    let new_tables: Vec<_> = new.iter().filter_map(Value::as_table).collect();
    while old.len() > new.len() {
        // The one that has gone is the one without which the others are most like the new ones.
        let likeness_without = |gone: &usize| -> usize {
            let others = old[..*gone].iter().chain(&old[gone + 1..]);
            let alike = |(old, new): (&&Table, &&Table)| {
                old.iter().filter(|(key, value)| new.get(*key) == Some(value)).count()
            };
            others.zip(&new_tables).map(alike).sum()
        };
        let gone = (0..old.len()).max_by_key(likeness_without).unwrap_or_default();
        old.remove(gone);
        list.remove(gone);
    }
    for (written, (old, new)) in list.iter_mut().zip(old.iter().zip(&new_tables)) {
        patch_table(written, old, new);
    }
    list.extend(new[old.len()..].iter().filter_map(|added| with_headers(added).into_table().ok()));
}

/// Makes the `[[files]]` list hold `wanted`, in place of any of the `known` files that it carries.
fn patch_carried(document: &mut DocumentMut, known: &[AssetFile], wanted: &[AssetFile]) {
    let is_among = |file: &AssetFile, all: &[AssetFile]| {
        all.iter().any(|own| own.carried && own.path == file.path && own == file)
    };
    let mut carried = known.iter().filter(|file| file.carried);
    if carried.all(|file| is_among(file, wanted)) && wanted.iter().all(|file| is_among(file, known))
    {
        return;
    }
    let key = spelling(document.as_table(), "files");
    document.remove(&key);
    if let Some(list) = carried::list(wanted) {
        document.insert(&key, with_headers(&list));
    }
}

/// `value` as it is written on one line.
fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::String(text) => text.into(),
        Value::Integer(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Boolean(flag) => (*flag).into(),
        Value::Datetime(date) => (*date).into(),
        Value::Array(items) => items.iter().map(inline).collect(),
        Value::Table(table) => table.iter().map(|(key, value)| (key, inline(value))).collect(),
    }
}

/// `value` as it is usually written, with each table under a header of its own.
fn with_headers(value: &Value) -> Item {
    match value {
        Value::Table(table) => {
            Item::Table(table.iter().map(|(key, value)| (key, with_headers(value))).collect())
        }
        Value::Array(items) if items.iter().all(Value::is_table) => {
            let tables = items.iter().filter_map(|item| with_headers(item).into_table().ok());
            Item::ArrayOfTables(tables.collect())
        }
        other => inline(other).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::DISK;

    fn edited(text: &str, change: impl FnOnce(&mut Scene)) -> String {
        let path = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/mine.toml"));
        let old = Scene::from_text(path, text, DISK).unwrap();
        let mut new = old.clone();
        change(&mut new);
        new.written_over(&old, path, text, DISK).unwrap()
    }

    #[test]
    fn only_the_changed_keys_are_written_however_the_file_has_them() {
        let text = "# Mine\r\nSpeed = 2 # quick\r\nwater = true\r\nlook.background = 'goolamp.png'\r\n\r\n\
            # Few\r\n[GOO]\r\nrandom   = 3\r\n";
        let new = edited(text, |scene| {
            scene.set(["speed=3", "look.glow=2", "goo.blend=0.5", "water=false"]).unwrap();
        });
        let expected = "# Mine\r\nSpeed = 3.0 # quick\r\nlook.background = 'goolamp.png'\r\n\
            look.glow = 2.0\r\n\r\n# Few\r\n[GOO]\r\nrandom   = 3\r\nblend = 0.5\r\n";
        assert_eq!(new, expected);
    }

    #[test]
    fn each_lamp_keeps_its_comment_when_another_is_removed() {
        let text = "[lamp3d]\n# red\n[[lamp3d.others]]\nwax = '#ff0000'\n# green\n[[lamp3d.others]]\n\
            wax = '#00ff00'\n";
        let new = edited(text, |scene| scene.0.layers.lamp3d.as_mut().unwrap().remove(1));
        assert!(
            new.contains("# green\n[[lamp3d.others]]\nwax = '#00ff00'") && !new.contains("red")
        );
    }

    #[test]
    fn a_new_picture_is_carried_until_it_is_no_longer_named() {
        let picture =
            concat!("look.background=", env!("CARGO_MANIFEST_DIR"), "/assets/goolamp.png");
        let with = edited("[goo] # goo", |scene| scene.set([picture]).unwrap());
        assert!(Scene::parse_with_files(&with, &[]).is_ok() && with.starts_with("[goo] # goo"));
        let without = edited(&with, |scene| scene.set(["look.background=#123456"]).unwrap());
        assert_eq!(without, "[goo] # goo\n\n[look]\nbackground = \"#123456\"\n");
    }

    #[test]
    fn every_preset_can_be_written_over_every_other() {
        for old in crate::scene::presets::Preset::all() {
            for new in Scene::presets() {
                let text = edited(old.text, |scene| *scene = Scene::preset(new).unwrap());
                assert_eq!(text.lines().next(), old.text.lines().next());
            }
        }
    }
}
