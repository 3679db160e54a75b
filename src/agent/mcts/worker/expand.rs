//! Giving a node edges, a few at a time.

use std::sync::atomic::Ordering::{Acquire, Release};

use super::{Shared, Worker};
use crate::agent::mcts::Tuning;
use crate::agent::mcts::node::{Choice, Edge, Node, NodeId, Span};
use crate::agent::mcts::tree::{Full, Tree};
use crate::board::MoveSet;
use crate::cpu;
use crate::eval::math;
use crate::game::Position;

/// A node starts with edges for this many moves, and gets four times as many whenever the search
/// reaches the last. Most nodes never need a third.
const FIRST_WIDTH: u16 = 6;

impl Worker {
    /// Widens `node` beyond the span that was `seen`, unless another thread is doing so or has done.
    pub(super) fn widen_once(
        &mut self,
        Shared { tree, tuning, .. }: Shared,
        node: &Node,
        seen: Span,
        position: &mut Position,
    ) -> Result<Span, Full> {
        if node.is_widening.swap(true, Acquire) {
            return Ok(seen);
        }
        let span = match node.span() {
            span if span.len > seen.len => Ok(span),
            _ => self.widen(tree, tuning, node, position, FIRST_WIDTH.max(4 * seen.len), None),
        };
        node.is_widening.store(false, Release);
        span
    }

    /// Gives `node` edges for its `width` likeliest moves, of all or of `only` these, keeping those
    /// that it has.
    pub(super) fn widen(
        &mut self,
        tree: &Tree,
        tuning: &Tuning,
        node: &Node,
        position: &mut Position,
        width: u16,
        only: Option<MoveSet>,
    ) -> Result<Span, Full> {
        cpu::fast(
            #[inline(always)]
            || {
                let legal = position.legal_moves(&mut self.referee);
                let moves = only.unwrap_or(legal).to_list();
                // Padding to whole vectors lets the loops below run without a scalar tail.
                let padded = moves.len().next_multiple_of(16);
                let mut priors = [0.0; MoveSet::MOST];
                self.evaluator.rate(
                    position,
                    &mut self.referee,
                    &moves,
                    &mut priors[..moves.len()],
                );
                priors[moves.len()..padded].fill(f32::MIN);
                math::softmax(&mut priors[..padded], 1.0 / tuning.temperature);
                let mut choices = [0; MoveSet::MOST];
                for ((choice, &mv), &prior) in choices.iter_mut().zip(&*moves).zip(&priors) {
                    *choice = Choice::new(mv, prior).0;
                }

                let old = tree.edges(node.span());
                let len = width.min(moves.len() as u16).max(old.len() as u16);
                let span = tree.add_edges(len, usize::from(len) == moves.len())?;
                let (kept, added) = tree.edges(span).split_at(old.len());
                for (edge, old) in kept.iter().zip(old) {
                    // Whoever is valuing a leaf will link only the old edge to it.
                    let child = old.child.get();
                    edge.copy(old, if child == NodeId::PENDING { NodeId::NONE } else { child });
                }
                let mut last = old.last().map_or(Choice(u32::MAX), Edge::choice);
                for edge in added {
                    last = likeliest_below(&choices[..padded], last);
                    edge.reset(last);
                }
                node.set_span(span);
                Ok(span)
            },
        )
    }
}

/// The greatest of `choices` that is less than `bound`. A few such scans cost less than a sort.
#[inline(always)]
fn likeliest_below(choices: &[u32], bound: Choice) -> Choice {
    // Wrapping subtraction sends whatever is not below the bound to the bottom.
    let top = choices.iter().fold(0, |top, choice| choice.wrapping_sub(bound.0).max(top));
    Choice(top.wrapping_add(bound.0))
}
