//! Asks Linux for huge pages for large blocks of memory.
//!
//! A translation fills a few large arrays once. With ordinary pages, the faults make large modules take 35 to 55%
//! longer. This is the program's choice alone: the library leaves its host's allocator as it is.

#![allow(unsafe_code, reason = "it calls the C library")]

const PAGE: usize = 1 << 12;
const HUGE_PAGE: usize = 1 << 21;

/// Once the input proves large, has glibc serve all but vast blocks from a heap of huge pages, and keep what is freed.
#[cfg(target_env = "gnu")]
#[inline]
pub fn prepare(size: usize) {
    /// About the size of the heap that a program starts with.
    const LARGE: usize = 1 << 17;
    if size >= LARGE {
        const HEAP: libc::c_int = 1 << 25;
        static ONCE: std::sync::Once = std::sync::Once::new();
        // SAFETY: these settings change only where later blocks lie, and no block is touched.
        ONCE.call_once(|| unsafe {
            for setting in [libc::M_MMAP_THRESHOLD, libc::M_TOP_PAD, libc::M_TRIM_THRESHOLD] {
                libc::mallopt(setting, HEAP);
            }
            // What lies before the start of a huge page stays taken, so that no later block lies there.
            let probe = std::hint::black_box(libc::malloc(LARGE / 2));
            let skipped = (probe.addr() + 2 * LARGE).next_multiple_of(HUGE_PAGE) - probe.addr() - PAGE;
            libc::free(probe);
            advise(std::hint::black_box(libc::malloc(skipped)).cast(), HEAP as usize);
        });
    }
}

#[cfg(not(target_env = "gnu"))]
pub fn prepare(_: usize) {}

#[inline]
pub fn advise(block: *mut u8, size: usize) {
    if size >= HUGE_PAGE && !block.is_null() {
        let head = block.addr() % PAGE;
        // SAFETY: this advice changes no memory, and a failure only leaves the pages as they are.
        unsafe { libc::madvise(block.wrapping_sub(head).cast(), head + size, libc::MADV_HUGEPAGE) };
    }
}
