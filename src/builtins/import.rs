//! Recognises the builtins among a module's imports, by name.

use super::table::{Builtin, builtins};
use crate::error::{Error, ErrorKind, Result};
use crate::mangle;
use crate::spirv::symbols::shared_name;
use crate::spirv::{Annotation, FPRoundingMode, Id, LinkageType, Module, Section, TypeId, view};
use foldhash::HashMap;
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

/// Why a builtin cannot be used with the types that it has.
#[derive(Debug, thiserror::Error)]
pub(super) enum SignatureError {
    #[error("`{variant}` cannot have the signature `{signature}`")]
    NotAccepted { variant: Variant, signature: String },
    #[error("a call of `{0}` does not match its declaration")]
    MismatchedCall(Variant),
}

impl Variant {
    /// The error for a call whose types are not those of the declaration.
    pub(crate) fn mismatched_call(self) -> Error {
        Error::caused_by(ErrorKind::Malformed, SignatureError::MismatchedCall(self))
            .with_help("declare the builtin once for each signature that it is called with")
    }

    /// The builtin that has this name, if any.
    fn named(name: &str) -> Option<Self> {
        let (stem, rounding) = split_suffix(name);
        let builtin = builtins().iter().find(|builtin| builtin.names().any(|known| known == stem))?;
        (rounding.is_none() || builtin.takes_rounding_mode()).then_some(Self { builtin, rounding })
    }
}

/// The name in `symbol` without its mangling, if it has the prefix. LLVM numbers a second function of the same name
/// after a dot.
fn builtin_name(symbol: &str) -> Option<&str> {
    mangle::own_name(symbol).filter(|name| name.starts_with(PREFIX))?.split('.').next()
}

fn split_suffix(name: &str) -> (&str, Option<FPRoundingMode>) {
    let split = SUFFIXES.iter().find_map(|&(suffix, mode)| Some((name.strip_suffix(suffix)?, Some(mode))));
    split.unwrap_or((name, None))
}

/// Why `name` is no builtin. The search for a suggestion is slow, so the error is made only to be shown.
fn unknown(name: &str) -> Error {
    /// Far more than any builtin's name, so that a vast one costs no time.
    const COMPARED: usize = 100;
    let (stem, _) = split_suffix(name);
    let suffix = &name[stem.len()..];
    if Variant::named(stem).is_some_and(|variant| variant.rounding.is_none()) {
        return Error::new(ErrorKind::Builtin, format!("the builtin `{stem}` takes no rounding mode"))
            .with_help(format!("call it without the suffix `{suffix}`"));
    }
    let wanted: String = stem.chars().take(COMPARED).flat_map(char::to_lowercase).collect();
    let distance = |known: &&str| strsim::damerau_levenshtein(&known.to_lowercase(), &wanted);
    let nearest = builtins().iter().flat_map(Builtin::names).min_by_key(distance).unwrap_or(PREFIX);
    Error::new(ErrorKind::Builtin, format!("unknown builtin `{name}`"))
        .with_help(format!("did you mean `{nearest}{suffix}`? `spirv-translate builtins` lists them all"))
}

/// The declaration of a function whose name has the builtins' prefix.
#[derive(Debug, Clone)]
pub(crate) struct Import {
    pub(crate) function: Id,
    pub(crate) function_type: TypeId,
    pub(crate) symbol: String,
    /// `None` if no builtin has the name.
    pub(crate) known: Option<Variant>,
}

impl Import {
    /// The builtin, or the error that says why the name is none.
    pub(crate) fn variant(&self) -> Result<Variant> {
        self.known.ok_or_else(|| unknown(builtin_name(&self.symbol).unwrap_or_default()))
    }
}

/// The builtins that `module` declares, in order. A function that it defines is an ordinary one, whatever its name.
pub(crate) fn imports(module: &Module) -> Result<Vec<Import>> {
    let declarations = module.section(Section::Declarations).functions().map(|function| function.header);
    let mut types: HashMap<Id, TypeId> = declarations.map(|header| (header.result, header.function_type)).collect();
    let mut imports = Vec::new();
    if types.is_empty() {
        return Ok(imports);
    }
    // The names with the prefix that are on no function, and so on a group. Its first target takes the name away.
    let mut groups: HashMap<Id, Option<String>> = HashMap::default();
    let mut add = |function: Id, function_type: TypeId, symbol: String| {
        let known = builtin_name(&symbol).and_then(Variant::named);
        imports.push(Import { function, function_type, symbol, known });
    };
    for inst in module.section(Section::Annotations).iter() {
        if let Some(found) = Annotation::of(inst)
            && let Some((symbol, LinkageType::Import)) = found.linkage()
        {
            let id = found.target();
            let symbol = String::from_utf8_lossy(&symbol);
            if builtin_name(&symbol).is_none() {
                continue;
            }
            match types.remove(&id) {
                Some(function_type) => add(id, function_type, symbol.into()),
                None => _ = groups.insert(id, Some(symbol.into())),
            }
        } else if let Some(applied) = view::GroupDecorate::matching(inst)
            && let Some(symbol) = groups.get_mut(&applied.group)
        {
            for &target in applied.targets {
                if let Some(function_type) = types.remove(&target) {
                    add(target, function_type, symbol.take().ok_or_else(|| shared_name(target))?);
                }
            }
        }
    }
    Ok(imports)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(symbol: &str) -> Option<Result<String, String>> {
        let name = builtin_name(symbol)?;
        Some(Variant::named(name).map(|variant| variant.to_string()).ok_or_else(|| unknown(name).help().into()))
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
