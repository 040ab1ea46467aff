//! The engine agrees with the naive one on random forms.

use cgt_lang::Session;

use crate::support::naive::{Form, LEFT, Leaves, Naive, RIGHT, ZERO};
use crate::support::{assert_holds, assert_prints, session};

/// Numbers on both sides of each size at which the engine stores them differently.
const SHIFTS: [&str; 14] = [
    "(2^15 - 1)",
    "2^15",
    "(-2^15)",
    "(1 - 2^15)",
    "(2^15 - 1/2^14)",
    "1/2^14",
    "(-1/2^15)",
    "2^31",
    "(2^63 - 1)",
    "(-2^63)",
    "1/2^63",
    "2^100",
    "1/2^70",
    "(-2^100 - 1/2^70)",
];

/// The two engines side by side.
pub struct Trial {
    pub naive: Naive,
    pub session: Session,
}

impl Trial {
    pub fn repeat(seed: u64, times: usize, mut round: impl FnMut(&mut Trial)) {
        let mut trial = Trial { naive: Naive::new(seed), session: session() };
        (0..times).for_each(|_| round(&mut trial));
    }

    /// Random forms, each with its source.
    fn draw<const COUNT: usize>(&mut self, depth: usize) -> [(Form, String); COUNT] {
        self.naive.random_forms(depth).map(|form| (form, self.naive.source(form)))
    }

    fn draw_from(&mut self, depth: usize, leaves: Leaves) -> (Form, String) {
        let form = self.naive.random_form(depth, leaves);
        (form, self.naive.source(form))
    }

    /// Checks the canonical tree, and that the value is the very one that this tree makes when it
    /// is typed.
    #[track_caller]
    pub fn expect_value(&mut self, text: &str, expected: Form) {
        let canonical = self.naive.canonical(expected);
        let braces = self.naive.braces(canonical);
        let claims = format!("(let G = {text}; let H = {braces}; [canonical(G) === H, G == H])");
        assert_prints(&mut self.session, &claims, "[true, true]");
    }

    #[track_caller]
    pub fn expect_form(&mut self, text: &str, expected: Form) {
        assert_holds(&mut self.session, &format!("({text}) === {}", self.naive.braces(expected)));
        assert_prints(
            &mut self.session,
            &format!("formal_birthday({text})"),
            self.naive.formal_birthday(expected),
        );
    }

    #[track_caller]
    fn expect_order(&mut self, (g, g_text): (Form, &str), (h, h_text): (Form, &str)) {
        let relation = self.naive.compare(g, h);
        assert_prints(
            &mut self.session,
            &format!("compare({g_text}, {h_text})"),
            format!("{relation:?}"),
        );
    }
}

#[test]
fn the_naive_engine_finds_the_22_values_of_day_two() {
    let mut naive = Naive::new(0);
    let day_one = [ZERO, naive.number(1, 0), naive.number(-1, 0), naive.nimber(1)];
    let subset = |bits: usize| {
        (0..4).filter(|index| bits >> index & 1 == 1).map(|index| day_one[index]).collect()
    };
    let mut values = std::collections::BTreeSet::new();
    for bits in 0..256 {
        let form = naive.form([subset(bits % 16), subset(bits / 16)]);
        values.insert(naive.canonical(form));
    }
    assert_eq!(values.len(), 22);
}

#[test]
fn canonical_forms() {
    Trial::repeat(1, 1500, |trial| {
        let depth = trial.naive.rng.usize(1..=4);
        let [(g, text)] = trial.draw(depth);
        trial.expect_value(&text, g);
    });
}

#[test]
fn forms_are_remembered() {
    Trial::repeat(2, 250, |trial| {
        let [(g, g_text), (h, h_text)] = trial.draw(1);
        trial.expect_form(&g_text, g);
        let is_canonical = trial.naive.canonical(g) == g;
        assert_prints(&mut trial.session, &format!("is_canonical({g_text})"), is_canonical);
        assert_prints(&mut trial.session, &format!("{g_text} === {h_text}"), g == h);
        let canonical = trial.naive.canonical(g);
        assert_prints(
            &mut trial.session,
            &format!("{g_text} === {}", trial.naive.braces(canonical)),
            is_canonical,
        );
    });
}

