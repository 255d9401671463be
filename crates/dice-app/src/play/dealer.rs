//! Turning an order into calls on the table. Whether a call is allowed is for the table to say.

use craps_engine::table::{Bet, Cents, Dollars, Refusal, Spot, Table, Wager};
use craps_engine::{Phase, Point};

use super::order::{Change, Target};
use super::text::describe_refusal;

/// Why an order was refused, as a sentence.
type Done = Result<(), String>;

pub(super) struct Dealer<'a> {
    pub(super) table: Table,
    /// The bets that were up for the last roll.
    pub(super) last_bets: &'a [Wager],
}

impl Dealer<'_> {
    /// The table after the change. It works on a copy, so a refusal costs nothing.
    pub(super) fn carry_out(mut self, change: &Change) -> Result<Table, String> {
        match change {
            Change::Make(bets, total) => self.make(bets, *total),
            Change::MakeEach(bets, stake) => {
                bets.iter().try_for_each(|&bet| self.make(&[bet], *stake))
            }
            &Change::Chip(bet, value) => self.add_chip(bet, value),
            &Change::Reduce(bet, number, stake) => {
                self.ask(bet, stake, |table| table.reduce(Spot::on(bet, number), stake))
            }
            &Change::Odds { only_dont, number, stake } => self.set_odds(only_dont, number, stake),
            &Change::Press(Target::Bets(ref bets), Some(total)) if bets.len() > 1 => {
                shares(bets, total, self.table.phase().point())?.into_iter().try_for_each(
                    |(bet, more)| {
                        self.each(&Target::Bets(vec![bet]), |dealer, wager| {
                            dealer.press(wager, false, Some(more))
                        })
                    },
                )
            }
            Change::Press(target, more) => {
                self.each(target, |dealer, wager| dealer.press(wager, target.is_odds(), *more))
            }
            // The odds can come down even where the bet in front of them is locked.
            Change::Down(Target::All) => self.each(&Target::All, |dealer, wager| {
                dealer.take_down(wager, false).or_else(|locked| {
                    if wager.odds() > 0 { dealer.take_down(wager, true) } else { Err(locked) }
                })
            }),
            Change::Down(target) => {
                self.each(target, |dealer, wager| dealer.take_down(wager, target.is_odds()))
            }
            Change::Off(target) => self.each(target, |dealer, wager| dealer.call(wager, false)),
            Change::On(target) => self.each(target, |dealer, wager| dealer.call(wager, true)),
            Change::Same => self.repeat(),
        }?;
        Ok(self.table)
    }

    fn ask(
        &mut self,
        bet: Bet,
        stake: Cents,
        call: impl FnOnce(&mut Table) -> Result<(), Refusal>,
    ) -> Done {
        call(&mut self.table).map_err(|reason| describe_refusal(bet, stake, reason, &self.table))
    }

    fn make(&mut self, bets: &[Bet], total: Cents) -> Done {
        let shares = shares(bets, total, self.table.phase().point())?;
        shares
            .into_iter()
            .try_for_each(|(bet, stake)| self.ask(bet, stake, |table| table.make(bet, stake)))
    }

    /// A dealer brings the stake up to the minimum, makes each $5 chip a proper amount, such as $6 on the
    /// 6, and takes only as much of a chip as the limit on odds allows.
    fn add_chip(&mut self, bet: Bet, value: Cents) -> Done {
        let mut wagers = self.table.wagers().iter().copied();
        if let Some(number) = bet.number().filter(|_| bet.is_odds()) {
            let Some(wager) = wagers.find(|wager| odds_behind(wager) == bet) else {
                return Err(format!("These odds go behind a bet on {number}, and there is none."));
            };
            let most = self.most_odds(wager.spot());
            if most <= wager.odds() {
                return Err("That is all the odds that the table and your cash allow.".into());
            }
            let stake = most.min(wager.odds() + value);
            return self.ask(bet, stake, |table| table.make_odds(wager.spot(), stake));
        }
        let unit = 100 * Cents::from(bet.unit());
        let in_units = |cents: Cents| if cents % 500 == 0 { cents / 500 * unit } else { cents };
        let up = wagers.find(|wager| wager.spot() == bet.into()).map_or(0, |wager| wager.stake());
        let stake = up + in_units(value);
        let is_short = self.table.clone().make(bet, stake) == Err(Refusal::Minimum);
        let minimum = self.table.house().minimum();
        let least = if unit == 500 { minimum } else { (minimum + unit - 1) / unit * unit };
        self.make(&[bet], if is_short && value > 0 { least } else { stake })
    }

    fn set_odds(&mut self, only_dont: bool, number: Option<Point>, stake: Option<Cents>) -> Done {
        let is_dont = |wager: &Wager| matches!(wager.bet(), Bet::DontPass | Bet::DontCome);
        let is_line = |wager: &Wager| matches!(wager.bet(), Bet::Pass | Bet::DontPass);
        let fits = |wager: &&Wager| {
            wager.number().is_some_and(|own| number.is_none_or(|asked| asked == own))
                && (is_dont(wager) || !only_dont)
        };
        let mut candidates = self.table.wagers().iter().filter(fits);
        // A line bet goes first, then the side that the dice are for, then the oldest.
        let first = candidates.clone().min_by_key(|wager| (!is_line(wager), is_dont(wager)));
        let Some(&wager) = first else {
            let kind = if only_dont { "don't" } else { "line or come" };
            let behind = format!("a {kind} bet that has its number");
            return Err(format!("These odds go behind {behind}, and there is none."));
        };
        if !is_line(&wager) && candidates.any(|other| other.number() != wager.number()) {
            return Err("Say which odds, as in `odds 6 30` or `dont-odds 6 30`.".into());
        }
        let stake = stake.unwrap_or_else(|| self.most_odds(wager.spot()));
        self.ask(odds_behind(&wager), stake, |table| table.make_odds(wager.spot(), stake))
    }

    fn most_odds(&self, behind: Spot) -> Cents {
        let (mut allowed, mut refused) = (0, self.table.worth() + 1);
        while refused - allowed > 1 {
            let middle = allowed.midpoint(refused);
            let is_allowed = self.table.clone().make_odds(behind, middle).is_ok();
            (allowed, refused) = if is_allowed { (middle, refused) } else { (allowed, middle) };
        }
        allowed - allowed % self.table.house().chip()
    }

    /// Does something to each bet of the target. Of all the bets, those that refuse are left alone.
    fn each(&mut self, target: &Target, act: impl Fn(&mut Self, &Wager) -> Done) -> Done {
        let wagers: Vec<Wager> =
            self.table.wagers().iter().filter(|wager| target.includes(wager)).copied().collect();
        let mut outcome = Err("No such bet is on the table.".into());
        for wager in &wagers {
            let before = self.table.clone();
            match act(self, wager) {
                Ok(()) => outcome = Ok(()),
                Err(problem) if !matches!(target, Target::All) => return Err(problem),
                Err(problem) => (self.table, outcome) = (before, outcome.or(Err(problem))),
            }
        }
        outcome
    }

    fn press(&mut self, wager: &Wager, is_odds: bool, more: Option<Cents>) -> Done {
        let (bet, stake) = (wager.bet(), if is_odds { wager.odds() } else { wager.stake() });
        let raised = stake + more.unwrap_or(stake);
        if is_odds {
            self.ask(odds_behind(wager), raised, |table| table.make_odds(wager.spot(), raised))
        } else if wager.number().is_some() {
            Err(format!("A {bet} bet that has its number cannot be raised; it can take odds."))
        } else {
            self.make(&[bet], raised)
        }
    }

    fn take_down(&mut self, wager: &Wager, is_odds: bool) -> Done {
        let spot = wager.spot();
        self.ask(wager.bet(), 0, |table| {
            if is_odds { table.make_odds(spot, 0) } else { table.remove(spot) }
        })
    }

    /// On the come-out, calling a bet on also makes it work there.
    fn call(&mut self, wager: &Wager, is_on: bool) -> Done {
        let (spot, is_come_out) = (wager.spot(), self.table.phase() == Phase::ComeOut);
        if wager.bet().takes_odds() && wager.odds() == 0 {
            return Err(format!("A {} bet always works; only its odds can be off.", wager.bet()));
        }
        self.ask(wager.bet(), 0, |table| table.set_off(spot, !is_on))?;
        self.ask(wager.bet(), 0, |table| {
            if is_on && is_come_out { table.set_working(spot, true) } else { Ok(()) }
        })
    }

    fn repeat(&mut self) -> Done {
        let is_up = |bet: Bet| {
            let is_come = matches!(bet, Bet::Come | Bet::DontCome);
            let mut wagers = self.table.wagers().iter();
            wagers.any(|wager| wager.spot() == bet.into() || (wager.bet() == bet && !is_come))
        };
        let is_due = |wager: &&Wager| self.table.is_open(wager.bet()) && !is_up(wager.bet());
        let due: Vec<Wager> = self.last_bets.iter().filter(is_due).copied().collect();
        if due.is_empty() {
            return Err("No bet that came down on the last roll can be made again now.".into());
        }
        // Of several come bets, the latest is the one that counts.
        let is_latest = |&(place, wager): &(usize, &Wager)| {
            due[place + 1..].iter().all(|later| later.bet() != wager.bet())
        };
        let mut latest = due.iter().enumerate().filter(is_latest);
        latest.try_for_each(|(_, wager)| self.make(&[wager.bet()], wager.stake()))
    }
}

