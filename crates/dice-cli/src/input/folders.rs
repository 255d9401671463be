//! Listing the folders of a class. `dice-app` decides whose each file is, and whether it is an output.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use dice_app::check::{Folder, is_clutter};

use crate::failure::{Failure, Outcome};

const MAX_ENTRIES: usize = 100_000;

/// The folders, and the path of each of their entries in turn.
pub(crate) fn list(roots: &[PathBuf]) -> Outcome<(Vec<Folder>, Vec<PathBuf>)> {
    let (mut folders, mut paths) = (Vec::new(), Vec::new());
    for root in roots {
        let mut entries = Vec::new();
        let mut waiting = vec![(root.clone(), String::new())];
        while let Some((folder, prefix)) = waiting.pop() {
            let children = children(&folder).unwrap_or_default();
            if children.is_empty() {
                // Opening it tells an empty folder from one that cannot be read.
                entries.push(if prefix.is_empty() { "/".into() } else { prefix.clone() });
                paths.push(folder);
            }
            for (path, name) in children {
                // A student's folder may be a link. Links within it could lead anywhere, and round in a circle.
                if path.is_dir() && (prefix.is_empty() || !path.is_symlink()) {
                    waiting.push((path, format!("{prefix}{name}/")));
                } else {
                    entries.push(format!("{prefix}{name}"));
                    paths.push(path);
                }
            }
            if paths.len() + waiting.len() > MAX_ENTRIES {
                return Err(Failure::usage(
                    root.display(),
                    "there are over 100,000 files; check fewer at a time",
                ));
            }
        }
        folders.push(Folder { name: name_of(root), entries });
    }
    Ok((folders, paths))
}

fn children(folder: &Path) -> io::Result<Vec<(PathBuf, String)>> {
    let named =
        |entry: fs::DirEntry| (entry.path(), entry.file_name().to_string_lossy().into_owned());
    let all = fs::read_dir(folder)?.take(MAX_ENTRIES + 1).map(|entry| entry.map(named));
    let mut children: Vec<(PathBuf, String)> = all.collect::<io::Result<_>>()?;
    children.retain(|(_, name)| !is_clutter(name));
    Ok(children)
}

/// A student may be named after it, and `.` is no name.
fn name_of(folder: &Path) -> String {
    let in_full = folder.file_name().is_none().then(|| folder.canonicalize().ok()).flatten();
    with_slashes(in_full.as_deref().unwrap_or(folder))
}

pub(crate) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Opens an entry. A folder reads as empty. A pipe or a device is refused, since it might never answer.
pub(crate) fn open(entry: &Path) -> io::Result<Box<dyn Read>> {
    let kind = entry.metadata()?;
    if kind.is_dir() {
        children(entry)?;
        Ok(Box::new(io::empty()))
    } else if kind.is_file() {
        Ok(Box::new(File::open(entry)?))
    } else {
        Err(io::Error::other("it is not an ordinary file"))
    }
}
