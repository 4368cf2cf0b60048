//! Finds the conversions to raise, and recognises the casts around them that lowering writes.

use super::super::conversion::NativeConversion;
use super::super::import::Variant;
use super::super::modifiers::is_clamp;
use super::super::shape::Layout;
use super::super::table::{Class, Family, Format};
use super::Packing;
use super::retype::Retyping;
use crate::error::{Error, Result};
use crate::limits;
use crate::spirv::{Decorations, Id, Inst, Module, Op, Section, StorageClass, Stream, Type, Uses};
use foldhash::HashMap;

/// What becomes of the instruction that defines an id.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Copy,
    /// The conversion becomes a call of this one of [`Plan::variants`].
    Call(u32),
    /// The conversion becomes a call that has the id and type of the cast that followed it.
    CallAs(Id),
    /// The cast whose id such a call has.
    Absorbed,
    /// The instruction goes, and this value stands for it.
    Alias(Id),
    /// The instruction goes, and nothing that stays uses it.
    Remove,
}

/// A [`Step`] in one word, since there is one for each id: its number or id, above a tag.
#[derive(Clone, Copy, Default)]
struct PackedStep(u32);

const TAG_BITS: u32 = 3;
const _: () = assert!((limits::INPUT_BYTES / size_of::<u32>() + limits::UNUSED_IDS) >> (u32::BITS - TAG_BITS) == 0);

impl PackedStep {
    #[inline]
    fn of(step: Step) -> Self {
        let (tag, value) = match step {
            Step::Copy => (0, 0),
            Step::Call(variant) => (1, variant),
            Step::Absorbed => (2, 0),
            Step::Remove => (3, 0),
            Step::CallAs(id) => (4, id),
            Step::Alias(id) => (5, id),
        };
        Self(value << TAG_BITS | tag)
    }

    #[inline]
    fn step(self) -> Step {
        let value = self.0 >> TAG_BITS;
        match self.0 % (1 << TAG_BITS) {
            0 => Step::Copy,
            1 => Step::Call(value),
            2 => Step::Absorbed,
            3 => Step::Remove,
            4 => Step::CallAs(value),
            _ => Step::Alias(value),
        }
    }
}

pub(super) struct Call {
    /// An index in [`Plan::variants`].
    pub(super) variant: u32,
    pub(super) source: Id,
    /// 0 if there is none.
    pub(super) next_seed: Id,
}

#[derive(Default)]
pub(super) struct Plan {
    steps: Vec<PackedStep>,
    /// In the order of their conversions.
    pub(super) calls: Vec<Call>,
    pub(super) variants: Vec<Variant>,
    /// The types and constants of instructions that go.
    pub(super) released: Vec<Id>,
}

impl Plan {
    pub(super) fn new(
        module: &Module,
        code: &Stream,
        decorations: &Decorations,
        retyping: &Retyping,
        packing: Packing,
        selected: &dyn Fn(Family) -> bool,
    ) -> Result<Self> {
        let mut uses = module.count_uses();
        for inst in code.iter() {
            module.each_possible_use(inst, |id| uses.add(id));
        }
        let mut planner = Planner {
            module,
            code,
            decorations,
            retyping,
            packing,
            selected,
            plan: Plan { steps: vec![PackedStep::default(); module.bound()], ..Plan::default() },
            uses,
            offsets: vec![0; module.bound()],
            known: HashMap::default(),
            layouts: HashMap::default(),
            released: vec![false; module.bound()],
        };
        for (offset, inst) in code.with_offsets() {
            planner.instruction(inst, offset).map_err(|error| error.about(inst.result()))?;
        }
        planner.plan.released = module
            .section(Section::Globals)
            .iter()
            .map(Inst::result)
            .filter(|&id| planner.released[id as usize])
            .collect();
        Ok(planner.plan)
    }

    #[inline]
    pub(super) fn step(&self, id: Id) -> Step {
        self.steps.get(id as usize).map_or(Step::Copy, |packed| packed.step())
    }

    /// The id that stands for a value or a type in the new module.
    #[inline]
    pub(super) fn new_id(&self, retyping: &Retyping, id: Id) -> Id {
        match self.step(id) {
            Step::Alias(target) => target,
            _ => retyping.new_id(id),
        }
    }
}

/// What a cast between a narrow value and its carrier keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cast {
    AllBits,
    /// Those of each byte.
    LowBits,
}