#[test]
fn relations() {
    Trial::repeat(3, 1000, |trial| {
        let depth = trial.naive.rng.usize(..=3);
        let [(g, g_text), (h, h_text)] = trial.draw(depth);
        trial.expect_order((g, &g_text), (h, &h_text));
        let (le, ge) = (trial.naive.le(g, h), trial.naive.le(h, g));
        let same_outcome = trial.naive.outcome(g) == trial.naive.outcome(h);
        let claims = "[G == H, G != H, G < H, G <= H, G > H, G >= H, G || H, G |> H, G <| H, G ~ \
            H, G in [H]]";
        let truths = [
            le && ge,
            !(le && ge),
            le && !ge,
            le,
            ge && !le,
            ge,
            !le && !ge,
            !le,
            !ge,
            same_outcome,
            le && ge,
        ];
        let script = format!("let G = {g_text}; let H = {h_text}; {claims}");
        assert_prints(&mut trial.session, &script, format!("{truths:?}"));
    });
}

#[test]
fn properties_of_values() {
    type Predicate = fn(&mut Naive, Form) -> bool;
    let predicates: [(&str, Predicate); 9] = [
        ("is_number(G)", Naive::is_number),
        ("is_integer(G)", Naive::is_integer),
        ("is_nimber(G)", Naive::is_nimber),
        ("is_switch(G)", Naive::is_switch),
        ("is_numberish(G)", Naive::is_numberish),
        ("is_infinitesimal(G)", Naive::is_infinitesimal),
        ("is_all_small(G)", Naive::is_all_small),
        ("wins(G, Left)", |naive, g| naive.wins_moving_first(g, LEFT)),
        ("wins(G, Right)", |naive, g| naive.wins_moving_first(g, RIGHT)),
    ];
    Trial::repeat(4, 800, |trial| {
        let depth = trial.naive.rng.usize(..=3);
        let [(g, text)] = trial.draw(depth);
        let Trial { naive, session } = trial;
        let (mut calls, mut answers) = (Vec::new(), Vec::new());
        let mut expect = |call: &str, answer: String| {
            calls.push(call.to_string());
            answers.push(answer);
        };
        for (call, predicate) in predicates {
            expect(call, predicate(naive, g).to_string());
        }
        expect("outcome(G)", naive.outcome(g).to_string());
        expect("birthday(G)", naive.birthday(g).to_string());
        let canonical = naive.canonical(g);
        expect("len(followers(G))", naive.followers(canonical).len().to_string());
        expect(&format!("{{left(G)|right(G)}} === {}", naive.braces(canonical)), true.to_string());
        assert_prints(
            session,
            &format!("let G = {text}; {}", calls.join("; ")),
            answers.join("\n"),
        );
    });
}

#[test]
fn sums_and_negatives() {
    Trial::repeat(5, 500, |trial| {
        let depth = trial.naive.rng.usize(..=2);
        let [(g, g_text), (h, h_text)] = trial.draw(depth);
        let minus_h = trial.naive.negative(h);
        trial.expect_value(&format!("-{h_text}"), minus_h);
        for (operator, term) in [('+', h), ('-', minus_h)] {
            let sum = trial.naive.sum_value(g, term);
            trial.expect_value(&format!("{g_text} {operator} {h_text}"), sum);
        }
    });
}

#[test]
fn sums_of_unlike_games() {
    Trial::repeat(6, 500, |trial| {
        let ([(g, g_text)], [(h, h_text)], [(k, k_text)]) =
            (trial.draw(2), trial.draw(1), trial.draw(0));
        let sum = trial.naive.sum_value(g, h);
        let sum = trial.naive.sum_value(sum, k);
        trial.expect_value(&format!("{g_text} + {h_text} + {k_text}"), sum);
    });
}

