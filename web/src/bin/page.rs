use toolsmith_web::{app::App, browser};

fn main() {
    let root = browser::element("#app").expect("index.html has the element");
    yew::Renderer::<App>::with_root(root.into()).render();
}
