//! The fast path against the general one, on random rules and functions.
//!
//! `§` stands at the start of each body. For the general path it becomes a statement that does
//! nothing but cannot be compiled, and for the fast path as many spaces, so that places agree.

use cgt_lang::Session;
use fastrand::Rng;

use crate::process::Folder;
use crate::support::{printed, session_with, wording};

const OBSTACLE: &str = "for z in []: (0);";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Int,
    Bool,
    List,
    Pairs,
    Text,
    Letter,
    Grid,
}

use Kind::*;

/// Templates, in which a capital letter stands for an expression of that kind. `V` is a new integer
/// variable and `W` another, which are in scope inside `«…»`.
#[rustfmt::skip]
fn templates(kind: Kind) -> &'static [&'static str] {
    match kind {
        Int => &[
            "(I + I)", "(I - I)", "(I - I + I)", "(I * I)", "(I % 3)", "(I % (abs(I) + 1))",
            "floor(I / 2)", "floor(I / 3)", "ceil(I)", "min(I, I)", "max(I, I, I)", "abs(I)",
            "(-I)", "xor(abs(I), abs(I))", "bit_and(abs(I), 5)", "bit_or(abs(I), 2)",
            "bit_count(abs(I))", "bit_length(abs(I))", "shift_left(I, 2)", "shift_right(I, 1)",
            "isqrt(abs(I))", "gcd(I, I)", "(2^(I % 5))", "(I^2)", "len(L)", "len(T)", "sum(L)",
            "max(L + [0])", "mex([abs(V) for V in L])", "sum([«I» for V in L if «B»])",
            "(L + [1])[0]", "last([I] + L)", "len([V for V in L if «B»])", "(if B then I else I)",
            "(let V = I; «I»)", "(let [V, W] = [I, I]; «I»)", "fold(L, I, (V, W) => «I» % 7)",
            "size(G)[1]", "len(cells(G, C))", "twice(V => «I», I)", "total(L)", "tri(I % 9)",
            "len(set_of(L))", "get(dict([[1, 2]]), I, I)", "find(L + [1], V => V > 0)",
        ],
        Bool => &[
            "(I < I)", "(I <= I)", "(I == I)", "(I != I)", "(I > 0)", "(I < I <= I)", "(B and B)",
            "(B or B)", "(B implies B)", "(B iff B)", "(not B)", "(I in L)", "(I in I..I)", "(not I in L)",
            "(L == L)", "(L != [])", "(T == T)", "(T < T)", "(C == C)", "(C in T)", "(T in T)",
            "([I, I] in P)", "(G == G)", "(exists V in L: «B»)", "(forall V in I..2: «B»)",
            "(if B then B else B)",
        ],
        List => &[
            "[I]", "[I, I, I]", "(L + L)", "(0..I % 5)", "[«I» for V in L]",
            "[V for V in L if «B»]", "[«I» for V in 0..2 for W in V..2 if «B»]",
            "[«I» for [V, W] in P]", "sort(L)", "[«I» for V, W in [0, 2]]",
            "[V for W in L let V = I]", "reverse(L)", "unique(L)", "slice(L, I % 3, abs(I))",
            "set(L + [0], 0, I)", "map(L, V => «I»)", "map(L, abs)", "filter(L, V => «B»)",
            "flatten(P)", "(L * (I % 3))", "(if B then L else L)", "neighbours(ring, I % 5)",
            "sort(L, V => -V)", "fold(L, [], (xs, V) => [V] + xs)",
        ],
        Pairs => &[
            "[[I, I]]", "zip(L, L)", "cells(G, C)", "[[V, «I»] for V in L]", "sort(P)",
            "unique(P + P)",
        ],
        Text => &[
            "(T + T)", "(C + T)", "C", "reverse(T)", "slice(T, I % 3, 4)", "set(T + \"x\", 0, C)",
            "(C * (I % 3))", "join([c for c in T if c != C])", "(if B then T else T)", "str(I)",
        ],
        Letter => {
            &["(T + \"o\")[0]", "at(G, I % 3, I % 4, C)", "(if B then C else C)", "last(\"x\" + T)"]
        }
        Grid => &[
            "put(G, 0, 0, C)", "put(put(G, 0, 0, C), 0, 0, C)", "normalize(G)", "transpose(G)",
            "normalize(G, \"all\")", "(regions(G, \".\") + [G])[0]", "(if B then G else G)",
        ],
    }
}

