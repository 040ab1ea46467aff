//! A host without its files.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use super::Host;

pub struct Sandbox(pub Arc<dyn Host>);

impl Host for Sandbox {
    fn now(&self) -> Option<Duration> {
        self.0.now()
    }

    fn cores(&self) -> usize {
        self.0.cores()
    }

    fn with_helpers(&self, helpers: usize, help: &(dyn Fn(usize) + Sync), work: &mut dyn FnMut()) {
        self.0.with_helpers(helpers, help, work);
    }

    fn repeat(&self, tick: Box<dyn FnMut() + Send>) -> Option<Box<dyn Any>> {
        self.0.repeat(tick)
    }

    fn aside(&self, work: Arc<dyn Fn() + Send + Sync>, is_wanted: &dyn Fn() -> bool) {
        self.0.aside(work, is_wanted);
    }

    fn memory_in_use(&self) -> usize {
        self.0.memory_in_use()
    }

    fn memory_available(&self) -> usize {
        self.0.memory_available()
    }

    fn address_space(&self) -> Option<usize> {
        self.0.address_space()
    }

    fn depth_limit(&self) -> usize {
        self.0.depth_limit()
    }
}
