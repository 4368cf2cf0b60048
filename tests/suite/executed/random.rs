//! A seeded generator of integer functions in LLVM IR, of any width and free of undefined behaviour.

use std::fmt::{self, Write as _};

use fastrand::Rng;

/// Each function reads this many bytes and writes this many.
pub const BYTES: usize = 512;

const SCALAR_WIDTHS: &[u32] = &[1, 2, 3, 4, 7, 8, 12, 16, 24, 31, 32, 33, 48, 63, 64, 65, 96, 128, 129, 200, 256];
const LANE_WIDTHS: &[u32] = &[1, 2, 4, 5, 8, 16, 24, 32, 33, 64, 72, 128];
const PREDICATES: &[&str] = &["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"];
const INTRINSICS: &[&str] = &["umin", "umax", "smin", "smax", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"];

#[derive(Clone, Copy, PartialEq)]
struct Type {
    bits: u32,
    lanes: u32,
}

impl Type {
    fn of_lanes(self, element: &str) -> String {
        if self.lanes == 1 { element.into() } else { format!("<{} x {element}>", self.lanes) }
    }

    fn with_bits(self, bits: u32) -> Type {
        Type { bits, ..self }
    }

    fn constant(self, value: i128) -> String {
        let value = if self.bits < 128 { value << (128 - self.bits) >> (128 - self.bits) } else { value };
        let lanes = vec![format!("i{} {value}", self.bits); self.lanes as usize];
        if self.lanes == 1 { value.to_string() } else { format!("<{}>", lanes.join(", ")) }
    }

    fn suffix(self) -> String {
        if self.lanes == 1 { self.to_string() } else { format!("v{}i{}", self.lanes, self.bits) }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.of_lanes(&format!("i{}", self.bits)))
    }
}

