//! The explorer's engine, for a Web Worker.

use caracole::Budget;
use caracole_explore::Session;
use wasm_bindgen::prelude::wasm_bindgen;

/// With the replies, and the gaps between allocations, this keeps the worker under 500 MB.
const MEMORY_BUDGET: u64 = 360 << 20;

#[wasm_bindgen]
pub struct Explorer(Session);

#[wasm_bindgen]
impl Explorer {
    pub fn start() -> Explorer {
        Explorer(Session::new(&Budget::new(MEMORY_BUDGET), None))
    }

    pub fn handle(&mut self, request: &str) -> Vec<u8> {
        self.0.handle(request.as_bytes())
    }
}

/// For the benchmark, which times the engine alone.
#[wasm_bindgen]
pub fn count_two_knights(cells: u64) -> Result<Vec<u64>, String> {
    let mut placement = caracole::Placement::new(&caracole::Game::default());
    placement.play_to(cells, |_| {}).map(|()| placement.counts()).map_err(|error| error.to_string())
}
