//! Goes through a module in order: where each instruction stands, and whether the ids that it uses are there.

use super::booleans::Booleans;
use super::context::{Context, Definition, Home};
use super::entry_points::{self, Reach};
use super::fault::{Checked, Fault, advised, ensure, fail, require, too_early, within};
use super::flow::Flow;
use super::memo::{self, Fingerprint, Memo};
use super::report::{Report, Site};
use super::{declarations, decorations, instruction, limits};
use crate::error::Result;
use crate::presized;
use crate::spirv::decode::section_of;
use crate::spirv::extensions::validated_version;
use crate::spirv::grammar::{InstructionSet, Kind};
use crate::spirv::{
    Capability, Id, IdMap, Inst, Instructions, Label, Module, Op, Section, StorageClass, Text, Type, TypeId, view,
};
use foldhash::HashSet;
use smallvec::SmallVec;

/// Checks all but the needs of `module`, and gives what was learnt of its ids.
pub(super) fn run<'a>(module: &'a Module, report: &mut Report) -> Result<Context<'a>> {
    let mut walk = Walk {
        context: Context::of_whole(module),
        report,
        site: Site::Module,
        memo: Memo::for_words(module.section(Section::Globals).len()),
        flow: Flow::default(),
        reach: Reach::default(),
        postponed: Vec::new(),
    };
    walk.note(within(module.bound(), limits::ID_BOUND, "the number of ids"))?;
    // What stands before the globals refers to later ids, and so is checked last.
    let head = Section::ALL.into_iter().filter(|&section| section < Section::Globals);
    let mut has_groups = false;
    // There are many names, and only the alias scopes that may stand among them have results.
    let has_scopes = module.declares(Capability::MemoryAccessAliasingINTEL);
    for section in head.clone().filter(|&section| section != Section::Names || has_scopes) {
        for inst in module.section(section).iter().filter(|inst| inst.op().form().result) {
            has_groups |= inst.op() == Op::DecorationGroup;
            walk.enter(inst);
            walk.define(inst, Home::MODULE)?;
        }
    }
    let boolean_interfaces = walk.globals()?;
    // What may stand among the globals may not stand in a function.
    walk.memo = Memo::for_words(module.section(Section::Definitions).len());
    for section in [Section::Declarations, Section::Definitions] {
        let mut rest = module.section(section).iter();
        while let Some(inst) = rest.next() {
            match inst.op() {
                Op::Function => walk.function(inst, &mut rest)?,
                _ => walk.outside_functions(inst)?,
            }
        }
    }
    for (inst, site) in std::mem::take(&mut walk.postponed) {
        walk.site = site;
        walk.last(inst)?;
    }
    walk.names()?;
    for section in head.filter(|&section| section != Section::Names) {
        module.section(section).iter().try_for_each(|inst| walk.before_globals(inst))?;
    }
    let Walk { context, reach, .. } = walk;
    decorations::check(&context, &boolean_interfaces, has_groups, report)?;
    entry_points::check(&context, &reach, report)?;
    Ok(context)
}

struct Walk<'a, 'r> {
    context: Context<'a>,
    report: &'r mut Report,
    /// The present instruction.
    site: Site,
    memo: Memo,
    flow: Flow<'a>,
    reach: Reach,
    /// The instructions that use a function, or another id that may come later.
    postponed: Vec<(Inst<'a>, Site)>,
}

impl<'a> Walk<'a, '_> {
    #[inline]
    fn note(&mut self, checked: Checked) -> Result<()> {
        self.report.note(checked, self.site)
    }

    #[inline]
    fn enter(&mut self, inst: Inst<'_>) {
        self.site = match (inst.result(), self.site) {
            (Some(result), _) => Site::At(result),
            (None, Site::At(before)) => Site::Near(before),
            (None, site) => site,
        };
    }

    #[inline(always)]
    fn define(&mut self, inst: Inst<'_>, home: Home) -> Result<()> {
        let Some(result) = inst.result() else { return Ok(()) };
        let op = inst.op();
        let definition = match inst.result_type() {
            Some(_) if op == Op::Function => {
                Definition { home, op, is_value: false, ty: view::Function::of(inst).function_type }
            }
            Some(ty) => Definition { home, op, is_value: true, ty },
            None => Definition { home, op, ..Definition::default() },
        };
        self.define_as(result, definition)
    }

