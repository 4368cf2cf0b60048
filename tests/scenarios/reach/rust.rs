// Rust keeps its tables and statics in address space 0. The results are those of a native build.
// CC rustc --edition 2024 --crate-type staticlib -Cpanic=abort -Clto -Copt-level=0
// DO to-spv
// CC rustc --edition 2024 --crate-type staticlib -Cpanic=abort -Clto -Copt-level=1
// DO to-spv
// RUN 5 2 fedc 65 10000 30 9 8 => feff 218 42aaaaaa 2 5 48 30 2
// CC rustc --edition 2024 --crate-type staticlib -Cpanic=abort -Clto -Copt-level=3
// DO to-spv
// RUN 5 2 fedc 65 10000 30 9 8 => feff 218 42aaaaaa 2 5 48 30 2
#![no_std]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

static PRIMES: [u32; 8] = [2, 3, 5, 7, 11, 13, 17, 19];
const NAMES: [&str; 3] = ["zero", "one", "three"];
static mut CALLS: u32 = 0;

enum Shape {
    Dot,
    Square(u16),
    Box { width: u8, height: u64 },
}

#[inline(never)]
fn area(shape: &Shape) -> u128 {
    match *shape {
        Shape::Dot => 1,
        Shape::Square(side) => u128::from(side).pow(2),
        Shape::Box { width, height } => u128::from(width) * u128::from(height),
    }
}

#[inline(never)]
fn sum(values: &[u32]) -> u32 {
    unsafe { CALLS += 1 };
    values.iter().fold(0, |total, &value| total.wrapping_add(value))
}

#[unsafe(no_mangle)]
pub extern "C" fn work(words: &mut [u32; 8]) {
    let given = *words;
    words[0] = sum(&PRIMES[..given[0] as usize % 9]) + sum(&given[..3]);
    words[1] = NAMES[given[1] as usize % 3].bytes().map(u32::from).sum();
    let shapes = [Shape::Dot, Shape::Square(given[2] as u16), Shape::Box { width: 200, height: u64::MAX / 3 }];
    words[2] = (shapes.iter().map(area).sum::<u128>() >> 40) as u32;
    words[3] = given.iter().position(|&word| word > 100).map_or(u32::MAX, |at| at as u32);
    words[4] = given[4].checked_mul(given[5]).unwrap_or(7).rotate_left(given[0]).leading_zeros();
    words[5] = (given[5] as f32 * 1.5) as u8 as u32;
    let mut sorted = given;
    sorted.sort_unstable();
    words[6] = sorted[4];
    words[7] = unsafe { CALLS };
}
