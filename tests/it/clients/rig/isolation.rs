use std::os::unix::fs::{MetadataExt, chown};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use tempfile::TempDir;

use crate::support::binary;

const INSIDE: &str = "CHAINWARD_ISOLATED";

/// Runs the calling test again, as an ordinary user in new namespaces, and only there its `story`.
///
/// The network has nothing but loopback, and no process outlives the test.
pub fn isolated(story: impl FnOnce()) {
    if env::var_os(INSIDE).is_some() {
        let devices = fs::read_to_string("/proc/net/dev").unwrap();
        let names = devices.lines().filter_map(|line| Some(line.split_once(':')?.0.trim()));
        assert_eq!(names.collect::<Vec<_>>(), ["lo"], "the network is not isolated");
        return story();
    }

    // Copies, because the build folder may be closed to the other user.
    let copies = TempDir::with_prefix("chainward-programs-").unwrap();
    let (tests, chainward) = (copies.path().join("tests"), copies.path().join("chainward"));
    install(&env::current_exe().unwrap(), &tests);
    install(&binary(), &chainward);

    let is_root = copies.path().metadata().unwrap().uid() == 0;
    let (namespace, user): (&[_], _) = if is_root {
        chown(&copies, Some(65534), None).unwrap();
        (&[], "--reuid=65534 --regid=65534 --clear-groups")
    } else {
        // Capabilities are kept for `ip` alone: Codex's sandbox refuses to start with any.
        (&["--map-current-user", "--keep-caps"], "--inh-caps=-all --ambient-caps=-all")
    };
    let tools = PathBuf::from(env::var_os("CHAINWARD_TOOLS").expect("CHAINWARD_TOOLS is not set"));
    let clients = tools.join("clients/node_modules/.bin");
    let output = Command::new("unshare")
        .args(["--net", "--pid", "--kill-child", "--mount-proc"])
        .args(namespace)
        .args(["sh", "-c", &format!("ip link set lo up && setpriv {user} \"$@\"; exit"), "sh"])
        .arg(tests)
        .args(["--exact", thread::current().name().unwrap(), "--ignored", "--nocapture"])
        .current_dir("/")
        .env_clear()
        .env(INSIDE, "1")
        .env("CHAINWARD_BINARY", chainward)
        .env("CHAINWARD_TOOLS", &tools)
        .env("PATH", format!("{}:/usr/sbin:/usr/bin:/sbin:/bin", clients.display()))
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    println!("{said}");
    assert!(said.contains("test result: ok. 1 passed"), "the story failed");
}

/// Takes away this story's own copy of the binary.
pub fn remove_binary() {
    fs::remove_file(env::var_os("CHAINWARD_BINARY").unwrap()).unwrap();
}

/// Copies in a child process. A file that we wrote could still be open in another thread's fork.
fn install(from: &Path, to: &Path) {
    assert!(Command::new("install").args([from, to]).status().unwrap().success());
}
