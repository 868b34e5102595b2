//! `ungar play`: a game against the solver.

use std::io::BufRead;
use std::ops::ControlFlow;

use ungar::game::{Player, Solver, Table, UngarGame};
use ungar::lattice::draw::YoungPicture;
use ungar::lattice::{MeetSemilattice, Poset};
use ungar::{AnyElement, AnyLattice};

use crate::board::{Board, LatticeArgs, help};
use crate::failure::{Failure, Result};
use crate::job::Job;
use crate::output::Output;
use crate::printable::printable;

const INSTRUCTIONS: &str = "\
Choose one or more of the lettered steps down, as in `a c`: you move to the meet of those chosen.
Or type the position to move to. Whoever cannot move loses. Also: hint, undo, help, quit.";

/// The most steps down that are shown. The others can be taken by typing a position.
const SHOWN: usize = 26;

/// The most steps down that are counted, or that the solver looks through for a small one.
const COUNTED: usize = 1000;

/// The most rows, and the most columns, of a bar of chocolate that is drawn.
const LARGEST_BAR: usize = 40;

/// Play against the solver
#[derive(Debug, clap::Args)]
#[command(after_help = help())]
pub struct Args {
    #[command(flatten)]
    lattice: LatticeArgs,
    /// Where play starts [default: the top]
    position: Option<String>,
    /// Play as Eeta, so that the solver moves first
    #[arg(long)]
    second: bool,
}

pub fn run(args: Args, job: &mut Job) -> Result {
    let board = args.lattice.board(args.position.as_deref(), job)?;
    let saved = board.saved_table.as_ref();
    let mut game = Game {
        solver: job.solver(&board.lattice, false),
        position: board.start()?,
        table: saved.map(|_| board.table(&job.limits)).transpose()?,
        earlier: Vec::new(),
        you: if args.second {
            Player::Eeta
        } else {
            Player::Atniss
        },
        board: &board,
        out: &mut job.out,
    };
    game.out
        .line(format_args!("You are {}.\n{INSTRUCTIONS}", game.you))?;
    let mut your_turn = !args.second;
    while game.position != board.lattice.bottom() {
        if !your_turn {
            game.reply()?;
        } else if !game.take_turn()? {
            return game.out.line("Goodbye.");
        }
        your_turn = !your_turn;
    }
    match your_turn {
        true => game.out.line("You cannot move. The solver wins."),
        false => game.out.line(format_args!(
            "The solver cannot move. You win, {}!",
            game.you
        )),
    }
}

struct Game<'a> {
    board: &'a Board,
    solver: Solver<UngarGame<&'a AnyLattice>>,
    /// A saved table, which answers in the solver's place.
    table: Option<Table<&'a AnyLattice>>,
    position: AnyElement,
    /// The positions from which you have moved.
    earlier: Vec<AnyElement>,
    you: Player,
    out: &'a mut Output,
}

/// The first of the lower covers of a position, of which there may be billions.
#[derive(Default)]
struct Steps {
    shown: Vec<AnyElement>,
    count: usize,
    last: Option<AnyElement>,
}

