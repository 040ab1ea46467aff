//! Places for the vertices of a graph that stands on the ground, which is the line y = 0.

mod layers;
mod part;
mod search;
mod tidy;

use super::{Ink, Medium, Point, Scene, Weight};
use crate::budget::Budget;
use crate::error::Result;

pub use part::{Part, parts};

/// The least distance between two vertices at one height.
const ACROSS: f64 = 8.0;
/// The distance from one height to the next.
const RISE: f64 = 6.0;

/// The room that a vertex needs for what is drawn round it.
#[derive(Clone, Copy, Default)]
pub struct Room {
    pub beside: f64,
    pub above: f64,
}

/// The centre of a terminal's cell for each node. `total_edges` counts all parts, which share a fixed effort.
pub fn lay_out(part: &Part, rooms: &[Room], total_edges: usize, budget: &Budget) -> Result<Vec<Point>> {
    if part.is_tree() {
        return Ok(raised(part, &tidy::columns(part, rooms, budget)?, rooms));
    }
    let columns = layers::columns(part, budget)?;
    let layered: Vec<Point> =
        columns.iter().zip(&part.depths).map(|(&x, &y)| Point::new(x, y as f64 * -RISE)).collect();
    let places = search::improve(part, &layered, total_edges, budget)?.unwrap_or_else(|| raised(part, &columns, &[]));
    let most = |side: fn(&Room) -> f64| rooms.iter().map(side).fold(0.0, f64::max);
    let wider = (most(|room| room.beside).min(ACROSS) + 2.0).max(ACROSS / 2.0).round() / (ACROSS / 2.0);
    let higher = if most(|room| room.above) > 0.0 { 4.0 / 3.0 } else { 1.0 };
    Ok(places.iter().map(|at| Point::new((at.x * wider).round(), (at.y * higher / 2.0).round() * 2.0)).collect())
}

/// Gives each depth one height, with a longer step where edges would otherwise lie too flat to tell apart.
fn raised(part: &Part, columns: &[f64], rooms: &[Room]) -> Vec<Point> {
    let mut rises = vec![RISE; part.depths.iter().max().map_or(0, |deepest| deepest + 2)];
    for [a, b] in part.links().filter(|&[a, b]| part.depths[a] != part.depths[b]) {
        let rise = &mut rises[part.depths[a].max(part.depths[b])];
        *rise = rise.max(((columns[a] - columns[b]).abs() * 0.6).min(3.0 * RISE));
    }
    for (node, room) in rooms.iter().enumerate().filter(|(node, _)| part.neighbours[*node].len() > 1) {
        let rise = &mut rises[part.depths[node] + 1];
        *rise = rise.max(room.above);
    }
    let mut heights = vec![0.0];
    rises[1..].iter().for_each(|rise| heights.push(heights[heights.len() - 1] - (rise / 2.0).round() * 2.0));
    columns.iter().zip(&part.depths).map(|(x, &depth)| Point::new(x.round(), heights[depth])).collect()
}

/// Tells whether a straight line between two nodes at one height would pass through a third.
pub fn obstruction(places: &[Point]) -> impl Fn([usize; 2]) -> bool {
    let mut order: Vec<usize> = (0..places.len()).collect();
    order.sort_by_key(|&node| (places[node].y as i64, places[node].x as i64));
    let mut ranks = vec![0_usize; places.len()];
    order.iter().enumerate().for_each(|(rank, &node)| ranks[node] = rank);
    move |[a, b]| places[a].y == places[b].y && ranks[a].abs_diff(ranks[b]) > 1
}

/// Half an ellipse over two points at one height.
pub fn arch(from: Point, to: Point, height: f64) -> Vec<Point> {
    let point = |step: u8| {
        let (sine, cosine) = (f64::from(step) / 24.0 * std::f64::consts::PI).sin_cos();
        from.towards(to, (1.0 - cosine) / 2.0) - Point::new(0.0, height * sine)
    };
    (0..=24).map(point).collect()
}

/// Stands scenes side by side on one ground.
pub fn on_the_ground(scenes: Vec<Scene>) -> Scene {
    let (mut row, mut width) = (Scene::default(), 0.0);
    for scene in scenes {
        let [start, end] = scene.bounds();
        let shift = (width + 3.0 - start.x).round();
        width = (end.x + shift).round();
        row.include(scene, Point::new(shift, 0.0));
    }
    let (mut whole, end) = (Scene::default(), (width + 3.0).max(6.0));
    whole.line([Point::new(0.0, 0.0), Point::new(end, 0.0)], Weight::Thin, Ink::Black).class("ground");
    let spacing = (end / 2000.0).max(1.0);
    for x in (1..=(end / spacing) as usize).map(|step| step as f64 * spacing) {
        whole.line([Point::new(x, 0.1), Point::new(x - 0.8, 0.9)], Weight::Thin, Ink::Grey).only_on(Medium::Paper);
    }
    whole.include(row, Point::default());
    whole
}
