use crate::{output, quoridor, refusal};

#[test]
fn translates_standard_input() {
    let command = quoridor(&["convert", "--from", "glendenning", "--to", "qtp"]);
    assert_eq!(output(command.stdin("Gap: e8 e2 e6h\nd9")), "E8, E2, E7 h # Gap\nD9\n");
}

#[test]
fn translates_moves_on_other_boards() {
    let args =
        ["convert", "--board", "5x7", "--moves", "c2 a1h", "--to", "glendenning", "--numbers"];
    assert_eq!(output(quoridor(&args)), "1. c6 a6h\n");
}

#[test]
fn writes_positions_and_json() {
    let convert = |flag| output(quoridor(&["convert", flag]).stdin("e2 e8 e3h\ne2"));
    assert_eq!(convert("--positions"), "e3 / / e2 e8 / 9 10 / 2\n/ / e2 e9 / 10 10 / 2\n");
    let json: serde_json::Value = serde_json::from_str(&convert("--json")).unwrap();
    assert_eq!(json["games"][0]["moves"][2], "e3h");
    assert_eq!(json["games"][1]["moves"][0], "e2");
}

#[test]
fn bad_files_are_bad_input() {
    let error = refusal(quoridor(&["convert"]).stdin("e2\ne8 e2 e7"));
    assert!(error.contains("standard input, line 2: move 1, `e8`, is illegal"), "{error}");
    assert!(error.contains("--notation glendenning"), "{error}");
    assert!(refusal(quoridor(&["convert", "no-such-file"])).contains("no-such-file"));
}
