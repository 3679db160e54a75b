//! The order of the pawn pairs in a layout's row of the table.

use bytemuck::{Pod, Zeroable};

use super::layout::Grid;

/// The unit in which rows are read. Each byte is one pawn pair: the code of its threshold with
/// the attacker to move in the low four bits, and with the defender to move in the high four.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Chunk(pub [u8; 32]);

/// Where the attacker (who heads for the top rank) and the defender stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pair {
    pub attacker: usize,
    pub defender: usize,
}

/// Lists the pairs of unfinished games so that the second half of a row is the mirror image of
/// the first. Mirroring a whole row then costs nothing: its halves are read the other way round.
#[derive(Debug)]
pub(super) struct Pairs {
    squares: usize,
    order: Vec<Pair>,
    places: Vec<usize>,
}

impl Pairs {
    pub fn new(grid: Grid) -> Self {
        let squares = grid.squares();
        let mirror = |pair: &Pair| Pair {
            attacker: grid.mirror_square(pair.attacker),
            defender: grid.mirror_square(pair.defender),
        };
        let key = |pair: &Pair| pair.attacker * squares + pair.defender;
        let mut order: Vec<_> = (0..squares - grid.width)
            .flat_map(|attacker| {
                (grid.width..squares).map(move |defender| Pair { attacker, defender })
            })
            .filter(|pair| pair.attacker != pair.defender && key(pair) <= key(&mirror(pair)))
            .collect();
        // Padding repeats a real pair, so that no loop needs to know about it.
        order.resize(order.len().next_multiple_of(size_of::<Chunk>()), order[0]);
        order.extend(order.iter().map(mirror).collect::<Vec<_>>());
        let mut places = vec![0; squares * squares];
        for (place, pair) in order.iter().enumerate() {
            places[key(pair)] = place;
        }
        Self { squares, order, places }
    }

    /// The pair that each byte of a row stands for.
    pub fn order(&self) -> &[Pair] {
        &self.order
    }

    pub fn row_bytes(&self) -> usize {
        self.order.len()
    }

    /// The byte that holds `pair`, in the row of its layout or of that layout's mirror image.
    pub fn place(&self, pair: Pair, mirrored: bool) -> usize {
        let place = self.places[pair.attacker * self.squares + pair.defender];
        let half = self.row_bytes() / 2;
        match (mirrored, place < half) {
            (false, _) => place,
            (true, true) => place + half,
            (true, false) => place - half,
        }
    }
}
