//! Whether a roll depends on the one before.

use crate::chi_square::{Fit, MIN_EXPECTED, Method, chi_square_p, misfit};

/// Faces this far apart share a class, which bounds the memory whatever the die.
const CLASSES: usize = 32;

/// How often each face followed each other.
#[derive(Clone, Debug)]
pub struct SerialPairs {
    counts: Vec<[u64; CLASSES]>,
    previous: Option<usize>,
}

impl Default for SerialPairs {
    fn default() -> Self {
        Self { counts: vec![[0; CLASSES]; CLASSES], previous: None }
    }
}

impl SerialPairs {
    /// Adds the next roll.
    #[inline]
    pub fn push(&mut self, face: i32) {
        let class = face.rem_euclid(CLASSES as i32) as usize;
        if let Some(previous) = self.previous.replace(class) {
            self.counts[previous][class] += 1;
        }
    }

    /// The chi-square test of independence, or `None` with too few rolls for it.
    ///
    /// It goes by the observed rates, so a biased die with no memory passes.
    pub fn test(&self) -> Option<Fit> {
        let firsts: Vec<u64> = self.counts.iter().map(|row| row.iter().sum()).collect();
        let pairs: u64 = firsts.iter().sum();
        // Neighbouring classes join until any two groups expect enough pairs.
        let enough = ((MIN_EXPECTED * pairs) as f64).sqrt().max(1.0);
        let (mut group_of, mut groups, mut open) = ([0; CLASSES], 0, 0);
        for (group, count) in group_of.iter_mut().zip(firsts) {
            (*group, open) = (groups, open + count);
            if open as f64 >= enough {
                (groups, open) = (groups + 1, 0);
            }
        }
        if groups < 2 {
            return None;
        }
        let group_of = group_of.map(|group: usize| group.min(groups - 1));
        let mut table = [[0.0; CLASSES]; CLASSES];
        let (mut rows, mut columns) = ([0.0; CLASSES], [0.0; CLASSES]);
        for (&first, followers) in group_of.iter().zip(&self.counts) {
            for (&second, &count) in group_of.iter().zip(followers) {
                table[first][second] += count as f64;
                rows[first] += count as f64;
                columns[second] += count as f64;
            }
        }
        let cells = (0..groups).flat_map(|first| (0..groups).map(move |second| (first, second)));
        let chi_square = cells
            .map(|(first, second)| {
                misfit(table[first][second], rows[first] * columns[second] / pairs as f64)
            })
            .sum();
        let df = (groups as u64 - 1).pow(2);
        Some(Fit {
            chi_square,
            df,
            p_value: chi_square_p(chi_square, df),
            method: Method::Asymptotic,
        })
    }
}
