//! Links the program so that it starts sooner. A compiler runs it once for each kernel, and most kernels are small.

use std::env;

/// What each saves is from `benches/compare.py khronos --only small`, of about 2.9 ms.
const PROGRAM_ARGUMENTS: [&str; 3] = [
    // At a fixed address, the tables need no relocation, and so their pages are not copied: 0.3 ms.
    "-no-pie",
    // Mangled names start with their module, so this keeps the code of a stage on few pages: 0.2 ms.
    "-Wl,--sort-section=name",
    // With the unwinder linked in, libgcc_s is not loaded: 0.15 ms.
    "-Wl,--push-state,--whole-archive,-Bstatic,-lgcc_eh,--pop-state",
];

/// The libraries are linked as usual, and so is a program for which `RUSTFLAGS` say anything of linking.
pub fn tune_program() {
    let is = |key: &str, value: &str| env::var(key).is_ok_and(|found| found == value);
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let is_chosen = ["link", "relocation-model", "crt-static", "sanitizer"].iter().any(|word| flags.contains(word));
    if is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") && is("PROFILE", "release") && !is_chosen
    {
        PROGRAM_ARGUMENTS.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    }
}
