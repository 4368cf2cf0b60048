//! What emulation leaves of a module with matrices, and what it refuses. No tool is needed.

use spirv_translate::{ErrorKind, Options, Target};

use super::super::reference::Format::*;
use super::super::{extensions, translate, translated};
use super::multiplies::{ROW, Row};
use super::{Ir, matrix_type};
use crate::tools::{instructions, lowered, op};

const EXECUTION_MODE: u16 = 16;
const SUBGROUP_SIZE: u32 = 35;
const MULTIPLY: u16 = 6237;
const SHUFFLE: u16 = 345;

fn multiply(row: Row) -> Vec<u8> {
    let mut ir = Ir::default();
    row.write(&mut ir, "k");
    ir.text()
}

fn operands_of(module: &[u8], opcode: u16) -> Vec<Vec<u32>> {
    instructions(module).into_iter().filter(|found| found.0 == opcode).map(|found| found.1).collect()
}

fn kernel(size: Option<usize>, body: impl FnOnce(&mut Ir)) -> Vec<u8> {
    let mut ir = Ir::default();
    ir.kernel("k", size);
    body(&mut ir);
    ir.end();
    ir.text()
}

fn load(ir: &mut Ir, ty: &str, layout: u32) -> String {
    ir.call(ty, "__spirv_CooperativeMatrixLoadKHR", &["ptr addrspace(1) %in", &format!("i32 {layout}"), "i64 64"])
}

#[test]
fn narrow_multiplies_keep_the_matrix_units() {
    const BOTH_HALF: u32 = 0xc00;
    for (format, count) in [(E4M3, 2), (E5M2, 2), (E2M1, 4)] {
        let ir = multiply(Row { a: format, b: format, is_fixed: false, ..ROW });
        for module in [translated(&ir, "all"), translated(&lowered(&ir), "all")] {
            let flags: Vec<u32> = operands_of(&module, MULTIPLY).iter().map(|operands| operands[6]).collect();
            assert_eq!(flags, vec![BOTH_HALF; count]);
            assert_eq!(extensions(&module), ["INTEL_subgroup_matrix_multiply_accumulate"]);
            assert!(operands_of(&module, SHUFFLE).is_empty());
            assert!(operands_of(&module, EXECUTION_MODE).iter().all(|mode| mode[1] != SUBGROUP_SIZE));
        }
        assert_eq!(translated(&ir, "int4,bfloat16"), lowered(&ir));
    }
    let scaled = lowered(multiply(Row { a: E2M1, b: E2M1, is_scaled: true, ..ROW }));
    assert_eq!(extensions(&translated(&scaled, "all")), ["INTEL_subgroup_matrix_multiply_accumulate"]);
    assert!(extensions(&translated(&scaled, "matrix")).is_empty());
    assert_eq!(translated(&multiply(ROW), "all"), lowered(multiply(ROW)));
}

#[test]
fn only_the_matrices_that_meet_a_narrow_type_go() {
    let ir = kernel(None, |ir| {
        let bytes = load(ir, &matrix_type("i8", 8, 16, 0), 0);
        let a = ir.call(&matrix_type("half", 8, 16, 0), "__builtin_spirv_ConvertE4M3ToFP16EXT", &[&bytes]);
        let b = load(ir, &matrix_type("half", 16, 16, 1), 2);
        let sum = matrix_type("float", 8, 16, 2);
        ir.call(&sum, "__spirv_CooperativeMatrixMulAddKHR", &[&a, &b, &format!("{sum} zeroinitializer")]);
        load(ir, &matrix_type("i32", 8, 16, 2), 0);
    });
    for input in [lowered(&ir), ir] {
        let module = translated(&input, "all");
        assert_eq!(operands_of(&module, op::TYPE_COOPERATIVE_MATRIX).len(), 1);
        assert_eq!(extensions(&module), ["KHR_cooperative_matrix"]);
        assert!(extensions(&translated(&module, "matrix")).is_empty());
        assert!(extensions(&translated(&input, "matrix,all")).is_empty());
        assert_eq!(extensions(&translated(&input, "matrix")), ["EXT_float8"]);
    }
}

