//! Partizan misère games: exact comparison, canonical forms, distinguishing games and quotients.
