//! The net in small integers, which are fast and give the same result on every CPU.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use bytemuck::Zeroable;

use super::NetError;
use super::inputs::{self, Active, INPUTS};
use super::survey::Survey;
use super::traits::{TRAITS, Traits};
use super::weights::{CEILING, HEAD, HEADS, HIDDEN, Weights};
use crate::board::{Move, Player, Rules};
use crate::cpu;
use crate::eval::{Evaluator, math};
use crate::game::Position;
use crate::legality::Referee;

// What 1.0 is, in each kind of integer.
const HIDDEN_ONE: f32 = 128.0;
const WEIGHT_ONE: f32 = 1024.0;
const MOVE_ONE: f32 = 256.0;

#[derive(Zeroable)]
#[repr(C, align(64))]
struct Quantised {
    /// Bytes, so that the rows in use stay in the second-level cache.
    input: [[i8; HIDDEN]; INPUTS],
    heads: [[i16; HIDDEN]; HEADS],
    traits: [[i16; HEAD]; TRAITS],
    head_bias: [f32; HEADS],
    value: [f32; HEAD],
}

/// A search rates a position's moves on its second visit, which often follows the first closely.
/// Keeping this many positions saves most of them from being worked out twice.
const RECENT: usize = 64;

/// What the value and the policy of one position have in common.
#[repr(C, align(64))]
struct Trunk {
    hidden: [i16; HIDDEN],
    key: Option<u64>,
    survey: Survey,
}

/// A static, since each use of a constant may get its own copy.
static BUILT_IN: [u8; include_bytes!("standard.safetensors").len()] =
    *include_bytes!("standard.safetensors");

/// A trained net for the standard game. Clones share its weights.
pub struct Net {
    weights: Arc<Quantised>,
    recent: Vec<Trunk>,
    active: Active,
}

impl Net {
    /// The only game that a net can play.
    pub const RULES: Rules = Rules::STANDARD;

    /// The file of the [`built_in`](Self::built_in) net.
    pub const BUILT_IN: &[u8] = &BUILT_IN;

    /// The net that comes with the engine.
    pub fn built_in() -> Self {
        static WEIGHTS: LazyLock<Arc<Quantised>> = LazyLock::new(|| {
            let weights = Weights::deserialize(Net::BUILT_IN);
            Net::new(&weights.expect("the built-in net is sound")).weights
        });
        Self::sharing(Arc::clone(&WEIGHTS))
    }

    /// Reads a net that `quoridor train` wrote.
    pub fn load(path: &Path) -> Result<Self, NetError> {
        Weights::read(path).map(|weights| Self::new(&weights))
    }

    pub(crate) fn new(weights: &Weights) -> Self {
        let mut net: Box<Quantised> = bytemuck::zeroed_box();
        let round = |weight: f32, one: f32| (weight * one + 0.5f32.copysign(weight)) as i16;
        for (to, &from) in net.input.as_flattened_mut().iter_mut().zip(weights.input.as_flattened())
        {
            *to = round(from, HIDDEN_ONE).clamp(-127, 127) as i8;
        }
        for (to, &from) in
            net.traits.as_flattened_mut().iter_mut().zip(weights.traits.as_flattened())
        {
            *to = round(from, MOVE_ONE);
        }
        net.heads = std::array::from_fn(|head| {
            std::array::from_fn(|unit| round(weights.heads[unit][head], WEIGHT_ONE))
        });
        (net.head_bias, net.value) = (weights.head_bias, weights.value);
        Self::sharing(net.into())
    }

    fn sharing(weights: Arc<Quantised>) -> Self {
        let blank = |_| Trunk { hidden: [0; HIDDEN], key: None, survey: Survey::blank() };
        Self { weights, recent: (0..RECENT).map(blank).collect(), active: Active::new() }
    }

