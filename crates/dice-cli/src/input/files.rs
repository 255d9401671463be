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
    open_bare(path).map_err(|error| Failure::reading(name_of(path), error))
}

fn open_bare(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// As UTF-8 without a byte-order mark.
pub(super) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// At most so many bytes of a file's text.
pub(crate) fn read_start(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    decoded(open_bare(path)?).take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of a strategy or house file.
pub(crate) fn read_settings(path: &Path) -> Outcome<String> {
    let bytes = read_start(path, MAX_SETTINGS_BYTES)
        .map_err(|error| Failure::reading(name_of(path), error))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(crate) fn check_one_stdin<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Outcome {
    if paths.filter(|path| is_stdin(path)).count() > 1 {
        return Err(Failure::usage("-", "only one file can come from standard input"));
    }
    Ok(())
}
