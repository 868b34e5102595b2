//! Who wins an Ungar game or any short impartial game, by what move, and how many positions are Eeta wins.
