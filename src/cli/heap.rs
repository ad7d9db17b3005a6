//! Half the time that a payload of many megabytes takes goes into faulting in small pages.

/// Lets the rest of this process reuse all that it frees, in huge pages where the kernel has them.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the standard library has no way to advise the allocator")]
pub(super) fn prepare_for_much() {
    const HUGE_PAGE: usize = 2 << 20;
    const ROOM: usize = 64 * HUGE_PAGE;
    // SAFETY: the advice changes no content, and concerns only a block that we hold.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, libc::c_int::MAX);
        let block = libc::aligned_alloc(HUGE_PAGE, ROOM);
        if !block.is_null() {
            libc::madvise(block, ROOM, libc::MADV_HUGEPAGE);
            libc::free(block);
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) fn prepare_for_much() {}
