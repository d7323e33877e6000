//! A TOML tree that remembers where each value came from, so that errors can point there.

use crate::{
    Error, Result,
    asset::{AssetFile, FileSource},
};
use std::{cell::RefCell, fmt::Display, io, path::PathBuf, rc::Rc};
use toml::de::{DeTable, DeValue};

/// An error quotes at most this many characters of what the user wrote.
const MAX_QUOTED: usize = 60;

fn excerpt(text: &str) -> String {
    text.chars().take(MAX_QUOTED).collect()
}

/// A file, a preset or a `--set` argument.
#[derive(Debug)]
pub struct Provenance {
    /// What to call it in an error.
    pub name: String,
    /// The folder that its paths are relative to.
    pub folder: PathBuf,
    /// Its text, for finding line numbers; empty for an argument.
    pub text: String,
    /// Where the files that it names come from.
    pub files: RefCell<FileSource>,
}

/// A value and its origin.
#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    /// The dotted key that leads here.
    key: String,
    pub source: Rc<Provenance>,
    /// Where the value starts in the source's text, in bytes.
    offset: usize,
}

/// TOML's kinds of value. Keys are kept in lower case.
#[derive(Clone, Debug)]
pub enum Value {
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    Table(Vec<(String, Node)>),
}

impl Node {
    /// Parses a whole document.
    pub fn parse(source: Provenance) -> Result<Self> {
        let source = Rc::new(source);
        Self::parse_text(&source.text, &source)
    }

    fn parse_text(text: &str, source: &Rc<Provenance>) -> Result<Self> {
        let mut root = Self::empty(String::new(), source, 0);
        match DeTable::parse(text) {
            Ok(table) => root.fill(&DeValue::Table(table.into_inner()))?,
            Err(error) => {
                root.offset = error.span().map_or(0, |span| span.start);
                let line = text.lines().nth(root.line() - 1).unwrap_or_default();
                let line = excerpt(line.trim());
                return Err(root.error(format!("not valid TOML: {} in `{line}`", error.message())));
            }
        }
        Ok(root)
    }

    /// Gives this document the keys of `base` that it lacks, whose files are among `files`. An error in
    /// one of those names no line. A key that is `false` here leaves out any but a flag.
    #[cfg(feature = "app")]
    pub fn inherit(&mut self, base: &str, files: FileSource) -> Result<()> {
        let name = self.source.name.clone();
        let source =
            Provenance { name, folder: PathBuf::new(), text: String::new(), files: files.into() };
        self.inherit_from(Self::parse_text(base, &Rc::new(source))?);
        Ok(())
    }

    #[cfg(feature = "app")]
    fn inherit_from(&mut self, base: Self) {
        let (Value::Table(entries), Value::Table(inherited)) = (&mut self.value, base.value) else {
            return;
        };
        for (key, node) in inherited {
            match entries.iter().position(|(own, _)| *own == key) {
                None => entries.push((key, node)),
                Some(_) if matches!(node.value, Value::Bool(_)) => {}
                Some(index) if matches!(entries[index].1.value, Value::Bool(false)) => {
                    entries.remove(index);
                }
                Some(index) => entries[index].1.inherit_from(node),
            }
        }
    }

    fn empty(key: String, source: &Rc<Provenance>, offset: usize) -> Self {
        Self { value: Value::Table(Vec::new()), key, source: source.clone(), offset }
    }

    fn child_key(&self, name: &str) -> String {
        if self.key.is_empty() { name.to_owned() } else { format!("{}.{name}", self.key) }
    }

