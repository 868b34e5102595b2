//! Posets and lattices: covers, meets, Ungar moves and Pop, with file formats and Hasse diagrams.
