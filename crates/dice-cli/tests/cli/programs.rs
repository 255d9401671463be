//! `check --run`, with scripts for programs.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Ran, command, finish, text};

const PLAY: &str = "\"$DICE\" craps --rng linux --seed";
/// Only so that a broken check fails its test rather than hangs it.
const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(10);

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A shell writes the file. If a thread of ours had it open while another forked, it could not be run.
    fn write(&self, name: &str, text: &str) {
        let script = r#"mkdir -p "$(dirname "$0")" && printf %s "$1" > "$0" && chmod +x "$0""#;
        let status =
            Command::new("/bin/sh").args(["-c", script, name, text]).current_dir(&self.0).status();
        assert!(status.unwrap().success());
    }

    fn script(&self, name: &str, body: &str) {
        self.write(name, &format!("#!/bin/sh\n{body}\n"));
    }

    fn command(&self, words: &str) -> Command {
        let patient = if words.contains("--timeout") { "" } else { "--timeout 120" };
        let mut check = command(&format!("check --rng linux {patient} --run {words}"));
        check.current_dir(&self.0).env("DICE", env!("CARGO_BIN_EXE_dice-cli"));
        check
    }

    fn check(&self, words: &str) -> Ran {
        finish(&mut self.command(words), "")
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    /// Waits until the process whose number is in this file has ended.
    fn assert_ended(&self, name: &str) {
        let process = Pid::from_raw(self.read(name).trim().parse().unwrap());
        wait_until(|| kill(process, None).is_err());
    }
}

#[track_caller]
fn wait_until(is_so: impl Fn() -> bool) {
    let mut polls = 0..PATIENCE.div_duration_f32(POLL) as u32;
    while !is_so() {
        assert!(polls.next().is_some(), "it never came about");
        sleep(POLL);
    }
}

#[test]
fn each_program_is_given_every_test_seed() {
    let desk = Desk::new();
    desk.script("ann/craps", &format!("read seed; echo $seed >> seeds; {PLAY} $seed"));
    desk.script("bob/craps", &format!("{PLAY} 25"));
    desk.script("cy/craps", "\"$DICE\" die-test --rng linux");
    let ran = desk.check("ann/craps bob/craps cy/craps");
    assert_eq!(desk.read("seeds"), text("check --seeds --rng linux", ""));
    assert!(ran.code == 3 && ran.err.contains("only part 1"), "{ran:?}");
    for part in ["ann: pass", "bob: FAIL", "constant seed 25", "cy: pass, in part 1", "2 of 3 pass"]
    {
        assert_eq!(ran.out.matches(part).count(), 1, "{part}: {ran:?}");
    }
    assert_eq!(desk.check("ann/craps").code, 0);
}

#[test]
fn wrong_rolls_do_not_hide_a_wrong_rule() {
    let desk = Desk::new();
    let wins_on_12 = "sed '/6 + 6/{n;s/Craps! You lose/Seven! Winner/;}'";
    desk.script("craps", &format!("read seed; {PLAY} $((seed + 1)) | {wins_on_12}"));
    let report: Value = serde_json::from_str(&desk.check("craps --format json").out).unwrap();
    let student = &report["students"][0];
    assert_eq!(
        json!([student["rules"], student["rolls"], student["words"]]),
        json!([false, false, true])
    );
}

#[test]
fn a_program_that_ends_badly_fails_for_that() {
    let desk = Desk::new();
    for (body, flags, part) in [
        (format!("{PLAY} 12; exit 7"), "", "ended with exit code 7"),
        ("printf 'Roll: 3 +'; kill -KILL $$".into(), "", "crashed (SIGKILL)"),
        ("exec >&-; while :; do sleep 1; done".into(), "--timeout 0.05", "time limit of 0.05 s"),
        ("exec yes ''".into(), "", "limit of 1 MiB"),
        (String::new(), "", "the output is empty"),
    ] {
        desk.script("craps", &body);
        let ran = desk.check(&format!("craps --seed 12 {flags}"));
        assert!(ran.code == 3 && ran.out.lines().count() == 2 && ran.out.contains(part), "{ran:?}");
    }
    desk.script("craps", "exec sleep 600");
    assert!(desk.check("craps --timeout 0.01").err.contains("ran out of time 3 times"));
}

#[test]
fn nothing_is_left_running() {
    let desk = Desk::new();
    desk.script("craps", &format!("sleep 600 & echo $! > child; {PLAY} 12"));
    assert_eq!(desk.check("craps --seed 12").code, 0);
    desk.assert_ended("child");

    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let started = signal.as_str();
        desk.script("craps", &format!("trap '' INT TERM; sleep 600 & echo $! > {started}; wait"));
        let mut check = desk.command("craps").stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| desk.read(started).ends_with('\n'));
        kill(Pid::from_raw(check.id().cast_signed()), signal).unwrap();
        assert_eq!(check.wait().unwrap().signal(), Some(signal as i32));
        desk.assert_ended(started);
    }
}

#[test]
fn no_shell_is_used() {
    let desk = Desk::new();
    desk.script("touch", ": > ran");
    desk.script("right", &format!("{PLAY} 12"));
    let ran = desk.check("./touch;./touch right --seed 12");
    assert!(ran.code == 1 && ran.out.contains("cannot run it") && ran.out.contains("right: pass"));
    if cfg!(target_os = "linux") {
        desk.write("bare", ": > ran\n");
        assert_eq!(desk.check("bare").code, 1);
    }
    assert!(!desk.0.path().join("ran").exists());
    assert!(text("check --help", "").contains("no sandbox"));
}
