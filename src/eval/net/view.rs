//! The board as one player sees it: turned so that they head north, and stretched to nine squares a side.
//!
//! Corners stay corners and the middle stays the middle, so what a net learns on one board serves
//! on the others. On a board of ten or eleven, some neighbouring files or ranks share their inputs.

use std::sync::OnceLock;

use crate::board::{Orientation, Player, Rules, STRIDE, Side, Square, Wall};

/// The width and height of the grid that every board is stretched to.
pub const SIZE: usize = 9;
/// The number of its squares.
pub const SQUARES: usize = SIZE * SIZE;
/// The number of walls that it has room for.
pub const WALLS: usize = 2 * (SIZE - 1) * (SIZE - 1);
/// The distance between two ranks in [`Place::wide`].
pub const WIDE: u8 = 2 * STRIDE;

/// Where a square or a slot is, to one player.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// On the stretched grid, counted along the ranks from 0.
    pub number: u8,
    /// On the real board.
    pub file: u8,
    pub rank: u8,
    /// The same two in one number, so that one subtraction gives an offset.
    pub wide: u8,
}

pub struct View {
    squares: [Place; 128],
    slots: [Place; 128],
    /// The real sides that the player sees as north and as west.
    pub north: Side,
    pub west: Side,
    /// 1 if horizontal walls look vertical.
    turned: usize,
}

impl View {
    #[inline(always)]
    pub fn of(player: Player, rules: Rules) -> &'static Self {
        const SIZES: usize = STRIDE as usize + 1;
        // Two players' views, then four's.
        static VIEWS: [[[OnceLock<Box<View>>; 6]; SIZES]; SIZES] =
            [const { [const { [const { OnceLock::new() }; 6] }; SIZES] }; SIZES];
        let seat = rules.player_count() - 2 + player.index();
        VIEWS[usize::from(rules.width())][usize::from(rules.height())][seat]
            .get_or_init(|| Box::new(Self::new(player, rules)))
    }

    #[cold]
    fn new(player: Player, rules: Rules) -> Self {
        let north = rules.goal(player);
        // Two players see each other in a mirror. Four must turn, so that play goes round the same way for all.
        let west = if rules.player_count() == 2 { Side::West } else { north.flanks()[1] };
        let places = |shrink: u8| {
            let (width, height, size) =
                (rules.width() - shrink, rules.height() - shrink, SIZE as u8 - shrink);
            let stretch = |at: u8, of: u8| (2 * at * (size - 1) + of - 1) / (2 * (of - 1)).max(1);
            let mut places = [Place::default(); 128];
            for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
                let from = |side| match side {
                    Side::West => x,
                    Side::East => width - 1 - x,
                    Side::South => y,
                    Side::North => height - 1 - y,
                };
                let (file, rank) = (from(west), from(north.opposite()));
                let number = size * stretch(rank, height) + stretch(file, width);
                places[Square::at(x, y).index()] =
                    Place { number, file, rank, wide: WIDE * rank + file };
            }
            places
        };
        Self { squares: places(0), slots: places(1), north, west, turned: north as usize % 2 }
    }

    #[inline(always)]
    pub fn square(&self, square: Square) -> Place {
        self.squares[square.index() % 128]
    }

    #[inline(always)]
    pub fn slot(&self, slot: Square) -> Place {
        self.slots[slot.index() % 128]
    }

    /// 0 for a wall that looks horizontal, and 1 for one that looks vertical.
    #[inline(always)]
    pub fn lying(&self, orientation: Orientation) -> usize {
        orientation as usize ^ self.turned
    }

    /// A number below [`WALLS`].
    #[inline(always)]
    pub fn wall(&self, wall: Wall) -> usize {
        self.lying(wall.orientation) * (WALLS / 2) + usize::from(self.slot(wall.slot).number)
    }
}

/// Lays blocks of rows end to end: `NAME: size` defines the block's first row.
macro_rules! blocks {
    ($total:ident after $start:expr;) => {
        /// The number of rows.
        pub const $total: usize = $start;
    };
    ($total:ident after $start:expr; $(#[$doc:meta])* $name:ident: $size:expr, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: usize = $start;
        blocks!($total after $name + $size; $($rest)*);
    };
}
pub(super) use blocks;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::MoveKind;

    fn wall(name: &str) -> Wall {
        let MoveKind::Wall(wall) = name.parse::<crate::board::Move>().unwrap().kind() else {
            panic!("{name} is no wall")
        };
        wall
    }

    #[test]
    fn each_of_four_players_sees_the_same_from_their_own_seat() {
        let rules = Rules::new(9, 9, 4).unwrap();
        // The wall in front of each pawn that reaches out to its left.
        let seen = rules.players().zip(["d1h", "a5v", "e8h", "h4v"]).map(|(player, name)| {
            let view = View::of(player, rules);
            let pawns = [player, rules.after(player)].map(|p| view.square(rules.start(p)).number);
            (pawns, view.wall(wall(name)))
        });
        assert_eq!(Vec::from_iter(seen), [([4, 36], 3); 4]);
    }

    #[test]
    fn every_board_is_stretched_evenly_from_corner_to_corner() {
        let files = |width| {
            let view = View::of(Player::One, Rules::new(width, 3, 2).unwrap());
            Vec::from_iter((0..width).map(|file| view.square(Square::at(file, 2)).number - 72))
        };
        assert_eq!(files(2), [0, 8]);
        assert_eq!(files(7), [0, 1, 3, 4, 5, 7, 8]);
        assert_eq!(files(11), [0, 1, 2, 2, 3, 4, 5, 6, 6, 7, 8]);
    }
}
