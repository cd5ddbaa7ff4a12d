//! Properties of every plan, each against a model of the test's own.

mod descent;
mod series;
