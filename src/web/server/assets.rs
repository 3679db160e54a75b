//! The page's files, which are compiled in.

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};

use crate::web::api::Failure;

/// Rows of name, media type and contents.
macro_rules! files {
    ($($media:literal: $($name:literal),+;)+) => {
        &[$($(($name, $media, include_str!(concat!("../page/", $name)))),+),+]
    };
}

const FILES: &[(&str, &str, &str)] = files! {
    "text/html; charset=utf-8": "index.html";
    "image/svg+xml": "icon.svg";
    "text/css; charset=utf-8": "board.css", "layout.css", "moves.css", "panel.css", "theme.css";
    "text/javascript; charset=utf-8":
        "actions.js", "address.js", "advice.js", "aim.js", "analysis.js", "api.js", "bar.js",
        "clicks.js", "cursor.js", "dom.js", "exchange.js", "fields.js", "geometry.js", "graph.js",
        "main.js", "moves.js", "newgame.js", "notes.js", "pieces.js", "play.js", "pointer.js",
        "preview.js", "records.js", "retry.js", "review.js", "seats.js", "session.js", "steps.js",
        "table.js", "transport.js", "tree.js", "trouble.js", "verdict.js", "words.js";
};

pub(super) fn asset(path: &str) -> Result<Response, Failure> {
    let wanted = match path.trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let file = FILES.iter().find(|(name, ..)| *name == wanted);
    let &(_, media, text) = file.ok_or_else(|| Failure::NotFound("no such page".into()))?;
    Ok(([(CONTENT_TYPE, media)], text).into_response())
}
