//! Every page of the manual as the documentation of an empty module, so that its Rust blocks are
//! doctests. The commands on those pages are run by `ungar-cli`, in `tests/manual`.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
