//! `rand()` as three C libraries compute it.

use crate::{AnyDie, Error, Generator, Rollable};

const MINSTD_MULTIPLIER: i64 = 16_807;
const MINSTD_MODULUS: i64 = (1 << 31) - 1;
/// glibc adds the values from 31 and from 3 steps back.
const LONG_LAG: usize = 31;
const SHORT_LAG: usize = 3;

#[derive(Clone, Debug)]
pub(crate) enum CRand {
    Msvc(u32),
    Macos(u32),
    Glibc { recent: [u32; LONG_LAG], oldest: usize },
}

impl CRand {
    /// `srand(seed)`, or `None` if `generator` is not a C library's.
    pub(crate) fn new(generator: Generator, seed: u32) -> Option<Self> {
        match generator {
            Generator::ChaCha8 => None,
            Generator::Msvc => Some(Self::Msvc(seed)),
            Generator::Macos => Some(Self::Macos(seed)),
            Generator::Glibc => Some(Self::glibc(seed)),
        }
    }

    fn glibc(seed: u32) -> Self {
        let mut recent = [seed.max(1); LONG_LAG];
        for index in 1..LONG_LAG {
            recent[index] = minstd((recent[index - 1] as i32).into());
        }
        // glibc repeats its first three values, then discards ten rounds of the register.
        let mut generator = Self::Glibc { recent, oldest: SHORT_LAG };
        for _ in 0..10 * LONG_LAG {
            generator.rand();
        }
        generator
    }

    #[inline]
    pub(crate) fn rand(&mut self) -> u32 {
        match self {
            Self::Msvc(state) => {
                *state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
                (*state >> 16) & 0x7fff
            }
            Self::Macos(state) => {
                *state = minstd(if *state == 0 { 123_459_876 } else { (*state).into() });
                *state
            }
            Self::Glibc { recent, oldest } => {
                let sum = recent[*oldest]
                    .wrapping_add(recent[(*oldest + LONG_LAG - SHORT_LAG) % LONG_LAG]);
                recent[*oldest] = sum;
                *oldest = (*oldest + 1) % LONG_LAG;
                sum >> 1
            }
        }
    }

    /// `rand() % sides + 1`, carried over to weights. The die must have passed [`check_covers`].
    #[inline]
    pub(crate) fn roll(&mut self, die: &AnyDie) -> i32 {
        die.sampler().face((self.rand() % die.total_weight() as u32).into())
    }
}

fn minstd(state: i64) -> u32 {
    (state * MINSTD_MULTIPLIER).rem_euclid(MINSTD_MODULUS) as u32
}

/// Refuses a die with outcomes that `generator` could never give.
pub(crate) fn check_covers(generator: Generator, die: &AnyDie) -> Result<(), Error> {
    if die.total_weight() > generator.span() {
        return Err(Error::GeneratorTooNarrow(generator));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use Generator::{Glibc, Macos, Msvc};

    /// Generator, seed, the first eight values and the ten-thousandth. Those of glibc are from
    /// the real library, version 2.36.
    #[rustfmt::skip]
    const KNOWN: &[(Generator, i64, [u32; 8], u32)] = &[
        (Msvc, 0, [38, 7719, 21238, 2437, 8855, 11797, 8365, 32285], 8097),
        (Msvc, 1, [41, 18467, 6334, 26500, 19169, 15724, 11478, 29358], 18796),
        (Msvc, 5, [54, 28693, 12255, 24449, 27660, 31430, 23927, 17649], 28821),
        (Msvc, 42, [175, 400, 17869, 30056, 16083, 12879, 8016, 7644], 31440),
        (Msvc, 2147483647, [35, 29739, 3374, 11141, 31308, 7870, 5253, 2445], 30167),
        (Msvc, 2147483648, [38, 7719, 21238, 2437, 8855, 11797, 8365, 32285], 8097),
        (Msvc, -1, [35, 29739, 3374, 11141, 31308, 7870, 5253, 2445], 30167),
        (Macos, 0, [520932930, 28925691, 822784415, 890459872, 145532761, 2132723841, 1040043610, 1643550337], 1115320064),
        (Macos, 1, [16807, 282475249, 1622650073, 984943658, 1144108930, 470211272, 101027544, 1457850878], 1043618065),
        (Macos, 5, [84035, 1412376245, 1670799424, 629750996, 1425577356, 203572713, 505137720, 846803449], 923123031),
        (Macos, 42, [705894, 1126542223, 1579310009, 565444343, 807934826, 421520601, 2095673201, 1100194760], 882285790),
        (Macos, 2147483647, [0, 520932930, 28925691, 822784415, 890459872, 145532761, 2132723841, 1040043610], 208719945),
        (Macos, 2147483648, [16807, 282475249, 1622650073, 984943658, 1144108930, 470211272, 101027544, 1457850878], 1043618065),
        (Macos, -1, [16807, 282475249, 1622650073, 984943658, 1144108930, 470211272, 101027544, 1457850878], 1043618065),
        (Glibc, 0, [1804289383, 846930886, 1681692777, 1714636915, 1957747793, 424238335, 719885386, 1649760492], 1908609430),
        (Glibc, 1, [1804289383, 846930886, 1681692777, 1714636915, 1957747793, 424238335, 719885386, 1649760492], 1908609430),
        (Glibc, 5, [590011675, 99788765, 2131925610, 171864072, 317159276, 171035632, 602511920, 963050649], 1716686462),
        (Glibc, 42, [71876166, 708592740, 1483128881, 907283241, 442951012, 537146758, 1366999021, 1854614940], 48510282),
        (Glibc, 2147483647, [1065668062, 2142264300, 1066566375, 1064012770, 2141034222, 1065509725, 2135810236, 2139491828], 1070115311),
        (Glibc, 2147483648, [1336741213, 1210407648, 1447044896, 337392383, 82502902, 538660432, 1313908778, 370221063], 30485069),
        (Glibc, -1, [254925627, 1205188300, 366127624, 1401405153, 76053476, 1604170158, 1302235366, 362229243], 1100600380),
    ];

    #[test]
    fn matches_the_c_libraries() {
        for &(generator, seed, first, ten_thousandth) in KNOWN {
            let mut c = CRand::new(generator, seed as u32).unwrap();
            let values: Vec<_> = (0..10_000).map(|_| c.rand()).collect();
            assert_eq!(values[..8], first, "{generator} {seed}");
            assert_eq!(values[9_999], ten_thousandth, "{generator} {seed}");
        }
    }

    #[test]
    fn refuses_a_die_just_past_its_range() {
        for (generator, span) in
            [(Msvc, 32_768_u64), (Macos, 2_147_483_646), (Glibc, 2_147_483_648)]
        {
            let die = |total: u64| format!("weights:1,{}", total - 1).parse().unwrap();
            assert_eq!(check_covers(generator, &die(span)), Ok(()));
            assert!(check_covers(generator, &die(span + 1)).is_err());
        }
    }
}
