//! `astar`: petgraph's A*, on a binary heap, from the pawn to the goal node.

use super::filtered::Search;
use crate::board::{Board, Node, Player, Side, WallSet};

#[derive(Default)]
pub(super) struct AStar;

impl Search for AStar {
    fn finds_path(board: &Board, player: Player, wall: WallSet) -> bool {
        let (rules, graph) = (board.rules(), board.graph(player).with_walls(wall));
        let goal = rules.goal(player);
        let steps_without_walls = |node: Node| {
            node.square().map_or(0, |square| match goal {
                Side::North => rules.height() - 1 - square.rank(),
                Side::East => rules.width() - 1 - square.file(),
                Side::South => square.rank(),
                Side::West => square.file(),
            })
        };
        let (pawn, is_goal) = (board.pawn(player).into(), |node| node == Node::GOAL);
        petgraph::algo::astar(&graph, pawn, is_goal, |(_, _, &steps)| steps, steps_without_walls)
            .is_some()
    }
}
