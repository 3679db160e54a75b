//! Nets of format version 1, which are a special case of today's.
//!
//! They have 256 hidden units, the first of today's inputs and move features, and one value head of one layer.

use super::file::Tensors;
use super::inputs::VERSION_1_INPUTS;
use super::moves::VERSION_1_MOVE_FEATURES;
use super::weights::{POLICY_UNITS, VALUE_HEADS, VALUE_UNITS, Weights};
use super::{NetError, Variants};

const HIDDEN: usize = 256;
/// The width of the value head, the context and the gate, which share one tensor.
const HEAD: usize = 32;

/// The weights that give the same values and priors as the net in `file`.
pub(super) fn read(file: &mut Tensors) -> Result<Weights, NetError> {
    let input = file.floats("input", &[VERSION_1_INPUTS, HIDDEN])?;
    let heads = file.floats("heads", &[HIDDEN, 3 * HEAD])?;
    let bias = file.floats("head_bias", &[3 * HEAD])?;
    let value = file.floats("value", &[HEAD])?;
    let moves = file.floats("traits", &[VERSION_1_MOVE_FEATURES, POLICY_UNITS])?;

    let mut weights = Weights::zeros(HIDDEN, Variants::STANDARD);
    weights.set_input_rows(&input);
    let column = |output| heads[output..].iter().step_by(3 * HEAD).copied();
    let rows: Vec<f32> = (0..3 * HEAD).flat_map(column).collect();
    let (value_rows, policy_rows) = rows.split_at(HEAD * HIDDEN);
    let to = &mut weights.heads;
    for head in 0..VALUE_HEADS {
        let first = head * VALUE_UNITS;
        to.value1.weight[first * HIDDEN..][..value_rows.len()].copy_from_slice(value_rows);
        to.value1.bias[first..][..HEAD].copy_from_slice(&bias[..HEAD]);
        to.value_out[2 * first..][..HEAD].copy_from_slice(&value);
    }
    to.policy.weight.copy_from_slice(policy_rows);
    to.policy.bias.copy_from_slice(&bias[HEAD..]);
    to.moves[..moves.len()].copy_from_slice(&moves);
    Ok(weights)
}
