//! The 2D block loads, stores and prefetches, within and across each edge of the memory.

use super::super::reference::Format::UInt;
use super::{Case, Ir, get, put, run};
use crate::opencl::GROUP_SIZE;

/// The memory, in bytes and rows.
const WIDTH: usize = 96;
const PITCH: usize = 128;
const HEIGHT: usize = 40;
const MEMORY: usize = PITCH * (HEIGHT + 1);
/// The bytes of one work item's elements.
const OWN: usize = 256;

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Load,
    Transform,
    Transpose,
    Store,
}

#[derive(Clone, Copy)]
struct Block {
    access: Access,
    bytes: usize,
    width: usize,
    height: usize,
    count: usize,
    size: usize,
    /// Whether it is spelt as in OpenCL C.
    is_named: bool,
}

/// The row and column of an element within the blocks, or `None` for padding.
type Cell = Option<(usize, usize)>;

impl Block {
    /// The elements of each work item, by the steps of "Mapping Block Data to Invocations".
    fn cells(self) -> Vec<Vec<Cell>> {
        let mut items = vec![Vec::new(); self.size];
        for block in 0..self.count {
            let cell =
                |row, column| (row < self.height && column < self.width).then_some((row, block * self.width + column));
            let packed = if self.access == Access::Transform { 4 / self.bytes } else { 1 };
            let (rows, columns) = match self.access {
                Access::Transpose => (self.width, self.height.next_power_of_two()),
                _ => (self.height.div_ceil(packed), self.width.next_power_of_two()),
            };
            let value = |row, column| match self.access {
                Access::Transpose => vec![cell(column, row)],
                _ => (0..packed).map(|part| cell(row * packed + part, column)).collect(),
            };
            for (item, cells) in items.iter_mut().enumerate() {
                if columns >= self.size {
                    let each = columns / self.size;
                    (0..rows).for_each(|row| cells.extend((0..each).flat_map(|next| value(row, item * each + next))));
                } else {
                    let at_once = self.size / columns;
                    cells
                        .extend((0..rows).step_by(at_once).flat_map(|row| value(row + item / columns, item % columns)));
                }
            }
        }
        items
    }

    /// The column and row at which a sub-group starts: inside, and across the near and the far edges.
    fn start(self, group: usize) -> [i64; 2] {
        [[4, 3], [-4, -1], [(WIDTH / self.bytes - 4) as i64, 2], [0, HEIGHT as i64 - 1]][group % 4]
    }

    /// The input has the memory, and then for each work item its coordinate and the elements to store.
    fn write(self, ir: &mut Ir, kernel: &str) {
        let Self { bytes, width, height, count, .. } = self;
        ir.kernel(kernel, Some(self.size));
        let own = ir.value("ptr", &format!("alloca [{OWN} x i8], align 8"));
        let given = ir.address("%in", 1, 2 * OWN, MEMORY + OWN);
        let copy = |ir: &mut Ir, from: &str, to: &str| {
            let value = ir.value("[32 x i64]", &format!("load [32 x i64], {from}"));
            ir.line(&format!("store {value}, {to}"));
        };
        copy(ir, &given, &own);
        let address = ir.address("%in", 1, 2 * OWN, MEMORY);
        let start = ir.value("<2 x i32>", &format!("load <2 x i32>, {address}"));
        let is_store = self.access == Access::Store;
        let base = if is_store { ir.address("%out", self.size, MEMORY, 0) } else { "ptr addrspace(1) %in".into() };
        let numbers = [bytes, width, height, count, WIDTH, HEIGHT, PITCH].map(|number| format!("i32 {number}"));
        let numbers = numbers.each_ref().map(String::as_str);
        let sizes = &numbers[..4];
        let region = [&[&*base], &numbers[4..], &[&start]].concat();
        let (op, word) = match self.access {
            Access::Load => ("Load", "read"),
            Access::Transform => ("LoadTransform", "read_transform"),
            Access::Transpose => ("LoadTranspose", "read_transpose"),
            Access::Store => ("Store", "write"),
        };
        if self.is_named {
            let name = |word| format!("intel_sub_group_2d_block_{word}_{}b_{height}r{width}x{count}c", 8 * bytes);
            ir.call("void", &name("prefetch"), &region);
            ir.call("void", &name(word), &[&region[..], &[&own]].concat());
        } else {
            ir.call("void", "__spirv_Subgroup2DBlockPrefetchINTEL", &[sizes, &region].concat());
            let arguments =
                if is_store { [sizes, &[&own], &region].concat() } else { [sizes, &region, &[&own]].concat() };
            ir.call("void", &format!("__spirv_Subgroup2DBlock{op}INTEL"), &arguments);
        }
        if !is_store {
            let target = ir.address("%out", 1, OWN, 0);
            copy(ir, &own, &target);
        }
        ir.end();
    }

