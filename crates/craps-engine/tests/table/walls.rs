//! Privacy keeps a folder's insides to itself. This keeps the folders in their order.

use std::fs;
use std::path::Path;

#[test]
fn a_folder_uses_only_those_listed_before_it() {
    let table = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/table");
    let list = fs::read_to_string(table.join("mod.rs")).unwrap();
    let parts: Vec<_> =
        list.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let mut uses_checked = 0;
    for (place, part) in parts.iter().enumerate() {
        for file in fs::read_dir(table.join(part)).into_iter().flatten().flatten() {
            let source = fs::read_to_string(file.path()).unwrap();
            for used in source.lines().filter_map(|line| line.strip_prefix("use crate::table::")) {
                let is_below = |earlier: &&str| used.starts_with(&format!("{earlier}::"));
                assert!(parts[..place].iter().any(is_below), "{:?} uses {used}", file.path());
                uses_checked += 1;
            }
        }
    }
    assert!(uses_checked > 50);
}
