//! `ungar play`.

use crate::run::{success, ungar_with_input};

fn play(args: &[&str], typed: &str) -> String {
    success(ungar_with_input(&[&["play"], args].concat(), typed))
}

#[test]
fn a_hint_leads_to_a_win_on_a_bar_of_chocolate() {
    let transcript = play(&["young", "3"], "hint\na\na\n");
    assert!(transcript.contains("│   │   │   │ ← a"));
    assert!(transcript.contains("Move to 2 (take a)."));
    assert!(transcript.ends_with("You win, Atniss!\n"));
}

#[test]
fn the_solver_wins_a_won_game() {
    assert!(play(&["young", "2,2"], &"a\n".repeat(4)).ends_with("The solver wins.\n"));
    assert!(play(&["weak:3", "--second"], &"a\n".repeat(4)).ends_with("The solver wins.\n"));
}

#[test]
fn a_mistyped_move_is_asked_for_again_and_the_end_of_input_quits() {
    let transcript = play(&["weak:4"], "z\n1,2,3\n2143x\n2,1,4,3\n4,3,2,1\n,\n");
    assert_eq!(transcript.matches("Try again").count(), 6);
    assert!(transcript.contains("2,1,4,3 is not one move away"));
    assert!(transcript.ends_with("Goodbye.\n"));
}

#[test]
fn undo_takes_back_a_move_and_its_answer() {
    let transcript = play(&["chain:9"], "undo\n7\nundo\nquit\n");
    assert!(transcript.contains("nothing to undo"));
    let positions: Vec<_> = transcript
        .lines()
        .filter_map(|line| line.strip_prefix("Position: "))
        .collect();
    assert_eq!(positions, ["8", "6", "8"]);
}
