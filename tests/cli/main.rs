//! The binary, used as a user would: files in, files and messages out. One module for each feature.

mod authoring;
mod check;
mod config;
mod dialects;
mod feeds;
mod fields;
mod finding;
mod headings;
mod ids;
mod limits;
mod links;
mod merging;
mod nothing_dropped;
mod one_judge;
mod other_inputs;
mod output_folder;
mod pages;
mod plans;
mod saved_variants;
mod sections;
mod serve;
mod silent_losses;
mod site;
mod text;
mod theme;
mod titles;
