//! The petgraph view, and what bridges in it can and cannot tell.

use petgraph::algo::{bridges, dijkstra, has_path_connecting};
use petgraph::visit::{IntoEdgeReferences, IntoNodeIdentifiers, NodeCount};
use quoridor::Rng;
use quoridor::board::{Board, EdgeSet, Move, MoveKind, Node, Player, Wall, WallSet};
use quoridor::game::{Game, IllegalMove};
use rand::SeedableRng;

use crate::{all_rules, mixed_move, standard};

fn wall(text: &str) -> Wall {
    let MoveKind::Wall(wall) = text.parse::<Move>().unwrap().kind() else { panic!("{text}") };
    wall
}

/// Whether `wall` removes a bridge of the first player's graph, as petgraph finds them.
fn removes_a_bridge(board: &Board, wall: Wall) -> bool {
    bridges(&board.graph(Player::One))
        .filter_map(|(a, b, _)| Some(EdgeSet::between(a.square()?, b.square()?)))
        .any(|bridge| bridge.intersects(WallSet::of(wall).blocked()))
}

fn bridge_verdict(board: Board, wall: Wall) -> Result<(), IllegalMove> {
    Game::from_board(board, "bridge".parse().unwrap()).check(Move::wall(wall))
}

#[test]
fn bridges_alone_miss_two_edges_that_are_a_cut_only_together() {
    // The pawn stands in a pocket two squares wide, and d2h is its lid.
    let board = standard("/ c1e1 / e1 e9 / 9 9 / 1");
    assert!(!removes_a_bridge(&board, wall("d2h")));
    assert_eq!(bridge_verdict(board, wall("d2h")), Err(IllegalMove::Strands(Player::One)));
}

#[test]
fn bridges_alone_refuse_a_cut_that_parts_no_pawn_from_its_goal() {
    // Nobody is in the dead end a1-a2.
    let board = standard("/ a1 / e1 e9 / 10 9 / 1");
    assert!(removes_a_bridge(&board, wall("a2h")));
    assert_eq!(bridge_verdict(board, wall("a2h")), Ok(()));
}

#[test]
fn a_search_cannot_tunnel_through_another_goal() {
    // With the second player's goal node, e1 would be joined to a1.
    let board = standard("/ c1e1 / e1 e9 / 9 9 / 1");
    let graph = board.graph(Player::One).with_walls(WallSet::of(wall("d2h")));
    assert!(!has_path_connecting(&graph, board.pawn(Player::One).into(), Node::GOAL, None));
}

#[test]
fn the_view_has_the_edges_and_distances_of_the_board() {
    let mut rng = Rng::seed_from_u64(6);
    for rules in all_rules() {
        let mut game = Game::new(rules);
        while game.winner().is_none() && game.history().len() < 40 {
            let mv = mixed_move(game.legal_moves(), &mut rng);
            game.play(mv).unwrap();
        }
        let board = game.board();
        for player in rules.players() {
            let (graph, field) = (board.graph(player), board.distance_field(player));
            assert_eq!(graph.node_count(), graph.node_identifiers().count());
            assert_eq!(
                graph.edge_references().count(),
                board.open().len() + board.goal(player).len()
            );
            let steps = dijkstra(&graph, Node::GOAL, None, |(_, _, &steps)| steps);
            for square in board.geometry().squares {
                assert_eq!(
                    steps.get(&Node::from(square)).copied(),
                    field.at(square),
                    "{square} in {board}"
                );
            }
        }
    }
}
