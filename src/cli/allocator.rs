//! The system's allocator, with huge pages for large blocks.
//!
//! A translation fills a few large arrays once. With ordinary pages, the faults take a third of its time. This is the
//! program's choice alone: the library leaves its host's allocator as it is.

#![allow(unsafe_code, reason = "an allocator deals in raw memory")]

use std::alloc::{GlobalAlloc, Layout, System};

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    const PAGE: usize = 1 << 12;
    const HUGE_PAGE: usize = 1 << 21;
    if size >= HUGE_PAGE && !block.is_null() {
        let head = block.addr() % PAGE;
        // SAFETY: this advice changes no memory, and a failure only leaves the pages as they are.
        unsafe { libc::madvise(block.wrapping_sub(head).cast(), head + size, libc::MADV_HUGEPAGE) };
    }
    block
}

// SAFETY: every block comes from `System` and returns to it, with the caller's layout.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
