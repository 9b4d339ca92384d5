//! What Toolsmith's page and its worker share. The logic is in the `toolsmith` crate; `main.rs` draws its results, and
//! `bin/worker` does the slow work.

pub mod browser;
pub mod chunk;
pub mod project;
pub mod worker;

/// Reading and writing Python is mostly allocating, which the default allocator does slowly.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
