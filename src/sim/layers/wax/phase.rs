//! The phase field: a share of wax that rises across the edge as a logistic curve.

/// The edge's width ε, in cells. The share's logit times ε is the distance into the wax.
pub const WIDTH_CELLS: f32 = 0.65;
/// Shares stay this far from 0 and 1, so that the logit is finite.
pub const TRACE: f32 = 1e-6;
/// The most that one correction may change the logit by.
pub const MAX_SHIFT: f32 = 0.5;

/// `ln(share / (1 - share))`, to 1e-4. Unlike the library's logarithm, it vectorises.
#[inline]
pub fn logit(share: f32) -> f32 {
    const ROOT_HALF: u32 = std::f32::consts::FRAC_1_SQRT_2.to_bits();
    // The odds are split into 2^exponent times a mantissa m between √½ and √2. Then
    // ln m = 2 artanh z, which is about 2z + ⅔z³; 0.675 stands in for the terms left out.
    let bits = (share / (1.0 - share)).to_bits();
    let exponent = bits.wrapping_sub(ROOT_HALF) as i32 >> 23;
    let mantissa = f32::from_bits(bits.wrapping_sub((exponent << 23) as u32));
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    exponent as f32 * std::f32::consts::LN_2 + z * (2.0 + 0.675 * z * z)
}

/// The share at `cells` into the wax.
pub fn share_at(cells: f32) -> f32 {
    bound(1.0 / (1.0 + (-cells / WIDTH_CELLS).exp()))
}

/// Keeps a share within its limits.
#[inline]
pub fn bound(share: f32) -> f32 {
    share.clamp(TRACE, 1.0 - TRACE)
}

/// The sum of `term` over a field, in eight lanes so that it vectorises and rounds less.
fn sum_of(field: &[f32], term: impl Fn(f32) -> f32) -> f64 {
    /// Values are summed as `f32` within a block of this many, and the blocks as `f64`.
    const BLOCK: usize = 512;
    let block_sum = |block: &[f32]| {
        let (eights, rest) = block.as_chunks::<8>();
        let mut lanes = [0.0_f32; 8];
        for eight in eights {
            lanes = std::array::from_fn(|i| lanes[i] + term(eight[i]));
        }
        let rest_sum: f32 = rest.iter().map(|value| term(*value)).sum();
        f64::from(lanes.iter().sum::<f32>() + rest_sum)
    };
    field.chunks(BLOCK).map(block_sum).sum()
}

/// The amount of wax, in cells.
pub fn sum(shares: &[f32]) -> f64 {
    sum_of(shares, |share| share - TRACE)
}

/// How much a cell gains when its edge moves out by ε: the logistic curve's slope, `φ(1-φ)`.
#[inline]
pub fn slope(share: f32) -> f32 {
    (share - TRACE) * (1.0 - share)
}

/// The share once its edge has moved out by `shift` times ε, to first order.
#[inline(always)]
pub fn shifted(share: f32, shift: f32) -> f32 {
    bound(share + shift * slope(share))
}

/// Moves every edge by the same small distance, so that the wax comes to `amount`. This hands
/// what rounding loses back to the bodies. Returns how much was missing.
pub fn restore_amount(shares: &mut [f32], amount: f64) -> f64 {
    /// Keeps the division finite in a lamp with no edge.
    const LEAST_SLOPE: f64 = 1e-3;
    let total_slope = sum_of(shares, slope).max(LEAST_SLOPE);
    let missing = amount - sum(shares);
    let most = f64::from(MAX_SHIFT);
    let shift = (missing / total_slope).clamp(-most, most) as f32;
    for share in shares {
        *share = shifted(*share, shift);
    }
    missing
}
