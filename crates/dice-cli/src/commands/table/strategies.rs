//! Finding the strategies that were asked for.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use craps_engine::table::{House, Plan, StrategyFile};

use crate::failure::{Failure, Outcome};
use crate::files;

pub(super) fn list(out: &mut impl Write) -> io::Result<()> {
    StrategyFile::built_in().iter().try_for_each(|file| {
        let summary = file.toml.lines().next().unwrap_or_default().trim_start_matches("# ");
        writeln!(out, "{:<18} {summary}", file.name)
    })
}

pub(super) fn built_in(name: &str) -> Outcome<StrategyFile> {
    let wanted = name.to_lowercase().replace(['_', ' '], "-").replace('\'', "");
    let likeness = |file: &StrategyFile| strsim::jaro_winkler(&wanted, &file.name);
    match StrategyFile::built_in().into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(file) if file.name == wanted => Ok(file),
        nearest => {
            let nearest = nearest.map(|file| file.name).unwrap_or_default();
            Err(Failure::usage(
                name,
                format!(
                    "no such strategy; the nearest is \"{nearest}\", and --list shows them all"
                ),
            ))
        }
    }
}

pub(super) fn load(paths: &[PathBuf], house: &House) -> Outcome<(Vec<StrategyFile>, Vec<Plan>)> {
    let mut loaded = Vec::new();
    for path in paths {
        let mut file = find(path)?;
        // Files of one name in different folders are told apart by their paths.
        if paths.iter().any(|other| other != path && other.file_stem() == path.file_stem()) {
            file.name = files::name_of(path);
        }
        let plan = Plan::from_toml(&file.toml, house)
            .map_err(|error| Failure::usage(files::name_of(path), error))?;
        loaded.push((file, plan));
    }
    Ok(loaded.into_iter().unzip())
}

/// A built-in name goes before a file of that name, which `./name` reaches.
fn find(path: &Path) -> Outcome<StrategyFile> {
    let is_bare_word = path.extension().is_none() && path.components().count() == 1;
    match built_in(&path.to_string_lossy()) {
        Ok(file) => Ok(file),
        Err(unknown) if is_bare_word && !path.exists() && !files::is_stdin(path) => Err(unknown),
        Err(_) => {
            let name = files::name_of(Path::new(path.file_stem().unwrap_or_default()));
            Ok(StrategyFile::new(name, files::read_settings(path)?))
        }
    }
}
