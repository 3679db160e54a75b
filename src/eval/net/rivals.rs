//! The inputs that a game of four adds, about players whose paths cross.

use super::inputs::{Active, PAIR_INPUTS, centred};
use super::paths::PathFeatures;
use super::view::{View, blocks};
use crate::board::Board;

const LEADS: usize = 13;
const STOCKS: usize = 8;
const SHORT_DISTANCES: usize = 8;
const OFFSETS: usize = 7;

blocks! { FOUR_PLAYER_INPUTS after 2 * PAIR_INPUTS;
    /// Each player's lead over the best of the others, by their own walls in hand.
    LEAD_BY_STOCK: 4 * STOCKS * LEADS,
    /// The same lead, by all the others' walls in hand.
    LEAD_BY_RIVAL_STOCK: 4 * STOCKS * LEADS,
    DISTANCE_BY_RIVAL_STOCK: 4 * STOCKS * SHORT_DISTANCES,
    /// Each player's lead over the one who moves after them.
    LEAD_OVER_NEXT: 4 * LEADS,
    /// Where the next player's pawn stands, as seen from each pawn.
    NEXT_PAWN: 4 * OFFSETS * OFFSETS,
}

#[inline(always)]
pub(super) fn write(board: &Board, features: &PathFeatures, active: &mut Active) {
    let [[mover, third], [second, last]] = &features.pairs;
    let seats = [mover, second, third, last];
    let distances = seats.map(|paths| i32::from(paths.shortest.distance));
    let stocks = seats.map(|paths| usize::from(board.walls_left(paths.player)));
    let view = View::of(mover.player, board.rules());
    let pawns = seats.map(|paths| view.square(board.pawn(paths.player)));
    for seat in 0..4 {
        let [next, facing, previous] = [1, 2, 3].map(|later| (seat + later) % 4);
        let nearest = distances[next].min(distances[facing]).min(distances[previous]);
        let lead = centred(nearest - distances[seat], LEADS);
        let own = seat * STOCKS + stocks[seat].min(STOCKS - 1);
        let walls = stocks[next] + stocks[facing] + stocks[previous];
        let rivals = seat * STOCKS + [0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7][walls.min(11)];
        let distance = (distances[seat] as usize - 1).min(SHORT_DISTANCES - 1);
        let offset = |to: u8, from: u8| centred(i32::from(to) - i32::from(from), OFFSETS);
        let (up, across) = (
            offset(pawns[next].rank, pawns[seat].rank),
            offset(pawns[next].file, pawns[seat].file),
        );
        for input in [
            LEAD_BY_STOCK + own * LEADS + lead,
            LEAD_BY_RIVAL_STOCK + rivals * LEADS + lead,
            DISTANCE_BY_RIVAL_STOCK + rivals * SHORT_DISTANCES + distance,
            LEAD_OVER_NEXT + seat * LEADS + centred(distances[next] - distances[seat], LEADS),
            NEXT_PAWN + (seat * OFFSETS + up) * OFFSETS + across,
        ] {
            active.push_if(true, input);
        }
    }
}
