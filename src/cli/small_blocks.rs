//! Keeps small blocks of memory for reuse, in a list for each size.
//!
//! A translation takes and frees some ten thousand of them. The system's allocator does more work for each.

#![allow(unsafe_code, reason = "an allocator deals in raw memory")]

use std::alloc::Layout;
use std::cell::Cell;
use std::ptr;

/// The sizes are the powers of two from this to [`LARGEST`]. Every block has this alignment.
const SMALLEST: usize = 16;
const LARGEST: usize = 1 << 10;
const SIZES: usize = (LARGEST / SMALLEST).ilog2() as usize + 1;

/// What new blocks are cut from. It is never given back, so any thread may free a block.
pub const CHUNK: Layout = match Layout::from_size_align(1 << 14, SMALLEST) {
    Ok(layout) => layout,
    Err(_) => panic!("the alignment is a power of two"),
};

struct Store {
    /// The first free block of each size, which holds the address of the next.
    free: [Cell<*mut u8>; SIZES],
    /// The start and the length of what is left of the latest chunk.
    rest: Cell<(*mut u8, usize)>,
}

thread_local! {
    static STORE: Store = const {
        Store { free: [const { Cell::new(ptr::null_mut()) }; SIZES], rest: Cell::new((ptr::null_mut(), 0)) }
    };
}

/// One of the sizes that small blocks have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size(usize);

impl Size {
    /// The size that serves `layout`, if that is small.
    #[inline]
    pub fn of(layout: Layout) -> Option<Self> {
        let is_small = layout.size() <= LARGEST && layout.align() <= SMALLEST;
        is_small.then(|| Self((layout.size().saturating_sub(1) / SMALLEST * 2 + 1).ilog2() as usize))
    }

    /// A block of this size.
    ///
    /// # Safety
    ///
    /// `new_chunk` must give memory of the layout [`CHUNK`], which nothing else uses or frees.
    #[inline]
    pub unsafe fn take(self, new_chunk: impl FnOnce() -> *mut u8) -> *mut u8 {
        STORE.with(|store| {
            let first = store.free[self.0].get();
            if !first.is_null() {
                // SAFETY: `give_back` has written an address there.
                store.free[self.0].set(unsafe { first.cast::<*mut u8>().read() });
                return first;
            }
            let bytes = SMALLEST << self.0;
            let (start, length) = match store.rest.get() {
                (_, length) if length < bytes => (new_chunk(), CHUNK.size()),
                rest => rest,
            };
            store.rest.set((start.wrapping_add(bytes), length - bytes));
            start
        })
    }

    /// # Safety
    ///
    /// `block` must be from [`Size::take`] of this size, and is not used again.
    #[inline]
    pub unsafe fn give_back(self, block: *mut u8) {
        // SAFETY: every block has the room and the alignment for an address.
        STORE.with(|store| unsafe { block.cast::<*mut u8>().write(store.free[self.0].replace(block)) });
    }
}
