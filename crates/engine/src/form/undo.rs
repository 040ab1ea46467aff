//! Forgetting what was worked out with definitions that have been taken back.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::{Forms, Node};

#[derive(Default)]
pub(super) struct Journal {
    /// The nodes that have been given a value since the journal was opened.
    valued: RefCell<Option<Vec<Weak<Node>>>>,
    /// For each time that the journal was closed, whether it was undone.
    closings: RefCell<Vec<bool>>,
}

impl Journal {
    /// Marks an expansion with when it was made.
    pub fn page(&self) -> u32 {
        if self.valued.borrow().is_some() { self.closings.borrow().len() as u32 } else { u32::MAX }
    }

    pub fn is_undone(&self, page: u32) -> bool {
        self.closings.borrow().get(page as usize) == Some(&true)
    }
}

impl Forms {
    pub fn open_journal(&self) {
        self.journal.valued.borrow_mut().get_or_insert_default();
    }

    #[inline]
    pub(super) fn note_in_journal(&self, node: &Rc<Node>) {
        if let Some(nodes) = &mut *self.journal.valued.borrow_mut() {
            nodes.push(Rc::downgrade(node));
        }
    }

    /// If the work is undone, its values and expansions are worked out again when they are next needed.
    pub fn close_journal(&self, is_undone: bool) {
        let Some(nodes) = self.journal.valued.take() else { return };
        self.journal.closings.borrow_mut().push(is_undone);
        if is_undone {
            nodes.iter().filter_map(Weak::upgrade).for_each(|node| node.value.set(None));
            self.drop_caches();
        }
    }
}