    #[inline(always)]
    fn define_as(&mut self, id: Id, definition: Definition) -> Result<()> {
        let earlier = self.context.passed.set(id, definition);
        self.note(ensure(earlier.home == Home::NOWHERE, || Fault::DefinedTwice(id)))
    }

    /// Checks the global section, and gives its inputs and outputs that hold a Boolean.
    #[inline(never)]
    fn globals(&mut self) -> Result<Vec<Id>> {
        let module = self.context.module;
        let mut forward = HashSet::default();
        let mut unique = presized::set();
        let mut depths = IdMap::<u16>::new(module.bound());
        let mut variables = 0;
        let mut booleans = Booleans::default();
        let mut boolean_interfaces = Vec::new();
        for inst in module.section(Section::Globals).iter() {
            let op = inst.op();
            if op == Op::Constant {
                self.number(inst)?;
                continue;
            }
            self.enter(inst);
            if op == Op::ConstantComposite {
                self.composite(inst)?;
                continue;
            }
            if let Some(pointer) = view::TypeForwardPointer::matching(inst) {
                forward.insert(pointer.pointer.id());
                self.note(check_forward_pointer(module, pointer))?;
                continue;
            }
            self.global(inst, &forward)?;
            if let Some(variable) = booleans.follow(module, inst)
                && matches!(variable.storage_class, StorageClass::Input | StorageClass::Output)
            {
                boolean_interfaces.push(variable.result);
            }
            if let Some(ty) = inst.declared_type() {
                let is_allowed = op.may_repeat_type() || unique.insert((op, inst.arguments()));
                self.note(require(is_allowed, op, "declares a type again"))?;
                if let Type::Struct { members } = module.ty(ty) {
                    let depth = members.iter().map(|&member| depths.get(member)).max().unwrap_or(0).saturating_add(1);
                    depths.set(ty, depth);
                    self.note(within(depth.into(), limits::STRUCT_DEPTH, "the depth of nested structs"))?;
                }
            } else if op.is_variable() {
                variables += 1;
                self.note(within(variables, limits::GLOBAL_VARIABLES, "the number of global variables"))?;
                let is_local = view::Variable::of(inst).storage_class == StorageClass::Function;
                self.note(require(!is_local, op, "is in the Function storage class outside any function"))?;
            }
        }
        Ok(boolean_interfaces)
    }

    /// Tables of numbers are most of some modules.
    #[inline(always)]
    fn number(&mut self, inst: Inst<'_>) -> Result<()> {
        let view::Constant { result_type: ty, result, .. } = view::Constant::of(inst);
        self.site = Site::At(result);
        let print = self.memo.start(inst);
        if !self.memo.has(print) {
            let is_declared = self.context.passed.get(ty).home == Home::MODULE;
            let checked = ensure(is_declared, || too_early(inst.op(), ty.id()))
                .and_then(|()| declarations::check_number(&self.context, inst));
            // Only a narrow number has bits that must be zero.
            if checked.is_ok() && self.context.module.component_width(ty).is_multiple_of(32) {
                self.memo.remember(print);
            }
            self.note(checked)?;
        }
        self.define_as(result, Definition { home: Home::MODULE, op: inst.op(), is_value: true, ty })
    }

    /// The rows of a table are alike but for their values.
    fn composite(&mut self, inst: Inst<'_>) -> Result<()> {
        let mut print = self.memo.start(inst);
        for &id in inst.argument_ids() {
            print.add(memo::essence(id, self.context.passed.get(id), false));
        }
        if !self.memo.has(print) {
            let checked = match self.undefined_use(inst) {
                Some(id) => fail(too_early(inst.op(), id)),
                None => instruction::check(&self.context, inst),
            };
            if checked.is_ok() {
                self.memo.remember(print);
            }
            self.note(checked)?;
        }
        self.define(inst, Home::MODULE)
    }

