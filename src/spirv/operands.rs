//! Walks the operands of an instruction by the grammar, to tell ids, literals and enumerants apart.

use super::grammar::{Ids, InstructionSet, Kind, Operand, Quantifier};
use super::{Id, Inst, MemoryAccess, Module, Op, Text, view};
use std::ops::Range;

/// Why a walk ended before the grammar's last operand.
enum Stop {
    /// An operand that must be there is not, or not all of it.
    Short,
    /// The grammar does not know a value, so it cannot tell what the words after it are.
    Unknown,
}

struct Walk<'a, F> {
    module: &'a Module,
    inst: Inst<'a>,
    next: usize,
    visit: F,
}

impl<F: FnMut(Kind, Range<usize>)> Walk<'_, F> {
    fn remaining(&self) -> usize {
        self.inst.operands().len() - self.next
    }

    /// Visits an operand of `length` words, and gives the first.
    #[inline(always)]
    fn take(&mut self, kind: Kind, length: usize) -> Result<u32, Stop> {
        if self.remaining() < length.max(1) {
            return Err(Stop::Short);
        }
        let start = self.next;
        self.next += length;
        (self.visit)(kind, start..self.next);
        Ok(self.inst.operand(start))
    }

    fn operands(&mut self, operands: &[Operand]) -> Result<(), Stop> {
        for operand in operands {
            let mut required = operand.quantifier == Quantifier::One;
            while required || self.remaining() > 0 {
                if operand.kind.is_id() || matches!(operand.kind, Kind::IdResult | Kind::LiteralInteger) {
                    self.take(operand.kind, 1)?;
                } else {
                    self.compound(operand.kind)?;
                }
                if operand.quantifier != Quantifier::Any {
                    break;
                }
                required = false;
            }
        }
        Ok(())
    }

    /// An operand that has several words, or that decides which operands follow.
    fn compound(&mut self, kind: Kind) -> Result<(), Stop> {
        let pair = |walk: &mut Self, first, length, second| walk.take(first, length).and_then(|_| walk.take(second, 1));
        match kind {
            Kind::LiteralString => {
                self.take(kind, Text::length_in(self.inst.operands_from(self.next)).ok_or(Stop::Short)?)?
            }
            Kind::LiteralContextDependentNumber => self.take(kind, self.remaining())?,
            Kind::PairIdRefIdRef => pair(self, Kind::IdRef, 1, Kind::IdRef)?,
            Kind::PairIdRefLiteralInteger => pair(self, Kind::IdRef, 1, Kind::LiteralInteger)?,
            // The cases of `OpSwitch` are as wide as its selector.
            Kind::PairLiteralIntegerIdRef => {
                match self.module.component_width(self.module.type_of(view::Switch::of(self.inst).selector)) {
                    0 => return Err(Stop::Unknown),
                    width => pair(self, Kind::LiteralContextDependentNumber, width.div_ceil(32) as usize, Kind::IdRef)?,
                }
            }
            Kind::LiteralExtInstInteger => {
                let set = self.module.instruction_set(view::ExtInst::of(self.inst).set);
                let operands = set.operands(self.take(kind, 1)?).ok_or(Stop::Unknown)?;
                self.operands(operands)?;
                // Debug instructions have gained operands since their grammar was written.
                return Err(Stop::Unknown);
            }
            Kind::LiteralSpecConstantOpInteger => {
                let op = Op(u16::try_from(self.take(kind, 1)?).or(Err(Stop::Unknown))?);
                let info = op.info().filter(|_| op.form().typed && op != Op::SpecConstantOp).ok_or(Stop::Unknown)?;
                return self.operands(info.operands().get(2..).unwrap_or_default());
            }
            _ if kind.is_enum() => {
                return kind.values_in(self.take(kind, 1)?).try_for_each(|value| {
                    match kind.enumerant(value).ok_or(Stop::Unknown)?.parameters() {
                        [] => Ok(()),
                        parameters => self.operands(parameters),
                    }
                });
            }
            _ => self.take(kind, 1)?,
        };
        Ok(())
    }
}

impl Inst<'_> {
    /// How many operands are ids, if they come first and the rest need no look at the grammar. That holds for most
    /// instructions of a function.
    #[inline]
    pub(super) fn leading_ids(self) -> Option<usize> {
        let operands = self.operands();
        let is_plain = |access: &[u32]| match *access {
            [] => true,
            [mask] => mask & !(MemoryAccess::Volatile.0 | MemoryAccess::Nontemporal.0) == 0,
            [mask, _] => mask & !(MemoryAccess::Volatile.0 | MemoryAccess::Nontemporal.0) == MemoryAccess::Aligned.0,
            _ => false,
        };
        match (self.op().form().ids, self.op()) {
            (Ids::All, _) => Some(operands.len()),
            (Ids::First(count), _) => Some(operands.len().min(count.into())),
            (_, Op::Load) => operands.get(3..).is_some_and(is_plain).then_some(3),
            (_, Op::Store) => operands.get(2..).is_some_and(is_plain).then_some(2),
            _ => None,
        }
    }
}

