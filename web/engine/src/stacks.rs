//! Going on in a new stack of the browser's. `src/stacks.ts` is the other half.

use scoped_tls_hkt::scoped_thread_local;
use wasm_bindgen::prelude::wasm_bindgen;

scoped_thread_local!(static mut WAITING: for<'a> &'a mut dyn FnMut());

#[wasm_bindgen]
extern "C" {
    /// Calls `resume` on a new stack, and waits for it.
    #[wasm_bindgen(js_namespace = cgtWorker, js_name = switchStacks)]
    fn switch_stacks();
}

pub fn lend(work: &mut dyn FnMut()) {
    WAITING.set(work, switch_stacks);
}

#[wasm_bindgen]
pub fn resume() {
    WAITING.with(|work| work());
}
