//! No output destroys anything. The cases are shell commands, since many are about redirection.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use crate::{PUZZLE, Run, SOLUTION, finish};

const WITNESSES: &str = "hallset compare --scheme value --scheme matching --witnesses";
const WITNESS: &str = "found/matching.beats.value.json";
const SAVERS: [&str; 3] = ["compare --csv", "compare --html", "explain --html"];

/// It starts with a puzzle in each of `p.txt` and `q.txt`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn after(script: &str) -> Self {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.ok(&format!("echo {PUZZLE} > p.txt; cp p.txt q.txt; {script}"));
        folder
    }

    fn spawn(&self, script: &str) -> Child {
        let binaries = Path::new(env!("CARGO_BIN_EXE_hallset")).parent().unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        shell.current_dir(&self.0).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn run(&self, script: &str) -> Run {
        finish(self.spawn(script))
    }

    fn ok(&self, script: &str) -> String {
        let run = self.run(script);
        assert_eq!(run.code, 0, "{script}: {}", run.err);
        run.out
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let file = |name: &str| (name.into(), fs::read(self.0.path().join(name)).unwrap());
        self.ok("find . -type f").lines().map(file).collect()
    }

    fn keeps_all(&self, script: &str, code: i32, cause: &str) {
        let (before, run) = (self.files(), self.run(script));
        assert!(run.code == code && (run.out + &run.err).contains(cause), "{script}: {} {}", run.code, run.err);
        assert!(self.files() == before, "{script}");
    }
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    for saver in SAVERS {
        let folder = Folder::after(&format!("hallset {saver} own p.txt; ln own hard; ln -s own soft; ln p.txt twin"));
        for rest in ["p.txt p.txt", "p.txt < p.txt", "twin p.txt"] {
            folder.keeps_all(&format!("hallset {saver} {rest}"), 2, "cannot write");
        }
        for rest in ["own q.txt ./own", "own < own", "hard own", "soft own", "own soft"] {
            folder.keeps_all(&format!("hallset {saver} {rest}"), 2, "also an input");
        }
    }
}

#[test]
fn two_outputs_are_not_one_file() {
    let folder = Folder::after("mkdir found; ln -s . here; ln -s new dangling; : > empty; ln empty twin");
    for [csv, html] in [["new", "found/../new"], ["new", "here/new"], ["dangling", "new"], ["empty", "twin"]] {
        folder.keeps_all(&format!("hallset compare --csv {csv} --html {html} p.txt"), 2, "another output");
    }
    folder.keeps_all(&format!("{WITNESSES} found --csv here/{WITNESS} p.txt"), 2, "another output");
    for saver in SAVERS {
        folder.keeps_all(&format!("hallset {saver} empty p.txt > twin"), 2, "standard output");
    }
}

#[test]
fn a_file_that_may_hold_puzzles_is_kept() {
    for maker in [
        "cat q.txt",
        "hallset convert --to csv q.txt",
        "hallset convert --to grid q.txt",
        "gzip < q.txt",
        "echo Monday; echo 123; cat q.txt",
        "cut -c 2- q.txt",
        "hallset explain --json q.txt",
        "printf 'abcd\\ncdab\\nbadc\\ndcba\\n'",
        "echo '{1},{2}'",
        "printf 'puzzle\\n5.3E+80\\n'",
        "hallset compare --csv rows q.txt > /dev/null; cat rows q.txt",
    ] {
        let folder = Folder::after(&format!("({maker}) > kept"));
        SAVERS.iter().for_each(|saver| folder.keeps_all(&format!("hallset {saver} kept p.txt"), 2, "may hold puzzles"));
    }
}

#[test]
fn a_note_or_an_earlier_report_is_replaced() {
    for saver in SAVERS {
        let folder = Folder::after(&format!("echo 'An old report.' > report; hallset {saver} report p.txt"));
        let first = folder.read("report");
        assert_eq!(folder.run(&format!("echo 123 >> q.txt; hallset {saver} report p.txt q.txt")).code, 2);
        assert!(first.len() > 500 && folder.read("report") != first && folder.files().len() == 3, "{saver}");
    }
}

