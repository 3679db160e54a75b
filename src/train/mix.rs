//! The mix of games that a run plays, when it trains for more than one.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::Rng;
use crate::board::Rules;
use crate::eval::net::Variants;

/// The square boards, as often as each is drawn.
const SQUARES: [u8; 7] = [5, 7, 7, 9, 9, 11, 11];
const SQUARES_OF_FOUR: [u8; 8] = [5, 7, 7, 9, 9, 9, 9, 11];

/// One of `variants`. The games that people play most come up most, and every other now and then.
pub(super) fn draw(variants: Variants, rng: &mut Rng) -> Rules {
    let players = variants.player_count() as u8;
    let square = |sizes: &[u8], rng: &mut Rng| sizes.choose(rng).map(|&size| (size, size));
    let board = variants.board().or_else(|| match players {
        2 if rng.random() => Some((rng.random_range(2..=11), rng.random_range(3..=11))),
        2 => square(&SQUARES, rng),
        _ => square(&SQUARES_OF_FOUR, rng),
    });
    let (width, height) = board.expect("there are sizes to choose from");
    let usual = Rules::new(width, height, players).expect("the board suits the players");
    let walls = variants.walls().unwrap_or_else(|| match rng.random_range(0..20) {
        0 => rng.random_range(0..=Rules::MAX_WALLS),
        1..10 => rng.random_range(1..=3 + usual.walls() * 3 / 2),
        _ => usual.walls(),
    });
    usual.with_walls(walls).expect("the walls are within the limit")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;

    use super::*;

    #[test]
    fn every_board_and_number_of_walls_comes_up_and_nothing_else() {
        let rng = &mut Rng::seed_from_u64(1);
        for (text, boards, walls) in [
            ("any board, 2 players, any walls", 90, 31),
            ("any board, 4 players, 1 wall each", 4, 1),
            ("4x7, 2 players, any walls", 1, 31),
        ] {
            let variants: Variants = text.parse().unwrap();
            let drawn = Vec::from_iter((0..20_000).map(|_| draw(variants, rng)));
            assert!(drawn.iter().all(|&rules| variants.contains(rules)));
            let sizes = HashSet::<_>::from_iter(drawn.iter().map(|r| (r.width(), r.height())));
            let stocks = HashSet::<_>::from_iter(drawn.iter().map(|rules| rules.walls()));
            assert_eq!((sizes.len(), stocks.len()), (boards, walls), "{text}");
        }
    }
}
