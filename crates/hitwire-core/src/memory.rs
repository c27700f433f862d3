//! All worlds share one 4 GiB address space in WebAssembly, where running out of it is a trap. So
//! calls that store more are refused while there is still room for the rest to run.

use crate::error::{Error, Result};

const HEADROOM: usize = 1 << 30;

pub(crate) fn require_headroom() -> Result<()> {
    require_room_for(0)
}

/// Requires room for this many bytes, and the headroom beyond them.
pub(crate) fn require_room_for(bytes: usize) -> Result<()> {
    let (mut headroom, mut room) = (Vec::<u8>::new(), Vec::<u8>::new());
    let has_room = bytes.saturating_add(HEADROOM) < unclaimed_bytes() / 2
        || headroom.try_reserve_exact(HEADROOM).is_ok() && room.try_reserve_exact(bytes).is_ok();
    // Or the compiler would drop the unused allocations, and take them to have succeeded.
    std::hint::black_box((&headroom, &room));
    if has_room { Ok(()) } else { Err(Error::out_of_memory()) }
}

#[cfg(target_arch = "wasm32")]
fn unclaimed_bytes() -> usize {
    usize::MAX.saturating_sub(core::arch::wasm32::memory_size(0).saturating_mul(1 << 16))
}

#[cfg(not(target_arch = "wasm32"))]
fn unclaimed_bytes() -> usize {
    usize::MAX
}
