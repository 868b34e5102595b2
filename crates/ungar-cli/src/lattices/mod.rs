//! From the LATTICE and POSITION arguments to a lattice value, handed to a command.

mod file;
mod named;
mod notation;

use std::path::Path;

use ungar_game::{Limits, Table, Tabulate};
use ungar_lattice::io::{Edges, Format};

pub use self::file::Source;
pub use self::notation::Notation;
use crate::failure::{Failure, Result};
use crate::input::argument_text;

/// The help on LATTICE and POSITION.
pub const HELP: &str = "\
Lattices, and their positions:
  weak:9  tamari:9                  a permutation: 3,1,2 or 312 or [3, 1, 2]
  young:30                          all partitions up to that size: 5,4,2,2, or - if empty
  rectangle:6x6  skew:5,4,2,2/3,1   a partition
  shifted:12                        a strict partition
  young-fibonacci:18                all words up to that rank: 2112
  box:5x5x5                         a plane partition, by rows: 3,2;1,1
  roots:A7  roots:E8                the maximal roots of an ideal, by coefficients: 110,001
  weak:B4  weak:H3  weak:I2(7)      a reduced word: 1,2,1
  chain:N  divisors:N               a number (the chain starts at 0)
  boolean:N                         a subset: {1,3}
  set-partitions:N  noncrossing:N   blocks: 1,3|2
  dominance:N                       a partition of N
  m-tamari:N,M                      a ballot path: NEENEE
  FILE, or - for standard input     a label; with --ideals, generators: {a, b}
  a table saved by count --save     as for its lattice

With a position, the size may be left out where it implies one: weak 312, skew 5,4,2,2/3,1.
A position written @FILE is read from that file.";

#[derive(Debug, clap::Args)]
pub struct LatticeArgs {
    /// A name such as weak:9, a file, or - for standard input
    lattice: String,
    /// Play on the order ideals of the file's poset
    #[arg(long)]
    ideals: bool,
    /// Whether a pair in the file reads lower-upper (up, the default) or upper-lower (down)
    #[arg(long, value_name = "up|down")]
    edges: Option<Edges>,
    /// The file's format, if its content leaves a doubt: pairs, table, edgelist, adjlist,
    /// sage-covers, sage-dict, json, dot or digraph6
    #[arg(long)]
    format: Option<Format>,
}

/// What a command does with whichever lattice it is given.
pub trait Task: Sized {
    fn run<L: Notation>(self, board: Board<L>) -> Result;

    /// As `run`, for a lattice that has a table.
    fn run_tabulated<L: Notation + Tabulate>(self, board: Board<L>) -> Result {
        self.run(board)
    }
}

/// A lattice, and what else the arguments say about it.
pub struct Board<'a, L> {
    pub lattice: L,
    request: &'a Request<'a>,
}

/// The arguments, once a saved table has been traced to its lattice.
pub struct Request<'a> {
    source: Source,
    position: Option<String>,
    saved_table: Option<&'a Path>,
    limits: &'a Limits,
}

impl LatticeArgs {
    /// Builds the lattice, and runs `task` on it.
    pub fn dispatch(&self, position: Option<&str>, limits: &Limits, task: impl Task) -> Result {
        let (source, saved_table) = self.source(limits)?;
        let position = position.map(argument_text).transpose()?;
        let request = Request {
            source,
            position,
            saved_table,
            limits,
        };
        match &request.source {
            Source::Named(name) => named::dispatch(name, &request, task),
            Source::Lattice(lattice) => task.run(request.board(lattice)),
            Source::Ideals(ideals) => task.run_tabulated(request.board(ideals)),
        }
    }
}

impl Request<'_> {
    fn board<L>(&self, lattice: L) -> Board<'_, L> {
        Board {
            lattice,
            request: self,
        }
    }
}

impl<L: Notation> Board<'_, L> {
    pub fn has_position(&self) -> bool {
        self.request.position.is_some()
    }

    /// Returns the position given, or else the top.
    pub fn position(&self) -> Result<L::Element> {
        match &self.request.position {
            Some(text) => self.read(text),
            None => (self.lattice.top()).ok_or_else(|| {
                Failure::input("there is no top element to start from; give a position")
            }),
        }
    }

    /// Reads an element, and confirms that it is one of this lattice.
    pub fn read(&self, text: &str) -> Result<L::Element> {
        let x = self.lattice.read(text)?;
        self.lattice
            .check(&x)
            .map_err(|error| Failure::from(error).about(&self.request.source))?;
        Ok(x)
    }

    /// Writes an element as the position was written.
    pub fn write(&self, x: &L::Element) -> String {
        self.lattice
            .write_like(x, self.request.position.as_deref().unwrap_or(""))
    }

    pub fn is_saved_table(&self) -> bool {
        self.request.saved_table.is_some()
    }

    /// Returns the text from which a saved table's lattice is rebuilt.
    pub fn description(&self) -> Result<String> {
        self.request.source.description()
    }
}

impl<L: Notation + Tabulate> Board<'_, L> {
    /// Loads the table, if it was given as a file, and otherwise builds it.
    pub fn table(&self) -> Result<Table<L>> {
        let (lattice, limits) = (self.lattice.clone(), self.request.limits);
        Ok(match self.request.saved_table {
            Some(path) => Table::load(lattice, path, limits)?,
            None => Table::new(lattice, limits)?,
        })
    }
}