    fn case(self, kernel: String) -> Case {
        let items = 2 * GROUP_SIZE;
        let format = UInt(8 * self.bytes as u32);
        let mut input = vec![0; MEMORY + items * 2 * OWN];
        fastrand::Rng::with_seed(2).fill(&mut input);
        let is_store = self.access == Access::Store;
        let mut expected = vec![0; if is_store { items / self.size * MEMORY } else { items * OWN }];
        let cells = self.cells();
        for item in 0..items {
            let group = item / self.size;
            let [left, top] = self.start(group);
            let own = MEMORY + item * 2 * OWN;
            put(&mut input[own..], UInt(64), 0, u64::from(left as u32) | (top as u64) << 32);
            let given = &input[own + OWN..][..OWN];
            if !is_store {
                expected[item * OWN..][..OWN].copy_from_slice(given);
            }
            for (index, cell) in cells[item % self.size].iter().enumerate() {
                let place = cell.and_then(|(row, column)| {
                    let y = usize::try_from(top + row as i64).ok().filter(|&y| y < HEIGHT)?;
                    let x = usize::try_from(left + column as i64).ok().filter(|&x| x < WIDTH / self.bytes)?;
                    Some(y * PITCH / self.bytes + x)
                });
                if !is_store {
                    put(
                        &mut expected[item * OWN..],
                        format,
                        index,
                        place.map_or(0, |place| get(&input, format, place)),
                    );
                } else if let Some(place) = place {
                    put(&mut expected[group * MEMORY..], format, place, get(given, format, index));
                }
            }
        }
        Case::exact(kernel, items, input, expected)
    }
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn every_access() {
    let block = Block { access: Access::Load, bytes: 2, width: 16, height: 8, count: 1, size: 16, is_named: false };
    let blocks = [
        Block { count: 2, height: 32, is_named: true, ..block },
        Block { bytes: 1, width: 32, count: 2, ..block },
        Block { bytes: 4, width: 8, height: 1, count: 2, is_named: true, ..block },
        Block { bytes: 8, width: 3, height: 5, size: 8, ..block },
        Block { access: Access::Transform, bytes: 1, height: 32, count: 4, is_named: true, ..block },
        Block { access: Access::Transform, width: 12, height: 7, size: 32, ..block },
        Block { access: Access::Transform, width: 16, height: 4, size: 8, ..block },
        Block { access: Access::Transpose, bytes: 4, width: 8, height: 32, is_named: true, ..block },
        Block { access: Access::Transpose, bytes: 8, width: 4, height: 6, count: 2, ..block },
        Block { access: Access::Store, bytes: 1, width: 32, is_named: true, ..block },
        Block { access: Access::Store, bytes: 4, width: 6, height: 3, count: 2, ..block },
    ];
    let mut ir = Ir::default();
    let cases = blocks.iter().enumerate().map(|(index, block)| {
        block.write(&mut ir, &format!("block{index}"));
        block.case(format!("block{index}"))
    });
    let cases: Vec<Case> = cases.collect();
    run(&ir.text(), &cases);
}