struct Generator {
    rng: Rng,
    /// Those of scalars, and those of lanes.
    widths: [&'static [u32]; 2],
    text: String,
    declarations: std::collections::BTreeSet<String>,
    names: u32,
    block: String,
    /// The values that dominate the current place.
    values: Vec<(Type, String)>,
}

/// The functions `@random0` and so on, which take an input and an output pointer.
pub fn functions(seed: u64, count: usize) -> String {
    functions_of_widths(seed, count, [SCALAR_WIDTHS, LANE_WIDTHS])
}

pub fn functions_of_widths(seed: u64, count: usize, widths: [&'static [u32]; 2]) -> String {
    let (text, declarations, block, values) = Default::default();
    let mut generator = Generator { rng: Rng::with_seed(seed), widths, text, declarations, names: 0, block, values };
    (0..count).for_each(|index| generator.function(index));
    generator.text.extend(generator.declarations);
    generator.text
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn line(&mut self, line: String) {
        writeln!(self.text, "  {line}").unwrap();
    }

    fn emit(&mut self, instruction: String) -> String {
        let name = self.name();
        self.line(format!("{name} = {instruction}"));
        name
    }

    fn start_block(&mut self, label: &str) {
        writeln!(self.text, "{}:", &label[1..]).unwrap();
        self.block = label.into();
    }

    fn function(&mut self, index: usize) {
        writeln!(self.text, "define void @random{index}(ptr addrspace(1) %in, ptr addrspace(1) %out) {{").unwrap();
        self.start_block("%entry");
        self.values.clear();
        let lanes = self.pick(&[1, 1, 1, 1, 2, 3, 4, 8]);
        let mut offset = 0;
        loop {
            let ty = self.random_type(lanes);
            let value = if self.rng.u8(..6) == 0 { self.control_flow(ty) } else { self.expression(ty) };
            // Bits of a last byte that are not part of the value are unspecified, so there must be none.
            let stored =
                if (ty.bits * lanes).is_multiple_of(8) { ty } else { ty.with_bits(ty.bits.next_multiple_of(8)) };
            let size = (stored.bits * lanes / 8) as usize;
            if offset + size > BYTES || self.values.len() > 40 {
                break;
            }
            let whole = self.resize(ty, &value, stored);
            let pointer = self.emit(format!("getelementptr i8, ptr addrspace(1) %out, i64 {offset}"));
            self.line(format!("store {stored} {whole}, ptr addrspace(1) {pointer}, align 1"));
            // The gap shows a store that is too wide. A three-lane vector of OpenCL is written as four.
            offset += if lanes == 3 { size / 3 * 4 } else { size } + 1;
            self.values.push((ty, value));
        }
        self.text.push_str("  ret void\n}\n\n");
    }

    fn random_type(&mut self, lanes: u32) -> Type {
        Type { bits: self.pick(self.widths[usize::from(lanes > 1)]), lanes }
    }

    fn resize(&mut self, from: Type, value: &str, to: Type) -> String {
        let cast = if to.bits < from.bits { "trunc" } else { self.pick(&["zext", "sext"]) };
        if from == to { value.into() } else { self.emit(format!("{cast} {from} {value} to {to}")) }
    }

    fn load(&mut self, ty: Type) -> String {
        let whole = if (ty.bits * ty.lanes).is_multiple_of(8) { ty } else { ty.with_bits(ty.bits.next_multiple_of(8)) };
        let offset = self.rng.usize(..BYTES / 2);
        let pointer = self.emit(format!("getelementptr i8, ptr addrspace(1) %in, i64 {offset}"));
        let value = self.emit(format!("load {whole}, ptr addrspace(1) {pointer}, align 1"));
        self.resize(whole, &value, ty)
    }

    fn operand(&mut self, ty: Type) -> String {
        let earlier = self.rng.choice(&self.values).filter(|(from, _)| from.lanes == ty.lanes).cloned();
        match (self.rng.u8(..8), earlier) {
            (0, _) => {
                let any = self.rng.i128(..);
                ty.constant(self.pick(&[0, 1, -1, 1 << (ty.bits - 1).min(127), any]))
            }
            (1..4, Some((from, value))) => self.resize(from, &value, ty),
            _ => self.load(ty),
        }
    }

    fn shift_amount(&mut self, ty: Type) -> String {
        let small = ty.with_bits(16);
        let any = self.operand(small);
        let amount = self.emit(format!("urem {small} {any}, {}", small.constant(ty.bits.into())));
        let cast = if ty.bits < 16 { "trunc" } else { "zext" };
        if ty == small { amount } else { self.emit(format!("{cast} {small} {amount} to {ty}")) }
    }

    fn condition(&mut self, lanes: u32) -> String {
        let (ty, predicate) = (self.random_type(lanes), self.pick(PREDICATES));
        let (a, b) = (self.operand(ty), self.operand(ty));
        self.emit(format!("icmp {predicate} {ty} {a}, {b}"))
    }

    fn intrinsic(&mut self, name: &str, ty: Type, operands: &[&str], flag: &str) -> String {
        let callee = format!("{ty} @llvm.{name}.{}", ty.suffix());
        let types = vec![ty.to_string(); operands.len()].join(", ");
        self.declarations.insert(format!("declare {callee}({types}{})\n", flag.trim_end_matches(" false")));
        let operands: Vec<_> = operands.iter().map(|operand| format!("{ty} {operand}")).collect();
        self.emit(format!("call {callee}({}{flag})", operands.join(", ")))
    }

    fn expression(&mut self, ty: Type) -> String {
        let (a, b) = (self.operand(ty), self.operand(ty));
        match self.rng.u8(..14) {
            3 | 4 => {
                let (op, amount) = (self.pick(&["shl", "lshr", "ashr"]), self.shift_amount(ty));
                self.emit(format!("{op} {ty} {a}, {amount}"))
            }
            5 if ty.bits > 2 => self.division(ty, &a, &b),
            6 => {
                let (condition, flags) = (self.condition(ty.lanes), ty.with_bits(1));
                self.emit(format!("select {flags} {condition}, {ty} {a}, {ty} {b}"))
            }
            7 if ty.bits > 1 => {
                let name = self.pick(INTRINSICS);
                self.intrinsic(name, ty, &[&a, &b], "")
            }
            8 if ty.bits > 1 => {
                let amount = self.shift_amount(ty);
                let short = self.emit(format!("lshr {ty} {a}, {amount}"));
                let (name, flag) =
                    self.pick(&[("ctpop", ""), ("ctlz", ", i1 false"), ("cttz", ", i1 false"), ("abs", ", i1 false")]);
                self.intrinsic(name, ty, &[&short], flag)
            }
            // LLVM cannot compile these for every wide type.
            9 if ty.bits > 1 && (ty.bits <= 64 || ty.bits.is_power_of_two()) => {
                let (name, amount) = (self.pick(&["fshl", "fshr"]), self.operand(ty));
                self.intrinsic(name, ty, &[&a, &b, &amount], "")
            }
            10 if ty.bits > 2 && ty.bits <= if ty.lanes == 1 { 128 } else { 64 } => self.through_float(ty, &a),
            11 | 12 if ty.lanes > 1 => self.move_lanes(ty, &a, &b),
            _ => {
                let op = self.pick(&["add", "sub", "mul", "mul", "and", "or", "xor"]);
                self.emit(format!("{op} {ty} {a}, {b}"))
            }
        }
    }

    fn division(&mut self, ty: Type, a: &str, b: &str) -> String {
        // A divisor that ends in the bits 10 is neither 0 nor -1.
        let amount = self.shift_amount(ty);
        let short = self.emit(format!("ashr {ty} {b}, {amount}"));
        let even = self.emit(format!("and {ty} {short}, {}", ty.constant(-2)));
        let divisor = self.emit(format!("or {ty} {even}, {}", ty.constant(2)));
        let op = self.pick(&["udiv", "urem", "sdiv", "srem"]);
        self.emit(format!("{op} {ty} {a}, {divisor}"))
    }

    fn through_float(&mut self, ty: Type, a: &str) -> String {
        let element = self.pick(&["float", "double"]);
        let (sign, shift) = self.pick(&[("u", "lshr"), ("s", "ashr")]);
        // Halved, the value cannot round up to one that is out of range.
        let (float, amount) = (ty.of_lanes(element), self.shift_amount(ty));
        let short = self.emit(format!("{shift} {ty} {a}, {amount}"));
        let half = self.emit(format!("{shift} {ty} {short}, {}", ty.constant(1)));
        let real = self.emit(format!("{sign}itofp {ty} {half} to {float}"));
        self.emit(format!("fpto{sign}i {float} {real} to {ty}"))
    }

    fn move_lanes(&mut self, ty: Type, a: &str, b: &str) -> String {
        match self.rng.u8(..3) {
            0 => {
                let mask: Vec<_> = (0..ty.lanes).map(|_| format!("i32 {}", self.rng.u32(..2 * ty.lanes))).collect();
                self.emit(format!("shufflevector {ty} {a}, {ty} {b}, {} <{}>", ty.with_bits(32), mask.join(", ")))
            }
            1 => {
                let any = self.load(Type { bits: 32, lanes: 1 });
                let mut indices = [self.emit(format!("urem i32 {any}, {}", ty.lanes)), (ty.lanes - 1).to_string()];
                self.rng.shuffle(&mut indices);
                let lane = self.emit(format!("extractelement {ty} {a}, i32 {}", indices[0]));
                self.emit(format!("insertelement {ty} {b}, i{} {lane}, i32 {}", ty.bits, indices[1]))
            }
            _ => {
                let whole = Type { bits: ty.bits * ty.lanes, lanes: 1 };
                let (cast, other) = (self.emit(format!("bitcast {ty} {a} to {whole}")), self.operand(whole));
                let sum = self.emit(format!("add {whole} {cast}, {other}"));
                self.emit(format!("bitcast {whole} {sum} to {ty}"))
            }
        }
    }

    /// A loop of three rounds around a switch, whose arms compute the next value.
    fn control_flow(&mut self, ty: Type) -> String {
        let (first, before) = (self.operand(ty), self.block.clone());
        let [head, join, after, value, next, round, next_round] = std::array::from_fn(|_| self.name());
        let arms: [String; 3] = std::array::from_fn(|_| self.name());
        self.line(format!("br label {head}"));
        self.start_block(&head);
        self.line(format!("{value} = phi {ty} [{first}, {before}], [{next}, {join}]"));
        self.line(format!("{round} = phi i3 [-3, {before}], [{next_round}, {join}]"));
        let selector = Type { bits: self.pick(&self.widths[0][1..]), lanes: 1 };
        let two_bits = Type { bits: 2, lanes: 1 };
        let small = self.load(two_bits);
        let chosen = self.resize(two_bits, &small, selector);
        let cases =
            format!("{selector} 1, label {0} {selector} -1, label {1} {selector} 0, label {1}", arms[1], arms[2]);
        self.line(format!("switch {selector} {chosen}, label {} [{cases}]", arms[0]));
        let incoming = arms.map(|arm| {
            self.start_block(&arm);
            let (op, other) = (self.pick(&["add", "xor", "sub"]), self.expression(ty));
            let result = self.emit(format!("{op} {ty} {other}, {value}"));
            self.line(format!("br label {join}"));
            format!("[{result}, {arm}]")
        });
        self.start_block(&join);
        self.line(format!("{next} = phi {ty} {}", incoming.join(", ")));
        self.line(format!("{next_round} = add i3 {round}, 1"));
        let again = self.emit(format!("icmp slt i3 {next_round}, 0"));
        self.line(format!("br i1 {again}, label {head}, label {after}"));
        self.start_block(&after);
        next
    }
}