    /// Copies the parser's `value` into this node, giving each child its key and its offset.
    fn fill(&mut self, value: &DeValue<'_>) -> Result<()> {
        let child = |key: String, offset: usize, value: &DeValue<'_>| {
            let mut child = Self::empty(key, &self.source, offset);
            child.fill(value).map(|()| child)
        };
        self.value = match value {
            DeValue::Boolean(flag) => Value::Bool(*flag),
            DeValue::Integer(digits) => Value::Integer(
                i128::from_str_radix(digits.as_str(), digits.radix())
                    .map_err(|_| self.error("this number has too many digits"))?,
            ),
            DeValue::Float(digits) => Value::Float(digits.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(items) => Value::List(
                items
                    .iter()
                    .map(|item| child(self.key.clone(), item.span().start, item.get_ref()))
                    .collect::<Result<_>>()?,
            ),
            DeValue::Table(table) => {
                let mut entries = Vec::new();
                for (name, value) in table {
                    let lower = name.get_ref().to_lowercase();
                    let node = child(self.child_key(&lower), name.span().start, value.get_ref())?;
                    entries.push((lower, node));
                }
                Value::Table(entries)
            }
        };
        Ok(())
    }

    /// The value of one `--set`: TOML if it is that, and otherwise a bare string.
    pub fn parse_value(key: String, text: &str, source: Provenance) -> Result<Self> {
        let mut node = Self::empty(key, &Rc::new(source), 0);
        match DeValue::parse(text).map(toml::Spanned::into_inner) {
            Ok(value) => node.fill(&value)?,
            Err(_) => node.value = Value::Text(text.to_owned()),
        }
        Ok(node)
    }

    /// Removes the entry `name` from this table.
    pub fn take(&mut self, name: &str) -> Option<Self> {
        let Value::Table(entries) = &mut self.value else { return None };
        let index = entries.iter().position(|(key, _)| key == name)?;
        Some(entries.remove(index).1)
    }

    /// Removes each entry, at any depth, whose dotted key `is_unwanted`.
    pub fn remove_keys(&mut self, is_unwanted: fn(&str) -> bool) {
        match &mut self.value {
            Value::Table(entries) => {
                entries.retain(|(_, node)| !is_unwanted(&node.key));
                entries.iter_mut().for_each(|(_, node)| node.remove_keys(is_unwanted));
            }
            Value::List(items) => items.iter_mut().for_each(|item| item.remove_keys(is_unwanted)),
            _ => {}
        }
    }

    /// The entry `name` of this table, or else the table itself: the nearest thing to blame.
    pub fn nearest(&self, name: &str) -> &Self {
        match &self.value {
            Value::Table(entries) => {
                entries.iter().find(|(key, _)| key == name).map_or(self, |(_, node)| node)
            }
            _ => self,
        }
    }

    /// The file that the source calls `name`.
    pub fn file(&self, name: &str) -> Result<AssetFile> {
        let Provenance { folder, files, .. } = &*self.source;
        let file = files.borrow_mut().get(folder, name).map_err(|cause| {
            let path = folder.join(name);
            let path = path.display();
            self.error(if cause.kind() == io::ErrorKind::NotFound {
                format!("there is no file {path}; paths in a scene file are relative to that file")
            } else {
                format!("cannot read {path}: {cause}; use another file")
            })
        })?;
        crate::picture::without_metadata(file)
    }

    fn line(&self) -> usize {
        1 + self.source.text.bytes().take(self.offset).filter(|&byte| byte == b'\n').count()
    }

    /// An error that names this value's file, line and key.
    pub fn error(&self, problem: impl Display) -> Error {
        let mut place = self.source.name.clone();
        if !self.source.text.is_empty() {
            place += &format!(", line {}", self.line());
        }
        if !self.key.is_empty() {
            place += &format!(": {}", self.key);
        }
        Error::Input(format!("{place}: {problem}"))
    }

    /// An error that says what belongs here, and what was found instead.
    pub fn expected(&self, wanted: impl Display) -> Error {
        let found = match &self.value {
            Value::Bool(flag) => flag.to_string(),
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => format!("{number:?}"),
            Value::Text(text) => format!("{:?}", excerpt(text)),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table".to_owned(),
        };
        self.error(format!("expected {wanted}, but found {found}"))
    }
}

/// Advice for a name that is none of `known`: the nearest one, and the whole list.
pub fn suggest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let name = excerpt(name);
    let known: Vec<&str> = known.collect();
    let likeness = |other: &str| {
        strsim::normalized_damerau_levenshtein(&name, other) + strsim::jaro_winkler(&name, other)
    };
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    format!("did you mean `{}`? The choices are {}", nearest.unwrap_or(&""), known.join(", "))
}
