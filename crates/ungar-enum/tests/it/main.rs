//! Tests of the public interface.

mod counts;