impl Cast {
    fn of(layout: Layout) -> Self {
        match layout {
            Layout::Lanes | Layout::Packed => Self::AllBits,
            Layout::Bytes => Self::LowBits,
        }
    }
}

struct Planner<'a> {
    module: &'a Module,
    code: &'a Stream,
    decorations: &'a Decorations,
    retyping: &'a Retyping,
    packing: Packing,
    selected: &'a dyn Fn(Family) -> bool,
    plan: Plan,
    uses: Uses,
    /// For each id defined so far, 1 more than its offset. Patterns look backwards only, so they cannot loop.
    offsets: Vec<u32>,
    /// The index in [`Plan::variants`] for each conversion, or `None` if it stays.
    known: HashMap<NativeConversion, Option<u32>>,
    /// Results of [`Layout::of`], for a real type and a carrier.
    layouts: HashMap<[Id; 2], Option<(Format, Layout)>>,
    /// By id: the globals that become [`Plan::released`].
    released: Vec<bool>,
}

impl<'a> Planner<'a> {
    #[inline]
    fn instruction(&mut self, inst: Inst<'a>, offset: usize) -> Result<()> {
        match inst.op() {
            Op::Bitcast | Op::UConvert | Op::CompositeConstruct => self.cast(inst),
            _ => {
                if let Some(key) = NativeConversion::of(self.module, self.decorations, inst)? {
                    self.conversion(inst, offset, key)?;
                }
            }
        }
        if let Some(slot) = self.offsets.get_mut(inst.result() as usize).filter(|_| inst.result() != 0) {
            *slot = offset as u32 + 1;
        }
        Ok(())
    }

    fn set(&mut self, id: Id, step: Step) {
        self.plan.steps[id as usize] = PackedStep::of(step);
    }

