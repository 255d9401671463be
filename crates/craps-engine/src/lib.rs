//! Craps with any dice. The plain game is here; bets and strategies are in [`table`].
//!
//! ```
//! use craps_engine::{Event, Game, Odds};
//! use dice_core::{Die, Seed, Workers};
//!
//! let die = Die::default();
//! for event in Game::new(&die, &die, 1, Seed::new(6))?.events() {
//!     match event {
//!         Event::Roll { roll, .. } => println!("Roll: {roll}"),
//!         Event::End { ending, .. } => println!("{ending}"),
//!         _ => {}
//!     }
//! }
//!
//! let tally = Game::new(&die, &die, 100_000, Seed::new(6))?.play(Workers::default());
//! assert!((48_500..50_100).contains(&tally.wins()));
//! assert_eq!(Odds::new(&die, &die)?.win().fraction().unwrap().to_string(), "244/495");
//! # Ok::<(), craps_engine::Error>(())
//! ```

mod error;
mod event;
mod game;
mod lanes;
mod odds;
mod roll;
mod rules;
pub mod table;
mod tally;

pub use error::Error;
pub use event::{Event, replay};
pub use game::Game;
pub use odds::Odds;
pub use roll::Roll;
pub use rules::{Ending, Phase, Point, Step};
pub use tally::Tally;
