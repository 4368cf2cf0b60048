//! Cooperative matrices: products of each type in each layout, from SPIR-V, and the other operations, from IR.

use rustc_apfloat::Round;

use super::super::reference::Format::{self, *};
use super::super::reference::Reference;
use super::{Case, Ir, Sum, Values, as_tf32, get, matrix_type, put, run};
use crate::opencl::GROUP_SIZE;
use crate::tools::run_on;

/// The bytes of one matrix in memory, and from one of its lines to the next.
const AREA: usize = 64 * STRIDE;
const STRIDE: usize = 256;

const SATURATING: u32 = 0x10;
const TF32: u32 = 0x20;
const BFLOAT_BITS: u32 = 0x1c0;

#[derive(Clone, Copy)]
enum Layout {
    Rows,
    Columns,
    Packed,
}
use Layout::*;

impl Layout {
    /// The number of an element in memory.
    fn index(self, format: Format, row: usize, column: usize) -> usize {
        let stride = STRIDE * 8 / format.bits() as usize;
        let packed = 32 / format.bits() as usize;
        match self {
            Rows => row * stride + column,
            Columns => column * stride + row,
            Packed => row / packed * stride + column * packed + row % packed,
        }
    }
}

fn cells(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// The formats and layouts are those of A, B, C and the result.
#[derive(Clone, Copy)]
struct Product {
    formats: [Format; 4],
    layouts: [Layout; 4],
    /// M, N and K.
    shape: [usize; 3],
    size: usize,
    flags: u32,
}

const TYPES: &str = "
    %void = OpTypeVoid
    !0x40016 %E2M1 !4 !6214 ; OpTypeFloat, in an encoding that the assembler lacks
    %i4 = OpTypeInt 4 0
    %i8 = OpTypeInt 8 0
    %i16 = OpTypeInt 16 0
    %i32 = OpTypeInt 32 0
    %i64 = OpTypeInt 64 0
    %Half = OpTypeFloat 16
    %Single = OpTypeFloat 32
    %Double = OpTypeFloat 64
    %BFloat = OpTypeFloat 16 BFloat16KHR
    %E4M3 = OpTypeFloat 8 Float8E4M3EXT
    %E5M2 = OpTypeFloat 8 Float8E5M2EXT
    %three = OpConstant %i64 3
    %ids = OpTypeVector %i64 3
    %to_ids = OpTypePointer Input %ids
    %id = OpVariable %to_ids Input
    %words = OpTypePointer CrossWorkgroup %i32
    %kernel = OpTypeFunction %void %words %words
";

/// A module with a kernel for each product. Its pointers are to words, which the strides count.
fn assembly(products: &[Product]) -> Vec<u8> {
    let capabilities = "Addresses Kernel Int8 Int16 Int64 Float16 Float64 SubgroupDispatch CooperativeMatrixKHR Float8EXT \
        Float8CooperativeMatrixEXT BFloat16TypeKHR BFloat16CooperativeMatrixKHR !5112 !5114 !6212 !6213 !6434 !6436 !6437";
    let extensions = "KHR_cooperative_matrix EXT_float8 KHR_bfloat16 INTEL_int4 INTEL_float4 INTEL_joint_matrix";
    let mut head = String::from_iter(capabilities.split(' ').map(|name| format!("OpCapability {name}\n")));
    head.extend(extensions.split(' ').map(|name| format!("OpExtension \"SPV_{name}\"\n")));
    head += "OpMemoryModel Physical64 OpenCL\n";
    let mut modes = String::new();
    let mut types = String::from(TYPES);
    types.extend((0..=64).map(|number| format!("%n{number} = OpConstant %i32 {number}\n")));
    types += &format!("%area = OpConstant %i64 {}\n%stride = OpConstant %i32 {}\n", AREA / 4, STRIDE / 4);
    let mut code = String::new();
    for (index, &Product { formats, layouts, shape: [m, n, k], size, flags }) in products.iter().enumerate() {
        let [a, b, c, d] =
            [(0, m, k, 0), (1, k, n, 1), (2, m, n, 2), (3, m, n, 2)].map(|(matrix, rows, columns, usage)| {
                let format: Format = formats[matrix];
                let is_bits = format.is_integer() || flags & BFLOAT_BITS != 0 && format == BFloat;
                let component = if is_bits { format!("i{}", format.bits()) } else { format!("{format:?}") };
                let name = format!("%{component}_{rows}_{columns}_{usage}");
                if !types.contains(&format!("{name} =")) {
                    types += &format!(
                        "{name} = OpTypeCooperativeMatrixKHR %{component} %n3 %n{rows} %n{columns} %n{usage}\n"
                    );
                }
                name
            });
        let signs =
            (0..4).filter(|&matrix| matches!(formats[matrix], Int(_))).fold(flags, |all, matrix| all | 1 << matrix);
        let [of_a, of_b, of_c, of_d] = layouts.map(|layout| format!("%n{} %stride", layout as u32));
        head += &format!("OpEntryPoint Kernel %k_{index} \"product{index}\" %id\n");
        modes += &format!("OpExecutionMode %k_{index} SubgroupSize {size}\n");
        types += &format!("%size_{index} = OpConstant %i64 {size}\n");
        let body = format!(
            "%k# = OpFunction %void None %kernel
            %in# = OpFunctionParameter %words
            %out# = OpFunctionParameter %words
            %entry# = OpLabel
            %ids# = OpLoad %ids %id
            %item# = OpCompositeExtract %i64 %ids# 0
            %group# = OpUDiv %i64 %item# %size#
            %own# = OpIMul %i64 %group# %area
            %thrice# = OpIMul %i64 %own# %three
            %to_a# = OpPtrAccessChain %words %in# %thrice#
            %to_b# = OpPtrAccessChain %words %to_a# %area
            %to_c# = OpPtrAccessChain %words %to_b# %area
            %to_d# = OpPtrAccessChain %words %out# %own#
            %a# = OpCooperativeMatrixLoadKHR {a} %to_a# {of_a}
            %b# = OpCooperativeMatrixLoadKHR {b} %to_b# {of_b} Volatile
            %c# = OpCooperativeMatrixLoadKHR {c} %to_c# {of_c} Aligned 16
            %d# = OpCooperativeMatrixMulAddKHR {d} %a# %b# %c# !{signs}
            OpCooperativeMatrixStoreKHR %to_d# %d# {of_d}
            OpReturn
            OpFunctionEnd\n"
        );
        code += &body.replace('#', &format!("_{index}"));
    }
    let text = format!("{head}{modes}OpDecorate %id BuiltIn GlobalInvocationId\n{types}{code}");
    run_on("spirv-as", &["--target-env", "spv1.4", "-o", "-"], text)
}

impl Product {
    fn case(self, kernel: String) -> Case {
        let Self { formats, layouts, shape: [m, n, k], size, flags } = self;
        let items = 2 * GROUP_SIZE;
        let mut random = fastrand::Rng::with_seed(3);
        let mut input = vec![0xee; items / size * 3 * AREA];
        let mut expected = Vec::new();
        for (group, memory) in input.chunks_mut(3 * AREA).enumerate() {
            let values = Values::of_item(group * size);
            let [a, b, c] = [(0, m, k), (1, k, n), (2, m, n)].map(|(matrix, rows, columns)| {
                let format = formats[matrix];
                let mut bits = values.matrix(&mut random, format, rows, columns);
                for (row, column) in cells(rows, columns) {
                    // Near the ends of the range, where a sum saturates.
                    if matrix == 2 && flags & SATURATING != 0 && row % 2 == 0 {
                        bits[row][column] = ((column as u64 % 3) << (format.bits() - 1)).wrapping_sub(row as u64)
                            & u64::MAX >> (64 - format.bits());
                    }
                    put(
                        &mut memory[matrix * AREA..],
                        format,
                        layouts[matrix].index(format, row, column),
                        bits[row][column],
                    );
                }
                move |row: usize, column: usize| {
                    if flags & TF32 != 0 && matrix < 2 {
                        as_tf32(bits[row][column])
                    } else {
                        format.value(bits[row][column])
                    }
                }
            });
            for (row, column) in cells(m, n) {
                let terms = (0..k).map(|k| a(row, k) * b(k, column)).chain([c(row, column)]).collect();
                expected.push((group, layouts[3].index(formats[3], row, column), Sum { terms, values }));
            }
        }
        let judge = move |output: &[u8]| {
            let format = formats[3];
            let reference = Reference::new(format);
            let mut rest = output.to_vec();
            for (group, index, sum) in &expected {
                let found = get(&output[group * AREA..], format, *index);
                sum.judge(&reference, format, flags & SATURATING != 0, found)
                    .map_err(|it| format!("{group}, {index}: {it}"))?;
                put(&mut rest[group * AREA..], format, *index, 0);
            }
            rest.iter().position(|&byte| byte != 0).map_or(Ok(()), |at| Err(format!("byte {at} is outside the matrix")))
        };
        Case { kernel, items, input, output_bytes: items / size * AREA, judge: Box::new(judge) }
    }
}

#[test]
#[ignore = "needs the SPIRV-Tools and the OpenCL runtimes"]
fn products() {
    let plain = Product { formats: [Single; 4], layouts: [Rows; 4], shape: [8, 16, 16], size: 16, flags: 0 };
    let packed = Product { layouts: [Rows, Packed, Rows, Rows], ..plain };
    let products = [
        Product { formats: [Half, Half, Single, Half], layouts: [Columns; 4], shape: [16, 32, 16], ..plain },
        Product { formats: [BFloat, BFloat, BFloat, Single], size: 32, ..packed },
        Product { formats: [BFloat; 4], flags: BFLOAT_BITS, size: 8, shape: [4, 8, 16], ..packed },
        Product { flags: TF32, shape: [8, 16, 8], ..plain },
        Product { formats: [Double; 4], shape: [3, 5, 7], ..plain },
        Product { formats: [E4M3, E5M2, Single, Single], shape: [8, 16, 32], ..packed },
        Product { formats: [E2M1, E2M1, Half, E4M3], shape: [2, 16, 64], ..packed },
        Product {
            formats: [Int(4), UInt(4), Int(32), Int(4)],
            layouts: [Columns, Rows, Rows, Columns],
            shape: [5, 16, 16],
            ..plain
        },
        Product { formats: [Int(8), UInt(8), Int(32), Int(32)], flags: SATURATING, ..packed },
        Product { formats: [UInt(8), UInt(8), UInt(16), UInt(32)], shape: [7, 9, 4], size: 8, ..plain },
        Product { formats: [UInt(8), UInt(8), UInt(32), UInt(32)], flags: SATURATING, shape: [4, 16, 4], ..plain },
        Product { formats: [Int(16), Int(8), Int(8), Int(64)], shape: [64, 16, 64], size: 8, ..plain },
    ];
    let cases = products.iter().enumerate().map(|(index, product)| product.case(format!("product{index}")));
    run(&assembly(&products), &cases.collect::<Vec<_>>());
}

/// A kernel on two matrices of 5 by 7, which leave some work items an element short. Each result has its own area.
struct Operations {
    ir: Ir,
    expected: Vec<u8>,
}

const ROWS: usize = 5;
const COLUMNS: usize = 7;

fn ir_name(format: Format) -> String {
    match format {
        Single => "float".into(),
        Half => "half".into(),
        _ => format!("i{}", format.bits()),
    }
}

fn ty(format: Format) -> String {
    matrix_type(&ir_name(format), ROWS, COLUMNS, 2)
}

fn stride(format: Format) -> String {
    format!("i64 {}", STRIDE * 8 / format.bits() as usize)
}

fn first(row: usize, column: usize) -> f64 {
    (row * 29 + column * 11) as f64 - 70.0
}

fn second(row: usize, column: usize) -> f64 {
    [1.0, -2.0, 4.0, 8.0][(row + column) % 4]
}

impl Operations {
    /// The address of a new area of the output, in which `value` gives the elements.
    fn area(&mut self, format: Format, value: impl Fn(usize, usize) -> f64) -> String {
        let start = self.expected.len();
        self.expected.resize(start + AREA, 0);
        let reference = Reference::new(format);
        let mode = if format.is_integer() { Round::TowardZero } else { Round::NearestTiesToEven };
        for (row, column) in cells(ROWS, COLUMNS) {
            put(
                &mut self.expected[start..],
                format,
                Rows.index(format, row, column),
                reference.round(value(row, column), mode, false),
            );
        }
        self.ir.address("%out", GROUP_SIZE, AREA, start)
    }

    fn store(&mut self, format: Format, matrix: &str, value: impl Fn(usize, usize) -> f64) {
        let area = self.area(format, value);
        self.ir.call("void", "__spirv_CooperativeMatrixStoreKHR", &[&area, matrix, "i32 0", &stride(format)]);
    }

    /// Calls `name`, whose result must be `value` of the elements of the two matrices.
    fn check(&mut self, format: Format, name: &str, arguments: &[&str], value: impl Fn(f64, f64) -> f64) -> String {
        let result = self.ir.call(&ty(format), name, arguments);
        self.store(format, &result, |row, column| value(first(row, column), second(row, column)));
        result
    }

    fn arithmetic(&mut self, x: &str, y: &str) {
        self.check(Single, "__spirv_FAdd", &[x, y], |x, y| x + y);
        self.check(Single, "__spirv_FSub", &[x, y], |x, y| x - y);
        self.check(Single, "__spirv_FMul", &[x, y], |x, y| x * y);
        self.check(Single, "__spirv_FDiv", &[x, y], |x, y| x / y);
        self.check(Single, "__spirv_FNegate", &[x], |x, _| -x);
        self.check(Single, "__spirv_CompositeConstruct", &["float 2.5"], |_, _| 2.5);
        let i = &self.check(Int(32), "__spirv_ConvertFToS", &[x], |x, _| x);
        let j = &self.check(Int(32), "__spirv_ConvertFToS", &[y], |_, y| y);
        self.check(Int(32), "__spirv_IAdd", &[i, j], |x, y| x + y);
        self.check(Int(32), "__spirv_ISub", &[i, j], |x, y| x - y);
        self.check(Int(32), "__spirv_IMul", &[i, j], |x, y| x * y);
        self.check(Int(32), "__spirv_SDiv", &[i, j], |x, y| x / y);
        self.check(UInt(32), "__spirv_UDiv", &[i, j], |x, y| f64::from(x as i32 as u32 / y as i32 as u32));
        self.check(Int(32), "__spirv_SNegate", &[i], |x, _| -x);
        self.check(Int(32), "__spirv_MatrixTimesScalar", &[i, "i32 3"], |x, _| x * 3.0);
        self.check(Single, "__spirv_ConvertSToF", &[i], |x, _| x);
        let short = self.check(Int(16), "__spirv_SConvert", &[i], |x, _| x);
        self.check(UInt(32), "__spirv_UConvert", &[&short], |x, _| f64::from(x as i16 as u16));
    }

    fn conversions(&mut self, x: &str, y: &str) {
        let odd = self.check(Single, "__spirv_MatrixTimesScalar", &[x, "float 1025.0"], |x, _| x * 1025.0);
        // TF32 has the mantissa of `half`.
        let half = Reference::new(Half);
        let tf32 = |x: f64| Half.value(half.round(x / 4.0, Round::NearestTiesToEven, false)) * 4.0;
        self.check(Single, "__spirv_RoundFToTF32INTEL", &[&odd], |x, _| tf32(x * 1025.0));
        let bfloat = self.check(BFloat, "__spirv_ConvertFToBF16INTEL", &[x], |x, _| x);
        self.check(Single, "__spirv_ConvertBF16ToFINTEL", &[&bfloat], |x, _| x);
        let [x, y] = [x, y].map(|matrix| self.ir.call(&ty(Half), "__spirv_FConvert", &[matrix]));
        self.check(E4M3, "__builtin_spirv_ConvertFP16ToE4M3EXT", &[&x], |x, _| x);
        let byte = self.check(E5M2, "__builtin_spirv_StochasticRoundFP16ToE5M2INTEL", &[&y, "i32 7"], |_, y| y);
        self.check(Half, "__builtin_spirv_ConvertE5M2ToFP16EXT", &[&byte], |_, y| y);
        let nibble = self.check(E2M1, "__builtin_spirv_ConvertFP16ToE2M1INTEL", &[&y], |_, y| y);
        self.check(Half, "__builtin_spirv_ConvertE2M1ToFP16INTEL", &[&nibble], |_, y| y.min(6.0));
        self.check(Int(4), "__builtin_spirv_ClampConvertFP16ToInt4INTEL", &[&x], |x, _| x);
    }

    fn windows(&mut self, x: &str) {
        let stride = &stride(Single);
        let source = "ptr addrspace(1) %in";
        let loaded = self.ir.call(
            &ty(Single),
            "__spirv_CooperativeMatrixLoadOffsetINTEL",
            &[source, "i32 2", "i32 1", "i32 1", stride],
        );
        self.store(Single, &loaded, |row, column| first(column + 2, row + 1));
        let window = ["i32 -1", "i32 2", "i32 0", "i32 3", "i32 8", stride];
        let loaded =
            self.ir.call(&ty(Single), "__spirv_CooperativeMatrixLoadCheckedINTEL", &[&[source], &window[..]].concat());
        self.store(
            Single,
            &loaded,
            |row, column| if (1..4).contains(&row) && column < 6 { first(row - 1, column + 2) } else { 0.0 },
        );
        let window = ["i32 1", "i32 2", "i32 4", "i32 6", "float 9.0"];
        let filled = self.ir.call(&ty(Single), "__spirv_CooperativeMatrixConstructCheckedINTEL", &window);
        self.store(Single, &filled, |row, column| if row < 3 && column < 4 { 9.0 } else { 0.0 });
        let area =
            self.area(
                Single,
                |row, column| if row >= 1 && (2..6).contains(&column) { first(row - 1, column - 2) } else { 0.0 },
            );
        self.ir.call(
            "void",
            "__spirv_CooperativeMatrixStoreCheckedINTEL",
            &[&area, "i32 1", "i32 2", x, "i32 0", "i32 5", "i32 6", stride],
        );
        let area = self.area(Single, first);
        let before = self.ir.value("ptr addrspace(1)", &format!("getelementptr i8, {area}, i64 -{}", 2 * STRIDE + 12));
        self.ir.call(
            "void",
            "__spirv_CooperativeMatrixStoreOffsetINTEL",
            &[&before, "i32 2", "i32 3", x, "i32 0", stride],
        );
        self.ir.call(
            "void",
            "__spirv_CooperativeMatrixPrefetchINTEL",
            &[source, "i32 8", "i32 16", "i32 1", "i32 0", stride],
        );
    }

    /// Adds 100 times its row, and its column, to each element of the second matrix of an array.
    fn elements(&mut self, x: &str, y: &str) {
        let matrix = &ty(Single);
        let array = self.ir.value("ptr", &format!("alloca [2 x {matrix}]"));
        let own = self.ir.value("ptr", &format!("getelementptr i8, {array}, i64 8"));
        self.ir.line(&format!("store {y}, {array}\nstore {x}, {own}"));
        let length = self.ir.call("i64", "__spirv_CooperativeMatrixLengthKHR", &[x]);
        self.ir.line("br label %before\nbefore:\nbr label %loop\nloop:\n%index = phi i64 [0, %before], [%next, %loop]");
        let place = self.ir.call("<2 x i32>", "__spirv_CooperativeMatrixGetElementCoordINTEL", &[x, "i64 %index"]);
        let element = self.ir.call("ptr", "__spirv_AccessChain", &[&own, "i64 %index"]);
        self.ir.line(&format!(
            "%row = extractelement {place}, i32 0\n%column = extractelement {place}, i32 1
            %hundreds = mul i32 %row, 100\n%both = add i32 %hundreds, %column\n%added = uitofp i32 %both to float
            %old = load float, {element}\n%new = fadd float %old, %added\nstore float %new, {element}
            %next = add i64 %index, 1\n%more = icmp ugt {length}, %next\nbr i1 %more, label %loop, label %after\nafter:"
        ));
        let [untouched, changed] =
            [array, own].map(|pointer| self.ir.value(matrix, &format!("load {matrix}, {pointer}")));
        self.store(Single, &untouched, second);
        self.store(Single, &changed, |row, column| first(row, column) + (100 * row + column) as f64);
    }
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn operations() {
    let mut input = vec![0; 2 * AREA];
    for (row, column) in cells(16, 16) {
        for (area, value) in [first(row, column), second(row, column)].into_iter().enumerate() {
            put(&mut input[area * AREA..], Single, Rows.index(Single, row, column), (value as f32).to_bits().into());
        }
    }
    let mut kernel = Operations { ir: Ir::default(), expected: Vec::new() };
    type Part = (&'static str, Option<usize>, fn(&mut Operations, &str, &str));
    let parts: [Part; 4] = [
        ("arithmetic", Some(32), Operations::arithmetic),
        ("conversions", None, Operations::conversions),
        ("windows", Some(16), |kernel, x, _| kernel.windows(x)),
        ("elements", Some(8), Operations::elements),
    ];
    let cases = parts.map(|(name, size, write)| {
        kernel.ir.kernel(name, size);
        let [x, y] = [0, AREA].map(|offset| {
            let address = kernel.ir.address("%in", GROUP_SIZE, AREA, offset);
            kernel.ir.call(&ty(Single), "__spirv_CooperativeMatrixLoadKHR", &[&address, "i32 0", &stride(Single)])
        });
        write(&mut kernel, &x, &y);
        kernel.ir.end();
        Case::exact(name.into(), GROUP_SIZE, input.clone(), std::mem::take(&mut kernel.expected))
    });
    run(&kernel.ir.text(), &cases);
}
