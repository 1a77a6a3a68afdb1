//! Problems with no grid.

use hallset::{Answer, Count, DigitSet, Model, Scheme};
use itertools::Itertools;
use proptest::prelude::*;

use crate::oracle::{assignments, seeded};

proptest! {
    #![proptest_config(seeded(500))]

    /// The constraints are short, full or too long, and overlap in any way.
    #[test]
    fn a_model_equals_brute_force(
        domains in prop::collection::vec(prop::collection::vec(1..=5u16, 1..=5), 7),
        constraints in prop::collection::vec(prop::sample::subsequence((0..7).collect_vec(), 0..=6), 0..4),
    ) {
        let mut model = Model::new();
        for (index, digits) in domains.iter().enumerate() {
            model.variable(format!("x{index}"), digits.iter().map(|&digit| i64::from(digit) * 10 - 30));
        }
        for cells in &constraints {
            model.all_different(cells.iter().map(|index| format!("x{index}")));
        }
        let puzzle = model.build().unwrap();
        let domains = domains.into_iter().map(DigitSet::from_iter).collect_vec();
        let all = assignments(&domains, &|a, b| constraints.iter().any(|cells| cells.contains(&a) && cells.contains(&b)));
        prop_assert_eq!(hallset::count(&puzzle, None), Count::Exact(all.len() as u64));

        let found = hallset::solve(&puzzle).solution().map(|solution| solution.values().map(|(_, v)| (v / 10 + 3) as u16).collect());
        prop_assert!(found.map_or(all.is_empty(), |digits| all.contains(&digits)));
        let matching: Scheme = "matching".parse().unwrap();
        prop_assert_eq!(matching.fixpoint(&puzzle).candidates(), matching.reference_fixpoint(&puzzle));
    }
}

#[test]
fn an_impossible_model_names_its_variables_and_values() {
    let mut model = Model::new();
    model.variable("a", [9, 14]).variable("b", [9, 14]).variable("c", [9, 14]).variable("d", 1..=20);
    let puzzle = model.all_different(["a", "b", "c", "d"]).build().unwrap();
    let Answer::Unsatisfiable(why) = hallset::solve(&puzzle) else { panic!("not refuted") };
    assert_eq!(why.describe(&puzzle), "in constraint 1, a, b and c hold only the values 9 and 14");
}

#[test]
fn a_constraint_far_longer_than_any_mask_is_refuted() {
    let names = (0..1000).map(|index| format!("x{index}")).collect_vec();
    let mut model = Model::new();
    for name in &names {
        model.variable(name, 0..40);
    }
    assert!(matches!(hallset::solve(&model.all_different(&names).build().unwrap()), Answer::Unsatisfiable(_)));
}

#[test]
fn mistakes_are_refused() {
    let cause = |model: &mut Model| model.build().unwrap_err().to_string();
    assert!(cause(&mut Model::new()).contains("0 variables"));
    assert!(cause(Model::new().variable("a", [1]).variable("a", [2])).contains("two variables named \"a\""));
    assert!(cause(Model::new().variable("a", [1]).all_different(["a", "b"])).contains("\"b\", which is no variable"));
    assert!(cause(Model::new().variable("a", [1]).all_different(["a", "a"])).contains("\"a\" twice"));
    assert!(cause(Model::new().variable("a", 0..i64::MAX)).contains("256 distinct values"));
}
