//! The board as a `petgraph` graph, for one player.

use petgraph::Undirected;
use petgraph::visit::{
    Data, GraphBase, GraphProp, IntoEdgeReferences, IntoEdges, IntoNeighbors, IntoNodeIdentifiers,
    NodeCount, NodeIndexable, VisitMap, Visitable,
};

use super::{Board, EdgeSet, Player, Square, SquareSet, WallSet};

/// The squares, the open edges, and one more node that is joined to a player's goal squares.
///
/// It has no other player's goal node, since a search would tunnel through it. An edge weighs the
/// steps that it takes: 1, or 0 to the goal node.
///
/// ```
/// use quoridor::board::{Board, Node, Player, Rules};
///
/// let board = Board::new(Rules::STANDARD);
/// let pawn = Node::from(board.pawn(Player::One));
/// let steps = petgraph::algo::dijkstra(&board.graph(Player::One), pawn, None, |edge| *edge.2);
/// assert_eq!(steps[&Node::GOAL], 8);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Graph {
    squares: SquareSet,
    open: EdgeSet,
    goal: SquareSet,
}

impl Board {
    /// The graph in which `player` looks for a path.
    pub fn graph(&self, player: Player) -> Graph {
        Graph { squares: self.geometry().squares, open: self.open(), goal: self.goal(player) }
    }
}

impl Graph {
    /// The graph that is left once `walls` are placed too.
    #[inline(always)]
    pub fn with_walls(self, walls: WallSet) -> Self {
        Self { open: self.open - walls.blocked(), ..self }
    }
}

/// A node of a [`Graph`]: a square, or the goal node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u8);

impl Node {
    /// The node beyond the goal squares.
    pub const GOAL: Self = Self(Square::COUNT as u8);

    /// One more than the largest [`index`](Self::index).
    pub const COUNT: usize = Square::COUNT + 1;

    /// The node's square, unless it is the goal node.
    #[inline(always)]
    pub fn square(self) -> Option<Square> {
        Square::from_index(self.index())
    }

    /// A number for table look-ups: for a square, its own index.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl From<Square> for Node {
    #[inline(always)]
    fn from(square: Square) -> Self {
        Self(square.0)
    }
}

/// A set of a [`Graph`]'s nodes, which yields them in the order of their indices.
#[derive(Clone, Debug, Default)]
pub struct Nodes(u128);

impl Nodes {
    #[inline(always)]
    fn new(squares: SquareSet, with_goal: bool) -> Self {
        Self(squares.bits() | u128::from(with_goal) << Node::GOAL.0)
    }

    #[inline(always)]
    fn of(node: Node) -> Self {
        Self(1 << node.0)
    }

    /// The members that are among `visited`, and those that are not.
    #[inline(always)]
    pub(crate) fn split(&self, visited: &Self) -> (Self, Self) {
        (Self(self.0 & visited.0), Self(self.0 & !visited.0))
    }
}

impl VisitMap<Node> for Nodes {
    #[inline(always)]
    fn visit(&mut self, node: Node) -> bool {
        let is_new = !self.is_visited(&node);
        self.0 |= Self::of(node).0;
        is_new
    }

    #[inline(always)]
    fn is_visited(&self, node: &Node) -> bool {
        self.0 & Self::of(*node).0 != 0
    }

    #[inline(always)]
    fn unvisit(&mut self, node: Node) -> bool {
        let was_visited = self.is_visited(&node);
        self.0 &= !Self::of(node).0;
        was_visited
    }
}

impl Iterator for Nodes {
    type Item = Node;

    #[inline(always)]
    fn next(&mut self) -> Option<Node> {
        let node = (self.0 != 0).then(|| Node(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(node)
    }
}

/// An edge's two ends, and its weight.
type Edge = (Node, Node, &'static u8);

/// The edges at one node of a [`Graph`].
#[derive(Clone, Debug)]
pub struct Edges {
    from: Node,
    to: Nodes,
}

impl Iterator for Edges {
    type Item = Edge;

    #[inline(always)]
    fn next(&mut self) -> Option<Edge> {
        let to = self.to.next()?;
        Some((self.from, to, if self.from.max(to) == Node::GOAL { &0 } else { &1 }))
    }
}

impl GraphBase for Graph {
    type NodeId = Node;
    type EdgeId = (Node, Node);
}

impl GraphProp for Graph {
    type EdgeType = Undirected;
}

impl Data for Graph {
    type NodeWeight = ();
    type EdgeWeight = u8;
}

impl NodeCount for Graph {
    fn node_count(&self) -> usize {
        self.squares.len() + 1
    }
}

impl NodeIndexable for Graph {
    fn node_bound(&self) -> usize {
        Node::COUNT
    }

    fn to_index(&self, node: Node) -> usize {
        node.index()
    }

    fn from_index(&self, index: usize) -> Node {
        Square::from_index(index).map_or(Node::GOAL, Node::from)
    }
}

impl Visitable for Graph {
    type Map = Nodes;

    #[inline(always)]
    fn visit_map(&self) -> Nodes {
        Nodes::default()
    }

    fn reset_map(&self, map: &mut Nodes) {
        *map = self.visit_map();
    }
}

impl IntoNodeIdentifiers for &Graph {
    type NodeIdentifiers = Nodes;

    fn node_identifiers(self) -> Nodes {
        Nodes::new(self.squares, true)
    }
}

impl IntoNeighbors for &Graph {
    type Neighbors = Nodes;

    #[inline(always)]
    fn neighbors(self, node: Node) -> Nodes {
        match node.square().map(SquareSet::of) {
            Some(square) => Nodes::new(self.open.neighbours(square), self.goal.intersects(square)),
            None => Nodes::new(self.goal, false),
        }
    }
}

impl IntoEdges for &Graph {
    type Edges = Edges;

    #[inline(always)]
    fn edges(self, node: Node) -> Edges {
        Edges { from: node, to: self.neighbors(node) }
    }
}

impl IntoEdgeReferences for &Graph {
    type EdgeRef = Edge;
    type EdgeReferences = std::vec::IntoIter<Edge>;

    fn edge_references(self) -> Self::EdgeReferences {
        let both_ways = self.node_identifiers().flat_map(|node| self.edges(node));
        both_ways.filter(|(from, to, _)| from < to).collect::<Vec<_>>().into_iter()
    }
}
