//! One row of an agent's table of options, bound to the field that it sets.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use bytesize::ByteSize;
use serde::Serialize;

use super::quantity::Quantity;

/// The text that switches an optional value off.
pub(super) const NONE: &str = "none";

/// An option, described for a person.
#[derive(Clone, Debug, Serialize)]
pub struct OptionHelp {
    /// Its name in a spec.
    pub key: &'static str,
    /// Its present value, if it has one.
    pub value: Option<String>,
    /// The values that it takes, in words.
    pub allowed: String,
    /// What it does.
    pub help: &'static str,
}

/// A numeric option, described for a tuner.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// Its name in a spec.
    pub key: &'static str,
    /// Its present value.
    pub value: f64,
    /// The values that it takes.
    pub range: RangeInclusive<f64>,
    /// Whether it takes only whole numbers.
    pub whole: bool,
    /// Whether it buys strength with time or memory, so that more is simply better.
    pub budget: bool,
}

/// Stores the value that a text names, or returns `None` if the text is not allowed.
type Store<'a> = Box<dyn FnMut(&str) -> Option<()> + 'a>;

/// An option of one agent. Parsing, help, the resolved spec and the tuner all read this row.
pub(crate) struct Setting<'a> {
    pub(super) about: OptionHelp,
    pub(super) number: Option<Number>,
    pub(super) limit: bool,
    pub(super) store: Store<'a>,
}

impl<'a> Setting<'a> {
    fn new(
        key: &'static str,
        value: Option<String>,
        allowed: String,
        help: &'static str,
        store: impl FnMut(&str) -> Option<()> + 'a,
    ) -> Self {
        Self {
            about: OptionHelp { key, value, allowed, help },
            number: None,
            limit: false,
            store: Box::new(store),
        }
    }

    fn ranged<T: Quantity + 'a>(
        key: &'static str,
        value: Option<T>,
        range: RangeInclusive<T>,
        help: &'static str,
        mut store: impl FnMut(Option<T>) -> Option<()> + 'a,
    ) -> Self {
        let (low, high) = (*range.start(), *range.end());
        let allowed = format!("{} from {} to {}", T::NOUN, low.write(), high.write());
        let mut setting = Self::new(key, value.map(T::write), allowed, help, move |text| {
            if text.eq_ignore_ascii_case(NONE) {
                return store(None);
            }
            store(Some(T::read(text).filter(|value| range.contains(value))?))
        });
        setting.number = value.and_then(|value| {
            Some(Number {
                key,
                value: value.number()?,
                range: low.number()?..=high.number()?,
                whole: T::WHOLE,
                budget: false,
            })
        });
        setting
    }

    /// A number or a time within a range.
    pub fn number<T: Quantity>(
        key: &'static str,
        field: &'a mut T,
        range: RangeInclusive<T>,
        help: &'static str,
    ) -> Self {
        Self::ranged(key, Some(*field), range, help, |value| value.map(|value| *field = value))
    }

    /// A number or a time within a range, or `none`.
    pub fn optional<T: Quantity>(
        key: &'static str,
        field: &'a mut Option<T>,
        range: RangeInclusive<T>,
        help: &'static str,
    ) -> Self {
        Self::ranged(key, *field, range, help, |value| {
            *field = value;
            Some(())
        })
    }

    /// A number of bytes, written with a unit: `256MB`.
    pub fn memory(
        key: &'static str,
        field: &'a mut u64,
        range: RangeInclusive<u64>,
        help: &'static str,
    ) -> Self {
        let range = ByteSize(*range.start())..=ByteSize(*range.end());
        Self::ranged(key, Some(ByteSize(*field)), range, help, |value| {
            value.map(|size| *field = size.0)
        })
    }

    /// One of a few named values.
    pub fn choice<T: Clone + PartialEq>(
        key: &'static str,
        field: &'a mut T,
        choices: &[(&'static str, T)],
        help: &'static str,
    ) -> Self {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        let chosen = choices.iter().position(|(_, value)| value == field);
        let value = chosen.map(|index| names[index].to_owned());
        let choices = choices.to_vec();
        Self::new(key, value, names.join("|"), help, move |text| {
            let mut choices = choices.iter();
            let (_, value) = choices.find(|(name, _)| name.eq_ignore_ascii_case(text))?;
            *field = value.clone();
            Some(())
        })
    }

    /// `true` or `false`.
    pub fn switch(key: &'static str, field: &'a mut bool, help: &'static str) -> Self {
        Self::choice(key, field, &[("true", true), ("false", false)], help)
    }

    /// Any text that is not empty.
    pub fn text(key: &'static str, field: &'a mut Option<String>, help: &'static str) -> Self {
        Self::new(key, field.clone(), "text".into(), help, |text| {
            (!text.is_empty()).then(|| *field = Some(text.into()))
        })
    }

    /// The name of a file.
    pub fn file(key: &'static str, field: &'a mut Option<PathBuf>, help: &'static str) -> Self {
        let value = field.as_ref().map(|path| path.display().to_string());
        Self::new(key, value, "a file name".into(), help, |text| {
            (!text.is_empty()).then(|| *field = Some(text.into()))
        })
    }

    /// Marks an optional value that ends a search. A spec that gives one such limit, or a clock,
    /// removes the defaults of the others.
    pub fn limit(self) -> Self {
        Self { limit: true, ..self.budget() }
    }

    /// Marks a number that buys strength with time or memory, which a tuner should leave alone.
    pub fn budget(mut self) -> Self {
        if let Some(number) = &mut self.number {
            number.budget = true;
        }
        self
    }
}
