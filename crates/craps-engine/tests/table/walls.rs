//! Privacy keeps a folder's insides to itself. This keeps the folders in their order.

use std::fs;
use std::path::{Path, PathBuf};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn a_folder_uses_only_itself_and_those_listed_before_it() {
    let table = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/table");
    let list = fs::read_to_string(table.join("mod.rs")).unwrap();
    let parts: Vec<_> =
        list.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let mut uses_checked = 0;
    for (place, part) in parts.iter().enumerate() {
        for file in files_in(&table.join(part)) {
            let source = fs::read_to_string(&file).unwrap();
            for used in source.lines().filter_map(|line| line.strip_prefix("use crate::table::")) {
                let is_in = |allowed: &&str| used.starts_with(&format!("{allowed}::"));
                assert!(parts[..=place].iter().any(is_in), "{file:?} uses {used}");
                uses_checked += 1;
            }
        }
    }
    assert!(uses_checked > 50);
}
