//! The rules for the blocks of one function: their order inside, their branches, their phis, and dominance.

use super::context::{Context, Definition, Home};
use super::fault::{Checked, Fault, advised, ensure, fail, require, too_early, within};
use super::limits;
use super::report::{Report, Site};
use crate::error::Result;
use crate::graph::Dominators;
use crate::spirv::{Id, Inst, Label, Op, TypeId, view};

/// How far a block has got.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    /// Where variables stand in the first block, and phis in the others.
    #[default]
    Opening,
    Body,
    /// After a merge instruction, which a branch must follow.
    Merging,
    Ended,
}

struct Block {
    label: Label,
    /// Where its branches start in [`Flow::targets`].
    first_target: usize,
}

/// A use of a value in another block than its own.
struct DistantUse {
    op: Op,
    id: Id,
    defined: Home,
    used: Home,
    site: Site,
}

/// The function that is being checked. Its vectors serve one function after another.
pub(super) struct Flow<'a> {
    returned: TypeId,
    entry: Home,
    stage: Stage,
    variables: usize,
    blocks: Vec<Block>,
    targets: Vec<Label>,
    /// The blocks that merge instructions name.
    merges: Vec<Label>,
    distant_uses: Vec<DistantUse>,
    phis: Vec<(view::Phi<'a>, Home)>,
    dominators: Dominators,
}

impl Default for Flow<'_> {
    fn default() -> Self {
        Self {
            returned: TypeId::INVALID,
            entry: Home::MODULE,
            stage: Stage::default(),
            variables: 0,
            blocks: Vec::new(),
            targets: Vec::new(),
            merges: Vec::new(),
            distant_uses: Vec::new(),
            phis: Vec::new(),
            dominators: Dominators::default(),
        }
    }
}

impl<'a> Flow<'a> {
    pub(super) fn start_function(&mut self, header: view::Function) {
        self.returned = header.result_type;
        self.entry = Home(self.entry.0 + self.blocks.len().max(1) as u32);
        self.variables = 0;
        self.blocks.clear();
        self.targets.clear();
        self.merges.clear();
        self.distant_uses.clear();
        self.phis.clear();
    }

    /// The first block, which is the home of the parameters too.
    pub(super) fn entry(&self) -> Home {
        self.entry
    }

    fn present(&self) -> Home {
        Home(self.entry.0 + self.blocks.len().saturating_sub(1) as u32)
    }

    pub(super) fn start_block(&mut self, label: Label) -> Home {
        self.stage = Stage::Opening;
        self.blocks.push(Block { label, first_target: self.targets.len() });
        self.present()
    }

    pub(super) fn end_block(&self) -> Checked {
        ensure(self.stage == Stage::Ended, || Fault::Module("a block does not end in a branch or a return"))
    }

    /// Notes that the present block uses `id`, which another block has defined.
    #[inline]
    pub(super) fn note_use(&mut self, op: Op, id: Id, definition: Definition, site: Site) {
        let defined = definition.home;
        if defined == self.entry && definition.op != Op::SampledImage || definition.op == Op::Label {
            return;
        }
        let used = self.present();
        let is_new = self.distant_uses.last().is_none_or(|last| (last.defined, last.used) != (defined, used));
        if is_new || definition.op == Op::SampledImage {
            self.distant_uses.push(DistantUse { op, id, defined, used, site });
        }
    }

    #[inline]
    pub(super) fn takes_line(&self) -> bool {
        self.stage != Stage::Merging
    }

    /// Whether `op` may come next, and changes nothing about what may follow it.
    #[inline]
    pub(super) fn takes_freely(&self, op: Op) -> bool {
        self.stage == Stage::Body && !op.is_placed()
    }

