//! Toolsmith's worker, which does each job that the page sends.

mod jobs;
mod server;
mod unicode;
mod warm_up;

/// Reading Python is mostly allocating, which the default allocator does slowly.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    server::serve();
}