#[test]
fn a_size_that_is_left_open_is_fixed_and_noted() {
    let mut options = Options::default();
    options.emulate = "matrix".parse().unwrap();
    options.verbose = true;
    for (size, is_fixed) in [(8, false), (16, false), (32, false), (16, true)] {
        let ir = multiply(Row { size, is_fixed, ..ROW });
        let modes = operands_of(&translated(&ir, "matrix"), EXECUTION_MODE);
        let sizes: Vec<u32> = modes.iter().filter(|mode| mode[1] == SUBGROUP_SIZE).map(|mode| mode[2]).collect();
        assert_eq!(sizes, [size as u32]);
        let notes = spirv_translate::translate(&ir, Target::Spirv, &options).unwrap().notes;
        assert_eq!(notes.iter().any(|note| note.construct.ends_with(&format!("sub-groups of {size}"))), !is_fixed);
    }
}

fn in_work_group(ir: &[u8], [x, y]: [u32; 2]) -> Vec<u8> {
    let text = str::from_utf8(ir).unwrap();
    let header = text.lines().find(|line| line.starts_with("define spir_kernel")).unwrap();
    let sized = format!("{} !reqd_work_group_size !{{i32 {x}, i32 {y}, i32 1}} {{", header.trim_end_matches('{'));
    text.replace(header, &sized).into_bytes()
}

#[test]
fn sub_groups_fill_the_first_dimension_of_a_fixed_work_group() {
    let loading = |size| kernel(size, |ir| _ = load(ir, &matrix_type("float", 8, 16, 2), 0));
    let size_in = |ir: &[u8], work_group| {
        let modes = operands_of(&translated(&in_work_group(ir, work_group), "matrix"), EXECUTION_MODE);
        modes.iter().find(|mode| mode[1] == SUBGROUP_SIZE).unwrap()[2]
    };
    for (work_group, size) in [([8, 2], 8), ([4, 4], 4), ([24, 2], 8), ([16, 2], 16), ([64, 1], 16)] {
        assert_eq!(size_in(&loading(None), work_group), size);
    }
    assert_eq!(size_in(&loading(Some(16)), [8, 2]), 16);

    let product = multiply(Row { is_fixed: false, ..ROW });
    let block = kernel(None, |ir| {
        let arguments = ["ptr addrspace(1) %in", "i32 64", "i32 8", "i32 64", "<2 x i32> zeroinitializer", "ptr null"];
        ir.call("void", "intel_sub_group_2d_block_read_16b_8r16x1c", &arguments);
    });
    for (ir, work_group) in [(&product, [8, 2]), (&product, [24, 1]), (&block, [8, 1]), (&loading(Some(16)), [8, 1])] {
        let error = translate(&in_work_group(ir, work_group), "matrix").unwrap_err();
        assert!(error.help().ends_with("a multiple of 16"), "{error}");
    }
}

#[test]
fn sums_of_bfloat_become_integers_that_the_matrix_units_read() {
    const PACKED_BFLOAT_FACTORS: u32 = 0x3000;
    const BFLOAT_C_AND_RESULT: u32 = 0xc;
    let ir = kernel(Some(16), |ir| {
        let factors = ["<4 x i16> zeroinitializer", "<8 x i32> zeroinitializer"];
        let flags = format!("i32 {PACKED_BFLOAT_FACTORS}");
        let arguments = ["i32 16", factors[0], factors[1], "<4 x bfloat> zeroinitializer", &flags];
        ir.call("<4 x bfloat>", "__spirv_SubgroupMatrixMultiplyAccumulateINTEL", &arguments);
    });
    let module = translated(&ir, "all");
    assert_eq!(operands_of(&module, MULTIPLY)[0][6], PACKED_BFLOAT_FACTORS | BFLOAT_C_AND_RESULT);
    assert_eq!(extensions(&module), ["INTEL_subgroup_matrix_multiply_accumulate"]);
}

