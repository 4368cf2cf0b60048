//! The error type: what is wrong, where, and what to do about it.

mod wording;

use std::fmt::{self, Write as _};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an input was refused.
///
/// It prints like a compiler's diagnostic: the cause, then the place, then a remedy.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Details>);

/// The typed error of one stage. Its bounds are those that [`Error`] promises to callers.
pub(crate) trait Cause: std::error::Error + Send + Sync + UnwindSafe + RefUnwindSafe + 'static {}

impl<T: std::error::Error + Send + Sync + UnwindSafe + RefUnwindSafe + 'static> Cause for T {}

/// A SPIR-V id that an error can be about, or the lack of one.
pub(crate) trait Culprit {
    fn number(self) -> Option<u32>;
}

impl<T: Culprit> Culprit for Option<T> {
    fn number(self) -> Option<u32> {
        self?.number()
    }
}

/// The broad class of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is damaged, is not well formed, or is a file of another kind.
    Malformed,
    /// The input is valid, but holds something that the output cannot express.
    Unsupported,
    /// A `__builtin_spirv_` function has an unknown name or a wrong signature.
    Builtin,
    /// The input needs an extension or a version that the options do not allow.
    NotAllowed,
    /// An import does not match the export of a library.
    Link,
    /// The input is past one of the documented limits.
    Limit,
    /// An option has a value that makes no sense.
    Options,
    /// The input is sound, but the output would not be. The translator has a fault.
    Internal,
}

#[derive(Debug, Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    /// What `message` was made from, for code that must tell one fault from another.
    cause: Option<Arc<dyn Cause>>,
    /// It names the flags of the command line.
    help: Option<String>,
    /// The same with the names of options, once somebody has asked for it.
    reworded_help: OnceLock<String>,
    names_flags: bool,
    input: Option<String>,
    place: Option<Place>,
    culprit: Option<u32>,
}

/// Where in the input an error lies.
#[derive(Debug, Clone)]
pub(crate) struct Place {
    position: Position,
    function: Option<String>,
}

#[derive(Debug, Clone)]
enum Position {
    /// A span of text, with an excerpt of its line. Lines and columns count from 1.
    Text { line: usize, column: usize, before: String, span: String, after: String },
    /// A place in binary input, in words: "function `k`, `%7 = OpFConvert`", or "byte 120".
    Binary(String),
}

impl Place {
    /// The place of the `length` bytes at `offset` in `text`.
    pub(crate) fn in_text(text: &[u8], offset: usize, length: usize) -> Self {
        /// Generated IR has lines of megabytes, so only this many bytes are shown on each side.
        const CONTEXT: usize = 100;
        let (head, tail) = text.split_at(offset.min(text.len()));
        let before = head.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let rest = tail.split(|&byte| byte == b'\n' || byte == b'\r').next().unwrap_or_default();
        let (span, after) = rest.split_at(length.min(rest.len()).min(2 * CONTEXT));
        let show = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace('\t', " ");
        let position = Position::Text {
            line: 1 + head.iter().filter(|&&byte| byte == b'\n').count(),
            column: 1 + String::from_utf8_lossy(before).chars().count(),
            before: show(&before[before.len().saturating_sub(CONTEXT)..]),
            span: show(span),
            after: show(&after[..after.len().min(CONTEXT)]),
        };
        Self { position, function: None }
    }

    pub(crate) fn in_binary(words: impl Into<String>) -> Self {
        Self { position: Position::Binary(words.into()), function: None }
    }

    /// Says which function the place is in, if any.
    pub(crate) fn in_function(self, name: Option<&str>) -> Self {
        Self { function: name.filter(|name| !name.is_empty()).map(String::from), ..self }
    }

    /// What was given to [`Place::in_binary`].
    pub(crate) fn into_words(self) -> Option<String> {
        match self.position {
            Position::Text { .. } => None,
            Position::Binary(words) => Some(words),
        }
    }
}

