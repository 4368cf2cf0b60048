//! The program's allocator: the system's, with lists of small blocks before it, and with an exit code of 1 where Rust
//! would abort for want of memory.

#![allow(unsafe_code, reason = "an allocator deals in raw memory")]

use crate::failure;
use crate::small_blocks::{CHUNK, Size};
use std::alloc::{GlobalAlloc, Layout, System};

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// The block of `size` bytes that `allocate` gets from the system.
#[inline(never)]
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn from_system(size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    #[cfg(target_os = "linux")]
    crate::huge_pages::prepare(size);
    let block = allocate();
    if block.is_null() {
        failure::out_of_memory();
    }
    #[cfg(target_os = "linux")]
    crate::huge_pages::advise(block, size);
    block
}

// SAFETY: the layout of a block alone says whether it is a small one, or comes from `System` and returns to it.
unsafe impl GlobalAlloc for Allocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match Size::of(layout) {
            Some(size) => unsafe { size.take(|| from_system(CHUNK.size(), || System.alloc(CHUNK))) },
            None => from_system(layout.size(), || unsafe { System.alloc(layout) }),
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if Size::of(layout).is_none() {
            return from_system(layout.size(), || unsafe { System.alloc_zeroed(layout) });
        }
        unsafe {
            let block = self.alloc(layout);
            block.write_bytes(0, layout.size());
            block
        }
    }

    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that this size is fit for the alignment.
        let new_layout = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        match (Size::of(layout), Size::of(new_layout)) {
            (None, None) => from_system(size, || unsafe { System.realloc(old, layout, size) }),
            (before, after) if before == after => old,
            _ => unsafe {
                let new = self.alloc(new_layout);
                new.copy_from_nonoverlapping(old, layout.size().min(size));
                self.dealloc(old, layout);
                new
            },
        }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match Size::of(layout) {
            Some(size) => unsafe { size.give_back(block) },
            None => unsafe { System.dealloc(block, layout) },
        }
    }
}

#[cfg(test)]
mod tests {
    /// The tests run on this allocator too.
    #[test]
    fn blocks_keep_their_bytes_as_they_grow_shrink_and_change_threads() {
        let churn = |seed, mut blocks: Vec<Vec<u8>>| {
            let mut random = fastrand::Rng::with_seed(seed);
            for _ in 0..20_000 {
                let index = random.usize(..blocks.len());
                let most = 1 << random.usize(..13);
                let length = random.usize(..=most);
                let block = &mut blocks[index];
                assert!(block.iter().all(|&byte| byte == index as u8));
                if random.bool() {
                    *block = vec![0; length];
                    assert!(block.iter().all(|&byte| byte == 0));
                    block.fill(index as u8);
                }
                block.resize(random.usize(..=most), index as u8);
                block.shrink_to_fit();
            }
            blocks
        };
        let blocks = std::thread::spawn(move || churn(1, vec![Vec::new(); 200])).join().unwrap();
        churn(2, blocks);
    }

    #[test]
    fn blocks_are_aligned() {
        #[repr(align(64))]
        struct Line(#[allow(dead_code)] u8);
        let blocks: Vec<_> =
            (0..100).map(|number| (Box::new(number), Box::new(1u128), Box::new(Line(number)))).collect();
        for (_, wide, line) in &blocks {
            assert!((&raw const **wide).is_aligned() && (&raw const **line).is_aligned());
        }
    }
}