    /// `forward` has the pointer types that may be used before they are declared.
    fn global(&mut self, inst: Inst<'a>, forward: &HashSet<Id>) -> Result<()> {
        let op = inst.op();
        let module = self.context.module;
        if op == Op::SpecConstant {
            return self.number(inst);
        }
        self.note(check_global_place(module, inst))?;
        let mut missing = None;
        module.each_use(inst, |id| {
            if self.context.definition(id).home == Home::NOWHERE && !(op.is_type() && forward.contains(&id)) {
                missing = Some(id);
            }
        });
        match missing {
            Some(_) if may_look_ahead(module, inst) => self.postponed.push((inst, self.site)),
            Some(id) => self.note(fail(too_early(op, id)))?,
            None => self.note(instruction::check(&self.context, inst))?,
        }
        self.define(inst, Home::MODULE)
    }

    fn outside_functions(&mut self, inst: Inst<'a>) -> Result<()> {
        self.enter(inst);
        self.global(inst, &HashSet::default())
    }

    /// Checks an instruction that may use any id of the module, once all are known.
    fn last(&mut self, inst: Inst<'_>) -> Result<()> {
        match self.undefined_use(inst) {
            Some(id) => self.note(fail(Fault::Use { op: inst.op(), id, problem: "is never defined" })),
            None => self.note(instruction::check(&self.context, inst)),
        }
    }

    fn names(&mut self) -> Result<()> {
        for inst in self.context.module.section(Section::Names).iter() {
            let text = inst.operands_from(1);
            let is_plain_name = inst.op() == Op::Name && Text::length_in(text) == Some(text.len());
            if !is_plain_name || self.context.passed.get(inst.id(0)).home == Home::NOWHERE {
                self.before_globals(inst)?;
            }
        }
        Ok(())
    }

    fn before_globals(&mut self, inst: Inst<'_>) -> Result<()> {
        let op = inst.op();
        let target = view::Name::of(inst).target;
        self.site = match section_of(op) {
            Some(Section::Annotations | Section::ExecutionModes) => Site::Near(target),
            Some(Section::EntryPoints) => Site::Near(view::EntryPoint::of(inst).function),
            _ => Site::Module,
        };
        if op == Op::Decorate {
            return self.decoration(inst);
        }
        if let Some(extension) = view::Extension::matching(inst) {
            let name = extension.name.to_string();
            let version = validated_version(&name);
            self.note(ensure(self.context.is_at_least(version), || Fault::EarlyExtension { name, version }))?;
        }
        if let Some(import) = view::ExtInstImport::matching(inst) {
            let is_known = InstructionSet::exists(&import.name.to_string());
            self.note(require(is_known, op, "names an instruction set that is not known"))?;
        }
        self.last(inst)
    }

    /// Many ids have the same decoration, whose target is for [`decorations`] to check.
    fn decoration(&mut self, inst: Inst<'_>) -> Result<()> {
        let mut print = self.memo.start(inst);
        print.add_words(inst.operands_from(1));
        if self.memo.has(print) && self.context.passed.get(view::Decorate::of(inst).target).home != Home::NOWHERE {
            return Ok(());
        }
        self.memo.remember(print);
        self.last(inst)
    }

    /// Checks the function that starts with `first` and goes on in `rest`. A view of it would take two more passes.
    fn function(&mut self, first: Inst<'a>, rest: &mut Instructions<'a>) -> Result<()> {
        let header = view::Function::of(first);
        self.flow.start_function(header);
        self.reach.start_function(header.result);
        let mut parameters = SmallVec::<[TypeId; 16]>::new();
        let mut next = Some(first);
        while let Some(inst) = next.filter(|inst| !matches!(inst.op(), Op::Label | Op::FunctionEnd)) {
            self.enter(inst);
            let op = inst.op();
            parameters.extend(inst.result_type().filter(|_| op == Op::FunctionParameter));
            let fits = matches!(op, Op::Function | Op::FunctionParameter | Op::Line | Op::NoLine);
            let fits = ensure(fits, || Fault::Misplaced { op, place: "before the first block of a function" });
            self.note(if self.context.module.is_note(inst) { advised(fits) } else { fits })?;
            self.in_function(inst, if op == Op::Function { Home::MODULE } else { self.flow.entry() })?;
            next = rest.next();
        }
        self.site = Site::At(header.result);
        if let Type::Function { parameters: expected, .. } = self.context.ty(header.function_type) {
            let has_type = require(*expected == *parameters, Op::Function, "has other parameters than its type");
            self.note(if expected.starts_with(&parameters) { advised(has_type) } else { has_type })?;
        }
        let mut label = next.and_then(view::Label::matching);
        while let Some(start) = label {
            label = self.block(start.result, rest)?;
            self.note(self.flow.end_block())?;
        }
        self.flow.end_function(&self.context, self.report)
    }

