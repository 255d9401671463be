//! Opening the user's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::{Failure, Outcome};

/// Enough of a strategy or house file for its reader to see that it is over the limit.
const MAX_SETTINGS_BYTES: u64 = (1 << 20) + 1;

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages and reports call a file.
pub(crate) fn name_of(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`.
pub(super) fn open(path: &Path) -> Outcome<Box<dyn Read>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| Failure::reading(name_of(path), error))?))
}

/// As UTF-8 without a byte-order mark.
pub(super) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The text of a strategy or house file.
pub(crate) fn read_settings(path: &Path) -> Outcome<String> {
    let mut bytes = Vec::new();
    let read = decoded(open(path)?).take(MAX_SETTINGS_BYTES).read_to_end(&mut bytes);
    read.map_err(|error| Failure::reading(name_of(path), error))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(crate) fn check_one_stdin<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Outcome {
    if paths.filter(|path| is_stdin(path)).count() > 1 {
        return Err(Failure::usage("-", "only one file can come from standard input"));
    }
    Ok(())
}
