//! What a summary says first.

use quoridor::arena::{Contest, Format, Openings, Output, Report};
use quoridor::board::Rules;
use quoridor::game::Game;
use quoridor::notation::{GameReader, Notation};

use crate::{contest, recorded, run_into};

fn headline(contest: &Contest) -> String {
    contest.run().unwrap().headline().join("\n")
}

#[test]
fn a_short_sweep_is_too_few_games() {
    let summary = contest(Format::Match, &["random", "greedy"], 6).run().unwrap();
    let expected = ["greedy beat random 6-0.", "The games are too few to show which is stronger."];
    assert_eq!(summary.headline(), expected);
    assert_eq!(summary.strength.unwrap().elo.to_string(), "too few games");
}

#[test]
fn a_lead_is_told_from_the_stronger_side() {
    let told = headline(&contest(Format::Match, &["random", "greedy"], 40));
    assert!(
        told.ends_with("greedy is stronger than random. It leads by at least 377 Elo."),
        "{told}"
    );
}

#[test]
fn duplicates_are_named() {
    let fixed = |format, specs, games| Contest {
        openings: Openings::none(),
        ..contest(format, specs, games)
    };
    let told = headline(&fixed(Format::Match, &["alphabeta:depth=2", "alphabeta:depth=1"], 20));
    assert!(
        told.contains("distinct games are too few") && told.contains("9 of the 10 pairs repeat")
    );

    let alike = fixed(Format::SelfPlay, &["mcts:sims=100,eval=path"], 8);
    assert!(headline(&alike).contains("7 of the 8 games repeat"));
    let varied = Contest { vary: 12, ..alike };
    let (summary, games) = recorded(&varied);
    assert!(summary.distinct_rounds >= 6, "{}", summary.distinct_rounds);
    assert_eq!(recorded(&Contest { threads: Some(1), ..varied }).1, games);
}

#[test]
fn self_play_counts_wins_apart_from_draws() {
    let plan = Contest { max_plies: 8, ..contest(Format::SelfPlay, &["greedy"], 3) };
    assert_eq!(headline(&plan), "Of 3 games, player 1 won 0 and player 2 won 0, with 3 draws.");
}

#[test]
fn a_tournament_names_its_winner() {
    let told = headline(&contest(Format::RoundRobin, &["random", "greedy", "random"], 20));
    assert!(
        told.starts_with("greedy came first, with 100.0% of the points in 40 games."),
        "{told}"
    );
    assert!(told.contains("greedy is stronger than random"), "{told}");
}

#[test]
fn a_page_keeps_the_names_of_openings() {
    let (book, start) = ("<Gap>: e2 e8\nd1 d9\n", Game::new(Rules::STANDARD));
    let entries = GameReader::new(book.as_bytes(), "book", &start, Notation::Modern);
    let openings = entries.map(Result::unwrap).collect();
    let plan = Contest { openings, ..contest(Format::Match, &["greedy", "random"], 4) };
    let file = tempfile::NamedTempFile::new().unwrap();
    run_into(&plan, Output::Overwrite(file.path().into())).unwrap();
    let page = Report::read(&[file.path()]).unwrap().html();
    for text in ["<p>greedy beat random 4-0.</p>", "<td>&lt;Gap&gt;</td>", "<td>d1 d9</td>"] {
        assert!(page.contains(text), "{text}");
    }
}
