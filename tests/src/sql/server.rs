//! Throwaway PostgreSQL and MariaDB servers on loopback, which let the shop in only over TLS.

use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use throng_sql::Dialect;

pub const PASSWORD: &str = "open-sesame";

/// The server dies, and its files go, when this is dropped or the process ends in any way.
pub struct Server {
    pub dialect: Dialect,
    pub port: u16,
    program: PathBuf,
    dir: PathBuf,
    process: Option<Child>,
    janitor: Child,
}

impl Server {
    /// The server's program, if it is installed. MySQL serves where there is no MariaDB, or where
    /// `THRONG_TEST_MYSQLD` names it.
    pub fn find(dialect: Dialect) -> Option<PathBuf> {
        let path = env::var_os("PATH").unwrap_or_default();
        let debian = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let dirs: Vec<_> = (env::split_paths(&path).chain(["/usr/sbin".into()]))
            .chain(debian.map(|version| version.path().join("bin")))
            .collect();
        let named = |name| dirs.iter().map(|dir| dir.join(name)).find(|file| file.is_file());
        match dialect {
            Dialect::Postgres => named("postgres")?.canonicalize().ok(),
            Dialect::MySql => (env::var_os("THRONG_TEST_MYSQLD").map(PathBuf::from))
                .or_else(|| named("mariadbd").or_else(|| named("mysqld"))),
        }
    }

    pub fn create(dialect: Dialect, program: PathBuf) -> Self {
        let dir = tempfile::Builder::new().prefix("throng-sql-").tempdir().unwrap().keep();
        let port = crate::reserve_address().port();
        // Its input closes when we go, even by SIGKILL or with the server held in a static.
        let sweep =
            r#"read _; [ -f "$1/pid" ] && kill -$2 "$(cat "$1/pid")" && sleep 1; rm -rf "$1""#;
        let janitor = Command::new("sh")
            .args(["-c", sweep, "sh"])
            .arg(&dir)
            .arg(crash_signal(dialect))
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut server = Self { dialect, port, program, dir, process: None, janitor };
        if let Some((uid, gid)) = server.other_user() {
            std::os::unix::fs::chown(&server.dir, Some(uid), Some(gid)).unwrap();
        }
        server.make_certificates();
        server.initialize();
        server.start();
        server
    }

    /// The authority that signed the server's certificate, which is for 127.0.0.1 only.
    pub fn ca_file(&self) -> PathBuf {
        self.dir.join("ca.pem")
    }

    /// Starts the server, and returns once it takes connections.
    pub fn start(&mut self) {
        let (dir, port) = (self.dir.display(), self.port);
        let (arguments, ready) = match self.dialect {
            Dialect::Postgres => (
                format!(
                    "-D data -h 127.0.0.1 -p {port} --unix_socket_directories= --ssl=on \
                     --ssl_cert_file={dir}/server.pem --ssl_key_file={dir}/server.key \
                     --hba_file={dir}/hba --lc_messages=C --timezone=Asia/Kathmandu"
                ),
                "ready to accept connections",
            ),
            // A lax mode, an odd zone and Latin-1: delivery must not lean on good defaults.
            Dialect::MySql => (
                format!(
                    "--no-defaults --datadir={dir}/data --bind-address=127.0.0.1 --port={port} \
                     --socket={dir}/socket --loose-mysqlx=off --init-file={dir}/init.sql \
                     --ssl-cert={dir}/server.pem --ssl-key={dir}/server.key --skip-name-resolve \
                     --sql-mode= --default-time-zone=+05:45 --character-set-server=latin1 \
                     --max-connect-errors=1000000 --tmpdir={dir}"
                ),
                "ready for connections",
            ),
        };
        let log = self.dir.join("log");
        let mut command = self.command(&self.program, &arguments);
        let process =
            self.process.insert(command.stderr(fs::File::create(&log).unwrap()).spawn().unwrap());
        fs::write(self.dir.join("pid"), process.id().to_string()).unwrap();
        let deadline = Instant::now() + Duration::from_secs(120);
        loop {
            let log = String::from_utf8_lossy(&fs::read(&log).unwrap()).into_owned();
            if log.contains(ready) {
                return;
            }
            let is_starting = process.try_wait().unwrap().is_none() && Instant::now() < deadline;
            assert!(is_starting, "the server did not start:\n{log}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Ends the server with no shutdown, so that it has to recover when it starts again.
    pub fn crash(&mut self) {
        if let Some(mut process) = self.process.take() {
            let kill = format!("kill -{} {}", crash_signal(self.dialect), process.id());
            let _ = Command::new("sh").args(["-c", &kill]).status();
            let _ = fs::remove_file(self.dir.join("pid"));
            let _ = process.wait();
        }
    }

    fn make_certificates(&self) {
        fs::write(self.dir.join("names"), "subjectAltName=IP:127.0.0.1").unwrap();
        for arguments in [
            "ecparam -name prime256v1 -genkey -noout -out ca.key",
            "ecparam -name prime256v1 -genkey -noout -out server.key",
            "req -x509 -key ca.key -subj /CN=authority -days 2 -out ca.pem",
            "req -new -key server.key -subj /CN=server -out request",
            "x509 -req -in request -CA ca.pem -CAkey ca.key -set_serial 1 -days 2 -extfile names \
             -out server.pem",
        ] {
            self.run(Path::new("openssl"), arguments);
        }
        self.run(Path::new("chmod"), "600 server.key");
    }

    fn initialize(&self) {
        let write = |name, text: &str| fs::write(self.dir.join(name), text).unwrap();
        let data = format!("--datadir={}/data", self.dir.display());
        if self.dialect == Dialect::Postgres {
            write("password", PASSWORD);
            write("hba", "hostssl all all 127.0.0.1/32 scram-sha-256\n");
            let arguments = "-D data -U shop --pwfile=password -E UTF8 --locale=C --no-sync";
            return self.run(&self.program.with_file_name("initdb"), arguments);
        }
        let user = "shop@'127.0.0.1'";
        write(
            "init.sql",
            &format!(
                "CREATE USER IF NOT EXISTS {user} IDENTIFIED BY '{PASSWORD}' REQUIRE SSL;\n\
                 GRANT ALL ON *.* TO {user} WITH GRANT OPTION;\n"
            ),
        );
        let installer = self.program.with_file_name("../bin/mariadb-install-db");
        if installer.is_file() {
            let tmpdir = format!("--tmpdir={}", self.dir.display());
            self.run(&installer, &format!("--no-defaults {data} {tmpdir} --skip-name-resolve"));
        } else {
            self.run(&self.program, &format!("--no-defaults --initialize-insecure {data}"));
        }
    }

    fn run(&self, program: &Path, arguments: &str) {
        let output = self.command(program, arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{program:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }

    fn command(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.dir);
        command.stdin(Stdio::null()).stdout(Stdio::null());
        if let Some((uid, gid)) = self.other_user() {
            command.uid(uid).gid(gid);
        }
        command
    }

    /// Neither server runs as root, so root runs them as `nobody`.
    fn other_user(&self) -> Option<(u32, u32)> {
        let is_root = tempfile::tempfile().unwrap().metadata().unwrap().uid() == 0;
        is_root.then_some((65534, 65534))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.crash();
        // Waiting closes its input first.
        let _ = self.janitor.wait();
    }
}

/// SIGKILL would leave PostgreSQL's sessions running. SIGQUIT ends them all at once.
fn crash_signal(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Postgres => "QUIT",
        Dialect::MySql => "KILL",
    }
}
