//! Functions that apply LLVM's intrinsics to values of many types, the edges of each type among them.

use std::fmt::Write as _;

/// A function that is being written. Each result is folded into the next 8 bytes of its output.
struct Function {
    text: String,
    next: usize,
    loaded: usize,
    stored: usize,
    lanes: usize,
}

impl Function {
    fn new(name: &str, lanes: usize) -> Self {
        let text = format!("define void @{name}_x{lanes}(ptr addrspace(1) %in, ptr addrspace(1) %out) {{\n");
        Function { text, next: 0, loaded: 0, stored: 0, lanes }
    }

    fn value(&mut self, expression: &str) -> String {
        self.next += 1;
        writeln!(self.text, "  %v{} = {expression}", self.next).unwrap();
        format!("%v{}", self.next)
    }

    /// The type with this function's lanes. No lanes make a scalar.
    fn shaped(&self, scalar: &str) -> String {
        if self.lanes == 0 { scalar.to_owned() } else { format!("<{} x {scalar}>", self.lanes) }
    }

    fn random(&mut self, bits: u32) -> String {
        let at = self.value(&format!("getelementptr i8, ptr addrspace(1) %in, i64 {}", self.loaded % 480));
        self.loaded += 8;
        let wide = if bits > 64 { 192 } else { 64 };
        let value = self.value(&format!("load i{wide}, ptr addrspace(1) {at}, align 8"));
        if bits == wide { value } else { self.value(&format!("trunc i{wide} {value} to i{bits}")) }
    }

    fn operand(&mut self, scalar: &str, mut lane: impl FnMut(&mut Self) -> String) -> String {
        let ty = self.shaped(scalar);
        let mut value = if self.lanes == 0 { lane(self) } else { "poison".to_owned() };
        for index in 0..self.lanes {
            let element = lane(self);
            value = self.value(&format!("insertelement {ty} {value}, {scalar} {element}, i32 {index}"));
        }
        value
    }

    /// An integer of any magnitude, and often 0, -1 or the least.
    fn integer(&mut self, bits: u32) -> String {
        let mut value = self.random(bits);
        for shift in ["ashr", "shl"] {
            let (amount, is_used) = (self.random(bits), self.random(1));
            let amount = if bits == 1 { "0".to_owned() } else { self.value(&format!("urem i{bits} {amount}, {bits}")) };
            let shifted = self.value(&format!("{shift} i{bits} {value}, {amount}"));
            value = self.value(&format!("select i1 {is_used}, i{bits} {shifted}, i{bits} {value}"));
        }
        value
    }

    /// A float of any class.
    fn float(&mut self, ty: &str, bits: u32, mantissa: u32) -> String {
        let (sign, fraction) = (1u64 << (bits - 1), (1u64 << mantissa) - 1);
        let exponent = sign - 1 - fraction;
        let near_one = sign | fraction | 15 << mantissa;
        let mut value = self.random(bits);
        for (keep, set) in
            [(near_one, sign >> 1), (sign | exponent, 0), (sign | fraction, 0), (sign | fraction, exponent)]
        {
            let (choice, kept) = (self.random(2), self.value(&format!("and i{bits} {value}, u0x{keep:x}")));
            let (is_used, changed) =
                (self.value(&format!("icmp eq i2 {choice}, 0")), self.value(&format!("or i{bits} {kept}, u0x{set:x}")));
            value = self.value(&format!("select i1 {is_used}, i{bits} {changed}, i{bits} {value}"));
        }
        self.value(&format!("bitcast i{bits} {value} to {ty}"))
    }

    /// Stores a digest of an integer with so many lanes.
    fn keep(&mut self, value: &str, bits: u32, lanes: usize) {
        let mut digest = "1".to_owned();
        for index in 0..lanes.max(1) {
            let pick = format!("extractelement <{lanes} x i{bits}> {value}, i32 {index}");
            let lane = if lanes == 0 { value.to_owned() } else { self.value(&pick) };
            for start in (0..bits).step_by(64) {
                let part = self.value(&format!("lshr i{bits} {lane}, {start}"));
                let cast = ["zext", "bitcast", "trunc"][(bits.cmp(&64) as i32 + 1) as usize];
                let (part, mixed) = (
                    self.value(&format!("{cast} i{bits} {part} to i64")),
                    self.value(&format!("mul i64 {digest}, 1000003")),
                );
                digest = self.value(&format!("add i64 {mixed}, {part}"));
            }
        }
        let at = self.value(&format!("getelementptr i64, ptr addrspace(1) %out, i64 {}", self.stored));
        self.stored += 1;
        writeln!(self.text, "  store i64 {digest}, ptr addrspace(1) {at}, align 8").unwrap();
    }

    fn keep_result(&mut self, expression: &str, bits: u32) {
        let value = self.value(expression);
        self.keep(&value, bits, self.lanes);
    }

    fn finish(self) -> String {
        assert!(8 * self.stored <= super::random::BYTES);
        self.text + "  ret void\n}\n"
    }
}

