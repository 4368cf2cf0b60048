//! What a translation has left out or rewritten, for those who ask.

use crate::error::Escaped;
use std::collections::BTreeMap;
use std::fmt;

/// Something of the input that the output lacks, or has in another form. It never changes what the code computes.
///
/// It prints as one line, such as ``dropped `nsw` (12 times); `--max-version 1.4` keeps it``.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What the input has. Names in it are as the input has them, unescaped.
    pub construct: String,
    /// What stands for it in the output. `None` if it was dropped.
    pub replacement: Option<String>,
    /// The flag of the command line that keeps it as it is, if there is one.
    pub flag: Option<String>,
    /// How often that happened.
    pub count: usize,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.replacement {
            Some(replacement) => write!(f, "rewrote {} as {}", Escaped(&self.construct), Escaped(replacement))?,
            None => write!(f, "dropped {}", Escaped(&self.construct))?,
        }
        if self.count > 1 {
            write!(f, " ({} times)", self.count)?;
        }
        self.flag.iter().try_for_each(|flag| write!(f, "; `{flag}` keeps it"))
    }
}

/// What would keep a construct as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Keep {
    /// The output's language has no form for it.
    Nothing,
    Extension(&'static str),
    /// The minor number of a version of SPIR-V.
    Version(u8),
    /// Any other flag, as it is written.
    Flag(&'static str),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    replacement: Option<&'static str>,
    construct: String,
    keep: Keep,
}

/// Collects the notes of one translation. Unless they are wanted it does nothing, and formats nothing.
#[derive(Debug, Clone, Default)]
pub(crate) struct Notes(Option<BTreeMap<Change, usize>>);

impl Notes {
    pub(crate) fn new(are_wanted: bool) -> Self {
        Self(are_wanted.then(BTreeMap::new))
    }

    /// For a search of the input that serves only the notes.
    #[inline]
    pub(crate) fn are_wanted(&self) -> bool {
        self.0.is_some()
    }

    /// `construct` is a noun phrase, such as "`nsw`" or "an unroll count".
    #[inline]
    pub(crate) fn dropped(&mut self, construct: impl fmt::Display, keep: Keep) {
        self.dropped_times(construct, keep, 1);
    }

    #[inline]
    pub(crate) fn dropped_times(&mut self, construct: impl fmt::Display, keep: Keep, times: usize) {
        if self.are_wanted() {
            self.add(&construct, None, keep, times);
        }
    }

    /// `replacement` is a noun phrase too.
    #[inline]
    pub(crate) fn rewrote(&mut self, construct: impl fmt::Display, replacement: &'static str, keep: Keep) {
        if self.are_wanted() {
            self.add(&construct, Some(replacement), keep, 1);
        }
    }

    #[cold]
    fn add(&mut self, construct: &dyn fmt::Display, replacement: Option<&'static str>, keep: Keep, times: usize) {
        /// A name from the input may be long, and may be met many times.
        const LONGEST: usize = 200;
        let construct = construct.to_string().chars().take(LONGEST).collect();
        *self.0.get_or_insert_default().entry(Change { replacement, construct, keep }).or_default() += times;
    }

    /// What was dropped and then what was rewritten, each in alphabetical order.
    pub(crate) fn into_list(self) -> Vec<Note> {
        let note = |(change, count): (Change, usize)| Note {
            construct: change.construct,
            replacement: change.replacement.map(String::from),
            flag: match change.keep {
                Keep::Nothing => None,
                Keep::Extension(name) => Some(format!("--ext=+{name}")),
                Keep::Version(minor) => Some(format!("--max-version 1.{minor}")),
                Keep::Flag(flag) => Some(flag.into()),
            },
            count,
        };
        self.0.into_iter().flatten().map(note).collect()
    }
}
