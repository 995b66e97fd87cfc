//! Asking the processor for memory before it is needed.
#![allow(unsafe_code)]

/// Starts to bring an address into the cache, on processors where stable Rust can. It need not be a valid one.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
#[allow(clippy::not_unsafe_ptr_arg_deref, reason = "nothing is read")]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every such processor has the instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
}
