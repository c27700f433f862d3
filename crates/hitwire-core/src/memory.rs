//! All worlds share one 4 GiB address space in WebAssembly, where running out of it is a trap. So
//! calls that store more are refused while there is still room for the rest to run.

use crate::error::{Error, Result};

const HEADROOM: usize = 1 << 30;

pub(crate) fn require_headroom() -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let has_room = !is_half_full() || probe.try_reserve_exact(HEADROOM).is_ok();
    // Or the compiler would drop the unused allocation, and take it to have succeeded.
    std::hint::black_box(&probe);
    if has_room { Ok(()) } else { Err(Error::out_of_memory()) }
}

#[cfg(target_arch = "wasm32")]
fn is_half_full() -> bool {
    core::arch::wasm32::memory_size(0) > 1 << 15
}

#[cfg(not(target_arch = "wasm32"))]
fn is_half_full() -> bool {
    false
}
