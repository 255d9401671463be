//! A full craps table: every bet, house rules, strategies, sessions and exact edges.
//!
//! Make bets by hand on a [`Table`]:
//!
//! ```
//! use craps_engine::table::{Bet, House, Table};
//! use craps_engine::{Point, Roll};
//!
//! let mut table = Table::new(&House::default(), 10_000)?;
//! table.make(Bet::Pass, 1_000)?;
//! table.roll(Roll::new(2, 2)?)?;
//! table.make(Bet::Odds(Point::Four), 3_000)?;
//! table.roll(Roll::new(1, 3)?)?;
//! assert_eq!(table.worth(), 17_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Or let a [`Strategy`], such as a [`Plan`] from a file, play many [`Sessions`]:
//!
//! ```
//! use craps_engine::table::{House, Limits, Plan, Sessions};
//! use dice_core::{Die, Seed, Workers};
//!
//! let (die, house) = (Die::default(), House::default());
//! let plan = Plan::from_toml("[[bet]]\non = 'field'\namount = 5", &house)?;
//! let sessions = Sessions::new(&die, &die, 1_000, Seed::new(6), &house, Limits::default())?;
//! assert!(sessions.play(&plan, Workers::default())?.mean_profit() < 0.0);
//! # Ok::<(), craps_engine::Error>(())
//! ```

mod bet;
mod bet_name;
mod edge;
mod event;
mod house;
mod house_file;
mod ledger;
mod money;
mod plan;
mod plan_entry;
mod plan_file;
mod plan_layout;
mod session;
mod sessions;
mod settle;
mod shortcut;
mod spread;
mod stage;
mod strategy_file;
mod summary;
#[allow(clippy::module_inception, reason = "private, and named for the type that it holds")]
mod table;
mod toml_file;
mod wager;

pub use bet::Bet;
pub use edge::edge;
pub use event::{Event, Refusal, Stake, Start};
pub use house::House;
pub use money::{Cents, Dollars};
pub use plan::Plan;
pub use session::{Limits, Session, SessionEnd, Strategy};
pub use sessions::Sessions;
#[doc(hidden)]
pub use spread::Spread;
pub use strategy_file::StrategyFile;
pub use summary::Summary;
pub use table::Table;
pub use wager::{Spot, Wager};
