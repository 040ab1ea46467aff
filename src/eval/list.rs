//! Lists, whether their items are stored or made on demand.

use std::borrow::Cow;

use cgt_base::budget::{Budget, Limit, with_stack};
use cgt_base::error::Result;
use cgt_engine::num::Int;

use super::Value;

pub struct List {
    contents: Contents,
    depth: usize,
}

enum Contents {
    Stored(Vec<Value>),
    Range { first: Int, length: Int },
    Lazy(Box<dyn Sequence>),
}

/// A list that may be too long to store.
pub trait Sequence {
    fn length(&self) -> Int;

    /// The index is within the length.
    fn item(&self, index: &Int, budget: &Budget) -> Result<Value>;
}

impl List {
    pub fn of(items: Vec<Value>) -> Result<List> {
        let depth =
            1 + items.iter().map(|item| if let Value::List(list) = item { list.depth } else { 0 }).max().unwrap_or(0);
        Limit::Depth.check(depth - 1)?;
        Ok(List { contents: Contents::Stored(items), depth })
    }

    pub fn range(first: Int, last: &Int) -> List {
        let length = (&(last - &first) + &Int::ONE).max(Int::ZERO);
        List { contents: Contents::Range { first, length }, depth: 1 }
    }

    pub fn lazy(sequence: impl Sequence + 'static) -> List {
        List { contents: Contents::Lazy(Box::new(sequence)), depth: 2 }
    }

    pub fn length(&self) -> Int {
        match &self.contents {
            Contents::Stored(items) => items.len().into(),
            Contents::Range { length, .. } => length.clone(),
            Contents::Lazy(sequence) => sequence.length(),
        }
    }

    /// The first and the last number of a range.
    pub fn as_range(&self) -> Option<(Int, Int)> {
        let Contents::Range { first, length } = &self.contents else { return None };
        Some((first.clone(), &(first + length) - &Int::ONE))
    }

    /// The index must be within the length.
    #[inline]
    pub fn item(&self, index: &Int, budget: &Budget) -> Result<Value> {
        match &self.contents {
            Contents::Stored(items) => Ok(items[index.size()].clone()),
            Contents::Range { first, .. } => Ok((first + index).into()),
            Contents::Lazy(sequence) => sequence.item(index, budget),
        }
    }

    /// Polls the budget at each item.
    #[inline]
    pub fn iter<'a>(&'a self, budget: &'a Budget) -> impl Iterator<Item = Result<Value>> + 'a {
        let length = self.length().small().unwrap_or(i64::MAX);
        (0..length).map(move |index| budget.poll().and_then(|()| self.item_at(index, budget)))
    }

    #[inline(always)]
    fn item_at(&self, index: i64, budget: &Budget) -> Result<Value> {
        match &self.contents {
            Contents::Stored(items) => Ok(items[index as usize].clone()),
            Contents::Range { first: Int::Small(first), .. } if let Some(whole) = first.checked_add(index) => {
                Ok(Value::Int(whole))
            }
            _ => self.item(&Int::Small(index), budget),
        }
    }

    pub fn as_stored(&self) -> Option<&[Value]> {
        if let Contents::Stored(items) = &self.contents { Some(items) } else { None }
    }

    pub fn items(&self, budget: &Budget) -> Result<Cow<'_, [Value]>> {
        if let Some(items) = self.as_stored() {
            return Ok(Cow::Borrowed(items));
        }
        let mut items = List::room_for(self.length().size(), budget)?;
        self.iter(budget).try_for_each(|item| item.map(|item| items.push(item)))?;
        Ok(Cow::Owned(items))
    }

    /// Adds to a stored list in place, and gives whether it could.
    pub fn append(&mut self, more: &List, budget: &Budget) -> Result<bool> {
        let Contents::Stored(items) = &mut self.contents else { return Ok(false) };
        more.iter(budget).try_for_each(|item| item.map(|item| items.push(item)))?;
        self.depth = self.depth.max(more.depth);
        Ok(true)
    }

    pub fn room_for(length: usize, budget: &Budget) -> Result<Vec<Value>> {
        Limit::Items.check(length)?;
        budget.reserve(length * size_of::<Value>())?;
        Ok(Vec::with_capacity(length))
    }

    #[inline]
    pub fn push(items: &mut Vec<Value>, item: Value) -> Result<()> {
        items.push(item);
        Limit::Items.check(items.len())
    }
}

impl Drop for List {
    fn drop(&mut self) {
        with_stack(|| self.contents = Contents::Stored(Vec::new()));
    }
}
