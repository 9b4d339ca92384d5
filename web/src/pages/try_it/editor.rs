//! CodeMirror, which web/editor/editor.js wraps and this loads on first need.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::{Exception, construct};
use crate::components::basics::{Tone, note};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    type View;
    #[wasm_bindgen(method)]
    fn show(this: &View, path: &str, text: &str);
    #[wasm_bindgen(method)]
    fn mark(this: &View, marks: &str);
    #[wasm_bindgen(method)]
    fn reveal(this: &View, line: u32);
    #[wasm_bindgen(method)]
    fn destroy(this: &View);
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub path: String,
    /// `None` until it has been read. The last file stays meanwhile.
    pub text: Option<Rc<str>>,
    /// JSON. `None` until the text has been checked, while the last marks move with the typing.
    pub marks: Option<String>,
    pub reveal: Option<Rc<u32>>,
    pub is_hidden: bool,
    pub onedit: Callback<(String, Rc<str>)>,
}

/// Texts that were typed and have not yet come back as `Props::text`. Showing one would undo what was typed after it.
type Typed = Rc<RefCell<VecDeque<Rc<str>>>>;

#[component]
pub fn Editor(props: &Props) -> Html {
    let (host, position) = (use_node_ref(), use_node_ref());
    let loaded = use_state(|| None::<Result<View, Exception>>);
    let typed: Typed = use_mut_ref(VecDeque::new);
    use_effect_with((), {
        let (nodes, loaded) = ([host.clone(), position.clone()], loaded.setter());
        let (typed, onedit) = (typed.clone(), props.onedit.clone());
        move |()| {
            let onedit = Closure::<dyn Fn(String, String)>::new(move |path, text: String| {
                let text: Rc<str> = text.into();
                typed.borrow_mut().push_back(text.clone());
                onedit.emit((path, text));
            });
            let [host, position] = nodes.map(|node| JsValue::from(node.get()));
            spawn_local(async move {
                let view =
                    construct("editor.js", "Editor", &Array::of3(&host, &position, &onedit.into_js_value())).await;
                loaded.set(Some(view.map(JsCast::unchecked_into)));
            });
        }
    });

    let view = loaded.as_ref().and_then(|loaded| loaded.clone().ok());
    use_effect_with(view.clone(), |view| {
        let view = view.clone();
        move || view.iter().for_each(View::destroy)
    });
    let ready = view.zip(props.text.clone());
    use_effect_with((ready.clone(), props.path.clone()), move |(ready, path)| {
        let Some((view, text)) = ready else { return };
        let echo = typed.borrow().iter().position(|one| Rc::ptr_eq(one, text));
        match echo {
            Some(index) => drop(typed.borrow_mut().drain(..=index)),
            None => {
                view.show(path, text);
                typed.borrow_mut().clear();
            }
        }
    });
    let view = ready.map(|(view, _)| view);
    use_effect_with((view.clone(), props.path.clone(), props.marks.clone()), |(view, _, marks)| {
        if let (Some(view), Some(marks)) = (view, marks) {
            view.mark(marks);
        }
    });
    let revealed = use_mut_ref(|| None::<Rc<u32>>);
    let reveal = props.reveal.clone();
    use_effect(move || {
        if let (Some(view), Some(line)) = (view, reveal)
            && revealed.replace(Some(line.clone())).is_none_or(|last| !Rc::ptr_eq(&last, &line))
        {
            view.reveal(*line);
        }
    });

    let failure = loaded.as_ref().and_then(|loaded| loaded.as_ref().err()).map(|reason| {
        let text = format!("The editor could not be loaded. Check your connection, then reload the page. ({reason})");
        note(Tone::Fail, &text, Html::default())
    });
    html! { <>
        <div>{ failure }</div>
        <div class="editor" ref={host} hidden={props.is_hidden} />
        <p class="panel-foot" hidden={props.is_hidden}><span ref={position} /><span>{ "Esc, then Tab, leaves the editor" }</span></p>
    </> }
}
