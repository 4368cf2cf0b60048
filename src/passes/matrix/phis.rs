//! Turns each phi of a matrix, or of the vector that a multiply gives, into an array that its predecessors write.
//!
//! A runtime splits such a variable into a phi for each element. It leaves the phi of a composite whole, and Intel's CPU
//! runtime then transposes that in each round of a loop, which takes a quarter of a product's time.

use super::types::Matrices;
use crate::spirv::{Builder, Id, Incoming, Inst, Label, Module, Op, Section, Type, TypeId, view};
use foldhash::{HashMap, HashSet};

/// The longest vector of OpenCL C.
const MOST_LANES: u32 = 16;

#[derive(Default)]
pub(super) struct Phis {
    /// The phis that go, each with its variable once it has one.
    variables: HashMap<Id, Option<Id>>,
    /// For each block, the phis that it leads to and the value that each takes from it.
    outgoing: HashMap<Label, Vec<(Id, Id)>>,
    /// Those of the present block that are yet to be loaded, since the other phis must come first.
    waiting: Vec<Id>,
}

/// The type of the variable for a phi of `ty`. A matrix is an array already.
fn array_type(module: &mut Module, ty: TypeId) -> TypeId {
    let Type::Vector { component, count } = module.ty(ty) else { return ty };
    module.array_type(component, count)
}

impl Phis {
    /// `products` are the results of the emulated multiplies.
    pub(super) fn new(module: &Module, matrices: &Matrices, products: &HashSet<Id>) -> Self {
        let goes = |phi: &view::Phi<'_>| {
            let is_vector = matches!(module.ty(phi.result_type), Type::Vector { count: 2..=MOST_LANES, .. });
            matrices.contains_key(&phi.result_type)
                || is_vector && phi.incoming.iter().any(|it| products.contains(&it.value))
        };
        let mut phis = Self::default();
        for phi in module.section(Section::Definitions).iter().filter_map(view::Phi::matching).filter(goes) {
            phis.variables.insert(phi.result, None);
            for &Incoming { value, parent } in phi.incoming {
                phis.outgoing.entry(parent).or_default().push((phi.result, value));
            }
        }
        phis
    }

    /// Writes what must come before `inst`, and says whether that stands for it too.
    pub(super) fn absorb(&mut self, builder: &mut Builder<'_>, inst: Inst<'_>) -> bool {
        let op = inst.op();
        if let Some(phi) = view::Phi::matching(inst) {
            let goes = self.variables.contains_key(&phi.result);
            self.waiting.extend(goes.then_some(phi.result));
            return goes;
        }
        // Lines and scopes may stand among the phis.
        let module = &*builder.module;
        if matches!(op, Op::Line | Op::NoLine) || module.is_note(inst) && !self.is_used_by(module, inst) {
            return false;
        }
        std::mem::take(&mut self.waiting).into_iter().for_each(|phi| self.load(builder, phi));
        // A merge instruction must stay next to its branch.
        if op.is_terminator() || matches!(op, Op::LoopMerge | Op::SelectionMerge | Op::LoopControlINTEL) {
            let outgoing = builder.code.block().and_then(|block| self.outgoing.remove(&block));
            outgoing.into_iter().flatten().for_each(|(phi, value)| self.store(builder, phi, value));
        }
        false
    }

    fn is_used_by(&self, module: &Module, note: Inst<'_>) -> bool {
        let mut is_used = false;
        module.each_possible_use(note, |id| is_used |= self.variables.contains_key(&id));
        is_used
    }

    /// The variable of `phi`, and its type.
    fn variable(&mut self, builder: &mut Builder<'_>, phi: Id) -> (Id, TypeId) {
        let ty = array_type(builder.module, builder.module.type_of(phi));
        (*self.variables.entry(phi).or_default().get_or_insert_with(|| builder.variable(ty)), ty)
    }

    fn load(&mut self, builder: &mut Builder<'_>, phi: Id) {
        let (variable, array) = self.variable(builder, phi);
        let mut value = builder.emit(Op::Load, array, variable);
        let ty = builder.module.type_of(phi);
        if let Type::Vector { component, count } = builder.module.ty(ty) {
            let lanes: Vec<Id> =
                (0..count).map(|lane| builder.emit(Op::CompositeExtract, component, (value, lane))).collect();
            value = builder.assemble(ty, &lanes);
        }
        builder.bind(phi, value);
    }

    fn store(&mut self, builder: &mut Builder<'_>, phi: Id, mut value: Id) {
        let (variable, array) = self.variable(builder, phi);
        if array != builder.module.type_of(phi) {
            let lanes = builder.components(value);
            value = builder.assemble(array, &lanes);
        }
        builder.push(Op::Store, [variable, value]);
    }
}
