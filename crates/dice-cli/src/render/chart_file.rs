//! The file that `--plot` names.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::chart::Drawn;
use crate::failure::{Failure, Outcome};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub(crate) struct ChartFile<'a> {
    name: &'a Path,
    /// Where any symbolic links lead. Replacing the name itself would replace the link.
    target: PathBuf,
}

impl<'a> ChartFile<'a> {
    /// Checks, before the run, that a chart can be written there. It leaves nothing behind.
    pub(crate) fn claim(name: &'a Path) -> Outcome<Self> {
        let check = || -> io::Result<PathBuf> {
            let target = follow_links(name)?;
            if target.metadata().is_ok_and(|file| !file.is_file()) {
                return Err(io::Error::other("it is a folder or a device, not a file"));
            }
            AtomicWriteFile::open(&target)?.discard()?;
            Ok(target)
        };
        Ok(Self { name, target: check().map_err(|error| Failure::writing(name.display(), error))? })
    }

    /// Replaces any old file in one step, and keeps its mode.
    pub(super) fn save(self, chart: Drawn<String>) -> Outcome {
        let write = || -> Result<(), Box<dyn std::error::Error>> {
            let svg = chart?;
            let mut file = AtomicWriteFile::open(&self.target)?;
            file.write_all(svg.as_bytes())?;
            Ok(file.commit()?)
        };
        write().map_err(|error| Failure::writing(self.name.display(), error))
    }
}

/// Unlike `canonicalize`, it also follows a link to a file that is not there yet.
fn follow_links(name: &Path) -> io::Result<PathBuf> {
    let mut path = name.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("its symbolic links lead in a circle"))
}
