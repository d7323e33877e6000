//! A time of day as a setting.

use crate::{
    Result,
    settings::{Node, Range, Setting, Value},
};
use std::fmt;

/// A time of day, to the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeOfDay {
    /// Since midnight.
    pub seconds: u32,
}

impl Default for TimeOfDay {
    fn default() -> Self {
        Self { seconds: 20 * 3600 }
    }
}

impl TimeOfDay {
    /// Reads `20:00` or `20:00:30`.
    fn parse(text: &str) -> Option<Self> {
        let parts: Option<Vec<u32>> =
            text.trim().split(':').map(|part| part.parse().ok()).collect();
        let [hours, minutes, seconds] = match parts?[..] {
            [hours, minutes] => [hours, minutes, 0],
            [hours, minutes, seconds] => [hours, minutes, seconds],
            _ => return None,
        };
        (hours < 24 && minutes < 60 && seconds < 60)
            .then(|| Self { seconds: 3600 * hours + 60 * minutes + seconds })
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:02}:{:02}", self.seconds / 3600, self.seconds / 60 % 60)?;
        match self.seconds % 60 {
            0 => Ok(()),
            seconds => write!(out, ":{seconds:02}"),
        }
    }
}

impl Setting for TimeOfDay {
    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let time = if let Value::Text(text) = &node.value { Self::parse(text) } else { None };
        *self = time.ok_or_else(|| node.expected(self.allowed(range)))?;
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.to_string().into())
    }

    fn allowed(&self, _: &Range) -> String {
        r#"a time of day in quotes, such as `"20:00"` or `"8:30:15"`"#.to_owned()
    }
}
