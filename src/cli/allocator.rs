//! The system's allocator, with an exit code of 1 where Rust would abort for want of memory.

#![allow(unsafe_code, reason = "an allocator deals in raw memory")]

use crate::failure;
use std::alloc::{GlobalAlloc, Layout, System};

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// The block of `size` bytes that `allocate` gives.
#[inline]
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn block(size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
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

// SAFETY: every block comes from `System` and returns to it, with the caller's layout.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        block(layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        block(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        block(size, || unsafe { System.realloc(old, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
