//! What words mean, whatever markup they stand in.

pub mod dates;
mod label_table;
pub mod labels;
pub mod tags;
pub mod title;