impl Module {
    /// Gives `visit` the kind of each operand and its range in [`Inst::operands`]. The parameters of an enumerant come
    /// after it, as operands of their own. What the grammar cannot explain comes last, as [`Kind::Unknown`].
    ///
    /// The result is false if the instruction lacks an operand.
    pub(crate) fn walk(&self, inst: Inst<'_>, visit: impl FnMut(Kind, Range<usize>)) -> bool {
        let mut walk = Walk { module: self, inst, next: 0, visit };
        let stop = inst.op().info().map(|info| walk.operands(info.operands()));
        if walk.remaining() > 0 {
            let _ = walk.take(Kind::Unknown, walk.remaining());
        }
        !matches!(stop, Some(Err(Stop::Short)))
    }

    /// Gives `visit` the index of each operand that uses an id, the result type included.
    ///
    /// It returns the index from which the operands are unknown, and may or may not be ids.
    #[inline]
    pub(crate) fn each_id(&self, inst: Inst<'_>, mut visit: impl FnMut(usize)) -> usize {
        let form = inst.op().form();
        let mut unknown = inst.operands().len();
        if let Some(ids) = inst.leading_ids() {
            if form.typed && ids > 0 {
                visit(0);
            }
            (form.first_argument()..ids).for_each(visit);
        } else if let Some(operands) = self.debug_operands(inst) {
            unknown = each_debug_id(operands, unknown, visit);
        } else {
            self.walk(inst, |kind, range| match kind {
                Kind::Unknown => unknown = range.start,
                _ if kind.is_id() => visit(range.start),
                _ => {}
            });
        }
        unknown
    }

    /// The grammar of an instruction of the OpenCL debug set.
    #[inline]
    pub(super) fn debug_operands(&self, inst: Inst<'_>) -> Option<&'static [Operand]> {
        let set = self.set_of(inst).filter(|&set| set == InstructionSet::OpenClDebugInfo)?;
        set.operands(view::ExtInst::of(inst).instruction)
    }

    /// Gives `visit` each id that `inst` is known to use, its result type included.
    #[inline]
    pub(crate) fn each_use(&self, inst: Inst<'_>, mut visit: impl FnMut(Id)) {
        self.each_id(inst, |index| visit(inst.id(index)));
    }

    /// Whether `inst` is known to use an id that `is_wanted`.
    #[inline]
    pub(crate) fn uses_any(&self, inst: Inst<'_>, mut is_wanted: impl FnMut(Id) -> bool) -> bool {
        let mut found = false;
        self.each_use(inst, |id| found |= is_wanted(id));
        found
    }

    /// Gives `visit` each id that `inst` uses or, as far as the grammar can tell, might use.
    #[inline]
    pub(crate) fn each_possible_use(&self, inst: Inst<'_>, mut visit: impl FnMut(Id)) {
        let unknown = self.each_id(inst, |index| visit(inst.id(index)));
        inst.operands_from(unknown).iter().copied().map(Id::from_word).for_each(visit);
    }

    /// Gives the ids in `operands`, a copy of those of `inst`, their `new_id`. The result is the words that the grammar
    /// cannot explain, which may be ids too.
    #[inline]
    pub(crate) fn rename<'i>(
        &self,
        inst: Inst<'i>,
        operands: &mut [u32],
        mut new_id: impl FnMut(Id) -> Id,
    ) -> &'i [Id] {
        let unknown = self.each_id(inst, |index| operands[index] = new_id(inst.id(index)).word());
        bytemuck::cast_slice(inst.operands_from(unknown))
    }
}

/// As [`Module::each_id`], for a debug instruction of `length` operands. Each of its own is one word, so they need no
/// walk. With `-g`, they are most of a module.
#[inline]
fn each_debug_id(operands: &[Operand], length: usize, mut visit: impl FnMut(usize)) -> usize {
    /// The result type and the set, and where the operands of the instruction start.
    const IDS: [usize; 2] = [0, 2];
    const START: usize = 4;
    IDS.into_iter().filter(|&index| index < length).for_each(&mut visit);
    for (index, operand) in (START..length).zip(operands) {
        let is_id = operand.kind.is_id() || operand.kind == Kind::PairIdRefIdRef;
        if operand.quantifier == Quantifier::Any {
            (index..length).filter(|_| is_id).for_each(visit);
            return length;
        }
        if is_id {
            visit(index);
        }
    }
    length.min(START + operands.len())
}
