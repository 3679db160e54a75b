use quoridor::rl::{Batch, Episode};

use crate::rules;

fn batch() -> Batch {
    Batch::new(8, Episode { opening_plies: 3, max_plies: 30, ..Episode::new(rules(5, 5, 2)) }, 1)
}

#[test]
fn games_end_as_they_would_alone_and_start_afresh() {
    let (mut batch, mut endings) = (batch(), [0, 0]);
    for _ in 0..300 {
        let (mut games, actions) = (Vec::from_iter(batch.games().cloned()), batch.random_actions());
        let step = batch.step(&actions).unwrap();
        for (index, (game, now)) in games.iter_mut().zip(batch.games()).enumerate() {
            let mv = batch.encoding().to_move(game.board(), actions[index] as usize);
            game.play(mv.unwrap()).unwrap();
            let is_won = game.winner().is_some();
            let is_cut = !is_won && game.history().len() == 30;
            assert_eq!([step.terminated[index], step.truncated[index]], [is_won, is_cut]);
            if is_won || is_cut {
                endings[usize::from(is_cut)] += 1;
                assert!(now.history().len() <= 3);
            } else {
                assert_eq!(now.history(), game.history());
            }
        }
    }
    assert!(endings.iter().all(|&count| count > 0), "{endings:?}");
}

#[test]
fn one_bad_action_moves_no_game() {
    let mut batch = batch();
    let before = batch.observe();
    for (bad, reason) in [(44, "no action 44"), (-1, "no action -1"), (4, "cannot reach")] {
        let mut actions = batch.random_actions();
        actions[7] = bad;
        let error = batch.step(&actions).unwrap_err().to_string();
        assert!(error.starts_with("game 7") && error.contains(reason), "{error}");
        assert_eq!(batch.observe(), before);
    }
    assert_eq!(batch.step(&[0]).unwrap_err().to_string(), "there are 1 actions for 8 games");
}

#[test]
fn threads_change_nothing() {
    let (mut alone, mut shared) = (batch(), batch());
    shared.pool = Some(rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap());
    for _ in 0..100 {
        let actions = [alone.random_actions(), shared.random_actions()];
        assert_eq!(alone.step(&actions[0]), shared.step(&actions[1]));
    }
}
