//! What may follow dice: a reroll, an explosion, a keep or drop, and a count, in that order.
//!
//! A spelling that other rollers disagree on is refused, with ours for both of its readings.

use std::cmp::Ordering;

use super::cursor::Cursor;
use crate::notation::pool::{Pool, Reroll, Test};
use crate::{Error, Rollable};

/// The most draws that the rerolls of a term may take on average.
const MAX_MEAN_DRAWS: u128 = 1_000_000;

pub(super) fn read(cursor: &mut Cursor, pool: &mut Pool) -> Result<(), Error> {
    reroll(cursor, pool)?;
    explosion(cursor, pool)?;
    keep_or_drop(cursor, pool)?;
    count(cursor, pool)
}

fn reroll(cursor: &mut Cursor, pool: &mut Pool) -> Result<(), Error> {
    let place = cursor.place();
    let Some(is_once) = cursor.one_of([("ro", true), ("rr", false)]) else {
        return refuse(
            cursor,
            &["r"],
            "rollers disagree on r1: write ro1 to reroll a 1 once, or rr1 to reroll until it is something else",
        );
    };
    let comparison = comparison(cursor).unwrap_or((Ordering::Equal, true));
    pool.reroll = Some(Reroll { test: test(cursor, comparison)?, is_once });
    let standing: u128 = pool.standing_faces().map(|(_, weight)| u128::from(weight)).sum();
    if standing == 0 {
        Err(cursor.error_at(place, "this reroll never ends, since it takes in every face"))
    } else if pool.count as u128 * u128::from(pool.die.total_weight()) > MAX_MEAN_DRAWS * standing {
        Err(cursor.error_at(
            place,
            "this reroll would take more than the limit of 1,000,000 rolls on average",
        ))
    } else {
        Ok(())
    }
}

fn explosion(cursor: &mut Cursor, pool: &mut Pool) -> Result<(), Error> {
    let place = cursor.place();
    let Some(is_doubled) = cursor.one_of([("!!", true), ("!", false)]) else { return Ok(()) };
    if !is_doubled && ["k", "dh", "dl", "cs"].iter().any(|word| cursor.sees(word)) {
        return Err(cursor.error_at(
            place,
            "rollers disagree on ! before a keep, drop or count: write !! to add each extra roll to its die, as in 5d10!!kh3. Adding it to the pool as a new die has no spelling here; for a plain sum the two are alike, as in 5d10!",
        ));
    }
    refuse(
        cursor,
        &["<", ">", "="],
        "only the top face explodes; to count the dice that reach 5, write !!cs>=5",
    )?;
    pool.explodes_on = pool.standing_faces().last().map(|(top, _)| top);
    Ok(())
}

fn keep_or_drop(cursor: &mut Cursor, pool: &mut Pool) -> Result<(), Error> {
    #[derive(Clone, Copy)]
    enum Choice {
        KeepHighest,
        KeepLowest,
        DropHighest,
        DropLowest,
    }
    use Choice::*;
    let place = cursor.place();
    let Some(choice) = cursor.one_of([
        ("kh", KeepHighest),
        ("kl", KeepLowest),
        ("dh", DropHighest),
        ("dl", DropLowest),
    ]) else {
        return refuse(
            cursor,
            &["k"],
            "rollers disagree on k1: write kh1 to keep the highest die, or kl1 to keep the lowest",
        );
    };
    let chosen = cursor.number()?.unwrap_or(1) as usize;
    let too_many =
        || cursor.error_at(place, format!("cannot keep or drop {chosen} dice of {}", pool.count));
    let others = pool.count.checked_sub(chosen).ok_or_else(too_many)?;
    pool.kept = match choice {
        KeepHighest => others..pool.count,
        KeepLowest => 0..chosen,
        DropHighest => 0..others,
        DropLowest => chosen..pool.count,
    };
    Ok(())
}

fn count(cursor: &mut Cursor, pool: &mut Pool) -> Result<(), Error> {
    if !cursor.take("cs") {
        return refuse(
            cursor,
            &["<", ">", "="],
            "rollers disagree on 10d6>=5: write 10d6cs>=5 to count the dice that show 5 or more, or `odds roll 10d6 --at-least 5` for the chance of that total",
        );
    }
    let comparison = comparison(cursor)
        .ok_or_else(|| cursor.error("cs needs one of >=, >, <=, < and =, as in cs>=5"))?;
    pool.success = Some(test(cursor, comparison)?);
    Ok(())
}

/// The side of a number that passes, and whether the number itself does.
fn comparison(cursor: &mut Cursor) -> Option<(Ordering, bool)> {
    use Ordering::*;
    cursor.one_of([
        ("<=", (Less, true)),
        (">=", (Greater, true)),
        ("<", (Less, false)),
        (">", (Greater, false)),
        ("=", (Equal, true)),
    ])
}

fn test(cursor: &mut Cursor, (side, or_equal): (Ordering, bool)) -> Result<Test, Error> {
    let sign = if cursor.take("-") { -1 } else { 1 };
    let number = cursor.number()?.ok_or_else(|| cursor.error("a face is missing"))?;
    Ok(Test { side, or_equal, number: sign * number })
}

fn refuse(cursor: &Cursor, words: &[&str], problem: &str) -> Result<(), Error> {
    if words.iter().any(|word| cursor.sees(word)) { Err(cursor.error(problem)) } else { Ok(()) }
}
