//! Functions built from plain arithmetic, so that they vectorise and give the same bits on every CPU.

/// The number of partial results that a reduction keeps: one AVX-512 register of `f32`.
const LANES: usize = 16;

/// Adding this rounds a small float to an integer, which lands in the low bits.
const ROUND: f32 = (3 << 22) as f32;

/// The nearest integer to `x`, which must fit. A cast would check that, one float at a time.
#[inline(always)]
pub fn round(x: f32) -> i16 {
    (x + ROUND).to_bits() as i16
}

/// `e^x` to about four digits, for `x` up to 80; never zero.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let power = if x > -80.0 { x } else { -80.0 } * std::f32::consts::LOG2_E;
    let rounded = power + ROUND;
    let rest = power - (rounded - ROUND);
    let mantissa = 1.0 + rest * (0.693_283 + rest * (0.242_211 + rest * 0.055_009));
    f32::from_bits(mantissa.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// `log2(x)` to within 0.09, exact at powers of two, for positive `x`.
#[inline(always)]
pub fn rough_log2(x: f32) -> f32 {
    (x.to_bits() as i32 - 1f32.to_bits() as i32) as f32 / (1 << 23) as f32
}

/// The chance that these log-odds stand for.
#[inline(always)]
pub fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x.max(-30.0)))
}

/// Folds `values` in a fixed order that the compiler is free to vectorise.
#[inline(always)]
fn reduce(values: &[f32], identity: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut lanes = [identity; LANES];
    for chunk in chunks {
        lanes = std::array::from_fn(|i| join(lanes[i], chunk[i]));
    }
    // Left to see the folding below, the compiler splits the whole loop above into scalars.
    let lanes = std::hint::black_box(lanes);
    let half: [f32; 8] = std::array::from_fn(|i| join(lanes[i], lanes[i + 8]));
    let [a, b, c, d] = std::array::from_fn(|i| join(half[i], half[i + 4]));
    rest.iter().fold(join(join(a, c), join(b, d)), |total, &value| join(total, value))
}

/// The dot product of two vectors.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    sum(&std::array::from_fn::<_, N, _>(|i| a[i] * b[i]))
}

/// The sum of `values`.
#[inline(always)]
pub fn sum(values: &[f32]) -> f32 {
    reduce(values, 0.0, |a, b| a + b)
}

/// Adds `scale` times `vector` to `sum`.
#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, vector: &[f32; N]) {
    for index in 0..N {
        sum[index] += scale * vector[index];
    }
}

/// Raises the negative `units` to zero.
#[inline(always)]
pub fn relu(units: &mut [f32]) {
    for unit in units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
}

/// Turns `logits`, each first multiplied by `sharpness`, into probabilities.
#[inline(always)]
pub fn softmax(logits: &mut [f32], sharpness: f32) {
    let top = reduce(logits, f32::MIN, |a, b| if b > a { b } else { a });
    for logit in &mut *logits {
        *logit = exp((*logit - top) * sharpness);
    }
    let scale = 1.0 / sum(logits);
    for weight in logits {
        *weight *= scale;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_good_to_four_digits() {
        for x in (-700..700).map(|tenths| tenths as f32 / 10.0) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 2e-4, "at {x}");
        }
    }

    #[test]
    fn softmax_keeps_ratios_and_sums_to_one() {
        let mut values: Vec<f32> = (0..37).map(|i| 100.0 + i as f32 / 4.0).collect();
        softmax(&mut values, 2.0);
        assert!((values.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        assert!((values[36] / values[34] - 1f32.exp()).abs() < 2e-3);
    }
}
