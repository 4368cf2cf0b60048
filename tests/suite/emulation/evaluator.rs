//! Computes what a SPIR-V function without branches gives, for many arguments at once.
//!
//! It knows only the scalar instructions that emulation writes, as the specification defines them, and panics
//! at any other. A value is a column with the bits of each run, so an instruction is decoded once for all of them.

use std::collections::HashMap;
use std::rc::Rc;

use rspirv::dr::{Function, Instruction, Module, Operand};
use rspirv::spirv::{Op, Word};

pub type Column = Rc<Vec<u64>>;

/// What a shift by the width or more gives, which is undefined. Code that does not drop such a result then fails.
const UNDEFINED: u64 = 0xa5a5_a5a5_a5a5_a5a5;

pub struct Evaluator {
    module: Module,
    /// The width of each scalar type, and of each value that has such a type.
    widths: HashMap<Word, u32>,
    constants: HashMap<Word, u64>,
}

impl Evaluator {
    pub fn new(module: Module) -> Self {
        let mut widths = HashMap::new();
        let mut constants = HashMap::new();
        for inst in module.all_inst_iter() {
            let Some(id) = inst.result_id else { continue };
            let width = match inst.class.opcode {
                Op::TypeBool => Some(1),
                Op::TypeInt | Op::TypeFloat => Some(inst.operands[0].unwrap_literal_bit32()),
                _ => inst.result_type.and_then(|ty| widths.get(&ty).copied()),
            };
            widths.extend(width.map(|width| (id, width)));
            constants.extend(constant(inst).map(|bits| (id, bits)));
        }
        Evaluator { module, widths, constants }
    }

    /// What the function that is exported as `name` returns.
    pub fn call(&self, name: &str, arguments: &[Column]) -> Column {
        let is_export = |inst: &&Instruction| inst.operands.get(2) == Some(&Operand::from(name));
        let export = self.module.annotations.iter().find(is_export).unwrap_or_else(|| panic!("no function {name}"));
        self.run(self.function(export.operands[0].unwrap_id_ref()), arguments)
    }

    fn function(&self, id: Word) -> &Function {
        self.module.functions.iter().find(|function| function.def_id() == Some(id)).unwrap()
    }

    fn run(&self, function: &Function, arguments: &[Column]) -> Column {
        let [block] = &function.blocks[..] else { panic!("the function has branches") };
        let runs = arguments[0].len();
        let parameters = function.parameters.iter().map(|parameter| parameter.result_id.unwrap());
        let mut values: HashMap<Word, Column> = parameters.zip(arguments.iter().cloned()).collect();
        for inst in &block.instructions {
            let ids: Vec<Word> = inst.operands.iter().map(Operand::unwrap_id_ref).collect();
            let mut value =
                |id: &Word| Rc::clone(values.entry(*id).or_insert_with(|| Rc::new([self.constants[id]].repeat(runs))));
            let result = match inst.class.opcode {
                Op::ReturnValue => return value(&ids[0]),
                Op::FunctionCall => self.run(self.function(ids[0]), &Vec::from_iter(ids[1..].iter().map(value))),
                Op::Bitcast | Op::CopyObject => value(&ids[0]),
                op => {
                    let widths =
                        Widths { operand: self.widths[&ids[0]], result: self.widths[&inst.result_id.unwrap()] };
                    Rc::new(compute(op, widths, &Vec::from_iter(ids.iter().map(value))))
                }
            };
            values.insert(inst.result_id.unwrap(), result);
        }
        panic!("the function returns nothing")
    }
}

fn constant(inst: &Instruction) -> Option<u64> {
    match (inst.class.opcode, &inst.operands[..]) {
        (Op::Constant, &[Operand::LiteralBit32(bits)]) => Some(bits.into()),
        (Op::Constant, &[Operand::LiteralBit64(bits)]) => Some(bits),
        (Op::ConstantTrue, _) => Some(1),
        (Op::ConstantFalse | Op::ConstantNull, _) => Some(0),
        _ => None,
    }
}

struct Widths {
    /// That of the first operand.
    operand: u32,
    result: u32,
}

/// A device may take a subnormal for zero, so this one does.
fn flushed(value: f32) -> f32 {
    if value.is_subnormal() { 0f32.copysign(value) } else { value }
}

fn float(bits: u64) -> f32 {
    flushed(f32::from_bits(bits as u32))
}

fn compute(op: Op, widths: Widths, operands: &[Column]) -> Vec<u64> {
    let mask = u64::MAX >> (64 - widths.result);
    let unused = 64 - widths.operand;
    let width = u64::from(widths.result);
    let runs = operands[0].len();
    let [first, second, third] = [0, 1, 2].map(|index| &operands[index.min(operands.len() - 1)][..]);
    // Iterators and closures are slow in a build without optimisation.
    macro_rules! each {
        (|$a:pat_param, $b:pat_param, $c:pat_param| $result:expr) => {{
            let mut column = vec![0; runs];
            let results = &mut column[..];
            let mut run = 0;
            while run < runs {
                let ($a, $b, $c) = (first[run], second[run], third[run]);
                results[run] = $result as u64 & mask;
                run += 1;
            }
            column
        }};
    }
    match op {
        Op::UConvert => each!(|a, _, _| a),
        Op::SConvert => each!(|a, _, _| ((a << unused) as i64 >> unused)),
        Op::SNegate => each!(|a, _, _| a.wrapping_neg()),
        Op::IAdd => each!(|a, b, _| a.wrapping_add(b)),
        Op::ISub => each!(|a, b, _| a.wrapping_sub(b)),
        Op::IMul => each!(|a, b, _| a.wrapping_mul(b)),
        Op::FAdd => each!(|a, b, _| flushed(float(a) + float(b)).to_bits()),
        Op::FSub => each!(|a, b, _| flushed(float(a) - float(b)).to_bits()),
        Op::BitwiseAnd => each!(|a, b, _| a & b),
        Op::BitwiseOr => each!(|a, b, _| a | b),
        Op::BitwiseXor => each!(|a, b, _| a ^ b),
        Op::ShiftLeftLogical => each!(|a, b, _| if b < width { a << b } else { UNDEFINED }),
        Op::ShiftRightLogical => each!(|a, b, _| if b < width { a >> b } else { UNDEFINED }),
        Op::ShiftRightArithmetic => {
            each!(|a, b, _| if b < width { ((a << unused) as i64 >> unused >> b) as u64 } else { UNDEFINED })
        }
        Op::IEqual => each!(|a, b, _| a == b),
        Op::INotEqual => each!(|a, b, _| a != b),
        Op::ULessThan => each!(|a, b, _| a < b),
        Op::SLessThan => each!(|a, b, _| ((a << unused) as i64) < (b << unused) as i64),
        Op::UGreaterThan => each!(|a, b, _| a > b),
        Op::UGreaterThanEqual => each!(|a, b, _| a >= b),
        Op::Select => each!(|condition, a, b| if condition == 1 { a } else { b }),
        _ => panic!("the evaluator lacks Op{op:?}"),
    }
}