    /// Checks that `inst` may come next in its block.
    pub(super) fn place(&mut self, context: &Context<'_>, inst: Inst<'a>) -> Checked {
        let op = inst.op();
        let misplaced = |place| fail(Fault::Misplaced { op, place });
        match self.stage {
            Stage::Merging => {}
            _ if matches!(op, Op::Line | Op::NoLine) => return Ok(()),
            Stage::Ended if context.module.is_note(inst) => return advised(misplaced("after the end of a block")),
            _ if context.module.is_note(inst) => return Ok(()),
            _ => {}
        }
        let stage = std::mem::replace(&mut self.stage, Stage::Body);
        let is_entry = self.blocks.len() == 1;
        match (op, stage) {
            (_, Stage::Ended) => misplaced("after the end of a block"),
            (Op::Branch | Op::BranchConditional | Op::Switch, _) => self.terminator(context, inst),
            (_, Stage::Merging) => misplaced("between a merge instruction and its branch"),
            (Op::Phi, Stage::Opening) if !is_entry => {
                self.stage = stage;
                self.phis.push((view::Phi::of(inst), self.present()));
                ensure(inst.arguments().len().is_multiple_of(2), || Fault::OperandCount(op))
            }
            (Op::Phi, _) => misplaced("but at the start of a block other than the first"),
            (Op::Variable | Op::UntypedVariableKHR, Stage::Opening) if is_entry => {
                self.stage = stage;
                self.variables += 1;
                within(self.variables, limits::LOCAL_VARIABLES, "the number of variables of a function")
            }
            (Op::Variable | Op::UntypedVariableKHR, _) => misplaced("but at the start of a function's first block"),
            (Op::FunctionParameter, _) => misplaced("in a block"),
            (Op::LoopMerge, _) => {
                let merge = view::LoopMerge::of(inst);
                self.merges.extend([merge.merge, merge.continue_target]);
                self.stage = Stage::Merging;
                require(merge.merge != merge.continue_target, op, "merges where it continues")
            }
            (Op::SelectionMerge, _) => {
                self.merges.push(view::SelectionMerge::of(inst).merge);
                self.stage = Stage::Merging;
                Ok(())
            }
            _ if op.is_terminator() => self.terminator(context, inst),
            _ => Ok(()),
        }
    }

    fn terminator(&mut self, context: &Context<'_>, inst: Inst<'_>) -> Checked {
        let op = inst.op();
        self.stage = Stage::Ended;
        let is_defined = |id: Id| context.definition(id).home != Home::NOWHERE;
        let check_defined = |id: Id| ensure(is_defined(id), || too_early(op, id));
        match op {
            Op::Branch => self.targets.push(view::Branch::of(inst).target),
            Op::BranchConditional => {
                let branch = view::BranchConditional::of(inst);
                self.targets.extend([branch.if_true, branch.if_false]);
                check_defined(branch.condition)?;
                let is_idle = branch.if_true == branch.if_false && context.is_at_least(crate::spirv::Version::V1_6);
                require(!is_idle, op, "has one block as both its targets")?;
            }
            Op::Switch => {
                let switch = view::Switch::of(inst);
                let words = context.module.component_width(context.type_of(switch.selector)).div_ceil(32) as usize;
                let cases = switch.cases.chunks_exact(words + 1);
                self.targets.push(switch.default);
                self.targets.extend(cases.clone().map(|case| Label::from_word(case[words])));
                check_defined(switch.selector)?;
                within(cases.len(), limits::SWITCH_CASES, "the number of cases of a switch")?;
            }
            Op::Return => {
                require(context.kind(self.returned) == Op::TypeVoid, op, "gives no value in a function that has one")?
            }
            Op::ReturnValue => {
                let given = context.type_of(view::ReturnValue::of(inst).value);
                require(given == self.returned, op, "gives another type than its function returns")?;
            }
            _ => {}
        }
        Ok(())
    }

    /// The number of a block within this function.
    fn number(&self, home: Home) -> Option<u32> {
        home.0.checked_sub(self.entry.0).filter(|&number| (number as usize) < self.blocks.len().max(1))
    }

    fn block_named(&self, context: &Context<'_>, label: Label) -> Option<u32> {
        let definition = context.definition(label.into());
        self.number(definition.home).filter(|_| definition.op == Op::Label)
    }

