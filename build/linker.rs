//! Links the program so that it starts sooner. A compiler runs it once for each kernel, and most kernels are small.

use std::path::Path;
use std::{env, fs, io};

/// The libraries are linked as usual, and so is a program for which the user has chosen anything about linking.
pub fn tune_program(out: &Path) -> io::Result<()> {
    let is = |key: &str, value: &str| env::var(key).is_ok_and(|found| found == value);
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let is_chosen = env::var_os("RUSTC_LINKER").is_some()
        || ["link", "relocation-model", "crt-static", "sanitizer"].iter().any(|word| flags.contains(word));
    let is_usual = is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") && !is_chosen;
    if !is_usual || !is("PROFILE", "release") {
        return Ok(());
    }
    let script = out.join("hot_functions.ld");
    fs::write(&script, ordering(&fs::read_to_string("build/hot_functions.txt")?))?;
    let arguments = [
        // Linux maps a program 64 kB at a time. With the code that runs in one place, it maps less.
        &format!("-T{}", script.display()),
        // At a fixed address, the tables need no relocation, and so their pages are not copied.
        "-no-pie",
        // With the unwinder linked in, libgcc_s is not loaded.
        "-Wl,--push-state,--whole-archive,-Bstatic,-lgcc_eh,--pop-state",
    ];
    arguments.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    Ok(())
}

/// A linker script that puts the functions of `list` first, in its order.
fn ordering(list: &str) -> String {
    let names = list.lines().filter(|line| !line.starts_with('#'));
    let rows: String = names.map(|name| format!("*(.text.{name} .text.unlikely.{name})\n")).collect();
    format!("SECTIONS {{ .text.hot : {{\n{rows}}} }} INSERT BEFORE .text;\n")
}
