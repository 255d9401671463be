//! The command line, run as a user would.

mod audit;
mod charts;
mod classroom;
mod csv;
mod defaults;
mod folders;
mod frozen;
mod games;
mod goal;
mod houses;
mod json;
mod log_advice;
mod logs;
mod manual;
mod notation;
mod odds_table;
mod play;
#[cfg(unix)]
mod programs;
mod refusals;
mod table;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

/// The program with these words as arguments, in the folder of the version 1 files.
fn command(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dice-cli"));
    command
        .args(words.split_whitespace())
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/v1"));
    command
}

fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program may stop without reading it all.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap(), out, err }
}

fn run(words: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(&mut command(words), input)
}

#[track_caller]
fn text(words: &str, input: impl AsRef<[u8]>) -> String {
    let ran = run(words, &input);
    assert_eq!(
        ran.code,
        0,
        "{words} on {:.200?}: {}",
        String::from_utf8_lossy(input.as_ref()),
        ran.err
    );
    ran.out
}

#[track_caller]
fn report(words: &str, input: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&text(&format!("{words} --format json"), input)).unwrap()
}

fn objects(json: &str) -> Vec<Value> {
    serde_json::Deserializer::from_str(json).into_iter().map(Result::unwrap).collect()
}

/// Asserts exit 2 with a message that has all these parts.
#[track_caller]
fn assert_refused(words: &str, input: &str, parts: &[&str]) {
    let ran = run(words, input);
    assert!(
        ran.code == 2 && parts.iter().all(|part| ran.err.contains(part)),
        "{words} on {input:.200?}: {ran:?}"
    );
}
