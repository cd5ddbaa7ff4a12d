//! The `milepost` binary. The overview is in `lib.rs`.

// A build is mostly small allocations on every core, where the system allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    milepost::run()
}
