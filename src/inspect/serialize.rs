//! The parts of the JSON form of reports and builtins that cannot be derived.

use crate::builtins::Builtin;
use crate::spirv::Version;
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// JSON has no number for NaN and the infinities, so they are strings.
pub(super) fn number<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if value.is_finite() { serializer.serialize_f64(*value) } else { serializer.collect_str(value) }
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Builtin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const FIELDS: usize = 9;
        let mut entry = serializer.serialize_struct("Builtin", FIELDS)?;
        entry.serialize_field("name", self.name())?;
        entry.serialize_field("spellings", self.spellings())?;
        entry.serialize_field("from", self.source())?;
        entry.serialize_field("to", self.result())?;
        entry.serialize_field("instruction", &self.instruction())?;
        entry.serialize_field("clamp", &self.clamps())?;
        entry.serialize_field("stochastic", &self.is_stochastic())?;
        entry.serialize_field("extensions", &self.extensions())?;
        entry.serialize_field("khronos", &self.is_khronos())?;
        entry.end()
    }
}