#[test]
fn operations_have_the_forms_of_their_definitions() {
    Trial::repeat(7, 300, |trial| {
        let [g, h] = [(); 2].map(|()| trial.naive.random_form(2, Leaves::Zero));
        let (g_text, h_text) = (trial.naive.braces(g), trial.naive.braces(h));
        let naive = &mut trial.naive;
        let minus_h = naive.negative(h);
        let mut results = vec![
            ('+', naive.sum(g, h)),
            ('-', naive.sum(g, minus_h)),
            (':', naive.ordinal_sum(g, h)),
        ];
        // Numbers such as {*|*}, with followers that are no numbers, multiply by value.
        let is_numeric = [naive.followers(g), naive.followers(h)]
            .concat()
            .into_iter()
            .all(|f| naive.is_number(f));
        if is_numeric || !(naive.is_number(g) && naive.is_number(h)) {
            results.push(('*', naive.product(g, h)));
        }
        trial.expect_form(&format!("-{h_text}"), minus_h);
        for (operator, form) in results {
            trial.expect_form(&format!("{g_text} {operator} {h_text}"), form);
        }
    });
}

#[test]
fn ordinal_sums() {
    Trial::repeat(8, 1500, |trial| {
        let depths = [(); 2].map(|()| trial.naive.rng.usize(..=2));
        let ([(base, base_text)], [(top, top_text)]) =
            (trial.draw(depths[0]), trial.draw(depths[1]));
        let expected = trial.naive.ordinal_sum(base, top);
        trial.expect_value(&format!("{base_text} : {top_text}"), expected);
    });
}

#[test]
fn a_sum_as_a_base_keeps_its_form() {
    Trial::repeat(9, 1000, |trial| {
        let [g, h, top] = [(); 3].map(|()| trial.naive.random_form(2, Leaves::Zero));
        let base = trial.naive.sum(g, h);
        let expected = trial.naive.ordinal_sum(base, top);
        let [g, h, top] = [g, h, top].map(|form| trial.naive.braces(form));
        trial.expect_value(&format!("({g} + {h}) : {top}"), expected);
    });
}

#[test]
fn products() {
    Trial::repeat(10, 1200, |trial| {
        let kinds =
            [(0, Leaves::Numbers), (0, Leaves::Nimbers), (2, Leaves::Zero), (3, Leaves::Zero)];
        let (depth, leaves) = kinds[trial.naive.rng.usize(..kinds.len())];
        let mut factors = [trial.draw_from(2, Leaves::Zero), trial.draw_from(depth, leaves)];
        trial.naive.rng.shuffle(&mut factors);
        let [(mut g, g_text), (mut h, h_text)] = factors;
        // Two numbers multiply by value, however they were written.
        if trial.naive.is_number(g) && trial.naive.is_number(h) {
            (g, h) = (trial.naive.canonical(g), trial.naive.canonical(h));
        }
        let expected = trial.naive.product_value(g, h);
        // Adding the game `{|}` changes no tree, and makes a game of a plain fraction, which alone
        // would be refused.
        let product = format!("({g_text} + {{|}}) * ({h_text} + {{|}})");
        trial.expect_value(&product, expected);
        trial
            .expect_value(&format!("{{moves({product}, Left)|moves({product}, Right)}}"), expected);
    });
}

#[test]
fn whole_multiples() {
    Trial::repeat(11, 200, |trial| {
        let ([(g, text)], times) = (trial.draw(1), trial.naive.rng.i32(-5..=5));
        let term = if times < 0 { trial.naive.negative(g) } else { g };
        let expected = (0..times.abs()).fold(ZERO, |total, _| trial.naive.sum_value(total, term));
        trial.expect_value(&format!("({times}) * {text}"), expected);
    });
}

