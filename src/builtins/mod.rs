//! The `__builtin_spirv_` builtins: their table, and the passes between calls and real instructions.

mod conversion;
mod header;
mod import;
mod lower;
mod modifiers;
mod raise;
mod remove;
mod shape;
mod table;

pub(crate) use conversion::NativeConversion;
pub use header::{Language, header, header_of};
pub(crate) use import::{Import, PREFIX, Variant, imports};
pub(crate) use lower::lower;
pub(crate) use modifiers::{Modifiers, describes_operation};
pub(crate) use raise::{Packing, raise, sink_constants};
pub(crate) use remove::remove_declarations;
pub(crate) use shape::{Layout, Shape};
pub(crate) use table::{Action, Class, Family, Format, Overflow};
pub use table::{Builtin, builtins};
