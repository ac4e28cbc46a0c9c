//! Apache Kafka on loopback. On the far side of each topic are Kafka's own client, and `kcat`.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const USER: &str = "throng";
pub const PASSWORD: &str = "of-a-test";

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub struct Broker {
    server: Child,
    operator: Child,
    directory: TempDir,
    /// `host:port`.
    pub address: String,
    /// For SCRAM-SHA-512 over TLS, with [`Self::certificate`].
    pub secure_address: String,
}

impl Broker {
    pub fn is_fetched() -> bool {
        Path::new(&jars()).is_dir()
    }

    /// With these topics, of four partitions each.
    pub fn start(topics: &[&str]) -> Self {
        assert!(Self::is_fetched(), "run `make apache-kafka` first");
        let directory = TempDir::new().unwrap();
        let place = directory.path().display();
        let [address, secure_address, controller] =
            [(); 3].map(|()| crate::reserve_address().to_string());
        let listeners = format!("PLAINTEXT://{address},SASL_SSL://{secure_address}");
        let settings = [
            include_str!("../kafka/server.properties").to_owned(),
            format!("listeners={listeners},CONTROLLER://{controller}"),
            format!("advertised.listeners={listeners}"),
            format!("controller.quorum.voters=1@{controller}"),
            format!("log.dirs={place}/logs"),
            format!("ssl.keystore.location={place}/both.pem"),
        ];
        std::fs::write(directory.path().join("server.properties"), settings.join("\n")).unwrap();

        let certify = "openssl req -config /dev/null -x509 -newkey rsa:2048 -nodes -subj /CN=kafka \
            -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem \
            && cat key.pem certificate.pem >both.pem";
        run(Command::new("sh").args(["-c", certify]).current_dir(&directory));
        let user = format!("SCRAM-SHA-512=[name={USER},password={PASSWORD}]");
        run(java(directory.path())
            .args(["kafka.tools.StorageTool", "format", "--config", "server.properties"])
            .args(["--cluster-id", "dGhyb25nLXRlc3RzLTAwMQ", "--add-scram", &user]));

        let server = serve(directory.path());
        let mut operator = java(directory.path());
        operator.args([&format!("{ROOT}/tests/kafka/Operator.java"), &address]);
        let operator = operator.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut broker = Self { server, operator, directory, address, secure_address };
        for topic in topics {
            broker.order(&format!("create {topic} 4"));
        }
        broker
    }

    pub fn certificate(&self) -> PathBuf {
        self.directory.path().join("certificate.pem")
    }

    /// Has `Operator.java` obey a line.
    pub fn order(&mut self, line: &str) {
        writeln!(self.operator.stdin.as_mut().unwrap(), "{line}").unwrap();
        let mut answer = String::new();
        BufReader::new(self.operator.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
        assert_eq!(answer, "done\n", "{line}");
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }

    /// It does not wait until the broker is ready.
    pub fn restart(&mut self) {
        self.server = serve(self.directory.path());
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

    pub fn kcat(&self, arguments: &[&str], input: &str) -> String {
        let mut kcat = Command::new("kcat");
        kcat.args(["-q", "-b", &self.address]).args(arguments);
        let mut kcat = kcat.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        kcat.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = kcat.wait_with_output().unwrap();
        assert!(output.status.success(), "kcat {arguments:?} failed");
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Broker {
    fn drop(&mut self) {
        for process in [&mut self.operator, &mut self.server] {
            process.kill().ok();
            process.wait().ok();
        }
    }
}

fn jars() -> String {
    std::env::var("THRONG_TEST_KAFKA").unwrap_or_else(|_| format!("{ROOT}/target/kafka"))
}

/// Small, and quick to start.
fn java(directory: &Path) -> Command {
    let mut java = Command::new("java");
    java.args(["-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]);
    java.args(["-cp", &format!("{}/*", jars())]);
    java.current_dir(directory);
    java
}

fn serve(directory: &Path) -> Child {
    java(directory).args(["kafka.Kafka", "server.properties"]).spawn().unwrap()
}

fn run(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
}
