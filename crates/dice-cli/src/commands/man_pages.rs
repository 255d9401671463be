//! `man-pages`: each command's help, for `man`.

use std::path::Path;
use std::{fs, io};

use clap::CommandFactory;
use clap_mangen::Man;

use crate::Cli;
use crate::failure::{Failure, Outcome};

pub(super) fn write(folder: &Path) -> Outcome {
    let mut all = Cli::command().disable_help_subcommand(true);
    all.build();
    let written = fs::create_dir_all(folder).and_then(|()| write_pages(&all, folder));
    written.map_err(|error| Failure::writing(folder.display(), error))
}

fn write_pages(command: &clap::Command, folder: &Path) -> io::Result<()> {
    Man::new(command.clone())
        .source(concat!("dice-cli ", env!("CARGO_PKG_VERSION")))
        .generate_to(folder)?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}
