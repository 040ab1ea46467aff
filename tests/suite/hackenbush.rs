//! Hackenbush positions agree with plain edge deletion on random graphs.

use crate::engine::Trial;
use crate::support::assert_prints;
use crate::support::naive::Graph;

/// A colour that is written twice is drawn twice as often.
const PALETTES: [&str; 9] = ["B", "G", "BR", "BR", "BG", "RG", "BRG", "BRBRBRG", "GGGGBR"];

pub fn random_graph(trial: &mut Trial, most_edges: usize) -> Graph {
    let rng = &mut trial.naive.rng;
    let (edge_count, palette) = (rng.usize(..=most_edges), PALETTES[rng.usize(..PALETTES.len())]);
    Graph::random(rng, edge_count, palette)
}

#[test]
fn values() {
    Trial::repeat(1, 1200, |trial| {
        let graph = random_graph(trial, 9);
        let expected = trial.naive.hackenbush(&graph);
        trial.expect_value(&graph.to_string(), expected);
    });
}

#[test]
fn forms_and_moves() {
    Trial::repeat(2, 300, |trial| {
        let graph = random_graph(trial, 6);
        let expected = trial.naive.hackenbush(&graph);
        trial.expect_form(&graph.to_string(), expected);
        for (player, barred) in [("Left", 'R'), ("Right", 'B')] {
            let cuts = graph.0.iter().filter(|edge| edge.2 != barred).count();
            assert_prints(&mut trial.session, &format!("len(moves({graph}, {player}))"), cuts);
        }
    });
}

#[test]
fn a_position_as_a_base_keeps_its_form() {
    Trial::repeat(3, 300, |trial| {
        let graphs = [random_graph(trial, 5), random_graph(trial, 3)];
        let [base, top] = graphs.each_ref().map(|graph| trial.naive.hackenbush(graph));
        let expected = trial.naive.ordinal_sum(base, top);
        trial.expect_value(&format!("{} : {}", graphs[0], graphs[1]), expected);
    });
}