#[test]
fn a_function_may_take_references_to_instances_of_one_template() {
    let [first, second] = [matrix_type("float", 8, 16, 2), matrix_type("half", 8, 16, 0)];
    let ir = format!(
        "target triple = \"spir64\"
        %struct.tile = type {{ {first} }}
        %struct.tile.0 = type {{ {second} }}
        define spir_func void @_Z5clearR4tileIfERS_IDhE(ptr %a, ptr %b) {{
          %p = getelementptr %struct.tile, ptr %a, i64 0, i32 0
          store {first} zeroinitializer, ptr %p
          %q = getelementptr %struct.tile.0, ptr %b, i64 0, i32 0
          store {second} zeroinitializer, ptr %q
          ret void
        }}"
    );
    assert!(extensions(&translated(ir.as_bytes(), "matrix")).is_empty());
}

#[test]
fn a_replaced_instruction_keeps_its_result() {
    let native = lowered(multiply(ROW));
    let replaced = &operands_of(&native, MULTIPLY)[0];
    assert!(
        operands_of(&translated(&native, "matrix"), op::FUNCTION_CALL).iter().any(|call| call[..2] == replaced[..2])
    );
}

#[test]
fn refusals_have_a_place_and_a_remedy() {
    let float = &matrix_type("float", 8, 16, 2);
    let loading = |size, ty: &str, layout| kernel(size, |ir| _ = load(ir, ty, layout));
    let using = |body: &dyn Fn(&mut Ir, &str)| {
        kernel(None, |ir| {
            let matrix = load(ir, float, 0);
            body(ir, &matrix);
        })
    };
    let fixed = |size: &str| String::from_utf8(multiply(ROW)).unwrap().replace("!{i32 16}", size).into_bytes();
    let shared = "define spir_kernel void @other() !intel_reqd_sub_group_size !{i32 8} {\n\
        call spir_kernel void @k(ptr addrspace(1) null, ptr addrspace(1) null)\nret void\n}\n";
    let cases = [
        (loading(None, &float.replace(", 3,", ", 2,"), 0), "another scope", "the scope 3"),
        (loading(None, float, 3), "this layout", "0 for rows"),
        (loading(None, &matrix_type("half", 8, 16, 0), 2), "this layout", "a matrix B"),
        (loading(Some(12), float, 0), "a sub-group of 12", "power of two"),
        (loading(Some(256), float, 0), "a sub-group of 256", "up to 128"),
        (fixed("!{i32 8}"), "do not fit a sub-group of 8", "size of 16"),
        ([multiply(ROW), shared.into()].concat(), "share emulated matrix code", "inline"),
        (using(&|ir, matrix| _ = ir.call("void", "elsewhere", &[matrix])), "imported function", "link"),
        (
            using(&|ir, matrix| {
                _ = ir.call(float, "__spirv_CooperativeMatrixApplyFunctionINTEL", &["ptr null", matrix])
            }),
            "ApplyFunction",
            "loop over",
        ),
        (
            using(&|ir, matrix| {
                ir.line(&format!("%m = alloca {float}\nstore {matrix}, ptr %m\nload volatile i64, ptr %m"))
            }),
            "as bytes",
            "`-O2`",
        ),
        (
            kernel(None, |ir| _ = ir.call("i32", "intel_sub_group_i8_i8_split_matrix_mad_k32", &["i32 0"; 3])),
            "this name",
            "cl_intel_subgroup",
        ),
    ];
    for (input, cause, remedy) in cases {
        let error = translate(&input, "matrix").expect_err(cause);
        assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains("-->"), "{error}");
        assert!(error.message().contains(cause) && error.help().contains(remedy), "{error}");
    }
    translated(&loading(Some(128), &matrix_type("float", 64, 64, 2), 0), "matrix");
    let error = translate(&loading(None, &matrix_type("float", 17, 241, 2), 0), "matrix").unwrap_err();
    assert!(error.message().contains("elements of an emulated matrix"), "{error}");
}
