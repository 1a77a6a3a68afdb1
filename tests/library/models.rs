//! Problems with no grid.

use hallset::compare::{Comparer, differences};
use hallset::step::Mode;
use hallset::{Answer, Count, DigitSet, Explainer, Fixpoint, Limits, Model, Puzzle, Scheme, Verdict};
use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;

use crate::oracle::{self, assignments, rng, seeded};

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

fn fixpoint(scheme: &str, puzzle: &Puzzle) -> Option<Vec<Vec<i64>>> {
    scheme.parse::<Scheme>().unwrap().fixpoint(puzzle).candidates().map(|sets| oracle::values(puzzle, &sets))
}

/// The domains and constraints of pencil marks on a 6×6, which are mostly full.
fn grid_as_model(seed: u64) -> (Vec<Vec<i64>>, Vec<Vec<usize>>) {
    let rng = &mut rng(seed);
    let puzzle = oracle::with_marks(&hallset::Grid::classic(6).unwrap(), rng.random_range(2..6), 0.99, rng);
    let units = puzzle.layout().units().iter().map(|unit| unit.cells.clone());
    (oracle::values(&puzzle, puzzle.marks().unwrap()), units.collect())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn an_unrelated_variable_changes_no_fixpoint_and_no_step(seed: u64) {
        let (mut domains, constraints) = grid_as_model(seed);
        let alone = oracle::model(&domains, &constraints);
        domains.push(vec![if seed % 2 == 0 { 99 } else { -99 }]);
        let joined = oracle::model(&domains, &constraints);
        for name in ["singles", "hidden-subsets", "intersections", "x-chain+simple-colouring+w-wing", "patterns", "matching", "range", "singles+shaving"] {
            prop_assert_eq!(fixpoint(name, &joined).map(|values| values[..36].to_vec()), fixpoint(name, &alone), "{}", name);
            for mode in [Mode::Path, Mode::All] {
                let words = |puzzle: &Puzzle| {
                    let trace = Explainer::new().scheme(name.parse().unwrap()).mode(mode).explain(puzzle).unwrap();
                    assert_eq!(hallset::check(&trace), Verdict::Valid, "{name}");
                    trace.steps.iter().map(|step| step.describe(puzzle)).collect_vec()
                };
                prop_assert_eq!(words(&joined), words(&alone), "{}", name);
            }
        }
        if joined.layout().full_units().len() == constraints.len() {
            prop_assert_eq!(fixpoint("matching", &joined), fixpoint("singles+subsets:3", &joined));
        }
    }

    /// Each constraint has values of its own, and sets in one that is not full may be of any size.
    #[test]
    fn matching_equals_subsets_whatever_the_constraints(
        domains in prop::collection::vec((0..3i64, prop::collection::btree_set(0..4i64, 1..=3)), 8),
        constraints in prop::collection::vec(prop::sample::subsequence((0..8).collect_vec(), 2..=6), 1..4),
    ) {
        let domains = domains.iter().map(|(base, values)| values.iter().map(|value| base + value).collect()).collect_vec();
        let puzzle = oracle::model(&domains, &constraints);
        prop_assert_eq!(fixpoint("matching", &puzzle), fixpoint("singles+subsets:5", &puzzle));
    }
}

#[test]
fn a_hidden_single_is_found_and_credited_beside_an_unrelated_variable() {
    let puzzle = oracle::model(&[vec![1, 2], vec![1, 2], vec![1, 2, 3], vec![99]], &[vec![0, 1, 2]]);
    let comparer = Comparer::new(vec!["singles".parse().unwrap(), "value".parse().unwrap()]);
    let found = differences(&comparer.schemes, &puzzle, &comparer.measure(&puzzle).unwrap(), &Limits::default());
    let words = found.iter().map(|difference| difference.step.as_ref().unwrap().describe(&puzzle)).collect_vec();
    assert_eq!(words, ["Hidden single: in constraint 1, the only place for 3 is x2."]);
}

#[test]
fn a_constraint_is_not_full_once_its_domains_widen() {
    let puzzle = oracle::model(&[vec![1, 2], vec![1, 2], vec![99]], &[vec![0, 1], vec![1, 2]]);
    let marks = vec![[1, 3].into(), [2, 3].into(), [3].into()];
    let free = Puzzle::on(puzzle.layout().clone(), vec![0; 3]).unwrap();
    assert_eq!(hallset::count(&puzzle.with_marks(marks).unwrap(), None), Count::Exact(2));
    assert_eq!(hallset::count(&free, None), Count::Exact(12));
}

