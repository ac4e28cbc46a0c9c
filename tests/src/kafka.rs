//! Three Kafka brokers on loopback: librdkafka's mock cluster, which speaks the real protocol. `kcat`
//! runs it, and is the client on the far side of each topic.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub struct Brokers {
    process: Child,
    /// `host:port,host:port,host:port`.
    pub addresses: String,
}

impl Brokers {
    /// With these topics, of four partitions each. `None` after saying that the test is skipped.
    pub fn start(topics: &[&str]) -> Option<Self> {
        // The cluster replaces the broker that is named, and lasts as long as this producer waits.
        let started = Command::new("kcat")
            .args(["-P", "-t", "idle", "-b", "127.0.0.1:1", "-X", "test.mock.num.brokers=3"])
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        let Ok(mut process) = started else {
            crate::skip("kcat is not installed");
            return None;
        };
        let mut log = BufReader::new(process.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        let addresses = log.find_map(|line| Some(line.split_once("replaced with ")?.1.to_owned()));
        let brokers = Self { addresses: addresses.expect("kcat started no cluster"), process };
        for topic in topics {
            // Asking about a topic creates it.
            brokers.kcat(&["-L", "-t", topic], "");
        }
        Some(brokers)
    }

    /// Each line is a key, a tab and a value. `flags` are more of kcat's.
    pub fn produce(&self, topic: &str, flags: &[&str], lines: impl IntoIterator<Item = String>) {
        let input: String = lines.into_iter().map(|line| line + "\n").collect();
        self.kcat(&[&["-P", "-t", topic, "-K", "\t"], flags].concat(), &input);
    }

    /// All of a topic, as `{partition, key, headers, payload}`, each partition in order.
    pub fn read(&self, topic: &str) -> Vec<Value> {
        let lines = self.kcat(&["-C", "-t", topic, "-e", "-J", "-X", "fetch.wait.max.ms=10"], "");
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn kcat(&self, arguments: &[&str], input: &str) -> String {
        let mut kcat = Command::new("kcat");
        kcat.args(["-q", "-b", &self.addresses]).args(arguments);
        let mut kcat = kcat.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        kcat.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = kcat.wait_with_output().unwrap();
        assert!(output.status.success(), "kcat {arguments:?} failed");
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Brokers {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
