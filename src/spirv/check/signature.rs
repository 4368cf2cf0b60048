//! Holds the result and the operands of an instruction against the rules of its signature.

use super::context::{Context, Home};
use super::fault::{Checked, Expected, Fault, advised, ensure};
use super::rule::{self, Part, Relation, Rule, Signature, Term};
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{Id, Inst, Op, OpenCl, Type, TypeId, view};

/// What a rule is applied to: an id, or only a type.
#[derive(Clone, Copy)]
struct Subject {
    id: Option<Id>,
    ty: TypeId,
}

impl Subject {
    fn of_type(ty: TypeId) -> Self {
        Self { id: None, ty }
    }
}

/// Whether the rules that are only advised count.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rigour {
    Specification,
    Validator,
}

/// One use of a signature.
#[derive(Clone, Copy)]
struct Application<'a> {
    context: &'a Context<'a>,
    result_type: Option<TypeId>,
    /// The words that [`Signature::operands`] describes.
    operands: &'a [u32],
    rigour: Rigour,
}

pub(super) fn check(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let result_type = inst.result_type();
    let application = Application { context, result_type, operands: inst.arguments(), rigour: Rigour::Specification };
    if let Some(ty) = result_type {
        application.hold(&Rule::Type, context.subject(ty.id()), "result type", || format!("{op:?}"))?;
    }
    match rule::of_instruction(op) {
        Some(signature) => application.check(signature, || format!("{op:?}"))?,
        // The specification has no kernel instruction without a signature that takes anything but values.
        None if context.module.is_kernel() && !op.is_type() => {
            let mut checked = Ok(());
            context.module.each_id(inst, |index| {
                if index >= op.form().first_argument() && checked.is_ok() {
                    let operand = context.subject(inst.id(index));
                    checked = application.hold(&Rule::UNKNOWN, operand, "operand", || format!("{op:?}"));
                }
            });
            checked?;
        }
        None => {}
    }
    if context.module.set_of(inst) == Some(InstructionSet::OpenCl) {
        let call = view::ExtInst::of(inst);
        let instruction = OpenCl(call.instruction);
        let name = || format!("`{}`", instruction.info().map_or("", |info| info.name()));
        let application = Application { operands: bytemuck::cast_slice(call.operands), ..application };
        return rule::of_library_call(instruction).map_or(Ok(()), |signature| application.check(signature, name));
    }
    Ok(())
}

/// Whether `id` is what `rule` asks for, which must not refer to an operand. The fault is that of `fault`.
pub(super) fn check_id(context: &Context<'_>, rule: &Rule, id: Id, fault: impl Fn(Expected) -> Fault) -> Checked {
    let application = Application { context, result_type: None, operands: &[], rigour: Rigour::Specification };
    application.judge(rule, context.subject(id), fault)
}

impl Context<'_> {
    fn subject(&self, id: Id) -> Subject {
        Subject { id: Some(id), ty: self.type_of(id) }
    }
}

