//! What each step took, and the table of them all.

use std::fmt;

pub struct Timing {
    pub script: &'static str,
    pub step: &'static str,
    /// Of requests, rows or records.
    pub count: u64,
    pub seconds: f64,
    pub server_cpu_seconds: f64,
    pub server_peak_mb: f64,
    /// Zero if the step ran no command.
    pub command_peak_mb: f64,
}

impl Timing {
    fn rate(&self) -> f64 {
        self.count as f64 / self.seconds
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { script, step, count, seconds, server_cpu_seconds: cpu, .. } = self;
        write!(f, "{script:17} {step:18} {count:>10} in {seconds:6.2} s; ")?;
        write!(f, "server {cpu:6.2} s of CPU, {:4.0} MB", self.server_peak_mb)?;
        if self.command_peak_mb > 0.0 {
            write!(f, "; command {:.0} MB", self.command_peak_mb)?;
        }
        Ok(())
    }
}

/// A row for each step at its last size. The worst is first: the lowest rate, after slowing down
/// once more as it did from the first size.
pub fn print(timings: &[Timing], empty_route: f64) {
    let mut rows: Vec<(&Timing, &Timing)> = Vec::new();
    for timing in timings {
        match rows.iter_mut().find(|(it, _)| (it.script, it.step) == (timing.script, timing.step)) {
            Some((_, last)) => *last = timing,
            None => rows.push((timing, timing)),
        }
    }
    let outlook =
        |(first, last): &(&Timing, &Timing)| last.rate() * (last.rate() / first.rate()).min(1.0);
    rows.sort_by(|a, b| outlook(a).total_cmp(&outlook(b)));

    println!("The empty route answers {empty_route:.0} requests a second.\n");
    line(["script", "step", "count", "a second", "× empty", "× smaller", "CPU µs each"]);
    line(["---", "---", "--:", "--:", "--:", "--:", "--:"]);
    for (first, last) in rows {
        line([
            last.script,
            last.step,
            &last.count.to_string(),
            &format!("{:.0}", last.rate()),
            &format!("{:.3}", last.rate() / empty_route),
            &format!("{:.2}", last.rate() / first.rate()),
            &format!("{:.1}", last.server_cpu_seconds * 1e6 / last.count as f64),
        ]);
    }
}

fn line([script, step, count, rate, to_empty, to_smaller, cpu]: [&str; 7]) {
    println!(
        "| {script:17} | {step:18} | {count:>10} | {rate:>8} | {to_empty:>7} | {to_smaller:>9} | {cpu:>11} |"
    );
}