    /// Works out the trunk of `position` unless it is recent, and returns its place in `recent`.
    #[inline(always)]
    fn trunk(&mut self, position: &mut Position, referee: &mut Referee) -> usize {
        assert!(position.board().rules() == Self::RULES, "the net plays only the standard game");
        let key = position.board().key();
        let place = key as usize % RECENT;
        if self.recent[place].key.replace(key) != Some(key) {
            self.fill_trunk(place, position, referee);
        }
        place
    }

    fn fill_trunk(&mut self, place: usize, position: &mut Position, referee: &mut Referee) {
        cpu::fast(
            #[inline(always)]
            || {
                let trunk = &mut self.recent[place];
                trunk.survey.fill(position, referee);
                inputs::write(position.board(), &trunk.survey, &mut self.active);
                let mut sums = [0i16; HIDDEN];
                for &input in &self.active {
                    for (sum, weight) in
                        sums.iter_mut().zip(&self.weights.input[usize::from(input)])
                    {
                        *sum = sum.wrapping_add(i16::from(*weight));
                    }
                }
                for (unit, sum) in trunk.hidden.iter_mut().zip(sums) {
                    *unit = sum.clamp(0, (CEILING * HIDDEN_ONE) as i16);
                }
            },
        );
    }

    /// The outputs of head number `head`.
    #[inline(always)]
    fn head(&self, head: usize, hidden: &[i16; HIDDEN]) -> [f32; HEAD] {
        let mut sums = [0; HEAD];
        for (sum, weights) in sums.iter_mut().zip(&self.weights.heads[head * HEAD..]) {
            *sum = dot(weights, hidden);
        }
        let bias = &self.weights.head_bias[head * HEAD..][..HEAD];
        let mut units = [0.0; HEAD];
        for unit in 0..HEAD {
            units[unit] = sums[unit] as f32 / (HIDDEN_ONE * WEIGHT_ONE) + bias[unit];
        }
        units
    }
}

#[inline(always)]
fn dot<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
    let mut sum = 0i32;
    for index in 0..N {
        sum = sum.wrapping_add(i32::from(a[index]) * i32::from(b[index]));
    }
    sum
}

impl Evaluator for Net {
    fn value(&mut self, position: &mut Position, referee: &mut Referee, player: Player) -> f32 {
        let place = self.trunk(position, referee);
        let hidden = &self.recent[place].hidden;
        let log_odds = cpu::fast(
            #[inline(always)]
            || math::dot(&self.head(0, hidden).map(|unit| unit.max(0.0)), &self.weights.value),
        );
        math::logistic(if player == position.board().to_move() { log_odds } else { -log_odds })
    }

    fn rate(
        &mut self,
        position: &mut Position,
        referee: &mut Referee,
        moves: &[Move],
        logits: &mut [f32],
    ) {
        let place = self.trunk(position, referee);
        let Trunk { hidden, survey, .. } = &self.recent[place];
        cpu::fast(
            #[inline(always)]
            || {
                let quantise = |unit: f32| (unit * MOVE_ONE) as i16;
                let (context, gate) =
                    (self.head(1, hidden).map(quantise), self.head(2, hidden).map(quantise));
                let traits = Traits::new(position.board(), survey);
                for (&mv, logit) in moves.iter().zip(logits) {
                    let mut units = context;
                    for row in traits.of(mv) {
                        for (unit, weight) in
                            units.iter_mut().zip(&self.weights.traits[usize::from(row)])
                        {
                            *unit = unit.wrapping_add(*weight);
                        }
                    }
                    for unit in &mut units {
                        *unit = (*unit).clamp(0, (CEILING * MOVE_ONE) as i16);
                    }
                    *logit = dot(&units, &gate) as f32 / (MOVE_ONE * MOVE_ONE);
                }
            },
        );
    }
}

impl Clone for Net {
    fn clone(&self) -> Self {
        Self::sharing(Arc::clone(&self.weights))
    }
}

impl fmt::Debug for Net {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Net").finish_non_exhaustive()
    }
}
