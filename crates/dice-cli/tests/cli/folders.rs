//! `check` on the folders of a class.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Ran, command, finish, text};

struct Class(TempDir);

impl Class {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn check(&self, words: &str) -> Ran {
        finish(command(&format!("check {words}")).current_dir(&self.0), "")
    }

    fn report(&self, words: &str) -> Value {
        serde_json::from_str(&self.check(&format!("{words} --format json")).out).unwrap()
    }

    fn marks(&self, words: &str) -> Value {
        let marks = |student: &Value| {
            json!(["student", "passed", "rules", "rolls", "words"].map(|key| &student[key]))
        };
        self.report(words)["students"].as_array().unwrap().iter().map(marks).collect()
    }
}

fn game(seed: &str) -> String {
    text(&format!("craps --seed {seed} --rng linux"), "")
}

#[test]
fn each_student_has_each_mistake_once() {
    let class = Class::new();
    for seed in text("check --seeds --rng linux", "").lines() {
        let right = game(seed);
        let wrong =
            right.replace("point is", "piont is").replace("Craps! You lose!", "Seven! Winner!");
        class.write(&format!("class/ann/seed-{seed}.txt"), &right);
        class.write(&format!("class/Bob/seed-{seed}.txt"), wrong);
        class.write(&format!("class/cy/runs/{seed}.out"), format!("{seed}\n{}", game("25")));
    }
    let expected = json!([
        ["ann", true, true, true, true],
        ["Bob", false, false, true, false],
        ["cy", false, true, false, true],
    ]);
    assert_eq!(class.marks("class"), expected);
    assert_eq!(class.marks("class/ --rng linux"), expected);

    let students = &class.report("class")["students"];
    assert_eq!(students[0]["untested"], json!([]));
    let [rule, wording] = &students[1]["mistakes"].as_array().unwrap()[..] else {
        panic!("{students}")
    };
    assert_eq!((&rule["aspect"], &rule["outputs"]), (&json!("rules"), &json!(3)));
    assert!(game(rule["seed"].as_str().unwrap()).contains("Craps!"));
    assert_eq!(wording["aspect"], "words");

    let ran = class.check("class");
    assert_eq!((ran.code, ran.out.matches("different seeds give the same game").count()), (3, 1));
    let table = class.check("class --format csv").out;
    assert_eq!(table.lines().count(), 4);
    assert!(table.lines().nth(2).unwrap().starts_with("Bob,false,false,true,false,"), "{table}");
}

#[test]
fn only_outputs_are_graded_and_no_student_is_lost() {
    let (class, right) = (Class::new(), format!("12\n{}", game("12")));
    for clutter in [".DS_Store", "__MACOSX/ann/._a.txt", ".git/HEAD", "ann/._a.txt", "ann/a.out"] {
        class.write(&format!("class/{clutter}"), b"\0\x05\x16\x07");
    }
    for paperwork in ["roster.txt", "ann/README.txt", "ann/Makefile", "source only/assign8.cpp"] {
        class.write(&format!("class/{paperwork}"), "int main() {}");
    }
    for output in ["ann/a.txt", "=1+1/output", "half/a.txt", "zed.txt"] {
        class.write(&format!("class/{output}"), &right);
    }
    class.write("class/half/b.txt", "");
    class.write("class/no seed/a.txt", game("12"));
    class.write("class/part1/test.txt", text("die-test --rng linux", ""));
    fs::create_dir(class.0.path().join("class/empty")).unwrap();
    let expected = json!([
        ["=1+1", true, true, true, true],
        ["ann", true, true, true, true],
        ["empty", false, null, null, null],
        ["half", false, null, null, null],
        ["no seed", false, true, null, true],
        ["part1", true, true, true, true],
        ["source only", false, null, null, null],
        ["zed.txt", true, true, true, true],
    ]);
    assert_eq!(class.marks("class --rng linux"), expected);
    assert_eq!(class.report("class")["passed_over"].as_array().unwrap().len(), 5);
    let ran = class.check("class --format csv");
    assert!(ran.out.contains("\n'=1+1,true,") && ran.err.contains("only part 1"), "{ran:?}");
}

#[test]
fn a_folder_with_no_students_in_it_is_one_students() {
    let class = Class::new();
    class.write("ann/seed-12.txt", game("12"));
    class.write("ann/src/assign8.cpp", "int main() {}");
    class.write("bob/game.txt", game("12"));
    let ann = json!(["ann", true, true, true, true]);
    assert_eq!(class.marks("ann"), json!([ann]));
    assert_eq!(class.marks("ann bob"), json!([ann, ["bob", true, true, null, true]]));
    assert!(class.check("ann").out.contains("not every rule was tested"));

    class.write("ann/again-seed-12.txt", game("12"));
    assert!(class.check("ann").err.contains("graded as one student's"));
    for (words, advice) in [("ann/src", "no outputs"), ("bob --rng linux", "--seed")] {
        let ran = class.check(words);
        assert!(ran.code == 2 && ran.err.contains(advice), "{ran:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_read_fails_only_its_student() {
    use std::os::unix::fs::symlink;

    let class = Class::new();
    class.write("class/ann/seed-12.txt", game("12"));
    class.write("class/b\x1b[2Job/seed-12.txt", game("12"));
    let bob = class.0.path().join("class/b\x1b[2Job");
    symlink("nowhere", bob.join("seed-1.txt")).unwrap();
    symlink("..", bob.join("circle")).unwrap();
    let ran = class.check("class");
    assert!(
        ran.code == 1 && ran.out.starts_with("ann: pass") && ran.out.contains("cannot read it")
    );
    assert!(!(ran.out + &ran.err).contains('\x1b'));
}