    /// Checks the block that goes on in `rest`, and gives the start of the next one.
    #[inline(never)]
    fn block(&mut self, label: Label, rest: &mut Instructions<'a>) -> Result<Option<view::Label>> {
        self.site = Site::At(label.into());
        let home = self.flow.start_block(label);
        self.define_as(label.into(), Definition { home, op: Op::Label, ..Definition::default() })?;
        for inst in rest {
            if matches!(inst.op(), Op::Label | Op::FunctionEnd) {
                return Ok(view::Label::matching(inst));
            }
            // Every line has other numbers, on which no rule depends.
            if let (Op::Line, &[file, _, _]) = (inst.op(), inst.operands())
                && self.context.passed.get(Id::from_word(file)).op == Op::String
                && self.flow.takes_line()
            {
                continue;
            }
            let is_free = self.flow.takes_freely(inst.op());
            if is_free && self.computation(inst, home)? {
                continue;
            }
            self.enter(inst);
            if !is_free {
                let placed = self.flow.place(&self.context, inst);
                self.note(placed)?;
            }
            match inst.op() {
                Op::Phi => self.define(inst, home)?,
                // The flow has all the rules for its one operand.
                Op::Branch if inst.operands().len() == 1 => {}
                _ => self.in_function(inst, home)?,
            }
        }
        Ok(None)
    }

    /// Checks `inst` if it is of the commonest sort: it has a type and a result, then values, and then any numbers.
    #[inline(always)]
    fn computation(&mut self, inst: Inst<'a>, home: Home) -> Result<bool> {
        let op = inst.op();
        let (&[head, ty, result, ref arguments @ ..], 2) = (inst.words(), op.form().first_argument()) else {
            return Ok(false);
        };
        let Some(values) = memo::plain_values(self.context.module, inst) else { return Ok(false) };
        let result = Id::from_word(result);
        self.site = Site::At(result);
        let mut print = self.memo.start_with(head, ty);
        for (index, &word) in arguments.iter().enumerate() {
            let is_value = values.contains(&index);
            print.add(if is_value { self.follow_use(inst, Id::from_word(word), home) } else { word.into() });
        }
        if !self.memo.has(print) {
            self.apply_rules(inst, print)?;
        }
        self.define_as(result, Definition { home, op, is_value: true, ty: TypeId::from_word(ty) })?;
        Ok(true)
    }

    /// Checks any instruction of a function, other than a phi.
    #[inline(always)]
    fn in_function(&mut self, inst: Inst<'a>, home: Home) -> Result<()> {
        let print = match memo::plain_values(self.context.module, inst) {
            Some(values) => {
                let mut print = self.memo.start(inst);
                let (before, rest) = inst.arguments().split_at(values.start);
                let (ids, after) = rest.split_at(values.len());
                print.add_words(before);
                for &id in ids {
                    print.add(self.follow_use(inst, Id::from_word(id), home));
                }
                print.add_words(after);
                print
            }
            None => self.follow_by_grammar(inst, home),
        };
        if !self.memo.has(print) {
            self.apply_rules(inst, print)?;
        }
        self.define(inst, home)
    }

    /// Notes that `inst`, in the block `home`, uses `id`. It gives what that adds to the fingerprint.
    #[inline(always)]
    fn follow_use(&mut self, inst: Inst<'_>, id: Id, home: Home) -> u64 {
        let definition = self.context.passed.get(id);
        if definition.home == home && definition.is_value {
            return definition.ty.word().into();
        }
        match definition.home {
            Home::MODULE => self.reach.note_use(id, definition.op),
            Home::NOWHERE => {}
            _ => self.flow.note_use(inst.op(), id, definition, self.site),
        }
        memo::essence(id, definition, definition.home == Home::MODULE && memo::reads_constants(inst))
    }

