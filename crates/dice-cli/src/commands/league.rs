//! `league`: a duel for every pair of some dice.

use clap::Args;
use dice_core::{Expression, Seed, Workers, check_count};
use dice_stats::MAX_TOTALS;
use duel_engine::{Game, Length, Ties};

use super::flags::{FormatFlag, Seeding, ThreadsFlag, count, help_with_rolls};
use super::odds::beyond_reach;
use crate::failure::{Failure, Outcome};
use crate::output::Format;
use crate::progress::{Progress, with_progress};
use crate::report::league::{Pair, Question, Standings};
use crate::report::score::Counts;
use crate::report::{Answered, Contender, Report};

const MAX_ROLLS: usize = 32;

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_rolls!("Examples:
  dice-cli league 6 8 loaded:6 loaded:8 --rounds 1000
  dice-cli league faces:2,4,9 faces:1,6,8 faces:3,5,7"))]
pub(crate) struct Flags {
    /// Dice or expressions; each meets every other one, and itself
    #[arg(value_name = "ROLL", required = true)]
    rolls: Vec<Expression>,
    /// Also plays this many rounds for each pair [default: only the exact odds]
    #[arg(long, value_name = "N", value_parser = count)]
    rounds: Option<u64>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

pub(super) fn run(flags: &Flags) -> Outcome<Report> {
    let play = match (flags.rounds, flags.seeding.given_seed()?) {
        (Some(rounds), _) => Some((rounds, flags.seeding.seed()?)),
        (None, Some(_)) => {
            return Err(Failure::usage("--seed", "nothing is rolled without --rounds"));
        }
        (None, None) => None,
    };
    let dice = contenders(&flags.rolls)?;
    let places = || (0..dice.len()).flat_map(|p1| (p1..dice.len()).map(move |p2| [p1, p2]));
    let progress = Progress::new(Some(places().count() as u64));
    let solved = places().map(|places| solve(places, &dice)).inspect(|_| progress.advance(1));
    let mut pairs = solved.collect::<Outcome<Vec<Pair>>>()?;
    drop(progress);
    if let Some((rounds, seed)) = play {
        let all = check_count(rounds.saturating_mul(pairs.len() as u64))
            .map_err(|_| Failure::usage("--rounds", "the pairs may play 10^15 rounds in all"))?;
        let games =
            pairs.iter().map(|pair| game(pair, rounds, seed)).collect::<Outcome<Vec<Game>>>()?;
        with_progress(flags.threads.most, all, |workers| play_all(games, &mut pairs, workers));
        if flags.output.format == Format::Csv {
            flags.seeding.tell_if_fresh(seed);
        }
    }
    let (rounds, seed) = play.unzip();
    let question = Question { seed, rounds, dice: dice.iter().map(Contender::facts).collect() };
    let answer = Standings::new(&question.dice, pairs);
    Ok(Report::League(Answered { question, answer }))
}

/// Each roll once, however often it was named.
fn contenders(rolls: &[Expression]) -> Outcome<Vec<Contender>> {
    let (mut dice, mut totals): (Vec<Contender>, usize) = (Vec::new(), 0);
    for roll in rolls {
        if dice.iter().all(|known| known.roll.to_string() != roll.to_string()) {
            dice.push(Contender::new(roll.clone()));
        }
        if dice.len() > MAX_ROLLS {
            return Err(Failure::usage(roll, "a league is limited to 32 rolls"));
        }
    }
    // With an expression among them, the odds of each are kept.
    if dice.iter().any(|die| die.roll.as_die().is_none()) {
        for die in &dice {
            totals += die.odds().map_err(|error| refusal(&die.roll, error))?.chances().len();
            if totals > MAX_TOTALS {
                return Err(Failure::usage(&die.roll, "a league is limited to 2,000,000 totals"));
            }
        }
    }
    Ok(dice)
}

fn refusal(culprit: impl std::fmt::Display, error: dice_core::Error) -> Failure {
    Failure::usage(culprit, beyond_reach(error, "`duel` can still play it"))
}

fn solve(places: [usize; 2], dice: &[Contender]) -> Outcome<Pair> {
    let [p1, p2] = places.map(|place| &dice[place]);
    let odds = p1
        .against(p2, Ties::None)
        .map_err(|error| refusal(format_args!("{} against {}", p1.roll, p2.roll), error))?;
    Ok(Pair::new(places, [&p1.roll, &p2.roll], &odds))
}

/// Each pair has the seed itself, so that `duel` can repeat its match.
fn game(pair: &Pair, rounds: u64, seed: Seed) -> Outcome<Game> {
    Game::with_rules(&pair.p1, &pair.p2, Length::Rounds(rounds), Ties::None, seed)
        .map_err(|error| Failure::usage("--rng", error))
}

fn play_all(games: Vec<Game>, pairs: &mut [Pair], workers: Workers) {
    for (game, pair) in games.into_iter().zip(pairs) {
        let tally = game.play(workers);
        pair.record(Counts { wins: tally.wins, ties: tally.ties });
    }
}