/// These may fail, or leave the words of the machine.
#[rustfmt::skip]
fn risks(kind: Kind) -> &'static [&'static str] {
    match kind {
        Int => &[
            "(I / I)", "(I % I)", "floor(I / I)", "L[I]", "max(L)", "last(L)", "xor(I, I)", "(I^I)",
            "(I * 2^62)", "(2^63 - 1 + I)", "(I - 2^63)", "shift_left(I, 62)", "isqrt(I)", "T", "B",
            "(let [V, W] = L; V)", "(assert B; I)", "xor(L)", "(1/2)", "ceil(I / 2)",
        ],
        Bool => &["I", "(I == T)", "(L < L)", "(I in T)", "(C in L)"],
        List => {
            &["set(L, I, I)", "slice(L, I, I)", "(L * I)", "I", "neighbours(ring, I)", "[I, T]"]
        }
        Pairs => &["[L]", "L"],
        Text => &["set(T, I, T)", "(T + I)", "\"é●\""],
        Letter => &["T[I]", "at(G, I, I)", "T", "\" \"", "\"●\""],
        Grid => &["put(G, I, I, C)", "T"],
    }
}

const HELPERS: &str = "let ring = cycle_graph(5)
fn twice(f, x) = (§ f(f(x) % 5))
fn total(xs) = (§ if xs == [] then 0 else xs[0] + total(slice(xs, 1, len(xs))))
memo fn tri(n) = (§ if n <= 0 then 0 else n + tri(n - 1))
";

struct Generator {
    rng: Rng,
    names: Vec<(String, Kind)>,
    variables: usize,
    /// The kinds of the parameters after the first, which counts down so that play ends.
    parameters: Vec<Kind>,
    /// One expression in so many is a risk.
    safety: u32,
}

impl Generator {
    fn new(seed: u64) -> Generator {
        let mut rng = Rng::with_seed(seed);
        let kinds = [Int, Int, Int, Bool, List, List, Pairs, Text, Letter, Grid];
        let parameters: Vec<Kind> =
            (0..rng.usize(..4)).map(|_| rng.choice(kinds).unwrap()).collect();
        let safety = rng.choice([12, 60, u32::MAX]).unwrap();
        Generator { rng, names: Vec::new(), variables: 0, parameters, safety }
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        self.rng.choice(choices).unwrap()
    }

