//! The families, by name.

use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use ungar_families::{
    BallotPath, Boolean, Chain, CoxeterWeakOrder, Divisors, Dominance, FibonacciWord, MTamari,
    Noncrossing, Partition, Permutation, PlanePartition, PlanePartitionBox, RootIdeals,
    SetPartition, SetPartitions, ShiftedStaircase, SkewShape, StrictPartition, Subset, Tamari,
    WeakOrder, Young, YoungFibonacci, YoungInterval,
};

use super::{Request, Task};
use crate::failure::{Failure, Result};

pub const FAMILIES: [&str; 16] = [
    "weak",
    "tamari",
    "young",
    "young-fibonacci",
    "rectangle",
    "skew",
    "shifted",
    "box",
    "roots",
    "chain",
    "boolean",
    "divisors",
    "set-partitions",
    "noncrossing",
    "dominance",
    "m-tamari",
];

/// Returns whether `text` is FAMILY or FAMILY:SIZE.
pub fn is_name(text: &str) -> bool {
    FAMILIES.contains(&text.split_once(':').map_or(text, |(family, _)| family))
}

/// Runs `task` on the lattice called `name`.
pub fn dispatch(name: &str, request: &Request, task: impl Task) -> Result {
    let (family, size) = match name.split_once(':') {
        Some((family, size)) => (family, size.to_owned()),
        None => (name, implied_size(name, request.position.as_deref())?),
    };
    let size = Size { name, text: &size };
    match family {
        "weak" if size.text.starts_with(char::is_alphabetic) => {
            task.run(request.board(CoxeterWeakOrder::new(size.text.parse()?)?))
        }
        "weak" => task.run_tabulated(request.board(WeakOrder::new(size.number()?))),
        "tamari" => task.run(request.board(Tamari::new(size.number()?))),
        "young" if name == family => task.run_tabulated(
            request.board(YoungInterval::new(size.text.parse::<Partition>()?.into())),
        ),
        "young" => task.run(request.board(Young.up_to_rank(size.number()?))),
        "young-fibonacci" => task.run(request.board(YoungFibonacci.up_to_rank(size.number()?))),
        "rectangle" => {
            let [rows, columns] = size.numbers(&['x', '×'], "ROWSxCOLUMNS")?;
            task.run_tabulated(request.board(YoungInterval::rectangle(rows, columns)?))
        }
        "skew" => {
            task.run_tabulated(request.board(YoungInterval::new(size.text.parse::<SkewShape>()?)))
        }
        "shifted" => task.run_tabulated(request.board(ShiftedStaircase::new(size.number()?)?)),
        "box" => {
            let [a, b, c] = size.numbers(&['x', '×'], "AxBxC")?;
            task.run_tabulated(request.board(PlanePartitionBox::new(a, b, c)?))
        }
        "roots" => task.run_tabulated(request.board(RootIdeals::new(size.text.parse()?)?)),
        "chain" => task.run(request.board(Chain::new(size.number()?)?)),
        "boolean" => task.run(request.board(Boolean::new(size.number()?)?)),
        "divisors" => task.run(request.board(Divisors::new(size.number()?)?)),
        "set-partitions" => task.run(request.board(SetPartitions::new(size.number()?)?)),
        "noncrossing" => task.run(request.board(Noncrossing::new(size.number()?)?)),
        "dominance" => task.run(request.board(Dominance::new(size.number()?)?)),
        "m-tamari" => {
            let [n, m] = size.numbers(&[','], "N,M")?;
            task.run(request.board(MTamari::new(n, m)?))
        }
        _ => Err(Failure::input(format!(
            "there is no family called {family}"
        ))),
    }
}

/// Returns the size of the least lattice of `family` that holds `position`.
fn implied_size(family: &str, position: Option<&str>) -> Result<String> {
    let no_size = || Failure::input(format!("{family} needs a size after a colon; see --help"));
    let position = position.ok_or_else(no_size)?;
    let first = |parts: &[u32]| parts.first().copied().unwrap_or(0);
    Ok(match family {
        "weak" | "tamari" => position.parse::<Permutation>()?.len().to_string(),
        "young" | "skew" | "divisors" => position.to_owned(),
        "young-fibonacci" => position.parse::<FibonacciWord>()?.rank().to_string(),
        "shifted" => first(position.parse::<StrictPartition>()?.parts()).to_string(),
        "dominance" => position.parse::<Partition>()?.size().to_string(),
        "rectangle" => {
            let shape: Partition = position.parse()?;
            format!("{}x{}", shape.parts().len(), first(shape.parts()))
        }
        "box" => {
            let shape: PlanePartition = position.parse()?;
            let top_row = shape.rows().first().map_or(&[][..], Partition::parts);
            format!(
                "{}x{}x{}",
                shape.rows().len(),
                top_row.len(),
                first(top_row)
            )
        }
        "chain" => (Size {
            name: position,
            text: position,
        }
        .number::<u64>()?
        .saturating_add(1))
        .to_string(),
        "boolean" => position
            .parse::<Subset>()?
            .members()
            .last()
            .unwrap_or(&0)
            .to_string(),
        "set-partitions" | "noncrossing" => position.parse::<SetPartition>()?.n().to_string(),
        "m-tamari" => {
            let path: BallotPath = position.parse()?;
            format!("{},{}", path.n(), path.m())
        }
        _ => return Err(no_size()),
    })
}

/// What follows the colon in a lattice's name.
struct Size<'a> {
    name: &'a str,
    text: &'a str,
}

impl Size<'_> {
    fn number<T: FromStr<Err = ParseIntError>>(&self) -> Result<T> {
        self.numbers(&[], "a whole number").map(|[number]| number)
    }

    fn numbers<T, const N: usize>(&self, separators: &[char], form: &str) -> Result<[T; N]>
    where
        T: FromStr<Err = ParseIntError>,
    {
        let fault = |cause: String| Failure::input(cause).about(self.name);
        let malformed = || fault(format!("the size should be {form}"));
        let number = |text: &str| {
            text.trim()
                .parse()
                .map_err(|error: ParseIntError| match error.kind() {
                    IntErrorKind::PosOverflow => {
                        fault(format!("the size must fit in {} bits", 8 * size_of::<T>()))
                    }
                    _ => malformed(),
                })
        };
        let numbers: Vec<T> = self
            .text
            .split(separators)
            .map(number)
            .collect::<Result<_>>()?;
        numbers.try_into().map_err(|_| malformed())
    }
}
