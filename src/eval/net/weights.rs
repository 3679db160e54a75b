//! The net's parameters in floating point, as they are trained and stored.

use bytemuck::{Pod, Zeroable};

use super::inputs::INPUTS;
use super::traits::TRAITS;

pub const HIDDEN: usize = 256;
/// The width of each of the three heads: value, context and gate.
pub const HEAD: usize = 32;
pub const HEADS: usize = 3 * HEAD;

/// Hidden units and a move's units are clipped to this, which keeps integer sums from overflowing.
pub const CEILING: f32 = 4.0;
/// No weight is larger than this, so that the first layer's fit in a byte.
pub const LARGEST_WEIGHT: f32 = 127.0 / 128.0;

/// Too large for the stack: it lives in a box.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Weights {
    pub input: [[f32; HIDDEN]; INPUTS],
    pub heads: [[f32; HEADS]; HIDDEN],
    pub head_bias: [f32; HEADS],
    pub value: [f32; HEAD],
    pub traits: [[f32; HEAD]; TRAITS],
}

impl Weights {
    /// The name and shape of each field, in order.
    pub const TENSORS: [(&str, &[usize]); 5] = [
        ("input", &[INPUTS, HIDDEN]),
        ("heads", &[HIDDEN, HEADS]),
        ("head_bias", &[HEADS]),
        ("value", &[HEAD]),
        ("traits", &[TRAITS, HEAD]),
    ];

    pub fn zeros() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub fn duplicate(&self) -> Box<Self> {
        let mut copy = Self::zeros();
        copy.flat_mut().copy_from_slice(self.flat());
        copy
    }

    pub fn flat(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    pub fn flat_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}
