//! The weak order, Young's lattice, Tamari lattices and other families, with their theorems on Ungar games.
