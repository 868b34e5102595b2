//! Exact enumeration of Eeta wins in Ungar games: power series, recurrences and asymptotics.
