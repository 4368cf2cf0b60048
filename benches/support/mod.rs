//! Measuring time and memory.

use std::process::Command;
use std::time::{Duration, Instant};

/// The shortest of `runs` runs.
pub fn best<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    let once = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed()
    };
    (0..runs).map(once).min().unwrap()
}

pub fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

/// The peak memory of a command in bytes, if GNU `time` is there to tell.
pub fn peak_memory(command: &Command) -> Option<f64> {
    let mut timed = Command::new("time");
    let output = timed.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args()).output().ok()?;
    Some(String::from_utf8(output.stderr).ok()?.trim().parse::<f64>().ok()? * 1024.0)
}
