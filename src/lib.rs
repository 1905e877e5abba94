//! x
#![allow(dead_code, unused_imports)]
mod analysis;
mod engine;
mod life;
mod pattern;
mod text;
