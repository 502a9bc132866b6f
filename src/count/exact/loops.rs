//! Whether two pairings of the same points make a single loop. This is the join's inner loop.

/// The most points that a pairing has: as many as one byte shuffle handles.
pub const POINTS: usize = 16;

/// The mate of each point. A point that is not in use is its own.
pub type Pairing = [u8; POINTS];

pub const UNPAIRED: Pairing = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Sets `marks` to all ones for each of `others` that makes one loop through all `points` with `own`.
pub fn mark_single_loops(own: &Pairing, points: usize, others: &[Pairing], marks: &mut Vec<u64>) {
    marks.resize(others.len(), 0);
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        #[allow(unsafe_code)]
        // SAFETY: the function's only requirement is AVX2, which has just been detected.
        // The gain that it brings is measured in docs/performance.md.
        return unsafe { by_shuffling(own, points, others, marks) };
    }
    by_walking(own, points, others, marks);
}

/// Follows the loop from point 0, a pair of each pairing at a time, and sees when it is back.
fn by_walking(own: &Pairing, points: usize, others: &[Pairing], marks: &mut [u64]) {
    for (other, mark) in others.iter().zip(marks) {
        let (mut point, mut back_early) = (0, false);
        for _ in 1..points / 2 {
            point = other[usize::from(own[usize::from(point) % POINTS]) % POINTS];
            back_early |= point == 0;
        }
        *mark = if back_early { 0 } else { u64::MAX };
    }
}

/// Every point learns the lowest point on its loop, by looking 1, 2 and then 4 pairs ahead.
/// There is one loop if they all learn 0. Two of `others` fit one register.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn by_shuffling(own: &Pairing, points: usize, others: &[Pairing], marks: &mut [u64]) {
    use std::arch::x86_64::*;

    let lower_of_pair: Pairing =
        std::array::from_fn(|point| if point < points { own[point].min(point as u8) } else { 0 });
    let [own_twice, lower_twice]: [__m256i; 2] = [[*own; 2], [lower_of_pair; 2]].map(bytemuck::cast);
    let ((twos, rest), (mark_twos, rest_marks)) = (others.as_chunks::<2>(), marks.as_chunks_mut::<2>());
    for (&two, marks) in twos.iter().zip(mark_twos) {
        let (mut ahead, mut lowest) = (_mm256_shuffle_epi8(bytemuck::cast(two), own_twice), lower_twice);
        for _ in 0..3 {
            lowest = _mm256_min_epu8(lowest, _mm256_shuffle_epi8(lowest, ahead));
            ahead = _mm256_shuffle_epi8(ahead, ahead);
        }
        let halves_zero = _mm256_cmpeq_epi64(lowest, _mm256_setzero_si256());
        let all_zero = _mm256_and_si256(halves_zero, _mm256_shuffle_epi32::<0b0100_1110>(halves_zero));
        *marks = bytemuck::cast(_mm256_castsi256_si128(_mm256_permute4x64_epi64::<0b1000>(all_zero)));
    }
    by_walking(own, points, rest, rest_marks);
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;

    use super::*;

    #[test]
    fn the_fast_and_the_portable_test_agree_with_tracing_the_loop() {
        let random = &mut rand_pcg::Pcg64Mcg::seed_from_u64(0);
        for points in (2..=POINTS).step_by(2) {
            let mut pairing = |_| {
                let (mut order, mut pairing) = (UNPAIRED, UNPAIRED);
                order[..points].shuffle(random);
                for place in 0..points {
                    pairing[usize::from(order[place])] = order[place ^ 1];
                }
                pairing
            };
            let (own, others): (Pairing, Vec<Pairing>) = (pairing(0), (0..501).map(pairing).collect());
            let traced = others.iter().map(|other| {
                let onward =
                    |&point: &u8| Some(other[usize::from(own[usize::from(point)])]).filter(|&next| next != 0);
                if 2 * std::iter::successors(Some(0), onward).count() == points { u64::MAX } else { 0 }
            });
            let (traced, mut fast, mut portable): (Vec<u64>, _, _) =
                (traced.collect(), Vec::new(), vec![1; 501]);
            mark_single_loops(&own, points, &others, &mut fast);
            by_walking(&own, points, &others, &mut portable);
            assert!(fast == traced && portable == traced && traced.contains(&u64::MAX));
        }
    }
}
