//! Games as JSON: objects, on one line or on many, alone or in an array.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::fields::{self, normalized};
use super::row::Row;
use super::{LineError, Problem};

/// The most bytes of JSON that is not one value a line, and so is held in memory.
pub(super) const MAX_DOCUMENT: usize = 64 << 20;

#[derive(Deserialize)]
struct Named {
    name: String,
}

/// Reads JSON, and remembers the agents that a record's header has named.
#[derive(Default)]
pub(super) struct Json {
    agents: Vec<String>,
}

/// Counts the lines up to one place in a text after another.
struct Place<'a> {
    rest: &'a str,
    line: usize,
}

impl Place<'_> {
    fn go_to(&mut self, value: &RawValue) -> usize {
        let (passed, rest) =
            self.rest.split_at(value.get().as_ptr().addr() - self.rest.as_ptr().addr());
        (self.line, self.rest) = (self.line + passed.matches('\n').count(), rest);
        self.line
    }
}

impl Json {
    /// The rows of `text`, which starts on `line`.
    pub fn read(&mut self, text: &str, line: usize) -> Result<Vec<Row>, LineError> {
        let (mut rows, mut place) = (Vec::new(), Place { rest: text, line });
        for value in serde_json::Deserializer::from_slice(text.as_bytes()).into_iter::<&RawValue>()
        {
            let value = value.map_err(|error| (line + error.line() - 1, Problem::Json(error)))?;
            self.add(value, &mut place, &mut rows).map_err(|problem| (place.line, problem))?;
        }
        Ok(rows)
    }

    fn add(
        &mut self,
        value: &RawValue,
        place: &mut Place,
        rows: &mut Vec<Row>,
    ) -> Result<(), Problem> {
        let line = place.go_to(value);
        let games = if value.get().starts_with('{') {
            let object = Object::of(value)?;
            match object.0.get("games").and_then(|&games| objects(games)) {
                Some(games) => games,
                None => return self.row(&object, line).map(|row| rows.push(row)),
            }
        } else if let Some(games) = objects(value) {
            games
        } else {
            let moves = |title: &str| (title == "moves").then(|| text_of(value));
            return fields::game(moves, line).map(|game| rows.push(Row::Text(game)));
        };
        for game in games {
            let line = place.go_to(game);
            rows.push(self.row(&Object::of(game)?, line)?);
        }
        Ok(())
    }

    fn row(&mut self, object: &Object, line: usize) -> Result<Row, Problem> {
        let rules = object.get("rules").transpose();
        if !fields::hold_games(|title| object.0.contains_key(title)) {
            let agents: Vec<Named> = object.get("agents").and_then(Result::ok).unwrap_or_default();
            self.agents = agents.into_iter().map(|agent| agent.name).collect();
            return rules?.map(Row::Rules).ok_or(Problem::JsonKeys);
        }
        let mut game = fields::game(|title| object.0.get(title).copied().map(text_of), line)?;
        // Other programs may mean something else by these keys.
        game.metadata.rules = rules.unwrap_or_default();
        if let Some(Ok(seats)) = object.get::<Vec<usize>>("seats") {
            let names = seats.into_iter().map_while(|agent| self.agents.get(agent).cloned());
            (game.metadata.players, game.recorded) = (names.collect(), true);
        }
        Ok(Row::Text(game))
    }
}

/// An object's values by their [`normalized`] keys. A value is parsed only when it is asked for.
struct Object<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Object<'a> {
    fn of(value: &'a RawValue) -> Result<Self, Problem> {
        let keys: BTreeMap<String, _> = parse(value).map_err(|_| Problem::JsonKeys)?;
        Ok(Self(keys.into_iter().map(|(key, value)| (normalized(&key), value)).collect()))
    }

    fn get<T: Deserialize<'a>>(&self, key: &str) -> Option<Result<T, Problem>> {
        self.0.get(key).map(|value| parse(value).map_err(Problem::Json))
    }
}

fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> serde_json::Result<T> {
    serde_json::from_slice(value.get().as_bytes())
}

/// The items of `value`, if it is an array of objects or an empty one.
fn objects(value: &RawValue) -> Option<Vec<&RawValue>> {
    let items: Vec<&RawValue> = parse(value).ok()?;
    items.first().is_none_or(|first| first.get().starts_with('{')).then_some(items)
}

/// A value as a table's cell would hold it.
fn text_of(value: &RawValue) -> String {
    match value.get().as_bytes() {
        b"null" => String::new(),
        [b'"', ..] => parse(value).unwrap_or_default(),
        // Among moves, quotes and brackets are punctuation, but braces would hide what they hold.
        _ => value.get().replace(['{', '}'], " "),
    }
}
