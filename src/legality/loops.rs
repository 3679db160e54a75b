//! The graph that walls form on the posts, and which new walls would close a loop in it.
//!
//! A wall has three posts: its *near* end (nearer `a1`), its *middle*, and its *far* end.

use bytemuck::{Pod, Zeroable};

use crate::board::{Board, EdgeSet, Geometry, Orientation, Side, SquareSet, WallSet};

/// For each pair of a wall's posts, the walls whose pair is already joined by other walls.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Joined {
    pub near_middle: WallSet,
    pub middle_far: WallSet,
    pub near_far: WallSet,
}

impl Joined {
    /// The pairs that lie within one component, given the walls that touch it with each post.
    #[inline(always)]
    fn within([near, middle, far]: [WallSet; 3]) -> Self {
        Self { near_middle: near & middle, middle_far: middle & far, near_far: near & far }
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
        Self {
            near_middle: self.near_middle | other.near_middle,
            middle_far: self.middle_far | other.middle_far,
            near_far: self.near_far | other.near_far,
        }
    }

    /// The walls that close a loop.
    #[inline(always)]
    pub fn any(self) -> WallSet {
        self.near_middle | self.middle_far | self.near_far
    }

    /// The walls that close a loop which `line` crosses an odd number of times.
    ///
    /// `line` must cross none of the walls that join the pairs.
    #[inline(always)]
    pub fn crossed_oddly_by(self, line: EdgeSet) -> WallSet {
        let [near, far] = line.cut_by_halves();
        (self.near_middle & near) | (self.middle_far & far) | (self.near_far & (near ^ far))
    }
}

/// The walls whose near, middle and far post is one of the interior `posts`.
#[inline(always)]
pub(super) fn touching(posts: SquareSet) -> [WallSet; 3] {
    let with_end = |end: usize| {
        let [horizontal, vertical] =
            Orientation::BOTH.map(|lying| posts.shifted(lying.ends()[end].opposite()));
        WallSet { horizontal, vertical }
    };
    [with_end(0), WallSet::in_slots(posts), with_end(1)]
}

/// The components of the wall graph, as far as one new wall can tell.
///
/// It is the same for all players: components are joined through interior posts only, and each
/// player's border is added when asked for.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Loops {
    /// The slots of the walls that are accounted for.
    known: SquareSet,
    inner: Joined,
    /// For each goal side, the posts whose component touches one of the other three.
    grounded: [SquareSet; 4],
}

impl Loops {
    /// Merges the components around the walls that were placed since the last call.
    #[inline(always)]
    pub fn catch_up(&mut self, board: &Board) {
        let walls = board.walls();
        let mut pending = walls.slots() - self.known;
        if pending.is_empty() {
            return;
        }
        self.known |= pending;
        let geometry = board.geometry();
        let links = links(walls, geometry);
        while !pending.is_empty() {
            let component = links.flood(pending.only_first());
            pending -= component;
            self.inner = self.inner.union(Joined::within(touching(component)));
            let members = walls & WallSet::in_slots(component);
            for player in board.rules().players() {
                let goal = board.goal_side(player);
                let [near, far] = geometry.ends_on_border(goal);
                let grounded = members.intersects(near | far);
                self.grounded[goal as usize] |= component.only_if(grounded);
            }
        }
    }

    /// The joined pairs when the three borders other than `goal` count as one post.
    ///
    /// A loop through the goal's own border would only divide the goal squares.
    #[inline(always)]
    pub fn joined(&self, geometry: &Geometry, goal: Side) -> Joined {
        let [near, middle, far] = touching(self.grounded[goal as usize]);
        let [near_border, far_border] = geometry.ends_on_border(goal);
        self.inner.union(Joined::within([near | near_border, middle, far | far_border]))
    }
}

/// The halves of `walls` that join two interior posts.
#[inline(always)]
pub(crate) fn links(walls: WallSet, geometry: &Geometry) -> EdgeSet {
    let halves = |slots: SquareSet, near: Side| {
        (slots - geometry.slots_along(near.opposite()))
            | (slots - geometry.slots_along(near)).shifted(near)
    };
    EdgeSet {
        north: halves(walls.vertical, Side::South),
        east: halves(walls.horizontal, Side::West),
    }
}

/// The middle posts of those `walls` that end on the border at `side`.
#[inline(always)]
pub(crate) fn anchors(walls: WallSet, geometry: &Geometry, side: Side) -> SquareSet {
    let pointing_there = match side {
        Side::North | Side::South => walls.vertical,
        Side::East | Side::West => walls.horizontal,
    };
    pointing_there & geometry.slots_along(side)
}
