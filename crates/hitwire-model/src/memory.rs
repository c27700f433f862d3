//! All worlds share one 4 GiB address space in WebAssembly, where running out of it is a trap. So
//! calls that store more are refused while there is still room for the rest to run.

use crate::{Code, Error, Result};
use std::sync::atomic::{AtomicUsize, Ordering};

const HEADROOM: usize = 1 << 30;

/// What was left when the memory was last grown ahead.
static UNCLAIMED: AtomicUsize = AtomicUsize::new(usize::MAX);

#[inline]
pub fn require_headroom() -> Result<()> {
    let unclaimed = unclaimed_bytes();
    if unclaimed == UNCLAIMED.load(Ordering::Relaxed) && HEADROOM < unclaimed / 2 {
        Ok(())
    } else {
        require_room_for(0)
    }
}

/// Requires room for this many bytes, and the headroom beyond them.
#[cold]
pub fn require_room_for(bytes: usize) -> Result<()> {
    let has_room = if bytes.saturating_add(HEADROOM) < unclaimed_bytes() / 2 {
        // The allocator grows the memory a page at a time, and many small steps set off full collections in V8.
        let has_grown = unclaimed_bytes() != UNCLAIMED.load(Ordering::Relaxed);
        can_allocate([bytes + usize::from(has_grown) * ((usize::MAX - unclaimed_bytes()) / 16), 0])
    } else {
        can_allocate([HEADROOM, bytes])
    };
    UNCLAIMED.store(unclaimed_bytes(), Ordering::Relaxed);
    let predicate =
        "needs memory, and the worlds have used nearly all of it; despawn entities or dispose of worlds";
    if has_room { Ok(()) } else { Err(Error::new(Code::LimitExceeded, "", predicate.into())) }
}

fn can_allocate(sizes: [usize; 2]) -> bool {
    let mut blocks = [Vec::<u8>::new(), Vec::new()];
    let has_room = blocks.iter_mut().zip(sizes).all(|(block, size)| block.try_reserve_exact(size).is_ok());
    // Or the compiler would drop the unused allocations, and take them to have succeeded.
    std::hint::black_box(&blocks);
    has_room
}

#[cfg(target_arch = "wasm32")]
#[inline]
fn unclaimed_bytes() -> usize {
    usize::MAX.saturating_sub(core::arch::wasm32::memory_size(0).saturating_mul(1 << 16))
}

#[cfg(not(target_arch = "wasm32"))]
#[inline]
fn unclaimed_bytes() -> usize {
    usize::MAX
}
