use std::io;

use super::planes::Encoder;
use super::*;
use crate::board::Rules;
use crate::eval::net::{Net, Variants};
use crate::notation::parse_position;

const GRID: Grid = Grid { size: 9 };
/// The channel of the mover's distance to the goal, as `teacher/model.py` has it.
const DISTANCE: usize = 34;

fn planes(position: &str) -> Vec<u8> {
    let mut planes = Vec::new();
    Encoder::new(GRID).push(&parse_position(position, Rules::STANDARD).unwrap(), &mut planes);
    planes
}

/// Whether each action is legal, by the first three channels of one position's cells.
fn legal_actions(planes: &[u8]) -> Vec<bool> {
    let cells = planes.chunks(CHANNELS).take(planes.len() / CHANNELS - 1);
    cells.flat_map(|cell| &cell[..3]).map(|&is_legal| is_legal == 1).collect()
}

#[test]
fn both_players_see_the_same_from_their_own_side() {
    let first = planes("e3 / / e2 c7 / 9 0 / 1");
    assert_eq!(first, planes("e6 / / c3 e8 / 0 9 / 2"));
    assert_eq!(first[81 * CHANNELS..][..4], [9, 0, 8, 6]);
    assert_eq!(first[(9 + 4) * CHANNELS + DISTANCE], 1 + 8);
    assert_eq!(CHANNELS, 48);
}

#[test]
fn a_leafs_moves_are_the_legal_actions_of_its_planes() {
    for rules in [Rules::STANDARD, Rules::new(5, 7, 2).unwrap()] {
        let net = Net::built_in_for(rules);
        let (grid, mut batches) = (Grid::of(net.variants()), 0);
        let check = |leaves: Leaves| -> io::Result<bool> {
            assert_eq!((leaves.heads.len(), leaves.inputs.len()), (200, 200 * INPUT_SLOTS));
            let lists = leaves.moves.chunks(grid.most_moves() * MOVE_FIELDS);
            for (planes, list) in leaves.planes.chunks(grid.cells() * CHANNELS).zip(lists) {
                let mut listed = vec![false; grid.actions()];
                for mv in list.chunks(MOVE_FIELDS).filter(|mv| mv[0] != UNUSED) {
                    listed[mv[MOVE_FIELDS - 1] as usize] = true;
                }
                assert_eq!(listed, legal_actions(planes));
            }
            batches += 1;
            Ok(batches < 5)
        };
        explore(&net, &[16, 32], 0.5, 200, 1, check).unwrap();
        assert_eq!(batches, 5);
    }
}

#[test]
fn a_teachers_games_give_targets_that_follow_its_opinions() {
    let rules = Rules::new(5, 5, 2).unwrap();
    let (buffer, grid) = (ReplayBuffer::new(Variants::only(rules), 100_000), Grid { size: 5 });
    assert!(buffer.draw(10, 1).values.is_empty());
    // The steps by which the mover leads, with a wall in hand worth one.
    let lead = |planes: &[u8]| {
        let facts = &planes[25 * CHANNELS..];
        f32::from(facts[0] + facts[3]) - f32::from(facts[1] + facts[2]) + 0.5
    };
    let teacher = |planes: Vec<u8>| -> io::Result<_> {
        let chance = |planes| 1.0 / (1.0 + f32::exp(-lead(planes)));
        let values = Vec::from_iter(planes.chunks(grid.cells() * CHANNELS).map(chance));
        let logits = [0.0, -2.0, -2.0].repeat(values.len() * 25);
        Ok((buffer.counts().games == 0).then_some((values, logits)))
    };
    play_with_teacher(&buffer, (8, 64, 1), teacher).unwrap();

    let targets = buffer.draw(500, 1);
    let (mut agreements, mut policies) = (0, 0);
    for (index, planes) in targets.planes.chunks(grid.cells() * CHANNELS).enumerate() {
        agreements += usize::from((targets.values[index] > 0.5) == (lead(planes) > 0.0));
        let policy = &targets.policies[index * grid.actions()..][..grid.actions()];
        assert!(policy.iter().zip(legal_actions(planes)).all(|(&p, is_legal)| is_legal || p < 0.0));
        let total: f32 = policy.iter().map(|p| p.max(0.0)).sum();
        assert!(total == 0.0 || (total - 1.0).abs() < 1e-3);
        policies += usize::from(total > 0.0);
    }
    assert!(agreements > 350 && policies > 50, "{agreements} {policies}");
}

#[test]
fn a_full_buffer_drops_its_oldest_games() {
    let (rules, net) =
        (Rules::new(5, 5, 2).unwrap(), Net::built_in_for(Rules::new(5, 5, 2).unwrap()));
    let [both, last] = [(); 2].map(|()| ReplayBuffer::new(Variants::only(rules), 1));
    for (buffer, seed) in [(&both, 1), (&both, 2), (&last, 2)] {
        play_with_net(buffer, &net, 32, seed).unwrap();
    }
    assert_eq!(both.counts().games, 2 * last.counts().games);
    assert_eq!(both.draw(50, 1).values, last.draw(50, 1).values);
}
