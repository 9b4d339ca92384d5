//! A modal dialog, open for as long as it is drawn.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::basics::icon;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: AttrValue,
    pub onclose: Callback<()>,
    #[prop_or_default]
    pub wide: bool,
    pub children: Html,
}

#[component]
pub fn Dialog(props: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let dialog: HtmlDialogElement = node.cast().expect("the dialog is drawn");
        let opener = crate::browser::element(":focus");
        let _ = dialog.show_modal();
        move || {
            dialog.close();
            let _ = opener.map(|opener| opener.focus());
        }
    });
    html! {
        <dialog ref={node} class={classes!("panel", props.wide.then_some("wide"))} aria-label={&props.title}
            onclose={props.onclose.reform(drop)}>
            <div class="panel-head">
                <h2>{ &props.title }</h2>
                <button type="button" class="button small quiet icon-only push" aria-label="Close"
                    onclick={props.onclose.reform(drop)}>{ icon("cross") }</button>
            </div>
            <div class="panel-body stack">{ props.children.clone() }</div>
        </dialog>
    }
}
