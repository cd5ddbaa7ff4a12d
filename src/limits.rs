//! The stated limits. Below them, time and memory grow linearly with the input.

pub const DOCUMENT_MIB: u64 = 64;
pub const NESTING: usize = 64;
pub const RELEASES: usize = 100_000;
/// An id becomes a file name, and file systems stop at 255 bytes.
pub const ID_BYTES: usize = 200;
