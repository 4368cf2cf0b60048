//! Finds the conversions to raise, and recognises the casts around them that lowering writes.

use super::super::conversion::NativeConversion;
use super::super::import::Variant;
use super::super::modifiers::is_clamp;
use super::super::shape::Layout;
use super::super::table::{Class, Family, Format};
use super::retype::{Packing, Retyping};
use crate::error::{Error, Result};
use crate::spirv::{
    Decorations, Id, IdMap, IdSet, Inst, Module, Op, Section, StorageClass, Stream, Type, TypeId, Uses, view,
};
use foldhash::HashMap;

/// What becomes of the instruction that defines an id.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Step {
    #[default]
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

pub(super) struct Call {
    /// An index in [`Plan::variants`].
    pub(super) variant: u32,
    pub(super) source: Id,
    pub(super) seed: Option<Id>,
    pub(super) next_seed: Option<Id>,
}

#[derive(Default)]
pub(super) struct Plan {
    steps: IdMap<Step>,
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
            plan: Plan { steps: IdMap::new(module.bound()), ..Plan::default() },
            uses,
            offsets: IdMap::new(module.bound()),
            known: HashMap::default(),
            layouts: HashMap::default(),
            released: IdSet::new(module.bound()),
        };
        for (offset, inst) in code.with_offsets() {
            planner.instruction(inst, offset).map_err(|error| error.about(inst.result()))?;
        }
        planner.plan.released = module
            .section(Section::Globals)
            .iter()
            .filter_map(Inst::result)
            .filter(|&id| planner.released.contains(id))
            .collect();
        Ok(planner.plan)
    }

    #[inline]
    pub(super) fn step(&self, id: Id) -> Step {
        self.steps.get(id)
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
    offsets: IdMap<u32>,
    /// The index in [`Plan::variants`] for each conversion, or `None` if it stays.
    known: HashMap<NativeConversion, Option<u32>>,
    /// Results of [`Layout::of`], for a real type and a carrier.
    layouts: HashMap<[TypeId; 2], Option<(Format, Layout)>>,
    /// The types and constants that may have lost their last use, which become [`Plan::released`].
    released: IdSet,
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
        if let Some(result) = inst.result() {
            self.offsets.set(result, offset as u32 + 1);
        }
        Ok(())
    }

    fn set(&mut self, id: Id, step: Step) {
        self.plan.steps.set(id, step);
    }

    /// The instruction that defines `id`, if it has been passed.
    #[inline]
    fn passed(&self, id: Id) -> Option<Inst<'a>> {
        self.code.at(self.offsets.get(id).checked_sub(1)? as usize)
    }

    /// The instruction that defines `id`, unless a call has taken its place.
    #[inline]
    fn definition(&self, id: Id) -> Option<Inst<'a>> {
        self.passed(id).filter(|_| matches!(self.plan.step(id), Step::Copy | Step::Alias(_)))
    }

    #[inline]
    fn defined_by(&self, id: Id, op: Op) -> Option<Inst<'a>> {
        self.definition(id).filter(|inst| inst.op() == op)
    }

    fn is_used(&self, id: Id, times: u32) -> bool {
        self.uses.are(id, times)
    }

    fn conversion(&mut self, inst: Inst<'a>, offset: usize, key: NativeConversion) -> Result<()> {
        let view::StochasticRound { result, operand, seed, next_seed, .. } = view::StochasticRound::of(inst);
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
        let seed = self.plan.variants[variant as usize].builtin.is_stochastic().then_some(seed);
        let after = offset + inst.words().len();
        let next_seed = next_seed.map(|pointer| self.seed_destination(pointer, after).unwrap_or(pointer));
        self.set(result, Step::Call(variant));
        self.plan.calls.push(Call { variant, source, seed, next_seed });
        Ok(())
    }

    /// The builtin for a conversion, or `None` if the conversion can stay.
    fn choose(&mut self, key: NativeConversion) -> Result<Option<Variant>> {
        let module = self.module;
        let variant = key.builtin(module).filter(|variant| variant.builtin.families().any(self.selected));
        if variant.is_none() && (self.retyping.is_number(key.from) || self.retyping.is_number(key.to)) {
            let [from, to] = [key.from, key.to].map(|ty| module.show_type(ty));
            let how = if key.clamp || key.rounding.is_some() { ", decorated as it is" } else { "" };
            return Err(Error::unsupported(format!("no builtin stands for {:?} from {from} to {to}{how}", key.op))
                .with_help("convert to half or float, and from there"));
        }
        if variant.is_some() {
            self.released.insert(key.from);
            self.released.insert(key.to);
        }
        Ok(variant)
    }

    /// The integer that `value` is a cast of, in a layout that the builtin takes.
    fn carrier_of(&mut self, value: Id) -> Option<Id> {
        let module = self.module;
        let inst = self.definition(value)?;
        let view::BitcastExtract { result_type, base, offset, .. } = view::BitcastExtract::of(inst);
        let (carrier, cast) = match inst.op() {
            Op::Bitcast => (base, Cast::AllBits),
            Op::UConvert | Op::SConvert => (base, Cast::LowBits),
            Op::BitcastExtractEXT if module.constant_value(offset) == Some(0) => (base, Cast::LowBits),
            Op::CompositeExtract => (self.byte_under(value)?, Cast::LowBits),
            Op::CompositeConstruct => (self.vector_under(inst, |lane| self.byte_under(lane))?, Cast::LowBits),
            _ => return None,
        };
        let (_, layout) = self.layout(result_type, module.type_of(carrier))?;
        let clamps =
            || self.decorations.any(value) && self.decorations.of(value).any(|found| is_clamp(found.decoration));
        (cast == Cast::of(layout) && !clamps()).then_some(carrier)
    }

    /// The narrow format of the type `real`, and how `carrier` holds its values.
    fn layout(&mut self, real: TypeId, carrier: TypeId) -> Option<(Format, Layout)> {
        let module = self.module;
        *self.layouts.entry([real, carrier]).or_insert_with(|| {
            let format = Format::of_narrow(module.ty(module.component_type(real)))?;
            Some((format, Layout::of(module, format, carrier, module.lanes(real))?))
        })
    }

    /// The `OpBitcast` that gives `value`.
    fn cast_to(&self, value: Id) -> Option<view::Unary> {
        self.defined_by(value, Op::Bitcast).map(view::Unary::of)
    }

    /// The vector that `lane` is extracted from, if it is the lane `index` there.
    fn vector_of(&self, lane: Id, index: u32) -> Option<Id> {
        let extract = self.definition(lane).and_then(view::CompositeExtract::matching)?;
        (extract.indices == [index]).then_some(extract.composite)
    }

    /// The byte whose low half `lane` is.
    fn byte_under(&self, lane: Id) -> Option<Id> {
        let byte = self.cast_to(self.vector_of(lane, 0)?)?.operand;
        matches!(self.module.ty(self.module.type_of(byte)), Type::Int { width: 8, .. }).then_some(byte)
    }

    /// The vector whose lanes, in order, are what `under` finds under the lanes that `construct` puts together.
    fn vector_under(&self, construct: Inst<'_>, under: impl Fn(Id) -> Option<Id>) -> Option<Id> {
        let view::Composite { result_type, constituents, .. } = view::Composite::of(construct);
        let mut vector = None;
        for (index, &lane) in (0..).zip(constituents) {
            let source = self.vector_of(under(lane)?, index)?;
            if *vector.get_or_insert(source) != source {
                return None;
            }
        }
        let fits =
            |ty| matches!(self.module.ty(ty), Type::Vector { count, .. } if count as usize == constituents.len());
        vector.filter(|&vector| fits(self.module.type_of(vector)) && fits(result_type))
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
        match self.passed(id) {
            Some(inst) => {
                self.set(id, Step::Remove);
                self.release_operands(inst, end);
            }
            None => _ = self.released.insert(id),
        }
    }

    fn release_operands(&mut self, inst: Inst<'_>, end: Id) {
        self.released.insert(view::Nullary::of(inst).result_type);
        match view::CompositeExtract::matching(inst) {
            Some(extract) => self.release(extract.composite, end),
            None => inst.argument_ids().iter().for_each(|&value| self.release(value, end)),
        }
    }

    fn resolve(&self, id: Id) -> Id {
        match self.plan.step(id) {
            Step::Alias(target) => target,
            _ => id,
        }
    }

    /// Lets a cast go if a call can give its result, or if its two types become one.
    fn cast(&mut self, inst: Inst<'a>) {
        let module = self.module;
        let view::Unary { result_type: to, result: id, operand } = view::Unary::of(inst);
        if let Some(conversion) = self.conversion_under(inst) {
            self.set(conversion, Step::CallAs(id));
            self.set(id, Step::Absorbed);
            self.release_operands(inst, conversion);
            return;
        }
        let from = module.type_of(operand);
        let is_known = self.passed(operand).is_some() || module.global(operand).is_some();
        let is_same = from != to && self.retyping.new_type(from) == self.retyping.new_type(to);
        if inst.op() == Op::Bitcast && is_known && is_same && module.component_width(from) == module.component_width(to)
        {
            self.set(id, Step::Alias(self.resolve(operand)));
        }
    }

    /// The conversion whose result serves only to be cast by `inst`, to a layout that its builtin gives.
    fn conversion_under(&mut self, inst: Inst<'a>) -> Option<Id> {
        let module = self.module;
        let unary @ view::Unary { result_type: ty, operand, .. } = view::Unary::of(inst);
        let (conversion, uses, cast) = match inst.op() {
            Op::CompositeConstruct => {
                let under = |byte: Id| {
                    let lane = self.lane_under(self.cast_to(byte)?)?;
                    (self.is_used(byte, 1) && self.is_used(lane, 1)).then_some(lane)
                };
                (self.vector_under(inst, under)?, inst.arguments().len() as u32, Cast::LowBits)
            }
            Op::Bitcast if matches!(self.plan.step(operand), Step::Call(_)) => (operand, 1, Cast::AllBits),
            Op::Bitcast => (self.lane_under(unary)?, 1, Cast::LowBits),
            _ => (operand, 1, Cast::LowBits),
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
    fn lane_under(&self, bitcast: view::Unary) -> Option<Id> {
        let pair = self.defined_by(bitcast.operand, Op::CompositeConstruct).map(view::Composite::of)?;
        let &[lane, zero] = pair.constituents else { return None };
        let is_byte = matches!(self.module.ty(bitcast.result_type), Type::Int { width: 8, .. });
        (is_byte && self.module.constant_value(zero) == Some(0) && self.is_used(pair.result, 1)).then_some(lane)
    }

    /// The generic pointer that the next seed is copied to at once, if `pointer` is a variable that serves only for
    /// that. The conversion ends at `offset`.
    fn seed_destination(&mut self, pointer: Id, offset: usize) -> Option<Id> {
        let variable = self.definition(pointer).and_then(view::Variable::matching)?;
        let next = self.code.at(offset)?;
        let load = view::Load::matching(next).filter(|load| load.pointer == pointer && load.access.is_none())?;
        let store = self.code.at(offset + next.words().len()).and_then(view::Store::matching)?;
        let is_generic = self.module.storage_class(self.module.type_of(store.pointer)) == Some(StorageClass::Generic);
        let only_copies = store.object == load.result && store.access.is_none() && self.is_used(load.result, 1);
        if !(is_generic && only_copies && self.is_used(pointer, 2)) {
            return None;
        }
        self.set(pointer, Step::Remove);
        self.set(load.result, Step::Remove);
        self.released.insert(variable.result_type);
        Some(store.pointer)
    }
}
