//! Plumbing that the other crates share. It knows nothing of dice.
//!
//! **This crate is internal.** It may change in any release, and none of its types appears in a
//! public crate's documented interface.

pub mod advice;
pub mod big;
pub mod blocks;
pub mod crew;
pub mod decimal;
pub mod names;
pub mod text;
pub mod vector;
