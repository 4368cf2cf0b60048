//! The rounding modes that the entry points set for the functions that they reach.

use super::convert::{Conversion, Rounding};
use super::number::Number;
use crate::error::{Error, Result};
use crate::passes::call_graph::call_graph;
use crate::spirv::{Decoration, ExecutionMode, FPRoundingMode, Id, Module, Section, view};
use foldhash::HashMap;

struct Row {
    execution_mode: ExecutionMode,
    mode: FPRoundingMode,
    rounding: Rounding,
}

#[rustfmt::skip]
const MODES: [Row; 4] = [
    Row { execution_mode: ExecutionMode::RoundingModeRTE, mode: FPRoundingMode::RTE, rounding: Rounding::NearestEven },
    Row { execution_mode: ExecutionMode::RoundingModeRTZ, mode: FPRoundingMode::RTZ, rounding: Rounding::TowardZero },
    Row { execution_mode: ExecutionMode::RoundingModeRTPINTEL, mode: FPRoundingMode::RTP, rounding: Rounding::Up },
    Row { execution_mode: ExecutionMode::RoundingModeRTNINTEL, mode: FPRoundingMode::RTN, rounding: Rounding::Down },
];

const WIDTHS: [u32; 4] = [8, 16, 32, 64];

/// The bit of the first of [`MODES`], which is also what holds where none is set.
const NEAREST: u8 = 1;
const UNSET: u8 = 1 << MODES.len();

/// For each of [`WIDTHS`], the modes that a function may run in: a bit for each of [`MODES`], and [`UNSET`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Environment([u8; WIDTHS.len()]);

impl Environment {
    fn set(&mut self, width: u32, row: usize) {
        if let Some(index) = WIDTHS.iter().position(|&known| known == width) {
            self.0[index] = 1 << row;
        }
    }

    fn modes(self, width: u32) -> u8 {
        let index = WIDTHS.iter().position(|&known| known == width);
        index.map(|index| self.0[index]).filter(|&modes| modes != 0).unwrap_or(UNSET)
    }

    /// These modes, and those of `other` for the widths that have none.
    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| if self.0[index] == 0 { other.0[index] } else { self.0[index] }))
    }

    fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }

    pub(super) fn rounds_float_to_nearest(self) -> bool {
        self.modes(32) & !(NEAREST | UNSET) == 0
    }

    /// How a conversion without a mode of its own rounds: as is set for the width of its result. A narrow format or
    /// `bfloat` otherwise follows the float that it is made from.
    pub(super) fn rounding(self, Conversion { from, to, .. }: Conversion) -> Result<Rounding> {
        let mut modes = self.modes(to.bits());
        match (from, to) {
            (Number::Float(from), Number::Float(to)) if to.holds(from) => return Ok(Rounding::NearestEven),
            _ if modes & UNSET != 0 && from.is_ieee() && !to.is_ieee() => {
                modes = modes & !UNSET | self.modes(from.bits());
            }
            _ => {}
        }
        if modes & UNSET != 0 {
            modes = modes & !UNSET | NEAREST;
        }
        if !modes.is_power_of_two() {
            return Err(Error::unsupported("kernels with differing rounding modes share an emulated conversion")
                .with_help(
                    "give the conversion a mode of its own, as with the suffix `_rte`, or inline its function",
                ));
        }
        Ok(MODES[modes.ilog2() as usize].rounding)
    }
}

/// The environment of each function. It is empty if the module sets no rounding mode.
pub(super) fn environments(module: &Module) -> HashMap<Id, Environment> {
    let own = own_modes(module);
    let mut found = HashMap::<Id, Environment>::default();
    if own.is_empty() {
        return found;
    }
    let callees = call_graph(module);
    let entries = module.section(Section::EntryPoints).iter().map(|inst| view::EntryPoint::of(inst).function);
    let unset = Environment([UNSET; WIDTHS.len()]);
    let mut pending: Vec<(Option<Id>, Environment)> = entries.map(|entry| (Some(entry), unset)).collect();
    pending.extend(own.iter().map(|(&function, &modes)| (Some(function), modes)));
    let mut through_pointers = Environment::default();
    // A function is visited again only when it gains a bit.
    while let Some((function, inherited)) = pending.pop() {
        let modes = function.and_then(|function| own.get(&function)).map_or(inherited, |own| own.or(inherited));
        let known = function.map_or(&mut through_pointers, |function| found.entry(function).or_default());
        if known.union(modes) != *known {
            *known = known.union(modes);
            pending.extend(callees.get(&function).into_iter().flatten().map(|&callee| (callee, *known)));
        }
    }
    found
}

/// The modes that entry points, and the functions of SPV_INTEL_float_controls2, set for themselves.
fn own_modes(module: &Module) -> HashMap<Id, Environment> {
    let mut own = HashMap::<Id, Environment>::default();
    for view::ExecutionMode { function, mode } in
        module.section(Section::ExecutionModes).iter().map(view::ExecutionMode::of)
    {
        if let (Some(row), &[width]) = (MODES.iter().position(|row| row.execution_mode == mode.value), mode.parameters)
        {
            own.entry(function).or_default().set(width, row);
        }
    }
    for found in module.annotations() {
        if found.decoration == Decoration::FunctionRoundingModeINTEL
            && let Some(row) = MODES.iter().position(|row| row.mode.0 == found.operand(1))
        {
            own.entry(found.target()).or_default().set(found.operand(0), row);
        }
    }
    own
}
