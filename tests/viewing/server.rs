//! The server's answers and limits, over real connections to a server of the test's own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::num::NonZero;
use std::time::Duration;

use quoridor::Rng;
use quoridor::web::{self, Settings};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::{assert_has, assert_refused, quoridor};

pub struct Server(SocketAddr);

impl Server {
    pub fn start(settings: Settings) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        std::thread::spawn(|| web::serve(listener, settings));
        Self(address)
    }

    /// The status, and the connection with the body still to be read. HTTP/1.0 has no chunks.
    fn send(&self, path: &str, headers: &str, body: &str) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(self.0).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let (method, length) = (if body.is_empty() { "GET" } else { "POST" }, body.len());
        let head = format!("{method} {path} HTTP/1.0\r\n{headers}\r\nContent-Length: {length}");
        let request = format!("{head}\r\nContent-Type: application/json\r\n\r\n{body}");
        // A server may refuse a request before it has all arrived.
        let _ = stream.write_all(request.as_bytes());
        let mut reader = BufReader::new(stream);
        let lines = reader.by_ref().lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        (head[0].split(' ').nth(1).unwrap().parse().unwrap(), reader)
    }

    pub fn call(&self, path: &str, body: &str) -> (u16, String) {
        let (status, reader) = self.send(path, LOCAL, body);
        (status, std::io::read_to_string(reader).unwrap())
    }

    /// The last line of a good answer.
    pub fn json(&self, path: &str, body: &str) -> Value {
        let (status, text) = self.call(path, body);
        assert_eq!(status, 200, "{text}");
        serde_json::from_str(text.lines().last().unwrap()).unwrap()
    }
}

const LOCAL: &str = "Host: localhost";

/// A request that any of the game's endpoints takes, on a square board.
fn request(size: u8, moves: &str) -> Value {
    let rules = json!({ "width": size, "height": size, "players": 2, "walls": 3 });
    let moves: Vec<_> = moves.split_whitespace().collect();
    json!({ "game": { "rules": rules, "moves": moves }, "rules": rules, "millis": 3_600_000,
            "opponent": "beginner", "text": "1. b2 a3 2. a1h", "notation": "modern" })
}

#[test]
fn a_view_says_whom_a_wall_would_strand() {
    let server = Server::start(Settings::default());
    let view = server.json("/api/view", &request(3, "a1h").to_string());
    let spots = view["spots"].as_array().unwrap();
    let spot = |name: &str| spots.iter().find(|spot| spot["name"] == name).unwrap();
    assert_eq!(spot("b1v")["stranded"], json!([{ "player": 1, "squares": ["a1", "b1"] }]));
    assert_eq!(spot("a1v")["refusal"], "it crosses a1h");
    assert_eq!(spot("b2")["refusal"], Value::Null);
    assert_eq!(view["walls"], json!([{ "name": "a1h", "owner": 1 }]));
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let server = Server::start(Settings::default());
    for (headers, status) in [
        ("Host: localhost:1\r\nOrigin: http://localhost:1", 200),
        ("Host: localhost:1\r\nOrigin: http://localhost:2", 403),
        ("Host: localhost\r\nOrigin: null", 403),
        ("Host: site.example\r\nOrigin: http://site.example", 403),
        ("Accept: */*", 403),
    ] {
        assert_eq!(server.send("/", headers, "").0, status, "{headers}");
        assert_eq!(server.send("/api/menu", headers, "").0, status, "{headers}");
    }
}

#[test]
fn a_request_names_no_program_or_file_and_has_a_limited_size() {
    let server = Server::start(Settings::default());
    for opponent in ["engine:cmd=true", "mcts:net=Cargo.toml", "mcts:threads=200"] {
        let mut body = request(9, "");
        body["opponent"] = opponent.into();
        let (status, reason) = server.call("/api/reply", &body.to_string());
        assert_eq!((status, reason), (400, format!("there is no opponent `{opponent}`")));
    }
    assert_eq!(server.call("/../Cargo.toml", "").0, 404);
    assert_eq!(server.call("/index.html", "a body").0, 405);
    assert_eq!(server.send("/api/view", LOCAL, &" ".repeat(129 << 10)).0, 413);
    assert_refused(quoridor("serve --opponent engine:cmd=true,protocol=uci"), "external engine");
}

#[test]
fn a_search_ends_at_the_time_limit() {
    let server =
        Server::start(Settings { max_time: Duration::from_millis(50), ..Settings::default() });
    let report = server.json("/api/analysis", &request(9, "").to_string());
    assert!(report["best"].is_string());
}

#[test]
fn a_search_holds_its_place_until_its_client_leaves() {
    let (max_searches, max_time) = (NonZero::<u16>::MIN, Duration::from_hours(1));
    let server = Server::start(Settings { max_searches, max_time, ..Settings::default() });
    let body = request(9, "").to_string();
    let (status, connection) = server.send("/api/analysis", LOCAL, &body);
    assert_eq!(status, 200);
    assert_eq!(server.call("/api/reply", &body).0, 503);
    assert_eq!(server.call("/api/view", &body).0, 200);
    drop(connection);
    assert!((0..10).any(|_| server.call("/api/reply", &body).0 == 200));
}

