//! The options by name, for the bindings and for whoever reads options from text.

use super::Options;
use crate::error::{Error, ErrorKind, Result};
use std::collections::BTreeMap;
use std::str::FromStr;

/// How an option takes its value.
#[derive(Clone, Copy)]
enum Setter {
    /// `true` or `false`.
    Switch(fn(&mut Options, bool)),
    Text(fn(&mut Options, &str) -> Result<()>),
}

use Setter::{Switch, Text};

/// `docs/library.md` and `capi/spirv_translate.h` list the same names.
const OPTIONS: &[(&str, Setter)] = &[
    ("address-spaces", Text(|options, list| address_spaces(list).map(|map| options.address_spaces = map))),
    ("allow-unknown-intrinsics", Text(allow_intrinsics)),
    ("argument-names", Switch(|options, on| options.argument_names = on)),
    ("check", Switch(|options, on| options.skip_check = !on)),
    ("code-section", Switch(|options, on| options.code_section = on)),
    ("debug-extras", Switch(|options, on| options.debug_extras = on)),
    ("debug-info", Text(|options, text| text.parse().map(|form| options.debug_info = form))),
    ("debug-macros", Switch(|options, on| options.debug_macros = on)),
    ("emulate", Text(|options, list| list.parse().map(|families| options.emulate = families))),
    ("ext", Text(|options, list| list.parse().map(|extensions| options.extensions = extensions))),
    ("fp-contract", Text(|options, text| text.parse().map(|mode| options.contraction = mode))),
    (
        "function-address-space",
        Text(|options, text| number("address space", text).map(|space| options.function_address_space = Some(space))),
    ),
    ("handles-as-pointers", Switch(|options, on| options.handles_as_pointers = on)),
    ("keep-hints", Switch(|options, on| options.keep_hints = on)),
    ("max-version", Text(|options, text| text.parse().map(|version| options.max_version = Some(version)))),
    (
        "memory-budget",
        Text(|options, text| number("count of bytes", text).map(|bytes| options.memory_budget = Some(bytes))),
    ),
    ("preserve-argument-types", Switch(|options, on| options.preserve_argument_types = on)),
    ("preserve-auxdata", Switch(|options, on| options.preserve_auxdata = on)),
    ("promote-variables", Switch(|options, on| options.promote_variables = on)),
    (
        "specialize",
        Switch(|options, on| options.specialize = on.then(|| options.specialize.take().unwrap_or_default())),
    ),
    ("target-env", Text(|options, text| text.parse().map(|names| options.call_names = names))),
    ("triple", Text(set_triple)),
    ("unpacked", Switch(|options, on| options.unpacked = on)),
    ("verbose", Switch(|options, on| options.verbose = on)),
];

impl Options {
    /// Sets an option by the name that the C API, Python and [`Error::help`] have for it, in place of any earlier
    /// value. In a name, `_` is as good as `-`. The error for an unknown name lists them all.
    ///
    /// ```
    /// let mut options = spirv_translate::Options::default();
    /// options.set("max-version", "1.4")?;
    /// assert_eq!(options.max_version, Some(spirv_translate::Version::V1_4));
    /// # Ok::<(), spirv_translate::Error>(())
    /// ```
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let dashed = name.replace('_', "-");
        let Some(&(_, setter)) = OPTIONS.iter().find(|row| row.0 == dashed) else {
            let names: Vec<String> = OPTIONS.iter().map(|row| row.0.replace('-', "_")).collect();
            return Err(refusal(format!("unknown option `{name}`"), format!("choose from {}", names.join(", "))));
        };
        match setter {
            Text(set) => set(self, value),
            Switch(set) => value
                .parse()
                .map(|on| set(self, on))
                .map_err(|_| refusal(format!("`{name}` is `true` or `false`, not `{value}`"), "give one of the two")),
        }
    }
}

fn refusal(message: String, help: impl Into<String>) -> Error {
    Error::new(ErrorKind::Options, message).with_help(help)
}

fn number<T: FromStr>(what: &str, text: &str) -> Result<T> {
    text.trim().parse().map_err(|_| refusal(format!("`{text}` is no {what}"), "give a decimal number"))
}

fn address_spaces(list: &str) -> Result<BTreeMap<u32, u32>> {
    let pair = |pair: &str| {
        let unpaired = || refusal(format!("`{pair}` is no pair of address spaces"), "write `FROM:TO,...`");
        let (from, to) = pair.split_once(':').ok_or_else(unpaired)?;
        Ok((number("address space", from)?, number("address space", to)?))
    };
    list.split_terminator(',').map(pair).collect()
}

fn allow_intrinsics(options: &mut Options, list: &str) -> Result<()> {
    // The empty prefix allows all. An empty list stands for it, but a stray comma does not.
    let prefixes = list.split(',').filter(|prefix| !prefix.is_empty() || list.is_empty());
    options.unknown_intrinsics = prefixes.map(String::from).collect();
    Ok(())
}

fn set_triple(options: &mut Options, triple: &str) -> Result<()> {
    options.triple = Some(triple.into());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stray_comma_does_not_allow_every_intrinsic() {
        let mut options = Options::default();
        for (list, prefixes) in [("llvm.genx.,", ["llvm.genx."]), ("", [""])] {
            options.set("allow-unknown-intrinsics", list).unwrap();
            assert_eq!(options.unknown_intrinsics, prefixes);
        }
    }

    #[test]
    fn a_switch_sets_the_field_of_its_name() {
        for (name, _) in OPTIONS.iter().filter(|(name, setter)| matches!(setter, Switch(_)) && *name != "check") {
            let field = name.replace('-', "_");
            let mut options = Options::default();
            options.set(&field, "true").unwrap();
            let shown = format!("{options:?}");
            assert!(shown.contains(&format!(" {field}: true")) || shown.contains(&format!(" {field}: Some")), "{name}");
        }
    }

    #[test]
    fn the_manual_and_the_header_have_every_name() {
        for (name, _) in OPTIONS {
            assert!(include_str!("../../docs/library.md").contains(&format!("`{name}`")), "{name}");
            assert!(include_str!("../../capi/spirv_translate.h").contains(&format!("\"{name}\"")), "{name}");
        }
    }
}
