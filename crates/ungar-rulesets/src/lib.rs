//! Classical impartial games (Nim, Wythoff, Euclid, Welter, Chomp and more) by formula and by search.
