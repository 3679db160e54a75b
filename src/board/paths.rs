//! Distances and shortest paths.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::{Board, EdgeSet, Player, Square, SquareSet, Wall, WallSet, spread};

/// How far each square is from one player's goal, found by flooding outward from it.
#[derive(Clone, Debug)]
pub struct DistanceField {
    /// The squares within 0, 1, 2... steps of the goal.
    within: ArrayVec<SquareSet, { Square::COUNT }>,
}

impl DistanceField {
    /// The steps from `square` to the goal, or `None` if it is walled off.
    pub fn at(&self, square: Square) -> Option<u8> {
        let steps = self.within.partition_point(|within| !within.contains(square));
        (steps < self.within.len()).then_some(steps as u8)
    }

    /// The squares that are at most `steps` from the goal.
    pub fn within(&self, steps: u8) -> SquareSet {
        self.within[usize::from(steps).min(self.within.len() - 1)]
    }

    /// The steps from every square at once, by its index, or `u8::MAX` where it is walled off.
    #[inline(always)]
    pub fn all(&self) -> [u8; 128] {
        // Every square counts its steps in Gray code, with a set for each digit. A step changes
        // one digit, of the squares that are still further out.
        let (reached, mut gray) = (self.within(u8::MAX), [SquareSet::EMPTY; 8]);
        for (steps, &within) in (1u8..).zip(&self.within) {
            gray[steps.trailing_zeros() as usize % 8] ^= reached - within;
        }
        let mut steps = [0u64; 16];
        for (steps, walled_off) in steps.iter_mut().zip((!reached.bits()).to_le_bytes()) {
            *steps = (spread(walled_off) * 0xff).to_le();
        }
        let mut digit = SquareSet::EMPTY;
        for place in (0..=self.within.len().ilog2() as usize).rev() {
            digit ^= gray[place];
            for (steps, bits) in steps.iter_mut().zip(digit.bits().to_le_bytes()) {
                *steps |= (spread(bits) << place).to_le();
            }
        }
        bytemuck::cast(steps)
    }
}

/// All of one player's shortest paths. It depends on the position alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShortestPaths {
    /// Their length.
    pub distance: u8,
    /// The squares on any of them, the pawn's own included.
    pub squares: SquareSet,
    /// The edges on any of them.
    pub edges: EdgeSet,
    /// The edges of one of them: from the middle outward, the one through the lowest squares.
    pub first: EdgeSet,
}

impl EdgeSet {
    /// All the shortest paths along these edges from `pawn` to `goal`, which must be joined.
    #[inline(always)]
    pub fn shortest_paths(self, pawn: Square, goal: SquareSet) -> ShortestPaths {
        // Each step of a flood waits for the last, so two floods at once take the time of one.
        let mut floods = ArrayVec::<_, { Square::COUNT / 2 + 1 }>::new();
        let (mut near_pawn, mut near_goal) = (SquareSet::of(pawn), goal);
        while !near_pawn.intersects(near_goal) {
            floods.push([near_pawn, near_goal]);
            near_pawn |= self.neighbours(near_pawn);
            near_goal |= self.neighbours(near_goal);
        }
        let Some(&[_, ahead]) = floods.last() else {
            return ShortestPaths { squares: near_pawn, ..ShortestPaths::default() };
        };
        // If the distance is odd, the floods met one step before the goal's last.
        let odd = near_pawn.intersects(ahead);
        let middle = near_pawn & select_unpredictable(odd, ahead, near_goal);

        let meeting = MeetingFloods { open: self, floods: &floods, middle, odd };
        let (squares, first) = (meeting.trace(|layer| layer), meeting.trace(SquareSet::only_first));
        // A step changes the colour of the square, so neighbours here are always a step apart on a path.
        ShortestPaths {
            distance: 2 * floods.len() as u8 - u8::from(odd),
            squares,
            edges: self.joining(squares, squares),
            first: self.joining(first, first),
        }
    }
}

/// Where a flood from the pawn and a flood from the goal have met.
struct MeetingFloods<'a> {
    open: EdgeSet,
    /// Both floods before each of their steps.
    floods: &'a [[SquareSet; 2]],
    middle: SquareSet,
    odd: bool,
}

