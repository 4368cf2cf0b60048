//! Recognises the builtins among a module's imports, by name.

use super::table::{Builtin, builtins};
use crate::error::{Error, ErrorKind, Result};
use crate::mangle;
use crate::spirv::{Annotation, FPRoundingMode, Id, LinkageType, Module, Op, Section};
use rustc_hash::FxHashMap;
use std::fmt;

pub(crate) const PREFIX: &str = "__builtin_spirv_";

/// A call cannot carry `FPRoundingMode`, so the mode is a suffix of the name.
pub(super) const SUFFIXES: [(&str, FPRoundingMode); 4] = [
    ("_rte", FPRoundingMode::RTE),
    ("_rtz", FPRoundingMode::RTZ),
    ("_rtp", FPRoundingMode::RTP),
    ("_rtn", FPRoundingMode::RTN),
];

/// All that a builtin's name says. It prints as that name, in its main spelling.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Variant {
    pub(crate) builtin: &'static Builtin,
    pub(crate) rounding: Option<FPRoundingMode>,
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = SUFFIXES.iter().find(|&&(_, mode)| Some(mode) == self.rounding);
        write!(f, "{}{}", self.builtin.name(), suffix.map_or("", |(suffix, _)| suffix))
    }
}

impl Variant {
    /// The error for a call whose types are not those of the declaration.
    pub(crate) fn mismatched_call(self) -> Error {
        Error::malformed(format!("a call of `{self}` does not match its declaration"))
            .with_help("declare the builtin once for each signature that it is called with")
    }

    /// What `symbol` names: `None` for an ordinary function, and an error if it has the prefix but is no builtin.
    pub(crate) fn named(symbol: &str) -> Option<Result<Self>> {
        let name = mangle::own_name(symbol).filter(|name| name.starts_with(PREFIX))?;
        // LLVM numbers a second function of the same name.
        let name = name.split_once('.').map_or(name, |(name, _)| name);
        let split = SUFFIXES.iter().find_map(|&(suffix, mode)| Some((name.strip_suffix(suffix)?, Some(mode))));
        let (stem, rounding) = split.unwrap_or((name, None));
        Some(match builtins().iter().find(|builtin| builtin.name() == stem || builtin.spellings().contains(&stem)) {
            Some(builtin) if rounding.is_none() || builtin.takes_rounding_mode() => Ok(Self { builtin, rounding }),
            Some(_) => Err(Error::new(ErrorKind::Builtin, format!("the builtin `{stem}` takes no rounding mode"))
                .with_help(format!("call it without the suffix `{}`", &name[stem.len()..]))),
            None => Err(unknown(name, stem)),
        })
    }
}

fn unknown(name: &str, stem: &str) -> Error {
    /// Far more than any builtin's name, so that a vast one costs no time.
    const COMPARED: usize = 100;
    let wanted: String = stem.chars().take(COMPARED).flat_map(char::to_lowercase).collect();
    let known =
        builtins().iter().flat_map(|builtin| [builtin.name()].into_iter().chain(builtin.spellings().iter().copied()));
    let nearest =
        known.min_by_key(|known| strsim::damerau_levenshtein(&known.to_lowercase(), &wanted)).unwrap_or(PREFIX);
    Error::new(ErrorKind::Builtin, format!("unknown builtin `{name}`")).with_help(format!(
        "did you mean `{nearest}{}`? `spirv-translate builtins` lists them all",
        &name[stem.len()..]
    ))
}

/// The declaration of a function whose name has the builtins' prefix.
#[derive(Debug, Clone)]
pub(crate) struct Import {
    pub(crate) function: Id,
    pub(crate) function_type: Id,
    pub(crate) symbol: String,
    pub(crate) variant: Result<Variant>,
}

/// The builtins that `module` declares, in order. A function that it defines is an ordinary one, whatever its name.
pub(crate) fn imports(module: &Module) -> Vec<Import> {
    let declarations = module.section(Section::Declarations).iter().filter(|inst| inst.op() == Op::Function);
    let mut types: FxHashMap<Id, Id> = declarations.map(|inst| (inst.result(), inst.argument(1))).collect();
    let (mut imports, mut groups) = (Vec::new(), FxHashMap::default());
    let mut add = |function: Id, symbol: &str| {
        let found = types.remove(&function).and_then(|function_type| Some((function_type, Variant::named(symbol)?)));
        imports.extend(found.map(|(function_type, variant)| Import {
            function,
            function_type,
            symbol: symbol.into(),
            variant,
        }));
    };
    for inst in module.section(Section::Annotations).iter() {
        if let Some((symbol, LinkageType::Import)) = Annotation::of(inst).and_then(Annotation::linkage) {
            let symbol = String::from_utf8_lossy(&symbol).into_owned();
            add(inst.operand(0), &symbol);
            groups.insert(inst.operand(0), symbol);
        } else if let (Op::GroupDecorate, &[group, function, ..]) = (inst.op(), inst.operands()) {
            // Two functions cannot have one name, so such a group has one target.
            groups.get(&group).into_iter().for_each(|symbol| add(function, symbol));
        }
    }
    imports
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(symbol: &str) -> Option<Result<String, String>> {
        Variant::named(symbol)
            .map(|found| found.map(|variant| variant.to_string()).map_err(|error| error.help().into()))
    }

    #[test]
    fn the_prefix_is_anchored() {
        for symbol in
            ["_Z19boo__builtin_spirv_fs", "x__builtin_spirv_ConvertE4M3ToFP16EXT", "_Z3foo17__builtin_spirv_x"]
        {
            assert_eq!(read(symbol), None, "{symbol}");
        }
        assert_eq!(read("_ZN2ns36__builtin_spirv_ConvertE4M3ToFP16EXTEc"), None);
    }

    #[test]
    fn parameters_and_spellings_do_not_matter() {
        let main = "__builtin_spirv_ConvertE4M3ToFP16EXT";
        let numbered = format!("{main}.2");
        for symbol in [
            main,
            &numbered,
            "_Z36__builtin_spirv_ConvertE4M3ToFP16EXT?!",
            "_Z38__builtin_spirv_ConvertE4M3ToFP16INTELc",
        ] {
            assert_eq!(read(symbol), Some(Ok(main.into())), "{symbol}");
        }
    }

    #[test]
    fn a_misspelling_gets_a_suggestion() {
        let help = read("__builtin_spirv_ConvertFp16ToE4M3EXT_rtz").unwrap().unwrap_err();
        assert!(help.contains("`__builtin_spirv_ConvertFP16ToE4M3EXT_rtz`"), "{help}");
        assert!(
            read("__builtin_spirv_StochasticRoundFP16ToE4M3INTEL_rtz")
                .unwrap()
                .unwrap_err()
                .contains("without the suffix")
        );
    }
}