impl Game<'_> {
    fn steps(&self) -> Steps {
        let mut steps = Steps::default();
        let _ = self
            .board
            .lattice
            .for_each_lower_cover(&self.position, |cover| {
                steps
                    .shown
                    .extend((steps.count < SHOWN).then(|| cover.clone()));
                (steps.count, steps.last) = (steps.count + 1, Some(cover.clone()));
                if steps.count < COUNTED {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        steps
    }

    fn name(&self, x: &AnyElement) -> String {
        printable(&self.board.write(x)).into_owned()
    }

    fn winning_move(&mut self) -> Result<Option<AnyElement>> {
        let solution = match &self.table {
            Some(table) => table.solve(&self.position),
            None => self.solver.solve(&self.position),
        };
        Ok(solution?.into_winning_move())
    }

    /// Makes a winning move, or else the smallest step, which leaves you most room to err.
    fn reply(&mut self) -> Result {
        if let Some(next) = self.winning_move()?.or_else(|| self.steps().last) {
            self.position = next;
        }
        self.out.line(format_args!(
            "The solver moves to {}.",
            self.name(&self.position)
        ))
    }

    /// Asks until you move, and returns `false` if you quit instead.
    fn take_turn(&mut self) -> Result<bool> {
        let mut covers = self.show()?;
        loop {
            self.out.text("> ")?;
            self.out.flush()?;
            let mut line = Vec::new();
            if std::io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
                return self.out.line("").map(|()| false);
            }
            match String::from_utf8_lossy(&line).trim() {
                "" => {}
                "quit" | "exit" => return Ok(false),
                "help" | "?" => self.out.line(INSTRUCTIONS)?,
                "hint" => self.hint(&covers)?,
                "undo" => match self.earlier.pop() {
                    Some(position) => {
                        self.position = position;
                        covers = self.show()?;
                    }
                    None => self.out.line("There is nothing to undo.")?,
                },
                text => match self.understand(text, &covers) {
                    Ok(next) => {
                        self.out
                            .line(format_args!("You move to {}.", self.name(&next)))?;
                        self.earlier
                            .push(std::mem::replace(&mut self.position, next));
                        return Ok(true);
                    }
                    Err(fault) => self.out.line(format_args!(
                        "Try again: {}.",
                        printable(&fault.to_string())
                    ))?,
                },
            }
        }
    }

    /// Prints the position and its steps down, and returns those.
    fn show(&mut self) -> Result<Vec<AnyElement>> {
        let (board, x) = (self.board, &self.position);
        let Steps {
            shown: covers,
            count,
            ..
        } = self.steps();
        self.out
            .line(format_args!("\nPosition: {}", self.name(x)))?;
        let rows = |x| board.lattice.rows_of(x).unwrap_or_default();
        let bar = rows(x);
        if (1..=LARGEST_BAR).contains(&bar.len())
            && bar.iter().all(|row| row.1 <= LARGEST_BAR as u64)
        {
            // Each row is the odd line between two rules, and its corner's letter goes beside it.
            let picture = YoungPicture::new(bar.iter().copied())?.to_string();
            let mut lines: Vec<String> = picture.lines().map(String::from).collect();
            for (letter, cover) in ('a'..='z').zip(&covers) {
                let nibbled = rows(cover);
                let row = (0..bar.len()).find(|&row| nibbled.get(row) != Some(&bar[row]));
                if let Some(line) = row.and_then(|row| lines.get_mut(2 * row + 1)) {
                    *line += &format!(" ← {letter}");
                }
            }
            self.out.line(lines.join("\n"))?;
        }
        for (letter, cover) in ('a'..='z').zip(&covers) {
            self.out
                .line(format_args!("  {letter}: {}", self.name(cover)))?;
        }
        if count > SHOWN {
            let bound = if count == COUNTED { "at least " } else { "" };
            self.out
                .line(format_args!("  and {bound}{} more", count - SHOWN))?;
        }
        Ok(covers)
    }

    fn hint(&mut self, covers: &[AnyElement]) -> Result {
        let Some(target) = self.winning_move()? else {
            return self.out.line("Every move loses against best play.");
        };
        let steps = ('a'..='z')
            .zip(covers)
            .filter(|(_, cover)| self.board.lattice.leq(&target, cover));
        let letters: Vec<String> = steps.map(|(letter, _)| letter.to_string()).collect();
        let how = if self.steps().count <= SHOWN {
            format!(" (take {})", letters.join(" "))
        } else {
            String::new()
        };
        self.out
            .line(format_args!("Move to {}{how}.", self.name(&target)))
    }

    /// Reads a move as letters or as a position. `take` or `to` in front settles which.
    fn understand(&self, text: &str, covers: &[AnyElement]) -> Result<AnyElement> {
        if let Some(letters) = text.strip_prefix("take ") {
            return self.by_letters(letters, covers);
        }
        if let Some(position) = text.strip_prefix("to ") {
            return self.by_position(position.trim());
        }
        match (self.by_letters(text, covers), self.by_position(text)) {
            (Ok(x), Ok(y)) if x != y => {
                Err(Failure::input(format!("say `take {text}` or `to {text}`")))
            }
            (Ok(x), _) | (_, Ok(x)) => Ok(x),
            (fault, _) if text.starts_with(|c: char| c.is_ascii_lowercase()) => fault,
            (_, fault) => fault,
        }
    }

    fn by_letters(&self, text: &str, covers: &[AnyElement]) -> Result<AnyElement> {
        let cover = |letter: char| {
            let step = ('a'..='z').zip(covers).find(|&(name, _)| name == letter);
            let missing = || Failure::input(format!("there is no step {letter:?}"));
            step.map(|(_, cover)| cover.clone()).ok_or_else(missing)
        };
        let letters = text.chars().filter(|&c| c != ',' && !c.is_whitespace());
        let chosen = letters.map(cover).collect::<Result<Vec<_>>>()?.into_iter();
        let meet = chosen.reduce(|x, y| self.board.lattice.meet(&x, &y));
        meet.ok_or_else(|| Failure::input("choose at least one step"))
    }

    /// A position is one move away when it is the meet of the covers above it.
    fn by_position(&self, text: &str) -> Result<AnyElement> {
        let lattice = &self.board.lattice;
        let (target, mut meet) = (lattice.parse_element(text)?, self.position.clone());
        let search = lattice.for_each_lower_cover(&self.position, |cover| {
            if lattice.leq(&target, cover) {
                meet = lattice.meet(&meet, cover);
                if meet == target {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        });
        match search {
            ControlFlow::Break(()) => Ok(target),
            _ => Err(Failure::input(format!(
                "{} is not one move away",
                self.name(&target)
            ))),
        }
    }
}
