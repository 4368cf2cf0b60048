//! Enums that have a number in bitcode and a keyword in text.

/// Defines an enum from rows of `Variant = bitcode number, "keyword";`, for both readers and both writers.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $code:literal, $keyword:literal;)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum $name {
            $($(#[$variant_doc])* $variant = $code,)*
        }

        #[allow(dead_code, reason = "not every enum needs each conversion")]
        impl $name {
            /// The spelling in text IR.
            pub(crate) fn keyword(self) -> &'static str {
                match self {
                    $(Self::$variant => $keyword,)*
                }
            }

            pub(crate) fn from_keyword(keyword: &str) -> Option<Self> {
                match keyword {
                    $($keyword => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub(in crate::llvm) fn from_code(code: u64) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}
pub(super) use keywords;
