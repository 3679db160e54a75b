//! The `key=value,key=value` part of a spec. Two commas in a row stand for one inside a value.

use super::SpecError;

/// Splits options into keys, in lower case, and values.
pub(super) fn split(options: &str) -> Result<Vec<(String, String)>, SpecError> {
    let mut items = vec![String::new()];
    let mut letters = options.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter == ',' && letters.next_if_eq(&',').is_none() {
            items.push(String::new());
        } else if let Some(item) = items.last_mut() {
            item.push(letter);
        }
    }
    let items = items.iter().map(|item| item.trim());
    items
        .filter(|item| !item.is_empty())
        .map(|item| match item.split_once('=') {
            Some((key, value)) => Ok((key.trim().to_ascii_lowercase(), value.trim().into())),
            None => Err(SpecError::NotAnOption { item: item.into() }),
        })
        .collect()
}

/// Writes a whole spec.
pub(super) fn join<'a>(name: &str, options: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut spec = name.to_owned();
    for (index, (key, value)) in options.enumerate() {
        let separator = if index == 0 { ':' } else { ',' };
        spec += &format!("{separator}{key}={}", value.replace(',', ",,"));
    }
    spec
}
