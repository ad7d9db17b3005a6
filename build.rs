//! Links release binaries statically on Linux with glibc, as loading libraries is slow for a hook.
//!
//! `-C target-feature=+crt-static` would do it, but only beside `--target`, and neither can come
//! with a package to `cargo install`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// The shared libraries that `std` asks for, and the archives that take the place of each.
const STAND_INS: [(&str, &[&str]); 3] = [
    ("libc.so", &["libc.a", "libgcc.a", "libgcc_eh.a"]),
    ("libgcc_s.so", &["libgcc.a", "libgcc_eh.a"]),
    ("libm.so", &["libm.a"]),
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=link/hot.ld");
    println!("cargo::rerun-if-env-changed=CHAINWARD_DYNAMIC");
    let is_wanted = variable("PROFILE") == "release"
        && variable("TARGET") == variable("HOST")
        && variable("TARGET").ends_with("-linux-gnu")
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
        && variable("CHAINWARD_DYNAMIC").is_empty();
    let folder = PathBuf::from(variable("OUT_DIR"));
    if is_wanted && has_static_libc() {
        for (library, archives) in STAND_INS {
            fs::write(folder.join(library), format!("GROUP({})\n", archives.join(" ")))?;
        }
        for library in ["libdl.so", "libpthread.so", "librt.so", "libutil.so"] {
            fs::write(folder.join(library), format!("GROUP({})\n", library.replace(".so", ".a")))?;
        }
        // At a fixed address there are no pointers to patch at each start.
        for argument in [&format!("-L{}", folder.display()), "-static", "-no-pie"] {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
        // Gathering the hook's functions spares it mapping the rest.
        if links_with_own_lld() {
            let script = Path::new(&variable("CARGO_MANIFEST_DIR")).join("link/hot.ld");
            println!("cargo::rustc-link-arg-bins=-T{}", script.display());
        }
    }
    Ok(())
}

/// GNU ld takes minutes over the patterns in `hot.ld`, and other linkers cannot read it.
fn links_with_own_lld() -> bool {
    let answer = Command::new(variable("RUSTC")).args(["--print", "target-libdir"]).output();
    let has_lld = answer.is_ok_and(|it| {
        Path::new(String::from_utf8_lossy(&it.stdout).trim()).join("../bin/gcc-ld/ld.lld").exists()
    });
    has_lld
        && variable("TARGET") == "x86_64-unknown-linux-gnu"
        && variable("RUSTC_LINKER").is_empty()
        && !variable("CARGO_ENCODED_RUSTFLAGS").contains("link")
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// Fedora and Nix package it apart from the rest of the C library.
fn has_static_libc() -> bool {
    let linker = env::var("RUSTC_LINKER").unwrap_or_else(|_| "cc".to_owned());
    let answer = Command::new(linker).arg("-print-file-name=libc.a").output();
    answer.is_ok_and(|it| Path::new(String::from_utf8_lossy(&it.stdout).trim()).is_absolute())
}
