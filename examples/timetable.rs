//! A model with no grid: gives each exam an hour, so that no class sits two at once.

use hallset::{Answer, Model};

fn main() -> Result<(), hallset::ModelError> {
    let exams = Model::new()
        .variable("algebra", [9, 11])
        .variable("biology", [9, 11])
        .variable("chemistry", [9, 11, 14])
        .variable("drama", [11, 14])
        .variable("economics", [9, 14, 16])
        .all_different(["algebra", "biology", "chemistry"])
        .all_different(["chemistry", "drama", "economics"])
        .all_different(["algebra", "drama", "economics"])
        .build()?;
    match hallset::solve(&exams) {
        Answer::Solved(solution, _) => solution.values().for_each(|(exam, hour)| println!("{hour:>2}:00 {exam}")),
        Answer::Unsatisfiable(why) => println!("impossible: {}", why.describe(&exams)),
        Answer::Unknown(stop) => println!("unknown: {stop}"),
    }
    println!("timetables in all: {}", hallset::count(&exams, None));
    Ok(())
}
