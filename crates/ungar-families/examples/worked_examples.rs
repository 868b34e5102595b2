//! The worked examples of *The Ungar Games*, in the order of the paper.

use std::error::Error;

use ungar_families::{
    DyckPath, Permutation, SkewShape, Tamari, TamariElement, WeakOrder, YoungInterval,
};
use ungar_game::{Formula, Player, solve};
use ungar_lattice::{Finite, MeetSemilattice};

type Checked = Result<(), Box<dyn Error>>;

fn section_1_3() -> Checked {
    let (from, to): (Permutation, Permutation) = ("853297641".parse()?, "835297146".parse()?);
    assert!(WeakOrder::new(9).ungar_moves(&from).contains(&to));
    println!("Section 1.3: one Ungar move takes {from} to {to}");
    Ok(())
}

fn example_1_6() -> Checked {
    for (shape, path, winner) in [
        ("5,4,2,2/3,1", "EENNEENEN", Player::Atniss),
        ("6,4,2,2/3,1", "EENNEENEEN", Player::Eeta),
    ] {
        let shape: SkewShape = shape.parse()?;
        assert_eq!(shape.outer().path().to_string(), path);
        assert_eq!(shape.winner_by_blocks()?, winner);
        let solution = solve(&YoungInterval::new(shape.clone()), shape.outer())?;
        assert_eq!(solution.winner(), winner);
        println!("Example 1.6: {shape} has the path {path}, and {solution}");
    }
    Ok(())
}

fn example_4_2() -> Checked {
    let path = DyckPath::new(12, "11,11,11,10,10,6,6,4,3,3,3,1".parse()?)?;
    assert_eq!(path.to_string(), "UUDUUDDDUDUUDDUUUUDDUDDDUD");
    let pieces = path.pieces();
    assert_eq!(pieces, ["3,3,1".parse()?, "1".parse()?, "4,4,3,3".parse()?]);
    let winners: Vec<Player> = pieces
        .iter()
        .map(|piece| piece.winner_by_blocks())
        .collect();
    assert_eq!(winners, [Player::Atniss, Player::Atniss, Player::Eeta]);
    assert_eq!(path.winner_by_weird_runs(), Player::Atniss);
    println!("Example 4.2: {path} falls into {pieces:?}, won by {winners:?}");
    Ok(())
}

fn example_4_3() -> Checked {
    let path: DyckPath = "UDUUDUDDUUUUDDDD".parse()?;
    let weird: Vec<_> = path.weird_runs().collect();
    assert_eq!(
        weird,
        [(false, false), (true, true), (true, true), (true, true)]
    );
    println!("Example 4.3: in {path}, all runs but the first two are weird");
    Ok(())
}

fn example_5_1() -> Checked {
    let [u, v, one]: [TamariElement; 3] = ["21".parse()?, "23541".parse()?, "1".parse()?];
    let w = u.direct_sum(&v)?.skew_sum(&one)?;
    assert_eq!(w, "32568741".parse()?);
    let ung = Tamari::new(8).ung(&w);
    let decomposable = ung.iter().filter(|y| y.permutation().is_decomposable());
    assert_eq!((ung.len(), decomposable.count()), (16, 8));
    println!("Example 5.1: Ung({w}) has 16 elements, of which 8 are decomposable");
    Ok(())
}

fn example_5_5() -> Checked {
    let [x, y]: [TamariElement; 2] = ["237986541".parse()?, "231457986".parse()?];
    let ung = Tamari::new(9).ung(&x);
    assert!(ung.contains(&y) && y.is_eeta_win() && y.components().len() == 4);

    let [u, z, one]: [TamariElement; 3] = ["23145".parse()?, "132".parse()?, "1".parse()?];
    let z_prime = z.winning_move().ok_or("132 is an Atniss win")?;
    let y_tilde = u.direct_sum(&z_prime.skew_sum(&one)?)?;
    assert!(y_tilde == "231457896".parse()? && ung.contains(&y_tilde));
    let districted = y_tilde.skew_sum(&one)?;
    assert!(districted.is_even_districted());
    println!("Example 5.5: {x} moves to {y_tilde}, and {districted} is even-districted");
    Ok(())
}

fn figure_6() -> Checked {
    let formula: Formula = "(x1 | x2 | !x3) & (x4 | x5)".parse()?;
    for bits in 0..32 {
        let values = (0..5).map(|i| bits >> i & 1 == 1);
        let assignment: Vec<_> = formula.variables().zip(values).collect();
        let lattice = formula.lattice(&assignment)?;
        let winner = solve(&lattice, &lattice.top().ok_or("a lattice has a top")?)?.winner();
        assert_eq!(winner == Player::Eeta, formula.evaluate(&assignment)?);
    }
    println!("Figure 6: Eeta wins the lattice of {formula} exactly when it is true");
    Ok(())
}

#[cfg_attr(test, test)]
fn main() -> Checked {
    section_1_3()?;
    example_1_6()?;
    example_4_2()?;
    example_4_3()?;
    example_5_1()?;
    example_5_5()?;
    figure_6()
}
