//! The `milepost` binary. The overview is in `lib.rs`.

// A build is mostly small allocations on every core, where the system allocator is slow.
// Cargo.toml turns its huge pages off: they cost a fifth more memory, and save no time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    milepost::run()
}
