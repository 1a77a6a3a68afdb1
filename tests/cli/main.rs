//! The `hallset` binary, as a script would use it.

mod commands;
mod comparing;
mod converting;
mod explaining;
mod generating;
mod inputs;
mod limits;
#[cfg(unix)]
mod saving;
mod streams;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const PUZZLE: &str = ".....1..71.....98.372..854.8.....1.22....4..........9.7..........1.5..7..4.2...3.";
const SOLUTION: &str = "498531627165742983372698541854379162239164758617825394723986415981453276546217839";

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Starts the binary in `tests/inputs`, with pipes on all three streams.
fn spawn(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hallset"));
    command.args(args).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn piped(args: &[&str], input: &str) -> Run {
    let mut child = spawn(args);
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        finish(child)
    })
}

fn hallset(args: &[&str]) -> Run {
    piped(args, "")
}
