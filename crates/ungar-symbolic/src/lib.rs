//! Huge sets of words as layered decision diagrams: membership, counting, sampling and saving.