    fn constant(&mut self, kind: Kind) -> &'static str {
        self.pick(match kind {
            Int => &["0", "0", "1", "1", "2", "3", "4", "7"],
            Bool => &["true", "false"],
            List => &["[]", "[0]", "[2, 1]", "[1, 3, 1]", "(1..3)", "[0, 1, 2, 3, 5, 8, 13, 21]"],
            Pairs => &["[]", "[[0, 1], [1, 0]]", "[[2, 2]]"],
            Text => &["\"\"", "\"x\"", "\"xo\"", "\"ox.x\""],
            Letter => &["\"x\"", "\"o\"", "\".\""],
            Grid => &["grid(\"x.o\")", "grid(\"x.|.o\")", "grid(\"xo.|o.x\")"],
        })
    }

    fn expression(&mut self, kind: Kind, depth: usize) -> String {
        if self.rng.u32(..self.safety) == 0 {
            let risk = self.pick(risks(kind));
            return self.fill(risk, depth);
        }
        if depth > 0 && self.rng.u8(..4) > 0 {
            let template = self.pick(templates(kind));
            return self.fill(template, depth);
        }
        let names: Vec<_> = self.names.iter().filter(|(_, own)| *own == kind).collect();
        match self.rng.choice(names).filter(|_| self.rng.u8(..4) > 0) {
            Some((name, _)) => name.clone(),
            None => self.constant(kind).to_owned(),
        }
    }

    /// `R` is a call of the rule, `H` a game, `O` some options and `Z` the body of a rule.
    fn fill(&mut self, template: &str, depth: usize) -> String {
        self.variables += 2;
        let new = [self.variables, self.variables + 1].map(|number| format!("k{number}"));
        let (outer, depth, mut text) = (self.names.len(), depth.saturating_sub(1), String::new());
        for symbol in template.chars() {
            let kinds = [Int, Bool, List, Pairs, Text, Letter, Grid];
            match symbol {
                _ if let Some(at) = "IBLPTCG".find(symbol) => {
                    text += &self.expression(kinds[at], depth.min(2))
                }
                'V' | 'W' => text += &new[usize::from(symbol == 'W')],
                '«' => {
                    let used =
                        new.iter().zip(['V', 'W']).filter(|(_, sign)| template.contains(*sign));
                    self.names.extend(used.map(|(name, _)| (name.clone(), Int)));
                }
                '»' => self.names.truncate(outer),
                'R' => text += &self.call("d - 1", 1),
                'H' | 'O' | 'Z' => text += &self.game(symbol, depth),
                _ => text.push(symbol),
            }
        }
        text
    }

    fn call(&mut self, first: &str, depth: usize) -> String {
        let mut arguments = vec![first.to_owned()];
        for (index, kind) in self.parameters.clone().into_iter().enumerate() {
            let is_carried = !self.names.is_empty() && self.rng.u8(..3) == 0;
            arguments.push(if is_carried {
                format!("p{index}")
            } else {
                self.expression(kind, depth)
            });
        }
        format!("f({})", arguments.join(", "))
    }

    #[rustfmt::skip]
    fn game(&mut self, symbol: char, depth: usize) -> String {
        let template = match (symbol, depth) {
            ('H', 0) => self.pick(&["R", "R", "R", "0", "*"]),
            ('H', _) => self.pick(&[
                "R", "R", "R", "R", "R", "R", "(H + H)", "(H - H)", "(-H)", "(if B then H else H)",
                "sum([«H» for V in 0..I % 3])", "*(I % 4)", "(let g = H; if B then g else 0)", "Z",
                "(I % 3 - 1)", "↑", "nim(I % 3, 1)", "(2 * H)", "*(grundy(impartial([0])))",
                "(if H == 0 then * else 0)", "(if outcome(R) == outcome(*) then 0 else H)",
            ]),
            ('O', 0) => self.pick(&["[H]", "[]", "[H, H]"]),
            ('O', _) => self.pick(&[
                "[«H» for V in 0..I % 4]", "[«H» for V in slice(L, 0, 3) if «B»]", "(O + O)",
                "[H, H]", "(if B then O else [])", "map(0..1, V => «H»)", "[O, O]",
                "flatten([O, O])", "(let V = I; «O»)",
                "(let os = O; if len(os) > 2 then [] else os)", "[g + * for g in flatten([H, H])]",
            ]),
            _ => self.pick(&[
                "impartial(O)", "impartial(O)", "impartial(O)", "{O|O}", "{O, H|H}", "{|O}",
                "(let os = O; if B then 0 else impartial(os))", "(if B then H else impartial(O))",
            ]),
        };
        self.fill(template, depth)
    }

    fn definition(&mut self, keyword: &str, body: impl FnOnce(&mut Generator) -> String) -> String {
        let parameters = self.parameters.iter().enumerate();
        self.names = parameters.map(|(index, &kind)| (format!("p{index}"), kind)).collect();
        self.names.insert(0, ("d".to_owned(), Int));
        let body = body(self);
        let names: Vec<String> = self.names.drain(..).map(|(name, _)| name).collect();
        format!("{HELPERS}{keyword} f({}) = (§ {body})\n", names.join(", "))
    }

    fn rule(&mut self) -> String {
        let definition = self.definition("rule", |this| {
            format!("if d <= 0 then {} else {}", this.pick(&["0", "0", "*"]), this.game('Z', 3))
        });
        let question = self.pick(&[
            "canonical(@)",
            "canonical(@)",
            "outcome(@)",
            "wins(@, Right)",
            "misere_outcome(@)",
            "len(winning_moves(@, Left))",
        ]);
        let depth = self.pick(&["1", "2", "2", "3"]);
        definition + &question.replace('@', &self.call(depth, 0))
    }

    fn function(&mut self) -> String {
        let kind = self.rng.choice([Int, Int, Bool, List, Pairs, Text, Grid]).unwrap();
        let keyword = self.pick(&["fn", "memo fn"]);
        let definition = self.definition(keyword, |this| {
            let (base, call) = (this.expression(kind, 2), this.call("d - 1", 1));
            this.names.push(("r".to_owned(), kind));
            let step = this.expression(kind, 3);
            this.names.pop();
            format!("if d <= 0 then {base} else (let r = {call}; {step})")
        });
        definition + &format!("[{}, {}]", self.call("2", 0), self.call("1", 0))
    }

    /// A rule on two heaps whose options are evenly spaced, as strides need.
    #[rustfmt::skip]
    fn heaps(&mut self) -> String {
        let mut options = Vec::new();
        for _ in 0..self.rng.usize(1..=3) {
            let option = self.pick(&[
                "f(x - i, y)", "f(y, x - i)", "f(min(x - i, y), max(x - i, y))",
                "f(x - i, max(y - 2 * i, 0))", "f(i - 1, 0) + f(x - i, 0)",
                "f(x - i, 1) + f(i - 1, min(y, 2))", "f(abs(x - 2 * i + 1), y)",
                "[f(x - i, y), f(i - 1, y)]", "(if i < y then f(x - i, y - i) else f(i - 1, 0))",
                "f(x - i, y + i - 1)",
            ]);
            let test = self.pick(&[
                "true", "true", "i != y", "3 * i < x + y", "i == 5 or i >= 9", "i > x - y",
            ]);
            options.push(format!("[{option} for i in 1..x if {test}]"));
        }
        let question =
            self.pick(&["grundy(f(x, y))", "outcome(f(x, y))", "misere_outcome(f(x % 9, y))"]);
        format!(
            "rule f(x, y) = (§ impartial({} + [f(0, y - i) for i in 1..y if x == 0]))
            [{question} for x in [0, 3, 11, 17] for y in [1, 6]]",
            options.join(" + ")
        )
    }
}

