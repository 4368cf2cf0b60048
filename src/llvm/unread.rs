//! The attributes that the readers pass over.
//!
//! Each is a promise to optimisers, a request for instrumentation, or a choice among a processor's registers, stack
//! frames and exception tables. None changes what a SPIR-V module computes.

/// Those of LLVM 15 to 23, with their numbers in bitcode.
#[rustfmt::skip]
const UNREAD: &[(&str, u8)] = &[
    ("alignstack", 25), ("allocalign", 80), ("allockind", 82), ("allocptr", 81), ("allocsize", 51), ("argmemonly", 45),
    ("builtin", 35), ("coro_elide_safe", 98), ("coro_only_destroy_when_complete", 90), ("dead_on_return", 103),
    ("dead_on_unwind", 91), ("denormal_fpenv", 106), ("disable_sanitizer_instrumentation", 78), ("flatten", 108),
    ("fn_ret_thunk_extern", 84), ("hybrid_patchable", 95), ("inaccessiblemem_or_argmemonly", 50),
    ("inaccessiblememonly", 49), ("inalloca", 38), ("initializes", 94), ("jumptable", 40), ("naked", 7), ("nest", 8),
    ("nocf_check", 56), ("nocreateundeforpoison", 105), ("nodivergencesource", 100), ("noext", 99),
    ("nofpclass", 87), ("noimplicitfloat", 13), ("noipa", 109), ("nonlazybind", 15),
    ("nooutline", 107), ("noprofile", 73), ("noredzone", 16), ("nosanitize_bounds", 79), ("nosanitize_coverage", 76),
    ("optdebug", 88), ("optforfuzzing", 57), ("preallocated", 65), ("presplitcoroutine", 83), ("range", 92),
    ("returns_twice", 23), ("safestack", 44), ("sanitize_address", 30), ("sanitize_alloc_token", 104),
    ("sanitize_hwaddress", 55), ("sanitize_memory", 32), ("sanitize_memtag", 64), ("sanitize_numerical_stability", 93),
    ("sanitize_realtime", 96), ("sanitize_realtime_blocking", 97), ("sanitize_thread", 31), ("sanitize_type", 101),
    ("shadowcallstack", 58), ("skipprofile", 85), ("speculative_load_hardening", 59), ("ssp", 26), ("sspreq", 27),
    ("sspstrong", 28), ("swiftasync", 75), ("swifterror", 47), ("swiftself", 46), ("uwtable", 33), ("vscale_range", 74),
    ("writable", 89),
];

pub(crate) fn is_unread_attribute(word: &str) -> bool {
    UNREAD.iter().any(|&(keyword, _)| keyword == word)
}

/// Those that a module had, as a bit for each number.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct UnreadAttributes(u128);

impl UnreadAttributes {
    /// Records an attribute of bitcode. One that is read leaves no trace in [`Self::keywords`].
    pub(super) fn add_number(&mut self, number: u64) {
        self.0 |= u32::try_from(number).ok().and_then(|number| 1u128.checked_shl(number)).unwrap_or(0);
    }

    /// Records `word` if it is such an attribute, and says whether it is.
    pub(super) fn add_keyword(&mut self, word: &str) -> bool {
        let row = UNREAD.iter().find(|&&(keyword, _)| keyword == word);
        row.inspect(|&&(_, number)| self.add_number(number.into())).is_some()
    }

    pub(crate) fn keywords(self) -> impl Iterator<Item = &'static str> {
        UNREAD.iter().filter(move |&&(_, number)| self.0 >> number & 1 != 0).map(|&(keyword, _)| keyword)
    }
}