fn integers(bits: u32, lanes: usize) -> String {
    let mut f = Function::new(&format!("i{bits}"), lanes);
    let scalar = format!("i{bits}");
    let (ty, truth) = (f.shaped(&scalar), f.shaped("i1"));
    let [a, b, c] = [(); 3].map(|()| f.operand(&scalar, |f| f.integer(bits)));
    for name in ["smax", "smin", "umax", "umin", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"] {
        f.keep_result(&format!("call {ty} @llvm.{name}({ty} {a}, {ty} {b})"), bits);
    }
    for name in ["sadd", "uadd", "ssub", "usub", "smul", "umul"] {
        let pair = format!("{{{ty}, {truth}}}");
        let both = f.value(&format!("call {pair} @llvm.{name}.with.overflow({ty} {a}, {ty} {b})"));
        f.keep_result(&format!("extractvalue {pair} {both}, 0"), bits);
        f.keep_result(&format!("extractvalue {pair} {both}, 1"), 1);
    }
    for name in ["abs", "ctlz", "cttz"] {
        f.keep_result(&format!("call {ty} @llvm.{name}({ty} {a}, i1 false)"), bits);
    }
    for name in ["ctpop", "bitreverse", "bswap"].into_iter().take(if bits.is_multiple_of(16) { 3 } else { 2 }) {
        f.keep_result(&format!("call {ty} @llvm.{name}({ty} {a})"), bits);
    }
    for name in ["fshl", "fshr"] {
        f.keep_result(&format!("call {ty} @llvm.{name}({ty} {a}, {ty} {b}, {ty} {c})"), bits);
    }
    for name in ["scmp", "ucmp"] {
        f.keep_result(&format!("call {} @llvm.{name}({ty} {a}, {ty} {b})", f.shaped("i8")), 8);
    }
    for predicate in ["slt", "ult", "sge", "ugt", "eq"] {
        f.keep_result(&format!("icmp {predicate} {ty} {a}, {b}"), 1);
    }
    for operator in ["add", "sub", "mul"] {
        f.keep_result(&format!("{operator} {ty} {a}, {b}"), bits);
    }
    if lanes == 0 && bits > 1 {
        let amount = f.value(&format!("urem {ty} {c}, {bits}"));
        for name in ["sshl.sat", "ushl.sat"] {
            f.keep_result(&format!("call {ty} @llvm.{name}({ty} {a}, {ty} {amount})"), bits);
        }
    } else if lanes > 0 {
        for name in ["add", "mul", "and", "or", "xor", "smax", "smin", "umax", "umin"] {
            let reduced = f.value(&format!("call {scalar} @llvm.vector.reduce.{name}({ty} {a})"));
            f.keep(&reduced, bits, 0);
        }
        let whole = bits * lanes as u32;
        let joined = f.value(&format!("bitcast {ty} {a} to i{whole}"));
        f.keep(&joined, whole, 0);
        let changed = f.value(&format!("mul i{whole} {joined}, 3"));
        f.keep_result(&format!("bitcast i{whole} {changed} to {ty}"), bits);
    }
    f.finish()
}

fn floats(scalar: &str, bits: u32, mantissa: u32, lanes: usize) -> String {
    let mut f = Function::new(scalar, lanes);
    let (ty, truth, integer) = (f.shaped(scalar), f.shaped("i1"), f.shaped(&format!("i{bits}")));
    let [a, b] = [(); 2].map(|()| f.operand(scalar, |f| f.float(scalar, bits, mantissa)));
    let pair = [("maximum", 2), ("minimum", 2), ("copysign", 2), ("fabs", 1), ("floor", 1), ("roundeven", 1)];
    for (name, count) in pair {
        let arguments = [format!("{ty} {a}"), format!("{ty} {b}")][..count].join(", ");
        let result = f.value(&format!("call {ty} @llvm.{name}({arguments})"));
        let (is_nan, raw) = (
            f.value(&format!("fcmp uno {ty} {result}, {result}")),
            f.value(&format!("bitcast {ty} {result} to {integer}")),
        );
        let marker = if lanes == 0 { "77".to_owned() } else { format!("splat (i{bits} 77)") };
        f.keep_result(&format!("select {truth} {is_nan}, {integer} {marker}, {integer} {raw}"), bits);
    }
    for classes in (0..10).map(|bit| 1 << bit).chain([0, 3, 96, 144, 264, 504, 516, 519, 615, 960, 1023]) {
        f.keep_result(&format!("call {truth} @llvm.is.fpclass({ty} {a}, i32 {classes})"), 1);
    }
    for (name, width) in [("fptosi", 32), ("fptoui", 32), ("fptosi", 5), ("fptoui", 5), ("fptosi", 8), ("fptoui", 16)] {
        f.keep_result(&format!("call {} @llvm.{name}.sat({ty} {a})", f.shaped(&format!("i{width}"))), width);
    }
    f.finish()
}

/// The functions, which rely on `opt` to declare the intrinsics and to complete their names.
pub(super) fn functions() -> String {
    let scalars = [1, 3, 8, 16, 24, 32, 48, 64, 80, 128].map(|bits| integers(bits, 0));
    let vectors =
        [(1, 8), (1, 5), (8, 3), (16, 6), (32, 1), (32, 4), (64, 2)].map(|(bits, lanes)| integers(bits, lanes));
    let floats = [("float", 32, 23, 0), ("double", 64, 52, 0), ("float", 32, 23, 4), ("float", 32, 23, 5)]
        .map(|(scalar, bits, mantissa, lanes)| floats(scalar, bits, mantissa, lanes));
    [scalars.concat(), vectors.concat(), floats.concat()].concat()
}
