use proptest::prelude::*;
use quoridor::board::Rules;
use quoridor::game::Game;
use quoridor::notation::{Entry, GameReader, Notation};

use crate::seeded;

const GAMES: [&str; 2] = ["e2 e8 e3h c6v e3", "d1 e8 d2"];

fn entries(file: &[u8]) -> Result<Vec<Entry>, String> {
    let reader = GameReader::new(file, "f", &Game::new(Rules::STANDARD), Notation::Modern);
    reader.collect::<Result<_, _>>().map_err(|error| error.to_string())
}

fn read(file: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let written = |entry: &Entry| Notation::Modern.write_game(&entry.game, false);
    Ok(entries(file.as_ref())?.iter().map(written).collect())
}

#[test]
fn every_shape_of_file_gives_the_same_games() {
    let games = GAMES.map(String::from);
    for file in [
        "e2 e8 e3h c6v e3\nd1 e8 d2",
        "\u{feff}My openings, 2024\r\n\r\ne2,e8,he3,vc6,e3\r\n,,,\r\nD1,E8,D2,,\r\n",
        "e2 e8 e3h c6v e3\rd1 e8 d2\r",
        "# win probability, moves\n0.734 e2 e8 e3h c6v e3\n0.5 d1 e8 d2 # odd\n",
        "1. e2 e8 e3h c6v e3\n2. d1 e8 d2\n",
        "1. e2 e8\n2. e3h c6v\n\n3. e3\n1-0\n1. d1 e8\n2. d2\n",
        "1. e2 e8 2. e3h\nc6v 3. e3\n1. d1 {a\n\ne2 comment} e8 2.\nd2\n",
        "[Event \"One\"]\n\ne2 e8 e3h\nc6v e3\n\n[Event \"Two\"]\nd1 e8 d2 *\n",
        "e2\ne8\ne3h\nc6v\ne3\n\nd1\ne8\nd2\n",
        "winner\tend\thistoryCsv\n1\tgoal\te2,e8,he3,vc6,e3\n2\ttime\td1,e8,d2\n",
        "Export\n\nName;Moves;Count\nGap (from c3h);e2 e8 e3h c6v e3;7\n;;\nNo. 2;d1 e8 d2;1\n",
        "id,moves,note\n1,\"e2,e8,e3h,c6v,e3\",e4 next\n2,\"d1,e8,d2\",none\n",
        "id,moves,,\n1,e2,e8,e3h,c6v,e3\n2,d1,e8,d2,,\n",
        "1 e2 e8\n2 e3h c6v\n3 e3\n1 d1 e8\n2 d2\n",
        "1\te2 e8 e3h c6v e3\nThe second, with a comma: d1 e8 d2 1/2-1/2 // from a/b\n",
        "[\n {\n  \"Moves\": \"e2 e8 e3h c6v e3\"\n },\n {\"historyCsv\": \"d1,e8,d2\"}\n]\n",
        "[\n \"e2\",\n \"e8\", \"e3h\", \"c6v\", \"e3\"\n]\n{\n \"pgn\": \"1. d1 e8\\n2. d2\"\n}",
        "```json\n{\n \n \"moves\": \"e2 e8 e3h c6v e3\", \"boardSize\": 9.0\n}\n[\"d1 e8 d2\"]\n```",
        r#"{"games":[{"moves":["e2","e8","e3h","c6v","e3"]},{"move_list":"d1 e8 d2"}]}"#,
        "id,pgn,note\n#1,\"1. e2 e8\n2. e3h c6v\n\n3. e3\",5\" wide\n#N/A,d1 e8 d2,\nTotal,,2\n",
        "开局\n=====\n2024-01-05\nTop 10\nNo. 5\nQ1 2024\n2024-01-05T10:00\ne2 e8 e3h c6v e3\nd1 e8 d2\n",
        "{\"rules\":{\"width\":9,\"height\":9,\"players\":2,\"walls\":10}}\ne2 e8 e3h c6v e3\nd1 e8 d2\n{\"moves\":[\"e",
        "```\ne2 e8 e3h c6v e3\nd1 e8 d2\n```\n",
        "Gap\te2 e8 e3h c6v e3\nOpening 2: d1 e8 d2\n",
        "{\"moves\":[\"e2\",\"e8\",\"e3h\",\"c6v\",\"e3\"]}\n{\"moves\":[\"d1\",\"e8\",\"d2\"]}\n",
    ] {
        assert_eq!(read(file), Ok(games.to_vec()), "{file}");
    }
    let utf16 = format!("\u{feff}{}", games.join("\r\n"));
    let utf16: Vec<_> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), Ok(games.to_vec()));
}

#[test]
fn one_move_openings_stay_apart() {
    assert_eq!(read("e2\ne3h\nstartpos\nd1").unwrap(), ["e2", "e3h", "startpos", "d1"]);
}

#[test]
fn positions_with_and_without_moves() {
    let lines = ["e3 / c6 / e2 e8 / 9 9 / 1", "/ / e5 e6 / 0 0 / 2 moves e4"];
    assert_eq!(read(lines.join("\n")).unwrap(), lines);
    assert_eq!(read("//e5 e6/0 0/2 # a race").unwrap(), ["/ / e5 e6 / 0 0 / 2"]);
    assert_eq!(read("name,position\nrace,/ / e5 e6 / 0 0 / 2").unwrap(), ["/ / e5 e6 / 0 0 / 2"]);
    let walled = "e3h3 / c6 / e2 e8 / 8 9 / 1";
    for file in [
        "1. e3h3 / c6 / e2 e8 / 8 9 / 1",
        "e3hh3H / c6v / e2 e8 / 8 9 / 1",
        r#"{"position":"e3h3 / c6 / e2 e8 / 8 9 / 1"}"#,
        r#"{"moves":[],"position":"e3h3 / c6 / e2 e8 / 8 9 / 1"}"#,
    ] {
        assert_eq!(read(file).unwrap(), [walled], "{file}");
    }
    assert_eq!(read("e2 e8 // e3").unwrap(), ["e2 e8"]);
}

