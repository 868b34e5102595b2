//! The memoised recursion behind a [`Solver`](crate::Solver).

mod context;
mod decisive;
mod engine;
mod interval;
mod memo;
mod path;
mod question;
mod race;
mod rules;
mod scan;
mod tables;
mod valuation;

pub(crate) use context::{Context, Ledger};
pub(crate) use question::Question;
pub(crate) use tables::Tables;
pub(crate) use valuation::{
    Code, Grundy, Height, Misere, Normal, Remoteness, Valuation, selective_remoteness,
};
