//! The explorer's engine, for a Web Worker.

use caracole::Budget;
use caracole_explore::Session;
use wasm_bindgen::prelude::wasm_bindgen;

/// With the replies, and the gaps between allocations, this keeps the worker under 500 MB.
const MEMORY_BUDGET: u64 = 360 << 20;

#[wasm_bindgen]
extern "C" {
    /// The worker's. It hears how many cells the work in hand has got through, while a request is still being answered.
    #[wasm_bindgen(js_name = reportCells)]
    fn report_cells(cells: f64);
}

#[wasm_bindgen]
pub struct Explorer(Session);

#[wasm_bindgen]
impl Explorer {
    pub fn start() -> Explorer {
        let budget = Budget::new(MEMORY_BUDGET).on_progress(|progress| report_cells(progress.done as f64));
        Explorer(Session::new(&budget, None))
    }

    pub fn handle(&mut self, request: &[u8]) -> Vec<u8> {
        self.0.handle(request)
    }
}
