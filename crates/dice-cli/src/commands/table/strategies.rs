//! Finding the strategies that were asked for.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use craps_engine::table::{House, Plan, StrategyFile};
use dice_support::names::{nearest, plain};

use crate::failure::{Failure, Outcome};
use crate::input::files;

pub(super) fn list(out: &mut impl Write) -> io::Result<()> {
    StrategyFile::built_in().iter().try_for_each(|file| {
        let summary = file.toml.lines().next().unwrap_or_default().trim_start_matches("# ");
        writeln!(out, "{:<18} {summary}", file.name)
    })
}

pub(super) fn built_in(name: &str) -> Outcome<StrategyFile> {
    find_built_in(name).ok_or_else(|| {
        let names = StrategyFile::built_in().into_iter().map(|file| (file.name.clone(), file.name));
        let nearest = nearest(name, names).unwrap_or_default();
        Failure::usage(
            name,
            format!("no such strategy; the nearest is \"{nearest}\", and --list shows them all"),
        )
    })
}

/// A name with a dot or a slash is a file's.
fn find_built_in(name: &str) -> Option<StrategyFile> {
    let wanted = (!name.contains(['.', '/', '\\'])).then(|| plain(name))?;
    StrategyFile::built_in().into_iter().find(|file| plain(&file.name) == wanted)
}

pub(super) fn load(paths: &[PathBuf], house: &House) -> Outcome<(Vec<StrategyFile>, Vec<Plan>)> {
    let mut by_stem: HashMap<Option<&OsStr>, HashSet<&Path>> = HashMap::new();
    for path in paths {
        by_stem.entry(path.file_stem()).or_default().insert(path);
    }
    let mut loaded = Vec::new();
    for path in paths {
        let mut file = find(path)?;
        // Files of one name in different folders are told apart by their paths.
        if by_stem[&path.file_stem()].len() > 1 {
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
    let name = path.to_string_lossy();
    // A file that is there goes before a name that is only like a built-in one.
    let is_its_name = |file: &StrategyFile| file.name.eq_ignore_ascii_case(&name) || !path.exists();
    match find_built_in(&name).filter(is_its_name) {
        Some(file) => Ok(file),
        None if is_bare_word && !path.exists() && !files::is_stdin(path) => built_in(&name),
        None => {
            let name = files::name_of(Path::new(path.file_stem().unwrap_or_default()));
            Ok(StrategyFile::new(name, files::read_settings(path)?))
        }
    }
}
