//! The net's parameters in floating point, as they are trained.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use super::{Variants, inputs, moves};
use crate::board::{Board, Player};
use crate::eval::math;

/// The floats in a [`Block`].
pub const BLOCK: usize = 32;
/// The hidden layer's width is a multiple of this.
pub const WIDTH_STEP: usize = 128;
pub const WIDEST: usize = 2048;
/// The width of both layers of a value head.
pub const VALUE_UNITS: usize = 32;
/// The width of the policy's context, and of its gate.
pub const POLICY_UNITS: usize = 32;
/// The number of value heads: see [`value_head`].
pub const VALUE_HEADS: usize = 16;

/// Hidden units and a move's units are clipped to this, so that integers cannot overflow.
pub const CEILING: f32 = 4.0;
/// A weight of the first layer is played with as a byte, in which this stands for 1.
pub const INPUT_ONE: f32 = 128.0;

/// Which value head judges `board`. A wall fight and a race have little in common.
#[inline(always)]
pub fn value_head(board: &Board) -> usize {
    let stock = |walls: u8| [0, 1, 1, 2, 2, 2, 3][usize::from(walls.min(6))];
    let own = board.walls_left(board.to_move());
    let all: u8 = Player::ALL.map(|player| board.walls_left(player)).iter().sum();
    4 * stock(own) + stock(all - own)
}

/// The players' chances from the mover on, given the `logits` of all but the last, whose own is 0.
#[inline(always)]
pub fn chances(mut logits: [f32; 4], players: usize) -> [f32; 4] {
    if players == 2 {
        return [math::logistic(logits[0]), math::logistic(-logits[0]), 0.0, 0.0];
    }
    math::softmax(&mut logits, 1.0);
    logits
}

/// Whether a net's hidden layer can have this many units.
pub fn is_width(width: usize) -> bool {
    width.is_multiple_of(WIDTH_STEP) && (WIDTH_STEP..=WIDEST).contains(&width)
}

/// Two cache lines of floats.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [f32; BLOCK]);

/// Floats that are aligned for vector instructions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tensor(pub Vec<Block>);

impl Tensor {
    pub fn zeros(len: usize) -> Self {
        Self(bytemuck::zeroed_vec(len.div_ceil(BLOCK)))
    }
}

impl Deref for Tensor {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Tensor {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// A dense layer, or one for each value head.
#[derive(Clone, Debug, PartialEq)]
pub struct Dense {
    /// A row for each output.
    pub weight: Tensor,
    pub bias: Tensor,
}

impl Dense {
    fn zeros(outputs: usize, inputs: usize) -> Self {
        Self { weight: Tensor::zeros(outputs * inputs), bias: Tensor::zeros(outputs) }
    }
}

/// Everything after the hidden layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Heads {
    pub value1: Dense,
    pub value2: Dense,
    /// The weights of both layers' units in each of the logits that [`chances`] takes.
    pub value_out: Tensor,
    /// The context, then the gate.
    pub policy: Dense,
    pub moves: Tensor,
}

impl Heads {
    pub fn zeros(width: usize, players: usize) -> Self {
        Self {
            value1: Dense::zeros(VALUE_HEADS * VALUE_UNITS, width),
            value2: Dense::zeros(VALUE_HEADS * VALUE_UNITS, VALUE_UNITS),
            value_out: Tensor::zeros(VALUE_HEADS * (players - 1) * 2 * VALUE_UNITS),
            policy: Dense::zeros(2 * POLICY_UNITS, width),
            moves: Tensor::zeros(moves::count(players) * POLICY_UNITS),
        }
    }

    /// The name and dimensions of each of the [`tensors`](Self::tensors).
    pub fn layout(width: usize, players: usize) -> [(&'static str, Vec<usize>); 8] {
        [
            ("value1.weight", vec![VALUE_HEADS, VALUE_UNITS, width]),
            ("value1.bias", vec![VALUE_HEADS, VALUE_UNITS]),
            ("value2.weight", vec![VALUE_HEADS, VALUE_UNITS, VALUE_UNITS]),
            ("value2.bias", vec![VALUE_HEADS, VALUE_UNITS]),
            ("value_out", vec![VALUE_HEADS, (players - 1) * 2 * VALUE_UNITS]),
            ("policy.weight", vec![2 * POLICY_UNITS, width]),
            ("policy.bias", vec![2 * POLICY_UNITS]),
            ("moves", vec![moves::count(players), POLICY_UNITS]),
        ]
    }

    pub fn tensors(&self) -> [&Tensor; 8] {
        let Self { value1: a, value2: b, value_out, policy: c, moves } = self;
        [&a.weight, &a.bias, &b.weight, &b.bias, value_out, &c.weight, &c.bias, moves]
    }

    pub fn tensors_mut(&mut self) -> [&mut Tensor; 8] {
        let Self { value1: a, value2: b, value_out, policy: c, moves } = self;
        let [a, b, c] = [a, b, c].map(|dense| [&mut dense.weight, &mut dense.bias]);
        let ([a0, a1], [b0, b1], [c0, c1]) = (a, b, c);
        [a0, a1, b0, b1, value_out, c0, c1, moves]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// The games that it plays.
    pub variants: Variants,
    /// The number of hidden units.
    pub width: usize,
    /// The first layer, in slabs of [`BLOCK`] units, each with a block for every input. Training
    /// takes a whole batch through one slab at a time, as a slab fits in the cache.
    pub input: Vec<Tensor>,
    pub heads: Heads,
}

impl Weights {
    pub fn zeros(width: usize, variants: Variants) -> Self {
        let players = variants.player_count();
        let input = vec![Tensor::zeros(inputs::count(players) * BLOCK); width / BLOCK];
        Self { variants, width, input, heads: Heads::zeros(width, players) }
    }

    /// A net of the same shape, with every weight 0.
    pub fn zeroed(&self) -> Self {
        Self::zeros(self.width, self.variants)
    }

    pub fn input_count(&self) -> usize {
        inputs::count(self.variants.player_count())
    }

    /// The first layer with a row for each input, and each weight converted.
    pub fn input_rows<T>(&self, convert: impl Fn(f32) -> T) -> Vec<T> {
        let mut rows = Vec::with_capacity(self.input_count() * self.width);
        for input in 0..self.input_count() {
            for slab in &self.input {
                rows.extend(slab.0[input].0.iter().map(|&weight| convert(weight)));
            }
        }
        rows
    }

    /// Sets the weights of as many inputs as there are `rows`.
    pub fn set_input_rows(&mut self, rows: &[f32]) {
        for (input, row) in rows.chunks(self.width).enumerate() {
            for (slab, block) in self.input.iter_mut().zip(row.as_chunks().0) {
                slab.0[input] = Block(*block);
            }
        }
    }

    /// The first layer's slabs, then the heads' tensors.
    pub fn tensors_mut(&mut self) -> Vec<&mut Tensor> {
        self.input.iter_mut().chain(self.heads.tensors_mut()).collect()
    }
}

/// A weight of the first layer as it is played with.
#[inline(always)]
pub fn to_byte(weight: f32) -> i8 {
    math::round((weight * INPUT_ONE).clamp(-127.0, 127.0)) as i8
}