    pub(super) fn end_function(&mut self, context: &Context<'_>, report: &mut Report) -> Result<()> {
        let Some(first) = self.blocks.first() else { return Ok(()) };
        // Libraries have many functions of one block, which need no dominators.
        if self.blocks.len() == 1 && self.targets.is_empty() && self.merges.is_empty() && self.distant_uses.is_empty() {
            return Ok(());
        }
        let site = Site::Near(first.label.into());
        if let Some(&stray) =
            self.targets.iter().chain(&self.merges).find(|&&label| self.block_named(context, label).is_none())
        {
            let fault = Fault::Use { op: Op::Branch, id: stray.into(), problem: "is no block of its function" };
            return report.note(fail(fault), site);
        }
        report.note(
            ensure(!self.targets.contains(&first.label), || {
                Fault::Module("a branch leads to the first block of its function")
            }),
            site,
        )?;
        let mut dominators = std::mem::take(&mut self.dominators);
        dominators.analyse(self.blocks.len(), |block, successors| {
            let start = self.blocks[block as usize].first_target;
            let end = self.blocks.get(block as usize + 1).map_or(self.targets.len(), |next| next.first_target);
            successors.extend(self.targets[start..end].iter().filter_map(|&label| self.block_named(context, label)));
        });
        self.dominators = dominators;
        for (number, block) in (0..).zip(&self.blocks) {
            let is_early = self.dominators.immediate(number).is_some_and(|dominator| dominator > number);
            let fault = || Fault::Module("a block stands before one that dominates it");
            report.note(ensure(!is_early, fault), Site::At(block.label.into()))?;
        }
        for distant in &self.distant_uses {
            report.note(self.check_use(context, distant), distant.site)?;
        }
        let mut parents = Vec::new();
        for &(phi, home) in &self.phis {
            report.note(self.check_phi(context, phi, home, &mut parents), Site::At(phi.result))?;
        }
        Ok(())
    }

    fn check_use(&self, context: &Context<'_>, distant: &DistantUse) -> Checked {
        let DistantUse { op, id, defined, used, .. } = *distant;
        let Some((defined, used)) = self.number(defined).zip(self.number(used)) else {
            return fail(Fault::Use { op, id, problem: "belongs to another function" });
        };
        ensure(self.dominators.dominates(defined, used), || Fault::Use {
            op,
            id,
            problem: "is not defined on every way to it",
        })?;
        let is_sampled = context.definition(id).op == Op::SampledImage && defined != used;
        ensure(!is_sampled, || Fault::Use { op, id, problem: "is a sampled image of another block" })
    }

    /// `parents` is only room to work in.
    fn check_phi(&self, context: &Context<'_>, phi: view::Phi<'_>, home: Home, parents: &mut Vec<u32>) -> Checked {
        let op = Op::Phi;
        let kind = context.kind(phi.result_type);
        require(kind.is_type() && kind != Op::TypeVoid, op, "has no type of a value")?;
        let is_image = require(!matches!(kind, Op::TypeSampledImage), op, "is of a sampled image");
        parents.clear();
        for incoming in phi.incoming {
            let Some(parent) = self.block_named(context, incoming.parent) else {
                return fail(Fault::Use { op, id: incoming.parent.into(), problem: "is no block of its function" });
            };
            parents.push(parent);
            require(context.type_of(incoming.value) == phi.result_type, op, "takes a value of another type")?;
            let defined = context.definition(incoming.value).home;
            if defined != Home::MODULE {
                let used = Home(self.entry.0 + parent);
                self.check_use(context, &DistantUse { op, id: incoming.value, defined, used, site: Site::Module })?;
            }
        }
        parents.sort_unstable();
        let predecessors =
            self.dominators.predecessors(home.0 - self.entry.0).chunk_by(|a, b| a == b).map(|edges| edges[0]);
        require(predecessors.eq(parents.iter().copied()), op, "does not name each predecessor of its block once")?;
        advised(is_image)
    }
}
