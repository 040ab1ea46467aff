//! Runs the command, and measures its time and its memory from outside.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub struct Run {
    pub seconds: f64,
    /// The peak, where `/proc` gives it, and otherwise 0.
    pub megabytes: u64,
}

/// The quickest of three runs, or one run if it is slow.
pub fn cgt(arguments: &[&str]) -> Run {
    let mut runs = vec![once(arguments)];
    while runs.len() < 3 && runs[0].seconds < 5.0 {
        runs.push(once(arguments));
    }
    runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

fn once(arguments: &[&str]) -> Run {
    let started = Instant::now();
    let mut child = Command::new(env!("CARGO_BIN_EXE_cgt")).args(arguments).stdout(Stdio::null()).spawn().unwrap();
    let mut peak_kilobytes = 0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak_kilobytes = peak.unwrap_or(peak_kilobytes);
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success(), "cgt {arguments:?} failed");
    Run { seconds: started.elapsed().as_secs_f64(), megabytes: peak_kilobytes >> 10 }
}