// What makes an error stays out of its callers, so that the code that runs is dense.
impl Error {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error(Box::new(Details {
            kind,
            message: message.into(),
            cause: None,
            help: None,
            reworded_help: OnceLock::new(),
            names_flags: false,
            input: None,
            place: None,
            culprit: None,
        }))
    }

    /// The error whose message is what `cause` displays.
    #[cold]
    #[inline(never)]
    pub(crate) fn caused_by(kind: ErrorKind, cause: impl Cause) -> Self {
        let mut error = Self::new(kind, cause.to_string());
        error.0.cause = Some(Arc::new(cause));
        error
    }

    /// What was given to [`Error::caused_by`], if it has this type.
    pub(crate) fn typed_cause<T: Cause>(&self) -> Option<&T> {
        let cause: &dyn std::error::Error = self.0.cause.as_deref()?;
        cause.downcast_ref()
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    /// `what` is past `limit`, one of the constants of [`crate::limits`].
    #[cold]
    #[inline(never)]
    pub(crate) fn limit(what: &str, limit: usize) -> Self {
        Self::new(ErrorKind::Limit, format!("{what} is past the limit of {limit}"))
    }

    /// Refuses an input of `bytes` bytes if that is none, or past the limit.
    pub(crate) fn check_input_size(bytes: usize) -> Result<()> {
        if bytes == 0 {
            return Err(Self::malformed("the input is empty").with_help("check the step that should have written it"));
        }
        let limit = crate::limits::INPUT_BYTES;
        if bytes > limit { Err(Self::limit("the input's size in bytes", limit)) } else { Ok(()) }
    }

    /// Makes this fault of an output the translator's own, where it is in the same place.
    #[cold]
    pub(crate) fn blame_translator(mut self) -> Self {
        self.0.message = format!("the translator has a fault: in its output, {}", self.0.message);
        self.0.help = None;
        self.with_kind(ErrorKind::Internal)
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self.0.reworded_help.take();
        self
    }

    /// Adds the remedy. Without one, the error has the general remedy of its kind.
    ///
    /// It names flags of the command line, which [`wording`] turns into options for the callers of the library.
    #[cold]
    #[inline(never)]
    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self.0.reworded_help.take();
        self
    }

    /// Sets the place, unless code nearer to the fault has already done so.
    #[cold]
    #[inline(never)]
    pub(crate) fn at(mut self, place: impl FnOnce() -> Place) -> Self {
        self.0.place.get_or_insert_with(place);
        self
    }

    /// Says which function the error's place is in.
    #[cold]
    #[inline(never)]
    pub(crate) fn in_function(mut self, name: &str) -> Self {
        self.0.place = self.0.place.take().map(|place| place.in_function(Some(name)));
        self
    }

    /// Records the SPIR-V id that the error is about, unless there is one already.
    ///
    /// Passes on SPIR-V do only this. The pipeline turns the id into a place in whatever the input was.
    #[cold]
    #[inline(never)]
    pub(crate) fn about(mut self, id: impl Culprit) -> Self {
        self.0.culprit = self.0.culprit.or(id.number());
        self
    }

    /// Turns the id given to [`Error::about`] into a place.
    #[cold]
    #[inline(never)]
    pub(crate) fn locate(mut self, place_of: impl FnOnce(u32) -> Option<Place>) -> Self {
        if self.0.place.is_none() {
            self.0.place = self.0.culprit.and_then(place_of);
        }
        self
    }

    /// Names the input, usually by its path, for the place that the error prints. The first name given stays.
    #[must_use]
    pub fn in_input(mut self, name: impl Into<String>) -> Self {
        self.0.input.get_or_insert_with(|| name.into());
        self
    }

    /// Makes the remedy name the flags of the `spirv-translate` program, in place of options.
    #[must_use]
    pub fn for_command_line(mut self) -> Self {
        self.0.names_flags = true;
        self
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause alone, without place or remedy. Names in it are as the input has them, unescaped.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about the error. It names options as [`Options::set`](crate::Options::set) takes them.
    pub fn help(&self) -> &str {
        self.0.remedy()
    }

    /// The line of the input that the error is in, counted from 1. Only text has lines.
    pub fn line(&self) -> Option<usize> {
        self.line_and_column().map(|(line, _)| line)
    }

    /// The column in that line, in characters and counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.line_and_column().map(|(_, column)| column)
    }

    /// The function that the error is in, if it is in one that has a name. The name is as the input has it.
    pub fn function(&self) -> Option<&str> {
        self.0.place.as_ref()?.function.as_deref()
    }

    fn line_and_column(&self) -> Option<(usize, usize)> {
        match self.0.place.as_ref()?.position {
            Position::Text { line, column, .. } => Some((line, column)),
            Position::Binary(_) => None,
        }
    }
}

impl Details {
    fn remedy(&self) -> &str {
        let with_flags = self.remedy_with_flags();
        if self.names_flags { with_flags } else { self.reworded_help.get_or_init(|| wording::for_library(with_flags)) }
    }

    fn remedy_with_flags(&self) -> &str {
        self.help.as_deref().unwrap_or(match self.kind {
            ErrorKind::Malformed => "produce the file again; `spirv-val` or `opt -passes=verify` can tell more",
            ErrorKind::Unsupported => "change the source so that it does without this construct",
            ErrorKind::Builtin => "`spirv-translate builtins` lists the builtins",
            ErrorKind::NotAllowed => "allow it with `--ext` or `--max-version`",
            ErrorKind::Link => "declare the import as the library exports it",
            ErrorKind::Limit => "make the construct smaller, or split the module if it is the whole that is too large",
            ErrorKind::Options => "`spirv-translate --help` describes the options",
            ErrorKind::Internal => "please report it with this input; `--no-check` writes the output all the same",
        })
    }
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Escaped(&self.message))?;
        let input = Escaped(self.input.as_deref().unwrap_or("input"));
        let mut margin = String::from("  ");
        match self.place.as_ref().map(|place| &place.position) {
            Some(Position::Text { line, column, before, span, after }) => {
                margin = " ".repeat(line.to_string().len());
                let [before, span, after] = [before, span, after].map(|part| Escaped(part).to_string());
                let indent = " ".repeat(before.chars().count());
                let marks = "^".repeat(span.chars().count().max(1));
                write!(f, "\n{margin}--> {input}:{line}:{column}\n{margin} |")?;
                write!(f, "\n{line} | {before}{span}{after}\n{margin} | {indent}{marks}")?;
            }
            Some(Position::Binary(place)) => write!(f, "\n{margin}--> {input}: {}", Escaped(place))?,
            None if self.input.is_some() => write!(f, "\n{margin}--> {input}")?,
            None => {}
        }
        write!(f, "\n{margin} = help: {}", Escaped(self.remedy()))
    }
}

/// Text from the input, shown so that a terminal cannot take any of it for a command.
pub(crate) struct Escaped<'a>(pub(crate) &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '"' | '\'' | '\\' => f.write_char(c),
            _ => write!(f, "{}", c.escape_debug()),
        })
    }
}