/// What a script prints or how it fails, and whether all its rules were compiled.
fn observe(session: &mut Session, script: &str) -> (String, bool) {
    let (result, rows) = session.profiled(|session| session.run("test", script));
    let is_compiled = rows.iter().all(|row| row.ends_with(", compiled"));
    let text = match result {
        Ok(events) => printed(events).join("\n"),
        Err(error) => {
            let places: Vec<_> = error.places.iter().map(|place| place.bytes()).collect();
            format!("error: {} {places:?}", wording(&error))
        }
    };
    (text, is_compiled)
}

/// `CGT_RANDOM_RULES` multiplies the number of scripts.
fn compare(count: u64, script_of: fn(&mut Generator) -> String) {
    let factor = std::env::var("CGT_RANDOM_RULES").map_or(1, |factor| factor.parse().unwrap());
    let (count, mut compiled, mut errors) = (count * factor, 0, 0);
    let mut differences = Vec::new();
    let new_session = || session_with(|options| options.threads = Some(2));
    let mut sessions = [new_session(), new_session()];
    for seed in 0..count {
        if seed % 50 == 49 {
            sessions = [new_session(), new_session()];
        }
        let script = script_of(&mut Generator::new(seed));
        let blank = " ".repeat(OBSTACLE.len());
        let (general, _) = observe(&mut sessions[0], &script.replace('§', OBSTACLE));
        let (fast, is_compiled) = observe(&mut sessions[1], &script.replace('§', &blank));
        if fast != general {
            let script = script.replace(HELPERS, "").replace('§', "");
            differences.push(format!("seed {seed}:\n{script}\nfast: {fast}\ngeneral: {general}"));
        }
        let is_error = fast.starts_with("error: ");
        (compiled, errors) =
            (compiled + u64::from(is_compiled && !is_error), errors + u64::from(is_error));
    }
    differences.sort_by_key(String::len);
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
    assert!(compiled > count / 3, "of {count}, {compiled} were compiled and {errors} failed");
}

#[test]
fn the_obstacle_keeps_a_rule_from_being_compiled() {
    let script = "rule f(n) = (§ impartial([f(k) for k in 0..n-1])); grundy(f(5))";
    let mut session = session_with(|_| {});
    assert_eq!(observe(&mut session, &script.replace('§', OBSTACLE)), ("5".to_owned(), false));
    assert_eq!(observe(&mut session, &script.replace('§', "")), ("5".to_owned(), true));
}

#[test]
fn random_rules_mean_the_same_when_compiled() {
    compare(1200, Generator::rule);
}

#[test]
fn random_functions_mean_the_same_when_compiled() {
    compare(800, Generator::function);
}

#[test]
fn random_heap_games_mean_the_same_in_strides() {
    compare(60, Generator::heaps);
}