impl Application<'_> {
    fn check(self, signature: &Signature, instruction: impl Fn() -> String) -> Checked {
        // A doubt must not hide a certain fault in a later operand.
        let mut doubt = Ok(());
        let mut hold = |rule: &Rule, subject: Subject, name: &str| match self.hold(rule, subject, name, &instruction) {
            Err(fault) if fault.is_doubt() => {
                doubt = Err(fault);
                Ok(())
            }
            checked => checked,
        };
        for (index, parameter) in signature.operands.iter().enumerate() {
            let Some(rule) = parameter.rule.as_ref().filter(|rule| !matches!(rule, Rule::Id)) else { continue };
            let words = self.operands.get(index..).unwrap_or_default();
            for &word in words.iter().take(if parameter.repeats { usize::MAX } else { 1 }) {
                hold(rule, self.context.subject(Id::from_word(word)), parameter.name)?;
            }
        }
        if let (Some(rule), Some(ty)) = (&signature.result, self.result_type) {
            hold(rule, Subject::of_type(ty), "result")?;
        }
        doubt
    }

    #[inline]
    fn hold(self, rule: &Rule, subject: Subject, name: &str, instruction: impl Fn() -> String) -> Checked {
        self.judge(rule, subject, |expected| Fault::Type {
            instruction: instruction(),
            operand: name.replace('_', " "),
            expected,
            found: match subject.id {
                Some(id) => self.context.describe(id),
                None => format!("of the type `{}`", self.context.module.show_type(subject.ty)),
            },
        })
    }

    #[inline]
    fn judge(self, rule: &Rule, subject: Subject, fault: impl Fn(Expected) -> Fault) -> Checked {
        if self.fits(rule, subject) {
            return Ok(());
        }
        let broken = ensure(false, || fault(Expected(self.broken_part(rule, subject))));
        if (Self { rigour: Rigour::Validator, ..self }).fits(rule, subject) { advised(broken) } else { broken }
    }

    /// The one of several rules that does not hold, which is all that a message needs.
    fn broken_part(self, rule: &Rule, subject: Subject) -> Rule {
        match *rule {
            Rule::Advised(rule) => self.broken_part(rule, subject),
            Rule::All(rules) => {
                let broken = rules.iter().find(|rule| !self.fits(rule, subject));
                broken.map_or(*rule, |rule| self.broken_part(rule, subject))
            }
            rule => rule,
        }
    }

    fn fits(&self, rule: &Rule, subject: Subject) -> bool {
        let Self { context, .. } = *self;
        let module = context.module;
        let ty = subject.ty;
        let defined_by = |test: fn(Op) -> bool| subject.id.is_some_and(|id| test(context.definition(id).op));
        // A block, or a type that a forward pointer names, comes after its uses.
        let is_ahead = || subject.id.is_some_and(|id| context.definition(id).home == Home::NOWHERE);
        let component = || Subject::of_type(module.component_type(ty));
        match *rule {
            Rule::Id => true,
            Rule::Type => defined_by(Op::is_type) || is_ahead(),
            Rule::Label => defined_by(|op| op == Op::Label) || is_ahead(),
            Rule::Function => defined_by(|op| op == Op::Function) || !context.is_whole,
            Rule::Usable => context.kind(ty).is_type() || defined_by(|op| op == Op::ExtInstImport),
            Rule::Any => context.kind(ty).is_type() && context.kind(ty) != Op::TypeVoid,
            Rule::Constant => defined_by(Op::is_known_value),
            Rule::By(op) => subject.id.is_some_and(|id| context.definition(id).op == op),
            Rule::Declared(op) => context.kind(ty) == op,
            Rule::Int(width) => {
                context.kind(ty) == Op::TypeInt && width.is_none_or(|width| module.component_width(ty) == width)
            }
            Rule::Float(None) => context.kind(ty) == Op::TypeFloat,
            Rule::Float(Some(width)) => context.ty(ty) == Type::Float { width, encoding: None },
            Rule::Size => self.fits(&Rule::Int(module.pointer_width()), subject),
            Rule::Each(lane) if is_vector(context.kind(ty)) => {
                self.fits(lane, Subject::of_type(lane_type(context, ty)))
            }
            Rule::Each(lane) => self.fits(lane, subject),
            Rule::Vector(lane) => {
                is_vector(context.kind(ty)) && self.fits(lane, Subject::of_type(lane_type(context, ty)))
            }
            Rule::Matrix(rule) => context.kind(ty) == Op::TypeCooperativeMatrixKHR && self.fits(rule, component()),
            Rule::Count(count) => module.lanes(ty) == count,
            Rule::Pointer => context.storage_class(ty).is_some(),
            Rule::To(rule) => match context.ty(ty) {
                Type::Pointer { pointee, .. } => {
                    pointee.is_none_or(|pointee| self.fits(rule, Subject::of_type(pointee)))
                }
                _ => false,
            },
            Rule::In(class) => context.storage_class(ty) == Some(class),
            // Nothing is known of what an untyped pointer points to, nor of an operand that is left out.
            Rule::Related(relation, term) => match self.resolve(term) {
                Some(other) => self.is_related(relation, ty, other),
                None => context.kind(ty).is_type(),
            },
            Rule::Not(rule) => !self.fits(rule, subject),
            Rule::All(rules) => rules.iter().all(|rule| self.fits(rule, subject)),
            Rule::Either(rules) => rules.iter().any(|rule| self.fits(rule, subject)),
            Rule::Advised(rule) => self.rigour == Rigour::Validator || self.fits(rule, subject),
        }
    }

    fn resolve(&self, term: Term) -> Option<TypeId> {
        let context = self.context;
        let whole = match term.operand {
            None => self.result_type?,
            Some(index) => {
                let id = Id::from_word(*self.operands.get(index)?);
                if context.definition(id).op.is_type() { id.as_type() } else { context.type_of(id) }
            }
        };
        match term.part {
            Part::Whole => Some(whole),
            Part::Component => Some(lane_type(context, whole)),
            Part::Pointee => context.module.pointee(whole),
            Part::Inner => context.module.global(whole).and_then(view::TypeWrapper::matching).map(|outer| outer.inner),
        }
    }

    fn is_related(&self, relation: Relation, ty: TypeId, other: TypeId) -> bool {
        let context = self.context;
        let module = context.module;
        let components = || [ty, other].map(|ty| lane_type(context, ty));
        match relation {
            Relation::Same => ty == other,
            Relation::Like if ty == other => true,
            Relation::Like => {
                components().iter().all(|&lane| context.kind(lane) == Op::TypeInt)
                    && self.is_related(Relation::Lanes, ty, other)
                    && self.is_related(Relation::Width, ty, other)
            }
            Relation::Lanes => match (context.ty(ty), context.ty(other)) {
                (Type::CooperativeMatrix { shape: own, .. }, Type::CooperativeMatrix { shape: others, .. }) => {
                    let values =
                        own.into_iter().zip(others).map(|(own, other)| (context.number(own), context.number(other)));
                    values.take(3).all(|(own, other)| own.is_none() || other.is_none() || own == other)
                }
                (Type::CooperativeMatrix { .. }, _) | (_, Type::CooperativeMatrix { .. }) => false,
                // The length of a vector may be yet to be specialised.
                (Type::Other, _) | (_, Type::Other) => is_vector(context.kind(ty)) == is_vector(context.kind(other)),
                _ => module.lanes(ty) == module.lanes(other),
            },
            Relation::Width => module.component_width(components()[0]) == module.component_width(components()[1]),
            Relation::Class => {
                context.storage_class(ty).is_some_and(|class| context.storage_class(other) == Some(class))
            }
            Relation::SamePointee => {
                let pointees = components().map(|pointer| module.pointee(pointer));
                context.storage_class(ty).is_some() && (pointees.contains(&None) || pointees[0] == pointees[1])
            }
            Relation::Untyped => context.kind(other) == Op::TypeUntypedPointerKHR,
            Relation::Pair => context.ty(ty) == Type::Struct { members: &[other, other] },
        }
    }
}

pub(super) fn is_vector(declaration: Op) -> bool {
    matches!(declaration, Op::TypeVector | Op::TypeVectorIdEXT)
}

/// As [`crate::spirv::Module::component_type`], for a vector whose length is yet to be specialised too.
pub(super) fn lane_type(context: &Context<'_>, ty: TypeId) -> TypeId {
    let unfixed = context.module.global(ty).and_then(view::TypeVectorId::matching);
    unfixed.map_or(context.module.component_type(ty), |vector| vector.component)
}

/// The function that `inst` calls or enqueues.
pub(super) fn function_operand(inst: Inst<'_>) -> Option<Id> {
    let parameters = rule::of_instruction(inst.op())?.operands;
    let index = parameters.iter().position(|parameter| parameter.is_function)?;
    inst.argument_ids().get(index).copied()
}
