//! Pieces that more than one page draws.

pub mod basics;
pub mod code;
pub mod copy_button;
pub mod dialog;
pub mod drop_catcher;
pub mod file_chooser;
pub mod file_tree;
pub mod finding;
mod highlight;
pub mod lazy;
pub mod paged;
pub mod tool_card;
