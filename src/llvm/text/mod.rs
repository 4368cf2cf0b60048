//! Text IR: its reader and its writer, and the spellings that both need.

mod lexer;
mod literal;
mod read;
mod show;
mod write;

pub(super) use read::read;

use super::Flags;

/// The keywords of [`Flags`], in the order in which LLVM writes them.
const FLAG_KEYWORDS: [(&str, Flags); 16] = [
    ("fast", Flags::FAST),
    ("reassoc", Flags::ALLOW_REASSOC),
    ("nnan", Flags::NO_NANS),
    ("ninf", Flags::NO_INFS),
    ("nsz", Flags::NO_SIGNED_ZEROS),
    ("arcp", Flags::ALLOW_RECIPROCAL),
    ("contract", Flags::ALLOW_CONTRACT),
    ("afn", Flags::APPROX_FUNC),
    ("inbounds", Flags::IN_BOUNDS),
    ("nuw", Flags::NO_UNSIGNED_WRAP),
    ("nsw", Flags::NO_SIGNED_WRAP),
    ("nusw", Flags::NO_SIGNED_WRAP),
    ("exact", Flags::EXACT),
    ("disjoint", Flags::DISJOINT),
    ("nneg", Flags::NON_NEGATIVE),
    ("samesign", Flags::SAME_SIGN),
];

impl Flags {
    /// The keywords that spell these flags, each with those that it stands for.
    pub(crate) fn keywords(mut self) -> impl Iterator<Item = (&'static str, Flags)> {
        FLAG_KEYWORDS.into_iter().filter(move |&(_, flags)| {
            let is_set = self.contains(flags);
            self = if is_set { self.without(flags) } else { self };
            is_set
        })
    }
}

/// The calling conventions that have a keyword and may be met on a SPIR-V target.
const CONVENTIONS: [(&str, u8); 10] = [
    ("ccc", 0),
    ("fastcc", 8),
    ("coldcc", 9),
    ("ptx_kernel", 71),
    ("ptx_device", 72),
    ("spir_func", 75),
    ("spir_kernel", 76),
    ("intel_ocl_bicc", 77),
    ("amdgpu_kernel", 91),
    ("x86_regcallcc", 92),
];