impl MeetingFloods<'_> {
    /// Walks from the middle to both ends, and returns what `narrow` leaves of each layer.
    #[inline(always)]
    fn trace(&self, narrow: impl Fn(SquareSet) -> SquareSet) -> SquareSet {
        let middle = narrow(self.middle);
        let (mut squares, mut back, mut ahead, mut waits) = (middle, middle, middle, self.odd);
        for &[near_pawn, near_goal] in self.floods.iter().rev() {
            back = narrow(self.open.neighbours(back) & near_pawn);
            ahead =
                select_unpredictable(waits, ahead, narrow(self.open.neighbours(ahead) & near_goal));
            (squares, waits) = (squares | back | ahead, false);
        }
        squares
    }
}

impl Board {
    /// The fewest steps from `player`'s pawn to their goal, with no regard to other pawns.
    #[inline(always)]
    pub fn distance(&mut self, player: Player) -> u8 {
        self.best_path(player);
        self.best_lengths[player]
    }

    /// The fewest steps from `square` to `player`'s goal, or `None` if it is walled off.
    #[inline(always)]
    pub fn distance_from(&self, square: Square, player: Player) -> Option<u8> {
        self.open().distance(SquareSet::of(square), self.goal(player))
    }

    /// The edges of a shortest path for `player`.
    ///
    /// Which of several equal paths it is depends on earlier calls, so agents must not let it
    /// decide a move. [`shortest_paths`](Self::shortest_paths) is for them.
    #[inline(always)]
    pub fn best_path(&mut self, player: Player) -> EdgeSet {
        if self.best_lengths[player] == 0 {
            self.find_best_path(player);
        }
        self.routes[player]
    }

    /// Open edges that lead from `player`'s pawn to their goal: a best path, with the steps
    /// added that the pawn has since taken off it. It may hold loops.
    #[inline(always)]
    pub fn route(&mut self, player: Player) -> EdgeSet {
        if self.routes[player].is_empty() {
            self.find_best_path(player);
        }
        self.routes[player]
    }

    /// Whether [`route`](Self::route) would answer without a search.
    #[inline(always)]
    pub(crate) fn knows_route(&self, player: Player) -> bool {
        !self.routes[player].is_empty()
    }

    /// Whether [`best_path`](Self::best_path) would answer without a search.
    #[inline(always)]
    pub(crate) fn knows_best_path(&self, player: Player) -> bool {
        self.best_lengths[player] != 0
    }

    /// Out of line, so that the many callers which hardly ever need it stay small.
    #[inline(never)]
    fn find_best_path(&mut self, player: Player) {
        crate::cpu::fast(
            #[inline(always)]
            || _ = self.refresh_paths(player),
        );
    }

    /// All of `player`'s shortest paths, worked out afresh.
    #[inline(always)]
    pub fn shortest_paths(&self, player: Player) -> ShortestPaths {
        self.open().shortest_paths(self.pawn(player), self.goal(player))
    }

    /// [`shortest_paths`](Self::shortest_paths), one of which is kept as the best path.
    #[inline(always)]
    pub(crate) fn refresh_paths(&mut self, player: Player) -> ShortestPaths {
        let paths = self.shortest_paths(player);
        (self.routes[player], self.best_lengths[player]) = (paths.first, paths.distance);
        paths
    }

    /// The squares of one shortest path, from the pawn to the goal.
    pub fn path_squares(&self, player: Player) -> Vec<Square> {
        let (path, mut seen) = (self.shortest_paths(player).first, SquareSet::EMPTY);
        std::iter::successors(Some(self.pawn(player)), |&square| {
            seen |= SquareSet::of(square);
            (path.neighbours(seen) - seen).first()
        })
        .collect()
    }

    /// The distance of every square from `player`'s goal.
    #[inline(always)]
    pub fn distance_field(&self, player: Player) -> DistanceField {
        let (mut within, mut reached) = (ArrayVec::new(), self.goal(player));
        loop {
            within.push(reached);
            let grown = reached | self.open().neighbours(reached);
            if grown == reached {
                return DistanceField { within };
            }
            reached = grown;
        }
    }

    /// The players that `wall` would leave no path, found by a flood for each.
    pub fn stranded_by(&self, wall: Wall) -> impl Iterator<Item = Player> {
        let open = self.open() - WallSet::of(wall).blocked();
        let players = self.rules().players();
        players.filter(move |&player| !open.flood(self.goal(player)).contains(self.pawn(player)))
    }
}