    #[inline(never)]
    fn follow_by_grammar(&mut self, inst: Inst<'_>, home: Home) -> Fingerprint {
        let mut print = self.memo.start(inst);
        self.context.module.walk(inst, |kind, range| match kind {
            Kind::IdResult => {}
            _ if kind.is_id() => print.add(self.follow_use(inst, inst.id(range.start), home)),
            _ => print.add_words(&inst.operands()[range]),
        });
        print
    }

    #[inline(never)]
    fn apply_rules(&mut self, inst: Inst<'a>, print: Fingerprint) -> Result<()> {
        if let Some(id) = self.undefined_use(inst).filter(|_| !inst.op().is_branching()) {
            return self.use_ahead(inst, id);
        }
        let checked = check_local_place(inst).and_then(|()| instruction::check(&self.context, inst));
        if checked.is_ok() {
            self.memo.remember(print);
        }
        self.note(checked)
    }

    /// The last id that `inst` uses and that is not defined so far.
    fn undefined_use(&self, inst: Inst<'_>) -> Option<Id> {
        let mut missing = None;
        self.context.module.each_use(inst, |id| {
            if self.context.passed.get(id).home == Home::NOWHERE {
                missing = Some(id);
            }
        });
        missing
    }

    /// Handles an instruction that uses `id`, and maybe others, before their definitions.
    #[cold]
    fn use_ahead(&mut self, inst: Inst<'a>, id: Id) -> Result<()> {
        let op = inst.op();
        let module = self.context.module;
        let function = super::signature::function_operand(inst);
        let is_early = |id: Id| Some(id) != function && self.context.definition(id).home == Home::NOWHERE;
        if module.uses_any(inst, is_early) && !may_look_ahead(module, inst) {
            return self.note(fail(too_early(op, id)));
        }
        function.into_iter().for_each(|function| self.reach.note_use(function, Op::Function));
        self.postponed.push((inst, self.site));
        Ok(())
    }
}

/// Whether `inst` may use ids that are defined after it.
fn may_look_ahead(module: &Module, inst: Inst<'_>) -> bool {
    matches!(inst.op(), Op::ConstantFunctionPointerINTEL | Op::ExtInstWithForwardRefsKHR)
        || super::debug::may_look_ahead(module, inst)
}

fn check_forward_pointer(module: &Module, forward: view::TypeForwardPointer) -> Checked {
    let op = Op::TypeForwardPointer;
    let Type::Pointer { storage_class, pointee } = module.ty(forward.pointer) else {
        return fail(Fault::Rule(op, "names no pointer type"));
    };
    require(storage_class == forward.storage_class, op, "has another storage class than its pointer")?;
    let is_struct = |ty: TypeId| matches!(module.ty(ty), Type::Struct { .. });
    require(pointee.is_none_or(is_struct), op, "is of a pointer to what is no struct")
}

fn check_global_place(module: &Module, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let belongs = match op {
        Op::ExtInst => module.is_note(inst) || module.set_of(inst) == Some(InstructionSet::Unknown),
        _ => op.is_type() || op.is_known_value() || op.is_variable() || op.is_global_extra() || op.info().is_none(),
    };
    let checked = ensure(belongs, || Fault::Misplaced { op, place: "outside any function" });
    // Shaders have further kinds of things at module scope, such as graphs.
    if op.is_from_extension() && !module.is_kernel() { advised(checked) } else { checked }
}

fn check_local_place(inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let is_global = op.is_type() || op.is_known_value() && !matches!(op, Op::Undef | Op::PoisonKHR);
    let is_earlier = section_of(op).is_some_and(|section| section < Section::Globals);
    ensure(!is_global && !is_earlier, || Fault::Misplaced { op, place: "in a function" })?;
    let is_shared = op.is_variable() && view::Variable::of(inst).storage_class != StorageClass::Function;
    require(!is_shared, op, "in a function is not in the Function storage class")
}
