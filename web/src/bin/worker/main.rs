//! Toolsmith's worker, which does each job that the page sends.

mod jobs;
mod server;
mod unicode;
mod warm_up;

fn main() {
    server::serve();
}
