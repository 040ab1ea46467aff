//! Shortcuts for integers that fit a machine word. They have no effects, and give `None` wherever the general rules
//! must take over.

use super::Value;
use super::code::{Code, Op};
use super::expression::Frame;
use crate::syntax::ast::{Operator, Relation};

impl Frame<'_> {
    /// The value of a word, or of plain arithmetic on words, such as `n - 1`.
    #[inline(always)]
    pub(super) fn word(&self, code: &Code) -> Option<i64> {
        let Op::Chain(first, links) = &code.op else { return self.stored_word(code) };
        let mut total = self.stored_word(first)?;
        for link in links {
            total = combine(link.operator, total, self.stored_word(&link.operand)?)?;
        }
        Some(total)
    }

    #[inline(always)]
    fn stored_word(&self, code: &Code) -> Option<i64> {
        if let Value::Int(whole) = self.stored(code)? { Some(*whole) } else { None }
    }
}

#[inline(always)]
pub fn combine(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply | Operator::MultiplyBeforeDigit => a.checked_mul(b),
        Operator::Remainder if b > 0 => Some(a.rem_euclid(b)),
        _ => None,
    }
}

#[inline(always)]
pub fn compare(relation: Relation, a: i64, b: i64) -> Option<bool> {
    match relation {
        Relation::Equal => Some(a == b),
        Relation::NotEqual => Some(a != b),
        Relation::Less => Some(a < b),
        Relation::LessOrEqual => Some(a <= b),
        Relation::Greater => Some(a > b),
        Relation::GreaterOrEqual => Some(a >= b),
        _ => None,
    }
}

/// The values side by side in one word, each in an equal share of its bits. Lists of one length never collide.
#[inline]
pub fn pack(values: &[Value]) -> Option<u64> {
    const SHARES: [u32; 9] = [0, 63, 32, 21, 16, 12, 10, 9, 8];
    let bits = *SHARES.get(values.len())?;
    values.iter().try_fold(0, |packed: u64, value: &Value| {
        let Value::Int(whole) = value else { return None };
        let from_least = whole.wrapping_add(1 << (bits - 1)) as u64;
        (from_least >> bits == 0).then_some(packed << bits | from_least)
    })
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashMap;

    use super::*;

    #[test]
    fn packing_tells_lists_apart_at_the_edges_of_each_share() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 1..=8 {
            let edge = 1i64 << ((64 / length).min(63) - 1);
            let choices = [0, 1, -1, edge - 1, edge, -edge, -edge - 1, i64::MAX, i64::MIN];
            let mut met = FxHashMap::default();
            for _ in 0..2000 {
                let mut list = vec![0; length];
                (0..3).for_each(|_| list[rng.usize(..length)] = choices[rng.usize(..choices.len())]);
                let packed = pack(&list.iter().copied().map(Value::Int).collect::<Vec<_>>());
                assert_eq!(packed.is_some(), list.iter().all(|whole| (-edge..edge).contains(whole)), "{list:?}");
                if let Some(packed) = packed {
                    assert_eq!(met.entry(packed).or_insert_with(|| list.clone()), &list);
                }
            }
        }
    }
}
