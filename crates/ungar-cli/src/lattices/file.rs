//! Telling a lattice's name from a file, and a poset file from a saved table.

use std::fmt;
use std::path::Path;

use ungar_game::{Limits, TableFile, TableFileError};
use ungar_lattice::io::{self, Format, Reader};
use ungar_lattice::{ExplicitLattice, Ideals};

use super::{LatticeArgs, named};
use crate::failure::{Failure, Result};

/// What starts the description of a saved table of J(P). The rest is P, as node-link JSON.
/// Any other description is a lattice's name.
const IDEALS: &str = "ideals\n";

/// Where a lattice comes from.
pub enum Source {
    Named(String),
    Lattice(ExplicitLattice<String>),
    Ideals(Ideals<String>),
}

impl LatticeArgs {
    /// Returns the lattice's source, and the path of the saved table that names it, if one does.
    pub(super) fn source(&self, limits: &Limits) -> Result<(Source, Option<&Path>)> {
        let (name, path) = (&self.lattice, Path::new(&self.lattice));
        let no_file_options = || match self.ideals || self.edges.is_some() || self.format.is_some()
        {
            true => Err(Failure::input(format!(
                "--ideals, --edges and --format apply to poset files, and {name} is not one"
            ))),
            false => Ok(()),
        };
        if named::is_name(name) {
            return no_file_options().map(|()| (Source::Named(name.clone()), None));
        }
        if name != "-" && !path.exists() {
            let families = named::FAMILIES.join(", ");
            return Err(Failure::input(format!(
                "{name} is neither a file nor a lattice; the families are {families}"
            )));
        }
        // A pipe can be read only once, so only a regular file is tried as a table.
        match (name != "-" && path.is_file()).then(|| TableFile::open(path)) {
            None | Some(Err(TableFileError::NotATable { .. })) => {
                let subject = if name == "-" { "standard input" } else { name };
                Ok((
                    self.read_poset(limits)
                        .map_err(|failure| failure.about(subject))?,
                    None,
                ))
            }
            Some(table) => {
                no_file_options()?;
                let source = Source::described(table?.description(), limits);
                Ok((source.map_err(|failure| failure.about(name))?, Some(path)))
            }
        }
    }

    fn read_poset(&self, limits: &Limits) -> Result<Source> {
        let reader = Reader::new()
            .with_format(self.format)
            .with_edges(self.edges)
            .with_limits(limits.clone());
        let poset = match self.lattice.as_str() {
            "-" => reader.read_from(std::io::stdin().lock())?,
            path => reader.read(path)?,
        };
        if self.ideals {
            return Ok(Source::Ideals(Ideals::new(poset)));
        }
        ExplicitLattice::new(poset, limits)
            .map(Source::Lattice)
            .map_err(|error| match error {
                ungar_lattice::Error::NoMeet { .. } => Failure::input(format!(
                    "{error} (to play on the order ideals, add --ideals)"
                )),
                other => other.into(),
            })
    }
}

impl Source {
    pub(super) fn description(&self) -> Result<String> {
        Ok(match self {
            Self::Ideals(ideals) => {
                IDEALS.to_owned() + &io::to_string(ideals.poset(), Format::Json)?
            }
            other => other.to_string(),
        })
    }

    fn described(description: &str, limits: &Limits) -> Result<Self> {
        if let Some(json) = description.strip_prefix(IDEALS) {
            let reader = Reader::new()
                .with_format(Format::Json)
                .with_limits(limits.clone());
            Ok(Self::Ideals(Ideals::new(reader.parse(json)?)))
        } else if named::is_name(description) {
            Ok(Self::Named(description.to_owned()))
        } else {
            Err(Failure::input(
                "the table does not name its lattice; save it with a description such as weak:9",
            ))
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Named(name) => name,
            Self::Lattice(_) => "the file's lattice",
            Self::Ideals(_) => "the file's order ideals",
        })
    }
}