    /// The instruction that defines `id`, unless a call has taken its place.
    #[inline]
    fn definition(&self, id: Id) -> Option<Inst<'a>> {
        let inst = self.code.at(self.offsets.get(id as usize)?.checked_sub(1)? as usize)?;
        matches!(self.plan.step(id), Step::Copy | Step::Alias(_)).then_some(inst)
    }

    #[inline]
    fn defined_by(&self, id: Id, op: Op) -> Option<Inst<'a>> {
        self.definition(id).filter(|inst| inst.op() == op)
    }

    fn is_used(&self, id: Id, times: u32) -> bool {
        self.uses.are(id, times)
    }

    fn conversion(&mut self, inst: Inst<'a>, offset: usize, key: NativeConversion) -> Result<()> {
        let (id, operand) = (inst.result(), inst.argument(0));
        let index = match self.known.get(&key) {
            Some(&index) => index,
            None => {
                let index = self.choose(key)?.map(|variant| {
                    self.plan.variants.push(variant);
                    self.plan.variants.len() as u32 - 1
                });
                *self.known.entry(key).or_insert(index)
            }
        };
        let Some(variant) = index else { return Ok(()) };
        let is_narrow = self.plan.variants[variant as usize].builtin.from.narrow_bits().is_some();
        let carrier = if is_narrow && self.packing == Packing::Restore { self.carrier_of(operand) } else { None };
        let source = match carrier {
            Some(carrier) => self.bypass(operand, carrier),
            None => operand,
        };
        let next_seed = match inst.argument(2) {
            0 => 0,
            pointer => self.seed_destination(inst, offset).unwrap_or(pointer),
        };
        self.set(id, Step::Call(variant));
        self.plan.calls.push(Call { variant, source, next_seed });
        Ok(())
    }

    /// The builtin for a conversion, or `None` if the conversion can stay.
    fn choose(&mut self, key: NativeConversion) -> Result<Option<Variant>> {
        let module = self.module;
        let variant = key.builtin(module).filter(|variant| variant.builtin.families().any(self.selected));
        if variant.is_none() && (self.retyping.is_number(key.from) || self.retyping.is_number(key.to)) {
            let (from, to) = (module.show_type(key.from), module.show_type(key.to));
            let how = if key.clamp || key.rounding.is_some() { ", decorated as it is" } else { "" };
            return Err(Error::unsupported(format!("no builtin stands for {:?} from {from} to {to}{how}", key.op))
                .with_help("convert to half or float, and from there"));
        }
        if variant.is_some() {
            self.release_global(key.from);
            self.release_global(key.to);
        }
        Ok(variant)
    }

    /// The integer that `value` is a cast of, in a layout that the builtin takes.
    fn carrier_of(&mut self, value: Id) -> Option<Id> {
        let (module, inst) = (self.module, self.definition(value)?);
        let (carrier, cast) = match inst.op() {
            Op::Bitcast => (inst.argument(0), Cast::AllBits),
            Op::UConvert | Op::SConvert => (inst.argument(0), Cast::LowBits),
            Op::BitcastExtractEXT if module.constant_value(inst.argument(1)) == Some(0) => {
                (inst.argument(0), Cast::LowBits)
            }
            Op::CompositeExtract => (self.byte_under(value)?, Cast::LowBits),
            Op::CompositeConstruct => (self.vector_under(inst, |lane| self.byte_under(lane))?, Cast::LowBits),
            _ => return None,
        };
        let (_, layout) = self.layout(inst.result_type(), module.type_of(carrier))?;
        let clamps =
            || self.decorations.any(value) && self.decorations.of(value).any(|found| is_clamp(found.decoration));
        (cast == Cast::of(layout) && !clamps()).then_some(carrier)
    }

    /// The narrow format of the type `real`, and how `carrier` holds its values.
    fn layout(&mut self, real: Id, carrier: Id) -> Option<(Format, Layout)> {
        let module = self.module;
        *self.layouts.entry([real, carrier]).or_insert_with(|| {
            let format = Format::of_narrow(module.ty(module.component_type(real)))?;
            Some((format, Layout::of(module, format, carrier, module.lanes(real))?))
        })
    }

    /// The byte whose low half `lane` is.
    fn byte_under(&self, lane: Id) -> Option<Id> {
        let extract = self.defined_by(lane, Op::CompositeExtract).filter(|inst| inst.operands_from(3) == [0])?;
        let byte = self.defined_by(extract.argument(0), Op::Bitcast)?.argument(0);
        matches!(self.module.ty(self.module.type_of(byte)), Type::Int { width: 8, .. }).then_some(byte)
    }

    /// The vector whose lanes, in order, are what `under` finds under the lanes that `construct` puts together.
    fn vector_under(&self, construct: Inst<'_>, under: impl Fn(Id) -> Option<Id>) -> Option<Id> {
        let mut vector = None;
        for (index, &lane) in construct.arguments().iter().enumerate() {
            let extract = self.defined_by(under(lane)?, Op::CompositeExtract)?;
            if extract.operands_from(3) != [index as u32]
                || *vector.get_or_insert(extract.argument(0)) != extract.argument(0)
            {
                return None;
            }
        }
        let lanes = construct.arguments().len() as u32;
        let fits = |ty: Id| matches!(self.module.ty(ty), Type::Vector { count, .. } if count == lanes);
        vector.filter(|&vector| fits(self.module.type_of(vector)) && fits(construct.result_type()))
    }

    /// Makes one use of `value` a use of `carrier`, and removes what then has no use. It gives `carrier`.
    fn bypass(&mut self, value: Id, carrier: Id) -> Id {
        self.uses.add(carrier);
        self.release(value, carrier);
        if self.is_used(value, 0) {
            self.set(value, Step::Alias(self.resolve(carrier)));
        }
        carrier
    }

    /// Takes one use from `id`. The casts between it and `end` go with their last use.
    fn release(&mut self, id: Id, end: Id) {
        self.uses.remove(id);
        if id == end || !self.is_used(id, 0) {
            return;
        }
        match self.offsets[id as usize].checked_sub(1).and_then(|offset| self.code.at(offset as usize)) {
            Some(inst) => {
                self.set(id, Step::Remove);
                self.release_operands(inst, end);
            }
            None => self.release_global(id),
        }
    }

    /// Notes a type or constant that may have lost its last use.
    fn release_global(&mut self, id: Id) {
        if let Some(released) = self.released.get_mut(id as usize) {
            *released = true;
        }
    }

    fn release_operands(&mut self, inst: Inst<'_>, end: Id) {
        self.release_global(inst.result_type());
        let values = if inst.op() == Op::CompositeExtract { &inst.operands()[2..3] } else { inst.arguments() };
        values.iter().for_each(|&value| self.release(value, end));
    }

    fn resolve(&self, id: Id) -> Id {
        match self.plan.step(id) {
            Step::Alias(target) => target,
            _ => id,
        }
    }

    /// Lets a cast go if a call can give its result, or if its two types become one.
    fn cast(&mut self, inst: Inst<'a>) {
        let (module, id, operand) = (self.module, inst.result(), inst.argument(0));
        if let Some(conversion) = self.conversion_under(inst) {
            self.set(conversion, Step::CallAs(id));
            self.set(id, Step::Absorbed);
            self.release_operands(inst, conversion);
            return;
        }
        let (from, to) = (module.type_of(operand), inst.result_type());
        let is_known =
            self.offsets.get(operand as usize).is_some_and(|&offset| offset != 0) || module.global(operand).is_some();
        let is_same = from != to && self.retyping.new_id(from) == self.retyping.new_id(to);
        if inst.op() == Op::Bitcast && is_known && is_same && module.component_width(from) == module.component_width(to)
        {
            self.set(id, Step::Alias(self.resolve(operand)));
        }
    }

    /// The conversion whose result serves only to be cast by `inst`, to a layout that its builtin gives.
    fn conversion_under(&mut self, inst: Inst<'a>) -> Option<Id> {
        let (module, ty) = (self.module, inst.result_type());
        let (conversion, uses, cast) = match inst.op() {
            Op::CompositeConstruct => {
                let under = |byte: Id| {
                    let lane = self.lane_under(self.defined_by(byte, Op::Bitcast)?)?;
                    (self.is_used(byte, 1) && self.is_used(lane, 1)).then_some(lane)
                };
                (self.vector_under(inst, under)?, inst.arguments().len() as u32, Cast::LowBits)
            }
            Op::Bitcast if matches!(self.plan.step(inst.argument(0)), Step::Call(_)) => {
                (inst.argument(0), 1, Cast::AllBits)
            }
            Op::Bitcast => (self.lane_under(inst)?, 1, Cast::LowBits),
            _ => (inst.argument(0), 1, Cast::LowBits),
        };
        let Step::Call(variant) = self.plan.step(conversion) else { return None };
        // A builtin that is overloaded on the width of its result may give `i4` too. With the type of the cast it
        // would be another conversion.
        let gives_narrow = self.plan.variants[variant as usize].builtin.to.narrow_bits().is_some();
        if !gives_narrow || !self.is_used(conversion, uses) {
            return None;
        }
        let (format, layout) = self.layout(module.type_of(conversion), ty)?;
        let is_wanted = self.packing == Packing::Restore || layout == Layout::Lanes;
        let is_valid = inst.op() != Op::UConvert || format.info().class != Class::Float;
        (is_wanted && is_valid && cast == Cast::of(layout)).then_some(conversion)
    }

    /// The value that `bitcast` puts in the low half of a byte, under a high half of zero.
    fn lane_under(&self, bitcast: Inst<'_>) -> Option<Id> {
        let pair = self.defined_by(bitcast.argument(0), Op::CompositeConstruct)?;
        let &[lane, zero] = pair.arguments() else { return None };
        let is_byte = matches!(self.module.ty(bitcast.result_type()), Type::Int { width: 8, .. });
        (is_byte && self.module.constant_value(zero) == Some(0) && self.is_used(pair.result(), 1)).then_some(lane)
    }

    /// The generic pointer that the next seed is copied to at once, from a variable that serves only for that.
    fn seed_destination(&mut self, conversion: Inst<'_>, offset: usize) -> Option<Id> {
        let variable = self.defined_by(conversion.argument(2), Op::Variable)?;
        let offset = offset + conversion.words().len();
        let load =
            self.code.at(offset).filter(|inst| inst.op() == Op::Load && inst.arguments() == [variable.result()])?;
        let store = self.code.at(offset + load.words().len()).filter(|inst| inst.op() == Op::Store)?;
        let &[destination, seed] = store.operands() else { return None };
        let class = self.module.ty(self.module.type_of(destination));
        let is_generic = matches!(class, Type::Pointer { storage_class: StorageClass::Generic, .. });
        if !(is_generic && seed == load.result() && self.is_used(seed, 1) && self.is_used(variable.result(), 2)) {
            return None;
        }
        self.set(variable.result(), Step::Remove);
        self.set(seed, Step::Remove);
        self.release_global(variable.result_type());
        Some(destination)
    }
}
