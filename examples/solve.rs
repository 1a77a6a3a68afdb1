//! Parses a puzzle, solves it, and counts the solutions of a looser one.

use hallset::Answer;

fn main() -> Result<(), hallset::ReadError> {
    let text = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let puzzle = hallset::parse(text)?;
    match hallset::solve(&puzzle) {
        Answer::Solved(solution, uniqueness) => println!("{solution} ({uniqueness:?})"),
        Answer::Unsatisfiable(why) => println!("no solution: {}", why.describe(&puzzle)),
        Answer::Unknown(stop) => println!("unknown: {stop}"),
    }

    let looser = hallset::parse(&text.replace('9', "."))?;
    println!("without its nines it has {} solutions", hallset::count(&looser, Some(1000)));
    Ok(())
}