#[test]
fn entries_know_their_name_and_line() {
    let found = entries(b"name\tmoves\n\nShiller\te2 e8\n").unwrap();
    assert_eq!((found[0].name.as_deref(), found[0].line), (Some("Shiller"), 3));
}

#[test]
fn an_export_brings_its_players_and_its_board() {
    let export = include_str!("../data/barricade_export.json");
    let [entry] = &entries(export.as_bytes()).unwrap()[..] else { panic!("not one game") };
    assert_eq!(Notation::Barricade.write_game(&entry.game, false), "e2,e8,e3,e7,e4,e6,hd3,hc6");
    assert_eq!((entry.name.as_deref(), &entry.players[1][..]), (Some("example"), "second"));
    for file in [r#"[{"boardSize":7,"historyCsv":"d2,d6"}]"#, "Board size;moves\n7;d2 d6"] {
        assert_eq!(entries(file.as_bytes()).unwrap()[0].game.rules(), Rules::new(7, 7, 2).unwrap());
    }
}

#[test]
fn errors_name_the_file_the_line_and_the_reason() {
    for (file, start) in [
        ("", "f: it holds no game"),
        ("# nothing\nbut a title\n", "f: it holds no game"),
        ("z9\ne2", "f, line 1: move 1, `z9`, is not a move"),
        ("e2e8e3\nd1 d9", "f, line 1: move 1, `e2e8e3`, is not a move"),
        ("e2-e8-e3\nd1 d9", "f, line 1: move 1, `e2-e8-e3`, is not a move"),
        ("e 2 e 8\nd1 d9", "f, line 1: move 1, `e`, is not a move"),
        ("\u{435}2 \u{435}8\nd1 d9", "f, line 1: move 1, `\u{435}2`, is not a move"),
        ("e3v / / e2 e8 / 9 9 / 1", "f, line 1: cannot read the horizontal walls"),
        ("e2\n{\"mvoes\":[\"e2\"]}", "f, line 2: a game in JSON is an object with"),
        ("[\n{\"moves\":\"e2\"},\n{\"moves\":\"e3\"}\n]", "f, line 3: move 1, `e3`, is illegal"),
        ("[\n{\"moves\":\"e2\"}\n{\"moves\":\"d1\"}\n]", "f, line 3: cannot read this JSON"),
        (r#"{"moves":[{"to":"e2"}]}"#, "f, line 1: move 1, `to`, is not a move"),
        (r#"{"moves":"e2","boardSize":"big"}"#, "f, line 1: the board's size is `big`"),
        ("e3 / c6x / e2 e8 / 9 9 / 1", "f, line 1: cannot read the vertical walls in `c6x`"),
        ("e3 / c6 / e2 e8 / 9 9 1", "f, line 1: a position has 5 fields"),
        ("1. e2 e8\n3. e3h c6v", "f, line 2: move 3, `3.`, is not a move, and is not the right"),
        ("e2\ne8\n3\ne7h", "f, line 3: move 3, `3`, is not a move"),
        ("id,moves,count\n1,e2,e8,e37", "f, line 2: the row has 4 cells for 3 titles"),
        ("ee2,e8", "f, line 1: move 1, `ee2`, is not a move"),
        ("e2 e8\nhello\n", "f, line 2: move 1, `hello`, is not a move"),
        ("1. e2 e8\n2. e3 e6\n", "f, line 2: move 4, `e6`, is illegal"),
        ("e2\n\ne2 { e8\ne2", "f, line 3: the comment"),
        ("e2\n/ / e5 e5 / 0 0 / 1", "f, line 2: two pawns stand on e5"),
        ("name,moves\na,\"e2\nb,e2", "f, line 2: the cell"),
        ("game,text\n1,e2 e8", "f, line 2: move 1, `1`, is not a move"),
        ("{\"moves\":[\"e2\",", "f, line 1: cannot read this JSON"),
    ] {
        let error = read(file).unwrap_err();
        assert!(error.starts_with(start), "{file}: {error}");
    }
    assert!(read("e2 e8\ne3 e7").unwrap_err().contains("each line is a game of its own"));
}

#[test]
fn endless_input_is_refused() {
    let start = Game::new(Rules::STANDARD);
    let mut reader = GameReader::new(std::io::repeat(b'e'), "f", &start, Notation::Modern);
    assert!(reader.next().unwrap().unwrap_err().to_string().contains("longer than"));
    assert!(reader.next().is_none());
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_file_gives_games_or_one_error(
        file in r#"(e2|e8|e3h|moves|position|1\.|2\.|1-0|[ \t\n,;:/{}()"\[\]#]|\PC){0,24}"#,
    ) {
        let start = Game::new(Rules::STANDARD);
        let items: Vec<_> = GameReader::new(file.as_bytes(), "f", &start, Notation::Modern).collect();
        prop_assert!(!items.is_empty());
        prop_assert!(items.iter().rev().skip(1).all(Result::is_ok));
    }
}
