//! Generated and minimized puzzles, judged by brute force or by an engine that did not make them.

use hallset::generate::{Generator, Minimizer, Miss, Request, Symmetry, Unminimized};
use hallset::rate::RatingTier;
use hallset::solve::Improper;
use hallset::{Count, Engine, Extras, Fixpoint, Grid, Limits, Puzzle, Rule, Scheme, Solver, Stop, rate};
use itertools::Itertools;
use proptest::prelude::*;

use crate::oracle::{seeded, small_variant, solutions};

fn generator(side: usize, request: Request) -> Generator {
    Generator::new(Grid::classic(side).unwrap(), request).unwrap()
}

fn scheme(rules: &str) -> Option<Scheme> {
    Some(rules.parse().unwrap())
}

fn solves(rules: &str, puzzle: &Puzzle) -> bool {
    matches!(scheme(rules).unwrap().fixpoint(puzzle), Fixpoint::Solved(_))
}

/// Each clue's cell, and the puzzle without it.
fn each_less_one(puzzle: &Puzzle) -> impl Iterator<Item = (usize, Puzzle)> {
    puzzle.givens().iter().positions(|&given| given != 0).map(|cell| {
        let mut givens = puzzle.givens().to_vec();
        givens[cell] = 0;
        let less = Puzzle::on(puzzle.layout().clone(), givens).unwrap();
        (cell, puzzle.marks().map_or(less.clone(), |marks| less.with_marks(marks.into()).unwrap()))
    })
}

fn is_minimal(puzzle: &Puzzle, engine: Engine) -> bool {
    let count = |puzzle: &Puzzle| Solver::new().engine(engine).count(puzzle, Some(2));
    count(puzzle) == Count::Exact(1) && each_less_one(puzzle).all(|(_, less)| count(&less) == Count::AtLeast(2))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn small_puzzles_are_unique_and_minimal_by_brute_force(seed: u64, jigsaw: bool) {
        let (side, rules) = [(4, &[][..]), (4, &[Rule::Diagonal]), (5, &[Rule::Latin]), (6, &[])][seed as usize % 4];
        let request = Request { jigsaw: jigsaw && rules != [Rule::Diagonal], killer: side == 4 && seed % 8 < 4, ..Request::default() };
        let puzzle = Generator::new(Grid::new(side, None, rules).unwrap(), request).unwrap().seed(seed).generate(0).unwrap();
        prop_assert_eq!(solutions(&puzzle), [puzzle.info().unwrap().solution.clone().unwrap()]);
        prop_assert!(each_less_one(&puzzle).all(|(_, less)| solutions(&less).len() > 1));
    }

    #[test]
    fn redundant_clues_are_those_that_brute_force_can_spare(seed: u64) {
        let variant = small_variant(seed);
        let (all, minimizer) = (solutions(&variant), Minimizer { seed, ..Minimizer::default() });
        let Some(solution) = all.first() else {
            let refused = matches!(minimizer.redundant(&variant), Err(Unminimized::Improper(Improper::Unsatisfiable(_))));
            prop_assert!(refused);
            return Ok(());
        };
        let givens = solution.iter().zip(0..).map(|(&digit, cell)| if cell % 5 < 3 { digit } else { 0 }).collect();
        let puzzle = Puzzle::on(variant.layout().clone(), givens).unwrap();
        if solutions(&puzzle).len() > 1 {
            let refused = matches!(minimizer.minimize(&puzzle), Err(Unminimized::Improper(Improper::Multiple(_))));
            prop_assert!(refused);
            return Ok(());
        }
        let spare = each_less_one(&puzzle).filter(|(_, less)| solutions(less).len() == 1).map(|(cell, _)| cell);
        prop_assert_eq!(minimizer.redundant(&puzzle).unwrap(), spare.collect_vec());
        prop_assert!(is_minimal(&minimizer.minimize(&puzzle).unwrap(), Engine::Learning));
    }

    /// Equal schemes, of which only the first is dug by halving.
    #[test]
    fn halving_digs_as_one_clue_at_a_time_does(seed: u64) {
        let made = |rules| generator(9, Request { solved_by: scheme(rules), ..Request::default() }).seed(seed).generate(0);
        prop_assert_eq!(made("matching"), made("singles+subsets"));
    }
}

#[test]
fn a_batch_holds_the_puzzles_that_are_made_singly() {
    let generator = generator(9, Request::default()).seed(3);
    let batch = generator.generate_batch(5..45);
    assert_eq!(batch, (5..45).map(|index| generator.generate(index)).collect_vec());
    assert!(batch.iter().flatten().map(Puzzle::givens).all_unique());
    assert!(batch.iter().all(|puzzle| is_minimal(puzzle.as_ref().unwrap(), Engine::Learning)));
    for (side, symmetry) in [(6, "rotate-180"), (9, "none")] {
        let request = Request { symmetry: symmetry.parse().unwrap(), ..Request::default() };
        let generator = Generator::new(Grid::new(side, None, &[Rule::Diagonal]).unwrap(), request).unwrap();
        let batch = generator.generate_batch(0..12);
        assert_eq!(batch, (0..12).map(|index| generator.generate(index)).collect_vec());
        assert!(batch.iter().all(|puzzle| puzzle.as_ref().is_ok_and(|puzzle| puzzle.marks().is_none())));
    }
}

