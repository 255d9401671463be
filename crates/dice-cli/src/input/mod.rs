//! What the user gives besides flags: answers, files and logs.

pub(crate) mod files;
pub(crate) mod folders;
pub(crate) mod lines;
pub(crate) mod prompt;
pub(crate) mod strategies;