#[test]
fn huge_and_fine_shifts() {
    Trial::repeat(12, 300, |trial| {
        let depth = trial.naive.rng.usize(..=2);
        let [(g, g_text), (h, _)] = trial.draw(depth);
        let [x, y] = [(); 2].map(|()| SHIFTS[trial.naive.rng.usize(..SHIFTS.len())]);
        let (g_moved, h_moved) = (trial.naive.translated(g, x), trial.naive.translated(h, x));
        assert_holds(&mut trial.session, &format!("canonical({x} + {g_text}) === {g_moved}"));
        trial.expect_order((g, &g_moved), (h, &h_moved));

        let sum = trial.naive.sum_value(g, h);
        let h_moved_apart = trial.naive.translated(h, y);
        trial.expect_value(&format!("{g_moved} + {h_moved_apart} - {x} - {y}"), sum);

        // The simplicity rule does not commute with a shift, but every other simplification does.
        let pair = trial.naive.form([vec![g], vec![h]]);
        if !trial.naive.is_number(pair) {
            trial.expect_value(&format!("{{{g_moved}|{h_moved}}} - {x}"), pair);
        }
    });
}

#[test]
fn any_fine_enough_number_breaks_a_tie_alike() {
    Trial::repeat(13, 400, |trial| {
        let [(g, g_text), (h, h_text)] = trial.draw(1);
        let nudge = trial.naive.number(1, 20);
        let nudged = trial.naive.sum_value(g, nudge);
        for exponent in [20, 62, 70] {
            trial.expect_order((nudged, &format!("{g_text} + 1/2^{exponent}")), (h, &h_text));
        }
    });
}

#[test]
fn large_nimbers_against_small_games() {
    Trial::repeat(14, 70, |trial| {
        let (size, ups) = (
            trial.naive.rng.usize(63..=65) + 7 * trial.naive.rng.usize(..2),
            trial.naive.rng.i32(-1..=1),
        );
        let large = trial.naive.ups_and_nimber(ups, size);
        let [(g, text)] = trial.draw(2);
        // No small game can tell one remote star from another.
        for size in [size, 100_000, 1_000_000_000_000] {
            trial.expect_order((large, &format!("{ups} * ↑ + *{size}")), (g, &text));
        }
        let large_text = trial.naive.spelt(large);
        let holder = trial.naive.form([vec![ZERO, large], vec![g]]);
        let holder_text = format!("{{0, {large_text}|{text}}}");
        trial.expect_order((holder, &holder_text), (large, &large_text));
        let canonical = trial.naive.canonical(holder);
        assert_holds(
            &mut trial.session,
            &format!("canonical({holder_text}) === {}", trial.naive.spelt(canonical)),
        );
    });
}

#[test]
fn large_nimbers_in_sums() {
    Trial::repeat(15, 6, |trial| {
        let size = trial.naive.rng.usize(64..=72);
        let large = trial.naive.nimber(size);
        let (g, text) = trial.draw_from(1, Leaves::Nimbers);
        let sum = trial.naive.sum_value(g, large);
        trial.expect_value(&format!("{text} + *{size}"), sum);
    });
}

/// By the mex rule, with few options and with many. The huge nimbers' options cannot be listed.
#[test]
fn huge_nimbers_among_the_options_of_a_nimber() {
    let mut session = session();
    for (number, heap) in [("0", 1), ("1/2", 2), ("-3", 15), ("0", 40), ("7", 300)] {
        let smaller =
            Vec::from_iter((0..heap).map(|size| format!("{number} + *{size}"))).join(", ");
        let game =
            format!("{{{smaller}, {number} + *1000000000|{number} + *999999999, {smaller}}}");
        assert_holds(&mut session, &format!("canonical({game}) === canonical({number} + *{heap})"));
    }
}

/// Comparing each pair of these options would take hours.
#[test]
fn many_nimbers_on_one_side_follow_the_mex_rule() {
    let many = "0, [*k for k in 2..200000]";
    for game in [format!("{{0|{many}}}"), format!("{{{many}|0}}")] {
        assert_holds(&mut session(), &format!("canonical({game}) === *"));
    }
}