#[test]
fn larger_puzzles_and_variants_are_minimal() {
    let samurai = Extras { subgrids: vec![(0, 0), (6, 6)], ..Extras::default() };
    for (grid, jigsaw, killer) in [
        (Grid::classic(16), false, false),
        (Grid::classic(9), true, false),
        (Grid::classic(9), false, true),
        (Grid::new(9, None, &[Rule::AntiKnight]), false, false),
        (Grid::with_extras(9, None, &[], samurai), false, false),
    ] {
        let puzzle = Generator::new(grid.unwrap(), Request { jigsaw, killer, ..Request::default() })
            .unwrap()
            .generate(1)
            .unwrap();
        assert!(is_minimal(&puzzle, Engine::LearningSingles));
        let extras = puzzle.layout().grid().unwrap().extras();
        assert_eq!(
            (!extras.regions.is_empty(), extras.cages.iter().map(|cage| cage.cells.len()).sum()),
            (jigsaw, if killer { 81 } else { 0 })
        );
    }
}

#[test]
fn a_large_puzzle_is_minimal_for_its_scheme() {
    let generator = generator(20, Request::default());
    assert_eq!(generator.default_scheme(), scheme("matching").as_ref());
    let puzzle = generator.generate(0).unwrap();
    assert!(solves("singles+subsets:10", &puzzle));
    assert!(each_less_one(&puzzle).all(|(_, less)| !solves("matching", &less)));
}

#[test]
fn givens_and_holes_have_their_symmetry() {
    let mirror: fn(usize, usize) -> (usize, usize) = |r, c| (r, 8 - c);
    for (name, image) in [
        ("mirror", mirror),
        ("flip", |r, c| (8 - r, c)),
        ("rotate-180", |r, c| (8 - r, 8 - c)),
        ("rotate-90", |r, c| (c, 8 - r)),
        ("diagonal", |r, c| (c, r)),
        ("anti-diagonal", |r, c| (8 - c, 8 - r)),
        ("full", |r, c| (c, 8 - r)),
        ("full", mirror),
    ] {
        for holes in [None, Some(45)] {
            let puzzle = generator(9, Request { symmetry: name.parse().unwrap(), holes, ..Request::default() })
                .generate(0)
                .unwrap();
            let is_given = |(r, c): (usize, usize)| puzzle.givens()[r * 9 + c] != 0;
            assert!(
                (0..81).all(|cell| is_given((cell / 9, cell % 9)) == is_given(image(cell / 9, cell % 9))),
                "{name}"
            );
            match holes {
                Some(holes) => assert_eq!(puzzle.givens().iter().filter(|&&given| given == 0).count(), holes),
                None => assert_eq!(Solver::new().engine(Engine::Learning).count(&puzzle, None), Count::Exact(1)),
            }
        }
    }
}

#[test]
fn a_puzzle_has_the_difficulty_that_was_asked() {
    for (side, tier) in [
        (9, RatingTier::Easy),
        (9, RatingTier::Medium),
        (9, RatingTier::Hard),
        (9, RatingTier::Diabolical),
        (12, RatingTier::Easy),
        (12, RatingTier::Hard),
    ] {
        let puzzle = generator(side, Request { tier: Some(tier), ..Request::default() }).generate(0).unwrap();
        assert_eq!(rate(&puzzle).unwrap().rating().tier(), tier);
    }
    let puzzle = generator(9, Request { ratings: Some(8.4..=8.6), ..Request::default() }).generate(0).unwrap();
    assert!((8.4..=8.6).contains(&rate(&puzzle).unwrap().rating().value()));
    for name in ["naked-pair", "y-wing"] {
        let puzzle = generator(9, Request { needs: Some(name.into()), ..Request::default() }).generate(0).unwrap();
        assert_eq!(rate(&puzzle).unwrap().rating().technique(), name);
        assert!(hallset::explain(&puzzle).tally().iter().any(|(technique, _)| technique.to_string() == name));
    }
}

#[test]
fn a_16x16_separates_matching_from_quads() {
    let request = Request { solved_by: scheme("matching"), not_by: scheme("singles+subsets"), ..Request::default() };
    let puzzle = generator(16, request).generate(0).unwrap();
    assert!(solves("singles+subsets:8", &puzzle) && !solves("singles+subsets", &puzzle));
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let refusal = |request| Generator::new(Grid::classic(9).unwrap(), request).unwrap_err().to_string();
    let plain = Request::default;
    assert!(
        refusal(Request { solved_by: scheme("singles"), not_by: scheme("classic"), ..plain() }).contains("every rule")
    );
    assert!(
        refusal(Request { tier: Some(RatingTier::Easy), needs: Some("x-wing".into()), ..plain() }).contains("no rung")
    );
    assert!(refusal(Request { needs: Some("magic".into()), ..plain() }).contains("unknown technique"));
    assert!(refusal(Request { holes: Some(2), symmetry: Symmetry::QuarterTurn, ..plain() }).contains("exactly 2"));
    assert!(refusal(Request { holes: Some(82), ..plain() }).contains("do not fit"));

    let kings = Grid::new(4, None, &[Rule::AntiKing]).unwrap();
    assert_eq!(Generator::new(kings, plain()).unwrap().generate(0), Err(Miss::NoGrid));
    let limits = Limits { time: Some(std::time::Duration::from_millis(300)), ..Limits::default() };
    let miss =
        generator(4, Request { tier: Some(RatingTier::Extreme), ..plain() }).limits(limits).generate(0).unwrap_err();
    assert!(matches!(miss, Miss::NotFound { stop: Stop::Time, nearest, .. } if nearest.starts_with("was rated 1.")));
}

#[test]
fn a_given_is_not_redundant_for_being_its_own_pencil_mark() {
    let puzzle = hallset::parse("1.....2..3.....4").unwrap();
    let marked = puzzle.clone().with_marks((0..16).map(|cell| puzzle.domain(cell)).collect()).unwrap();
    assert_eq!(Minimizer::default().redundant(&marked), Ok(vec![]));
}
