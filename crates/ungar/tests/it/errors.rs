//! The one error finds a limit wherever a library has put it.

use ungar::diagrams::{self, ReadError};
use ungar::game::{self, LimitError, TableFileError};
use ungar::lattice::draw::DrawError;
use ungar::lattice::io::FileError;
use ungar::{Error, families, lattice, series};

#[test]
fn a_limit_is_found_at_any_depth() {
    let limit = || LimitError::Cancelled;
    let in_lattice = || lattice::Error::Limit(limit());
    let in_picture = || DrawError::File(FileError::Limit(limit()));
    let errors: Vec<Error> = vec![
        limit().into(),
        in_lattice().into(),
        in_picture().into(),
        FileError::Lattice(in_lattice()).into(),
        DrawError::Lattice(in_lattice()).into(),
        diagrams::Error::Limit(limit()).into(),
        ReadError::Limit(limit()).into(),
        series::Error::Limit(limit()).into(),
        game::Error::Limit(limit()).into(),
        game::Error::Lattice(in_lattice()).into(),
        game::Error::Diagram(limit().into()).into(),
        TableFileError::Limit(limit()).into(),
        TableFileError::Game(game::Error::Draw(in_picture())).into(),
        families::Error::Lattice(in_lattice()).into(),
        #[cfg(feature = "rulesets")]
        ungar::rulesets::InputError::Limit(limit()).into(),
        #[cfg(feature = "rulesets")]
        ungar::rulesets::InputError::Lattice(in_lattice()).into(),
        #[cfg(feature = "misere")]
        ungar::misere::Error::Limit(limit()).into(),
        #[cfg(feature = "misere")]
        ungar::misere::Error::Lattice(in_lattice()).into(),
        #[cfg(feature = "misere")]
        ungar::misere::Error::Game(limit().into()).into(),
    ];
    for error in errors {
        assert_eq!(error.limit(), Some(&limit()), "{error:?}");
        assert_eq!(error.to_string(), limit().to_string());
    }
}

#[test]
fn other_faults_are_no_limits() {
    let errors: [Error; 3] = [
        game::Error::Overflow.into(),
        TableFileError::Game(game::Error::NoTable).into(),
        std::io::Error::other("the disk is full").into(),
    ];
    assert!(errors.iter().all(|error| error.limit().is_none()));
}
