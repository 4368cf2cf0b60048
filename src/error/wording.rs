//! Rewords a remedy for the callers of the library, who have options and functions where the program has flags.

/// What a remedy says to a user of the program, and what it says to a caller.
const PHRASES: &[(&str, &str)] = &[
    ("`--emit spv`", "`to_builtins`"),
    (", with `--emit bc`", " instead of text"),
    ("`--no-check`", "the option `check=false`"),
    ("`--allow-intrinsics PREFIX` or `--spirv-allow-unknown-intrinsics`", "the option `allow_unknown_intrinsics`"),
    ("`spirv-translate llvm-spirv -r --spec-const`", "the option `specialize`"),
    ("`spirv-translate --help`", "the manual"),
    ("(`--ext`)", "(`ext`)"),
];

/// The flags that have an option of the same name, and the same values.
const FLAGS: &[&str] = &["ext", "max-version", "emulate", "debug-info", "debug-extras", "debug-macros"];

pub(super) fn for_library(help: &str) -> String {
    let help = PHRASES.iter().fold(help.to_owned(), |help, (flags, options)| help.replace(flags, options));
    FLAGS.iter().fold(help, |help, flag| {
        let option = format!("the option `{}", flag.replace('-', "_"));
        help.replace(&format!("`--{flag} "), &format!("{option}=")).replace(&format!("`--{flag}"), &option)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{fs, path::Path};

    #[test]
    fn a_flag_becomes_an_option_with_its_value() {
        assert_eq!(for_library("use `--max-version 1.4`"), "use the option `max_version=1.4`");
        assert_eq!(for_library("`--ext` or `--emulate=int4`"), "the option `ext` or the option `emulate=int4`");
        assert_eq!(for_library("run `spirv-opt --compact-ids`"), "run `spirv-opt --compact-ids`");
    }

    fn assert_reworded(path: &Path) {
        if path.is_dir() {
            return fs::read_dir(path).unwrap().for_each(|entry| assert_reworded(&entry.unwrap().path()));
        }
        let source = fs::read_to_string(path).unwrap();
        let code = source.lines().take_while(|&line| line != "mod tests {");
        for line in code.filter(|line| !line.trim_start().starts_with("//")) {
            assert!(!for_library(line).contains("`--"), "{}: add a row for the flag in {line}", path.display());
        }
    }

    #[test]
    fn every_flag_that_the_library_mentions_has_a_row() {
        let sources = fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path());
        sources
            .filter(|path| !path.ends_with("cli") && !path.ends_with("error"))
            .for_each(|path| assert_reworded(&path));
    }
}