/// The machine has short ways for one step on each item, and for a joined list as an argument.
#[test]
fn lists_that_outgrow_the_short_ways_mean_the_same_when_compiled() {
    let steps = ["x + k", "x - k", "k - x", "x * k", "x * x", "min(x, k)", "max(x, k)"];
    let mapped = steps.map(|step| {
        format!(
            "memo fn f(xs, k) = (§ [{step} for x in xs])
            [f(xs, k) for xs in [[], [3], [1, 9, -4], [2, 2^62, 5]] for k in [2, -7, 2^62]]"
        )
    });
    let joined = [[1, 14], [1, 18], [250, 9], [-3, 6]].map(|[least, length]| {
        format!(
            "memo fn f(xs) = (§ if len(xs) < 2 then len(xs) + sum(xs)
                else (3 * f(slice(xs, 2, 99) + [xs[0]]) + f([xs[1]] + slice(xs, 2, 99))) % 1000)
            [f([{least} + i % 8 for i in 0..n]) for n in 0..{length}]"
        )
    });
    for script in mapped.iter().chain(&joined) {
        let [general, fast] = [OBSTACLE, ""]
            .map(|mark| observe(&mut session_with(|_| {}), &script.replace('§', mark)).0);
        assert!(general.starts_with('['), "{general}");
        assert_eq!(fast, general, "{script}");
    }
}

/// An option that is a position on two lists joined may wait, and be looked up with others.
#[test]
fn options_that_wait_mean_the_same_when_compiled() {
    let without = "slice(xs, 0, i) + slice(xs, i + 1, 99)";
    let lowered = "slice(xs, 0, i) + [k] + slice(xs, i + 1, 99)";
    let each = "for i in 0..len(xs)-1";
    let nim = format!(
        "rule heaps(xs) = impartial([heaps({lowered}) {each} for k in 0..xs[i]-1])
        forall a, b in 0..6: grundy(heaps([a, b, 5])) == xor(xor(a, b), 5)"
    );
    assert_eq!(observe(&mut session_with(|_| {}), &nim), ("true".to_owned(), true));
    let options = [
        format!("[f({lowered}) {each} for k in 0..min(xs[i], 3)-1]"),
        format!("[f({without}) {each} if xs[i] > 1]"),
        // A position that is used twice.
        format!("[x {each} if i < 2 let p = f({without}) for x in [p, p + *]]"),
        // Two rules, and two calls of one.
        format!("[g({without}) {each}] + [f({without}) {each} if i < 2]"),
        format!("[f({without}) {each} if i < 1] + [f([] + {without}) {each} if i == 2]"),
        format!("[if i > 1 then *2 else f({without}) {each}]"),
        // One game within another, which has options waiting.
        format!("[g([grundy(impartial([g([i] + [k]) for k in 0..3]))] + [i]) {each}]"),
        // More options than may wait.
        "[g([k % 251] + [k % 241]) for k in 0..(if len(xs) == 3 then 17000 else 0)]".to_owned(),
    ];
    for options in options {
        let script = format!(
            "rule g(xs) = (§ impartial([g([k]) for k in 0..sum(xs) % 7 - 1]))
            rule f(xs) = (§ impartial({options}))
            [grundy(f(xs)) for xs in [[], [2, 1, 3], [3, 300, 2, 4], [0] * 14 + [2, 3, 2]]]"
        );
        let [general, fast] = [OBSTACLE, ""]
            .map(|mark| observe(&mut session_with(|_| {}), &script.replace('§', mark)));
        assert!(general.0.starts_with('['), "{}", general.0);
        assert_eq!(fast, (general.0, true), "{script}");
    }
}

/// The second option cannot wait, and would take for ever.
#[test]
fn an_option_that_waits_fails_before_a_later_one_is_valued() {
    for second in ["f([] + [300 * k])", "if k == 0 then f([] + [0]) else slow(0)"] {
        let script = format!(
            "fn count(n) = len([a for a, b in 0..n if a * b == n + 1])
            rule slow(n) = impartial([slow(n + 1) for k in 1..count(10^7) if n < 1])
            rule f(xs) = impartial([
                {second} for k in 0..6 % xs[0] if xs[0] < 300 or count(10^7) < 0])
            grundy(f([5]))"
        );
        let (text, _) = observe(&mut session_with(|_| {}), &script);
        assert!(text.contains("division by zero"), "{text}");
    }
}

#[test]
fn options_that_have_waited_leave_no_lists_behind() {
    let script = "rule g(xs) = impartial([g([k]) for k in 0..sum(xs) % 3 - 1])
        memo fn f(n) = [[grundy(impartial([g([a % 256, floor(a / 256)] * 7 + [k]) for k in 0..99]))]
            for a in 0..n][n][0]
        f(1500)";
    let run = Folder::with(&[]).run(&["--memory", "128M", "--profile", "-e", script]);
    assert_eq!(run.output.trim(), "3");
    assert!(
        run.errors.contains(", compiled") && !run.errors.contains("not compiled"),
        "{}",
        run.errors
    );
}
