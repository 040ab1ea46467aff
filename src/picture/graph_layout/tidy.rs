//! Trees as Reingold and Tilford draw them: branches as close as their outlines allow, and each fork in their middle.

use std::cmp::Reverse;

use super::{ACROSS, Part, RISE, Room};
use crate::budget::Budget;
use crate::error::Result;

/// The left and right limits of a branch at each depth, from its tip to its root, less `shift`.
#[derive(Default)]
struct Outline {
    limits: Vec<[f64; 2]>,
    shift: f64,
}

impl Outline {
    /// Sets another branch to the right, and gives how far it moved. This takes the time of the shorter one.
    fn join(&mut self, mut other: Outline) -> f64 {
        let pairs = self.limits.iter().rev().zip(other.limits.iter().rev());
        let moved = pairs.map(|(left, right)| left[1] + self.shift - right[0] - other.shift).fold(0.0, f64::max);
        other.shift += moved;
        if other.limits.len() > self.limits.len() {
            std::mem::swap(self, &mut other);
        }
        let change = other.shift - self.shift;
        for (kept, [left, right]) in self.limits.iter_mut().rev().zip(other.limits.iter().rev()) {
            *kept = [kept[0].min(left + change), kept[1].max(right + change)];
        }
        moved
    }
}

pub fn columns(part: &Part, rooms: &[Room], budget: &Budget) -> Result<Vec<f64>> {
    let mut order: Vec<usize> = (0..rooms.len()).collect();
    order.sort_by_key(|&node| Reverse(part.depths[node]));
    let children =
        |node: usize| part.neighbours[node].iter().copied().filter(move |&next| part.depths[next] > part.depths[node]);
    let mut outlines: Vec<Outline> = rooms.iter().map(|_| Outline::default()).collect();
    let mut columns = vec![0.0; rooms.len()];
    for &node in &order {
        budget.poll()?;
        let (mut outline, mut last) = (Outline::default(), 0.0);
        for child in children(node) {
            last = outline.join(std::mem::take(&mut outlines[child]));
            columns[child] = last;
        }
        let middle = (last / 2.0).round();
        children(node).for_each(|child| columns[child] -= middle);
        outline.shift -= middle;
        let half = rooms[node].beside.max(ACROSS / 2.0).ceil();
        let levels = 1 + if outline.limits.is_empty() { (rooms[node].above / RISE).ceil() as usize } else { 0 };
        outline.limits.extend(std::iter::repeat_n([-half - outline.shift, half - outline.shift], levels));
        outlines[node] = outline;
    }
    for &node in order.iter().rev() {
        children(node).for_each(|child| columns[child] += columns[node]);
    }
    Ok(columns)
}