#[test]
fn a_review_is_the_same_wherever_it_is_resumed() {
    let review = |ply: usize| {
        let analyst = "mcts:sims=30,eval=rollout".parse().unwrap();
        let mut body = request(5, "c2 c4 a1h b3h b2 d3h c3v b4");
        body["ply"] = ply.into();
        let server = Server::start(Settings { analyst, ..Settings::default() });
        Vec::from_iter(server.call("/api/review", &body.to_string()).1.lines().map(String::from))
    };
    let whole = review(0);
    assert_eq!((whole.len(), &review(3)[..], &review(7)[..]), (8, &whole[3..], &whole[7..]));
}

#[test]
fn a_game_survives_copying_and_pasting_in_every_notation() {
    let server = Server::start(Settings::default());
    for notation in server.json("/api/menu", "")["notations"].as_array().unwrap() {
        let mut body = request(9, "e2 e8 e3h c6v");
        body["notation"] = notation.clone();
        body["text"] = server.json("/api/write", &body.to_string())["game"].take();
        assert_eq!(
            server.json("/api/read", &body.to_string())["game"]["moves"],
            body["game"]["moves"]
        );
    }
    let mut body = request(9, "");
    body["text"] = "e2 e8\ne2 d9".into();
    assert_has(&server.call("/api/read", &body.to_string()).1, "more than one game");
}

#[test]
fn a_paste_error_selects_the_bad_word_and_numbers_it_by_rounds() {
    let server = Server::start(Settings::default());
    for (before, word, after, name) in [
        ("e2 e8 e3 e7 ", "e3", " e6", "move 3 of player 1"),
        ("{é 😀 e8} 1. e2 e8\n2. e3 ", "e8", " 3. e4", "move 2 of player 2"),
        ("e2,e8,e3,e7,e4,", "6", ",hd3,he6", "move 3 of player 2"),
        ("", "e5", " e8", "move 1 of player 1"),
        ("/ / e2 e8 / 3 3 / 2 moves e7 ", "e33", "", "move 2 of player 1"),
        (r#"{"name": "e4", "moves": ["e2", "e8", ""#, "e4", r#""]}"#, "move 2 of player 1"),
        ("e2 e8 e3h ", "e3 h", ", e7", "move 2 of player 2"),
    ] {
        let mut body = request(9, "");
        body["text"] = [before, word, after].concat().into();
        let reading = server.json("/api/read", &body.to_string());
        let start = before.encode_utf16().count();
        assert_eq!(reading["selection"], json!([start, start + word.len()]), "{before}: {reading}");
        assert_has(reading["problem"].as_str().unwrap(), &format!("{name}, `{word}`"));
    }
}

#[test]
fn any_request_gets_an_answer_or_a_reason() {
    let server =
        Server::start(Settings { max_time: Duration::from_millis(1), ..Settings::default() });
    let fields = [
        "/ply",
        "/millis",
        "/text",
        "/notation",
        "/opponent",
        "/rules/width",
        "/game/position",
        "/game/moves",
        "/game/moves/1",
        "/game/rules/height",
        "/game/rules/players",
        "/game/rules/walls",
    ];
    let values = json!([
        null,
        -1,
        0,
        1,
        2,
        4,
        11,
        255,
        1e300,
        u64::MAX,
        "",
        "é\0",
        "k11h",
        "pass",
        [],
        ["b2", "b1"],
        "/ / b3 a2 / 0 0 / 1",
        "a1 / / b1 b3 / 1 1 / 2",
        "alphabeta",
        "qtp"
    ]);
    let mut rng = Rng::seed_from_u64(1);
    let mut answered = 0;
    for _ in 0..600 {
        let mut body = request(3, "b2 a3");
        (body["ply"], body["game"]["position"]) = (json!(1), Value::Null);
        for _ in 0..rng.random_range(1..3) {
            if let Some(field) = body.pointer_mut(fields.choose(&mut rng).unwrap()) {
                *field = values.as_array().unwrap().choose(&mut rng).unwrap().clone();
            }
        }
        let paths = ["view", "read", "write", "reply", "trial", "analysis", "review"];
        let path = paths.choose(&mut rng).unwrap();
        let (status, text) = server.call(&format!("/api/{path}"), &body.to_string());
        assert!(matches!(status, 200 | 400 | 422), "{path} {body}: {status}");
        // A trial may have nothing to object to, and a review nothing to say in its time.
        assert!(!text.is_empty() || ["trial", "review"].contains(path), "{path} {body}");
        assert!(!text.contains("deserialize"), "{text}");
        answered += usize::from(status == 200);
    }
    assert!((100..500).contains(&answered), "{answered} requests were good");
}