#[test]
fn a_variable_in_very_many_constraints_keeps_its_intersections() {
    let mut domains = vec![vec![1, 2, 3], vec![1, 2, 3], vec![2, 3], vec![1, 7, 8]];
    let mut constraints = vec![vec![0, 1, 2], vec![0, 1, 3]];
    constraints.extend((4..400).map(|leaf| vec![0, leaf]));
    domains.resize(400, vec![7, 8]);
    assert_eq!(fixpoint("pointing", &oracle::model(&domains, &constraints)).unwrap()[3], [7, 8]);
}

/// One sweep would have more than 10¹⁰ steps.
#[test]
fn a_sweep_ends_once_it_has_emptied_a_cell() {
    let puzzle = oracle::model(&vec![vec![1, 2, 3]; 5000], &[(0..5000).collect()]);
    assert!(matches!("subsets".parse::<Scheme>().unwrap().fixpoint(&puzzle), Fixpoint::Unsatisfiable(_)));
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

#[test]
fn constraints_that_all_cross_each_other_take_no_table_of_pairs() {
    let mut model = Model::new();
    model.variable("a", [1, 2]).variable("b", [1, 2]);
    for index in 0..20_000 {
        model.variable(format!("c{index}"), [1, 2, 3]).all_different(["a".into(), "b".into(), format!("c{index}")]);
    }
    assert_eq!(hallset::count(&model.build().unwrap(), None), hallset::Count::Exact(2));
}

#[test]
fn a_naked_set_may_be_larger_than_half_of_the_most_values() {
    let mut model = Model::new();
    let names = (0..129).map(|index| format!("v{index}")).chain(["x".into()]).collect_vec();
    names[..129].iter().for_each(|name| _ = model.variable(name, 1..=129));
    let puzzle = model.variable("x", [1, 200, 201]).all_different(names).build().unwrap();
    let left = |scheme: &str| scheme.parse::<Scheme>().unwrap().fixpoint(&puzzle).candidates().unwrap()[129].len();
    assert_eq!(["subsets:128", "subsets:129", "matching"].map(left), [3, 2, 2]);
}

#[test]
fn only_variables_that_constraints_join_share_the_limit_on_values() {
    let mut model = Model::new();
    // Each group has its own gaps between values, and a pair that leaves its third variable one value.
    for group in 0..200_i64 {
        let [low, high] = [1000 * group, 1000 * group + 1 + group % 2];
        let names = ["a", "b", "c"].map(|name| format!("{name}{group}"));
        model.variable(&names[0], [low, high]).variable(&names[1], [low, high]).variable(&names[2], [low, low + 7]);
        model.all_different(names);
    }
    let puzzle = model.build().unwrap();
    assert_eq!(hallset::solve(&puzzle).solution().unwrap().value("c199"), Some(199_007));
    assert_eq!(fixpoint("matching", &puzzle).unwrap()[599], [199_007]);
    let by_bounds = fixpoint("bounds", &puzzle).unwrap();
    assert!((0..200).all(|group| by_bounds[3 * group + 2].len() == 1 + group % 2));

    let broken = model.variable("d", [199_007]).all_different(["a199", "b199", "c199", "d"]).build().unwrap();
    let Answer::Unsatisfiable(why) = hallset::solve(&broken) else { panic!() };
    assert!(why.describe(&broken).contains("199007"), "{}", why.describe(&broken));
    let error = model.all_different((0..200).map(|group| format!("c{group}"))).build().unwrap_err();
    assert!(error.to_string().starts_with("\"a0\" and the variables that constraints join it to"));
}

#[test]
fn a_layout_with_no_marks_gives_each_variable_its_own_values() {
    let mut model = Model::new();
    model.variable("a", [1]).variable("b", [3]).variable("c", [1]).all_different(["a", "b", "c"]).variable("z", 7..10);
    let open = hallset::Puzzle::on(model.build().unwrap().layout().clone(), vec![0; 4]).unwrap();
    let Answer::Unsatisfiable(why) = hallset::solve(&open) else { panic!() };
    assert_eq!(why.describe(&open), "in constraint 1, a, b and c hold only the values 1 and 3");
}

#[test]
fn a_conflict_does_not_depend_on_the_order_of_unrelated_variables() {
    for order in [[2..3, 1000..1256], [1000..1256, 2..3]] {
        let mut model = Model::new();
        model.variable("a", [1, 3]).variable("b", [1, 3]).variable("c", [1, 3]).all_different(["a", "b", "c"]);
        order.into_iter().zip(["y", "z"]).for_each(|(values, name)| _ = model.variable(name, values));
        let puzzle = model.build().unwrap();
        assert_eq!(
            hallset::Solver::new().conflict(&puzzle).unwrap().describe(&puzzle),
            "a minimal conflict is the candidates of a, the candidates of b, the candidates of c and constraint 1"
        );
    }
}