#[test]
fn a_witness_replaces_only_a_witness() {
    let folder =
        Folder::after(&format!("{WITNESSES} found p.txt; echo {SOLUTION} > full; {WITNESSES} found full p.txt"));
    assert!(folder.read(WITNESS).contains("puzzle 2, where value is stuck"));
    folder.keeps_all(&format!("{WITNESSES} found {WITNESS}"), 2, "also an input");
    folder.keeps_all(&format!("{WITNESSES} found p.txt missing"), 2, "incomplete");
    folder.ok(&format!("hallset convert --to json p.txt > {WITNESS}"));
    folder.keeps_all(&format!("{WITNESSES} found p.txt"), 2, "may hold puzzles");
}

#[test]
fn long_schemes_that_start_alike_get_a_witness_each() {
    let long = "singles+".repeat(15);
    let folder = Folder::after(&format!("{WITNESSES} found --scheme {long}subsets --scheme {long}fish p.txt"));
    assert_eq!(folder.ok("ls found/singles*.beats.value.json").lines().count(), 2);
}

#[test]
fn a_run_that_fails_leaves_the_old_report() {
    for saver in SAVERS {
        let folder = Folder::after(&format!("echo 123 > bad; hallset {saver} report {SOLUTION}"));
        for rest in ["report missing", "report bad", "report p.txt missing", "report bad p.txt", "new missing"] {
            folder.keeps_all(&format!("hallset {saver} {rest}"), 2, "incomplete");
        }
        // A limit on the size of files stands in for a full disk.
        folder.keeps_all(&format!("trap '' XFSZ; ulimit -f 1; hallset {saver} report p.txt q.txt"), 2, "report: ");
        assert_eq!(folder.run(&format!("hallset {saver} new p.txt missing")).code, 2);
        assert!(folder.read("new").len() > 500);
    }
    let folder = Folder::after("echo old report > report");
    folder.keeps_all(&format!("yes {PUZZLE} | hallset explain --html report | head -1"), 0, "incomplete");
}

#[test]
fn a_signal_leaves_the_old_report() {
    for (saver, (signal, code)) in itertools::iproduct!(SAVERS, [("INT", Some(2)), ("KILL", None)]) {
        let folder = Folder::after("echo old report > report; echo 123 >> p.txt; mkfifo endless");
        let before = folder.files();
        let mut child = folder.spawn(&format!("exec hallset {saver} report p.txt endless > /dev/null"));
        // The bad line tells that the run has begun, and decides the exit status.
        let mut errors = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(errors.next().unwrap().unwrap().contains("line 2"));
        folder.ok(&format!("kill -{signal} {}", child.id()));
        assert_eq!(child.wait().unwrap().code(), code);
        assert!(folder.files() == before, "{saver} {signal}");
    }
}

#[test]
fn links_and_permissions_stay() {
    let folder = Folder::after("echo old > old; chmod 604 old; ln -s old link; ln -s new dangling");
    folder.ok("umask 027; hallset compare --csv link --html dangling p.txt; test -L link; test -L dangling");
    let mode = |name| folder.0.path().join(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("old"), mode("new")], [0o604, 0o640]);
    assert!(folder.read("old").starts_with("index,") && folder.read("new").ends_with("</html>\n"));
}

#[test]
fn streams_and_devices_are_outputs_too() {
    let folder = Folder::after("mkfifo fifo");
    folder.ok("hallset compare --csv /dev/null --html /dev/null p.txt > /dev/null");
    for script in [
        "hallset compare --csv /dev/stdout p.txt",
        "hallset compare --csv /dev/stdout p.txt > both; cat both",
        "cat fifo > rows & hallset compare --csv fifo p.txt > text; wait; cat rows text",
    ] {
        let out = folder.ok(script);
        assert!(out.starts_with("index,") && out.contains("\n1,,p.txt,") && out.contains("Fixpoints"), "{script}");
    }
    folder.keeps_all("hallset solve < /dev/null > /dev/null", 2, "no puzzle");
}

#[test]
fn no_command_appends_to_its_input() {
    let folder = Folder::after("ln p.txt twin");
    let readers = "solve,count,propagate,explain,check,compare,rate,minimize,convert --to json,unit,generate --like";
    for command in readers.split(',') {
        for rest in ["p.txt >> p.txt", "- < p.txt >> twin", "p.txt 2>> p.txt"] {
            folder.keeps_all(&format!("hallset {command} {rest}"), 2, "which is being read");
        }
        folder.keeps_all(&format!("hallset {command} p.txt >> p.txt 2>&1"), 2, "");
    }
    folder.ok("hallset generate < p.txt >> p.txt");
    assert_eq!(folder.read("p.txt").lines().count(), 2);
}