/// A total, shared among a group's bets in proper amounts. If it fits only with the point left out, as
/// $81 across does, that is what the player means.
fn shares(bets: &[Bet], total: Cents, point: Option<Point>) -> Result<Vec<(Bet, Cents)>, String> {
    if let &[bet] = bets {
        return Ok(vec![(bet, total)]);
    }
    let share =
        |bet: Bet| if matches!(bet, Bet::Place(_)) { 100 * Cents::from(bet.unit()) } else { 100 };
    let others: Vec<Bet> =
        bets.iter().copied().filter(|&bet| Some(bet) != point.map(Bet::Place)).collect();
    let [of_all, of_others] =
        [bets, &others].map(|bets| bets.iter().copied().map(share).sum::<Cents>());
    if let Some((bets, step)) =
        [(bets, of_all), (&others, of_others)].into_iter().find(|(_, step)| total % step == 0)
    {
        return Ok(bets.iter().map(|&bet| (bet, total / step * share(bet))).collect());
    }
    let steps = |step: Cents| {
        format!("steps of {}, such as {}", Dollars(step), Dollars((total / step + 1).max(2) * step))
    };
    let or_else = if of_others < of_all {
        format!("; or without the point, in {}", steps(of_others))
    } else {
        String::new()
    };
    Err(format!("That is a total for these bets, so it goes in {}{or_else}.", steps(of_all)))
}

/// The name of the odds behind a bet; its own if it has no number.
pub(super) fn odds_behind(wager: &Wager) -> Bet {
    wager.number().and_then(|number| wager.bet().odds_on(number)).unwrap_or(wager.bet())
}

impl Target {
    fn is_odds(&self) -> bool {
        matches!(self, Self::AllOdds)
            || matches!(self, Self::Bets(bets) if matches!(bets[..], [bet] if bet.is_odds()))
    }

    fn includes(&self, wager: &Wager) -> bool {
        let bet = wager.bet();
        match self {
            Self::All => true,
            Self::AllOdds => wager.odds() > 0,
            Self::Number(number) => {
                use Bet::{Buy, Lay, Place, PlaceToLose};
                matches!(bet, Place(on) | Buy(on) | Lay(on) | PlaceToLose(on) if on == *number)
            }
            Self::Bets(bets) => {
                bets.contains(&bet) || (wager.odds() > 0 && bets.contains(&odds_behind(wager)))
            }
            &Self::Moved(moved, number) => wager.spot() == Spot::on(moved, number),
        }
    }
}
