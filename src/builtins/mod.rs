//! The `__builtin_spirv_` builtins: their table, and the passes between calls and real instructions.

mod conversion;
mod header;
mod import;
mod lower;
mod raise;
mod shape;
mod table;

pub(crate) use conversion::{Conversion, is_clamp};
pub use header::{Language, header};
pub(crate) use import::{Import, PREFIX, Variant, imports};
pub(crate) use lower::{describes_operation, lower};
pub(crate) use raise::{Packing, moves_bits, raise, sink_constants};
pub(crate) use shape::{Layout, Shape};
pub(crate) use table::{Action, Class, Family, Format, Overflow};
pub use table::{Builtin, builtins};
