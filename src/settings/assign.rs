//! `KEY=VALUE`: changing one setting by its name.

use super::{
    node::{Node, Provenance, Value},
    setting::{Control, Range, Setting, Table},
    table::find_field,
};
use crate::{Error, Result, asset::FileSource};

/// A key is shorter than this many bytes, which also bounds how deep [`descend`] recurses.
const KEY_LIMIT: usize = 100;

/// Applies one assignment to `table`, and touches no other key. Layers on the way are switched on,
/// and a number in the key picks an item of a list. Rules that span keys are left to the caller.
/// A key that `is_retired` only switches its layer on.
pub fn assign(
    table: &mut dyn Table,
    assignment: &str,
    files: FileSource,
    is_retired: fn(&str) -> bool,
) -> Result<()> {
    let name = format!("--set {assignment}");
    let Some((key, text)) = assignment.split_once('=').filter(|(key, _)| key.len() < KEY_LIMIT)
    else {
        return Err(Error::Input(format!("{name}: write KEY=VALUE, as in goo.blend=0.2")));
    };
    let key = key.trim().to_lowercase();
    if let Some((layer, _)) = key.split_once('.').filter(|_| is_retired(&key)) {
        return assign(table, &format!("{layer}=true"), files, is_retired);
    }
    let source =
        Provenance { name, folder: Default::default(), text: String::new(), files: files.into() };
    let mut node = Node::parse_value(key.clone(), text.trim(), source)?;
    node.remove_keys(is_retired);
    let path: Vec<&str> = key.split('.').collect();
    let field = find_field(table, path[0], &node)?;
    descend(field.value, &field.range, &path[1..], &node)
}

/// Reads `node` into the setting that a key has led to.
fn set(setting: &mut dyn Setting, range: &Range, node: &Node) -> Result<()> {
    let is_on = match setting.control() {
        Control::Optional(layer) => layer.value().is_some_and(|on| on.control().is_table()),
        control => control.is_table(),
    };
    // Switching on what is on already must not wipe its settings.
    if is_on && matches!(node.value, Value::Bool(true)) {
        return Ok(());
    }
    setting.read(node, range)
}

/// Follows the rest of a key, `path`, down from `setting`, and sets what it leads to.
fn descend(setting: &mut dyn Setting, range: &Range, path: &[&str], node: &Node) -> Result<()> {
    let Some((part, rest)) = path.split_first() else { return set(setting, range, node) };
    let pick = |count: usize| {
        let index = part.parse().ok().filter(|index: &usize| *index < count);
        index.ok_or_else(|| node.error(format!("pick an item by its number, below {count}")))
    };
    match setting.control() {
        Control::Table(table) => {
            let field = find_field(table, part, node)?;
            descend(field.value, &field.range, rest, node)
        }
        Control::Optional(optional) => {
            if optional.value().is_none() && !optional.blank().control().is_table() {
                return Err(node.error("it is not set, so give its whole value"));
            }
            descend(optional.switch_on(), range, path, node)
        }
        Control::List(list) => {
            let mut items = list.items();
            let index = pick(items.len())?;
            descend(items.swap_remove(index), range, rest, node)
        }
        Control::Vector(parts) => descend(&mut parts[pick(parts.len())?], range, rest, node),
        Control::Counts(parts) => descend(&mut parts[pick(parts.len())?], range, rest, node),
        Control::Colors(list) => {
            let mut colors = list.to_list();
            let index = pick(colors.len())?;
            descend(&mut colors[index], range, rest, node)?;
            list.set_list(colors);
            Ok(())
        }
        _ => {
            Err(node.error(format!("this setting has no part `{part}`; remove that from the key")))
        }
    }
}
