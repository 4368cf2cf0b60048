//! The function context, and the translation of all that only a function can do.
//!
//! [`definition`] writes a function, [`flow`] its blocks and [`instruction`] what is in them.

mod access;
mod atomics;
mod built_ins;
mod call;
mod cures;
mod decorations;
pub(super) mod definition;
mod flow;
mod instruction;
mod lines;
mod loop_control;
mod memory;
mod routines;

use super::analysis::reach::Uses;
use super::expression::operators::computed_constant;
use super::expression::{Body, Context, Lowered};
use super::origins::Subject;
use super::variables::global_address;
use super::writer::decorations::decorate_arithmetic;
use super::writer::ty::{Ty, Val};
use crate::error::Result;
use crate::llvm::{Attachment, CastOp, ConstantId, Flags, Function, GlobalId, Handle, InstructionId, List, Location};
use crate::llvm::{Value, ValueKind};
use crate::spirv::{self, Builder, Code, Id, Label, Op, Operands, StorageClass, Stream};

/// The translation of one function.
type FunctionContext<'w, 'a> = Context<'w, 'a, FunctionBody>;

/// What a function has and an initialiser lacks: values of its own, and code.
#[derive(Default)]
struct FunctionBody {
    /// The function of the input. It is empty for one of our own making.
    function: Function,
    /// By instruction.
    results: Vec<Lowered>,
    arguments: Vec<Val>,
    code: Code,
    /// The code of the computed constants. It goes after the stack variables, where it dominates every use.
    constants: Code,
    /// How many computed constants are being translated, one within another.
    open_constants: usize,
    /// What is known of the stack, once an intrinsic has asked.
    stack: Option<Stack>,
    /// The metadata of the present instruction.
    attachments: List<Attachment>,
    /// The source line that is in force.
    line: Option<Location>,
    /// The debug record that follows those of the latest instruction.
    next_record: usize,
    /// The latest call.
    call: Option<InstructionId>,
    /// What that call has aborted with, for the end of its block.
    abort_message: Option<Val>,
}

/// What the intrinsics need to know of a function's stack.
#[derive(Clone, Copy)]
struct Stack {
    is_dynamic: bool,
    /// Each lifetime marker names its variable. Leaving out only some would end a lifetime that never starts again.
    has_plain_lifetimes: bool,
}

impl FunctionBody {
    /// Its code goes after the functions of `section`.
    fn new(function: Function, section: Stream) -> Self {
        FunctionBody {
            function,
            results: vec![Lowered::Nothing; function.instructions.len()],
            arguments: Vec::with_capacity(function.arguments.len()),
            code: Code::after(section),
            ..FunctionBody::default()
        }
    }

    /// Where instructions are written to.
    fn present_code(&mut self) -> &mut Code {
        if self.open_constants == 0 { &mut self.code } else { &mut self.constants }
    }

    fn set_result(&mut self, id: InstructionId, result: Lowered) {
        self.results[id.index() - self.function.instructions.start.index()] = result;
    }
}

impl FunctionContext<'_, '_> {
    fn builder(&mut self) -> Builder<'_> {
        Builder::new(&mut self.writer.out, self.body.present_code())
    }

    /// Writes an instruction without a result.
    fn write(&mut self, op: Op, operands: impl Operands) {
        self.builder().push(op, operands);
    }

    /// As [`Self::emit`], for a result that already has its id.
    fn define(&mut self, id: Id, op: Op, ty: Ty, operands: impl Operands) -> Val {
        let result_type = self.writer.type_id(ty);
        Val { id: self.builder().define(id, op, result_type, operands), ty }
    }

    fn start_block(&mut self, label: Label) {
        self.builder().start_block(label);
    }

    fn stack_variable(&mut self, content: Ty) -> Val {
        let ty = self.writer.pointer_type(StorageClass::Function, content);
        let result_type = self.writer.type_id(ty);
        let mut builder = Builder::new(&mut self.writer.out, &mut self.body.code);
        Val { id: builder.emit_at_entry(Op::Variable, result_type, StorageClass::Function), ty }
    }

    /// Ends the function, and gives its instructions and what they use.
    fn finish(mut self) -> (Stream, Uses) {
        let mut builder = Builder::new(&mut self.writer.out, &mut self.body.code);
        builder.append_at_entry(&self.body.constants.finish());
        builder.end_function();
        (self.body.code.finish(), self.uses.deduplicated())
    }

    /// Does `work` on behalf of an instruction, which is then the place of its ids and of its error.
    fn about<T>(&mut self, id: InstructionId, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let subject = Subject::Instruction(id);
        let first_id = self.writer.out.bound();
        let result = work(self).and_then(|result| {
            self.body.code.check_lengths()?;
            self.writer.account_for(subject, first_id, || self.body.code.words() + self.body.constants.words())?;
            Ok(result)
        });
        result.map_err(|error| error.at(|| subject.place(self.ir)))
    }
}

impl Body for FunctionBody {
    fn emit(&mut self, out: &mut spirv::Module, op: Op, result_type: spirv::TypeId, operands: impl Operands) -> Id {
        Builder::new(out, self.present_code()).emit(op, result_type, operands)
    }

    fn local(&self, value: Value) -> Lowered {
        let Function { instructions, arguments, .. } = self.function;
        match value.kind() {
            ValueKind::Instruction(id) => self
                .results
                .get(id.index().wrapping_sub(instructions.start.index()))
                .copied()
                .unwrap_or(Lowered::Nothing),
            ValueKind::Argument(id) => {
                self.arguments.get(id.index().wrapping_sub(arguments.start.index())).copied().into()
            }
            _ => Lowered::Nothing,
        }
    }

    fn global(cx: &mut FunctionContext, id: GlobalId) -> Result<Lowered> {
        global_address(cx, id, 0)
    }

    fn compute(cx: &mut FunctionContext, id: ConstantId) -> Result<Lowered> {
        cx.body.open_constants += 1;
        let translated = computed_constant(cx, id).map(|value| cures::pinned_if_needed(cx, id.into(), value));
        cx.body.open_constants -= 1;
        translated
    }

    fn member(_: &mut FunctionContext, value: Val) -> Val {
        value
    }

    fn aggregate(cx: &mut FunctionContext, ty: Ty, constituents: &[Id]) -> Val {
        cx.emit(Op::CompositeConstruct, ty, constituents)
    }

    fn apply_flags(cx: &mut FunctionContext, result: Val, flags: Flags) {
        let parts = match &cx.last_spread {
            Some((vector, parts)) if *vector == result => {
                // The spare lanes of a last piece keep no promise.
                let whole = cx.writer.lane_count(result.ty) / cx.writer.lane_count(parts[0].ty);
                &parts[..whole as usize]
            }
            _ => std::slice::from_ref(&result),
        };
        parts.iter().for_each(|&part| decorate_arithmetic(cx.writer, part, flags, cx.body.attachments));
    }

    /// The choice is an index into a variable that holds both.
    fn select_handle(cx: &mut FunctionContext, condition: Val, if_true: Val, if_false: Val) -> Val {
        let ty = if_true.ty;
        let pair = cx.writer.array_type(ty, 2);
        let element = cx.writer.pointer_type(StorageClass::Function, ty);
        let variable = cx.stack_variable(pair);
        let word = cx.writer.int_type(32);
        let both = cx.emit(Op::CompositeConstruct, pair, (if_false, if_true));
        cx.write(Op::Store, (variable, both));
        let index = cx.convert(CastOp::ZExt, condition, word);
        let chosen = cx.emit(Op::InBoundsAccessChain, element, (variable, index));
        cx.emit(Op::Load, ty, chosen)
    }
}
