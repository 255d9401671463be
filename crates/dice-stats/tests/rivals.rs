//! How often a rival is found: for its own rolls nearly always, and for one die's hardly ever.

use dice_core::{Expression, Seed, Workers};
use dice_stats::{Assumption, Misgiving, Rivals, count_totals};

const LOGS: u64 = 200;

/// Of so many logs, those that could not be called biased because of a rival.
fn excused(roll: &str, rolls: u64, code: Option<usize>) -> usize {
    let (roll, rivals): (Expression, _) = (roll.parse().unwrap(), Rivals::default());
    let is_excused = |&seed: &u64| {
        let totals =
            count_totals(&roll, Seed::new(seed), rolls, Workers::default()).unwrap().unwrap();
        let highest = *totals.keys().max().unwrap() as usize;
        let mut counts = vec![0; highest.max(code.unwrap_or(0))];
        totals.iter().for_each(|(&total, &count)| counts[total as usize - 1] = count);
        code.into_iter().for_each(|code| counts[code - 1] += rolls / 10);
        let assumption = Assumption::of_log(&counts, false, &rivals);
        assumption.rival.is_some() || matches!(assumption.misgivings[..], [Misgiving::Rival(_)])
    };
    (0..LOGS).filter(is_excused).count()
}

#[test]
fn a_rivals_own_rolls_are_not_called_biased() {
    for (roll, code) in [
        ("2d6", None),
        ("2d6", Some(1)),
        ("3d6", Some(1)),
        ("2d10", Some(99)),
        ("d6", Some(7)),
        ("d20", Some(21)),
        ("max(1,10d6cs>=4)", None),
    ] {
        assert!(excused(roll, 300, code) >= 196, "{roll} with {code:?}");
    }
}

#[test]
fn a_loaded_die_is_not_explained_away() {
    for die in [
        "weights:1,1,1,1,1,3",
        "weights:3,1,1,1,1,1",
        "weights:1,1,3,1,1,1",
        "weights:1,2,3,4,5,6",
        "weights:4,1,1,1,1,1,1,1,1,1,1,1",
        "loaded:20",
    ] {
        assert!(excused(die, 300, None) <= 4, "{die}");
    }
}
