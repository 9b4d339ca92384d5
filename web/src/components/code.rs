//! Highlighted source.

use std::ops::Range;
use std::rc::Rc;

use yew::prelude::*;

use super::highlight::{Language, tokens};
use super::paged::Paged;

#[derive(Default)]
pub struct Listing<'a> {
    /// Its ending chooses the language.
    pub path: &'a str,
    pub text: &'a str,
    /// Lines are numbered from this, if it is given.
    pub first_line: Option<u32>,
    /// Bytes to underline. Their lines are tinted.
    pub marked: Option<Range<usize>>,
    /// More lines to tint, counted from 0.
    pub tinted_lines: &'a [usize],
}

impl Listing<'_> {
    pub fn view(&self) -> Html {
        let text = self.text.strip_suffix('\n').unwrap_or(self.text);
        let marked = self.marked.clone().unwrap_or(usize::MAX..usize::MAX);
        let mut lines: Vec<Html> = Vec::new();
        let mut pieces = Vec::new();
        let (mut line_start, mut at) = (0, 0);
        let mut end_line = |pieces: Vec<Html>, bytes: Range<usize>| {
            let is_flagged = marked.start <= bytes.end && bytes.start < marked.end.max(marked.start.saturating_add(1));
            let number = self.first_line.map(|first| (first as usize + lines.len()).to_string());
            let class = if is_flagged || self.tinted_lines.contains(&lines.len()) { "line flagged" } else { "line" };
            lines.push(html! { <span {class} data-n={number}>{ pieces }</span> });
        };
        for (class, run) in tokens(text, Language::of(self.path)) {
            for part in run.split_inclusive('\n') {
                let shown = part.trim_end_matches(['\n', '\r']);
                let [from, to] = [marked.start, marked.end].map(|edge| edge.saturating_sub(at).min(shown.len()));
                for (is_marked, piece) in [(false, &shown[..from]), (true, &shown[from..to]), (false, &shown[to..])] {
                    if !piece.is_empty() {
                        pieces.push(piece_view(class, is_marked, piece));
                    }
                }
                at += part.len();
                if part.ends_with('\n') {
                    end_line(std::mem::take(&mut pieces), line_start..at - 1);
                    line_start = at;
                }
            }
        }
        end_line(pieces, line_start..at);
        html! { <pre class="code wrap" tabindex="0"><code>{ lines }</code></pre> }
    }

    /// In a box, under a caption if that is not empty.
    pub fn snippet(&self, caption: Html) -> Html {
        html! {
            <figure class="snippet">
                if caption != Html::default() { <figcaption>{ caption }</figcaption> }
                { self.view() }
            </figure>
        }
    }
}

fn piece_view(class: &'static str, is_marked: bool, text: &str) -> Html {
    let piece = if class.is_empty() {
        text.into()
    } else {
        html! { <span {class}>{ text }</span> }
    };
    if is_marked {
        html! { <mark>{ piece }</mark> }
    } else {
        piece
    }
}

/// Shows removed and added lines.
pub fn diff(removed: &[String], added: &[String]) -> Html {
    html! {
        <figure class="snippet diff"><pre class="code wrap"><code>
            { for removed.iter().map(|line| html! { <del class="line removed" data-n="−">{ line.as_str() }</del> }) }
            { for added.iter().map(|line| html! { <ins class="line added" data-n="+">{ line.as_str() }</ins> }) }
        </code></pre></figure>
    }
}

const LINES_AT_ONCE: usize = 200;
/// A minified file is one line, which is cut here.
const LINE_BYTES: usize = 2000;

#[derive(Properties, PartialEq)]
pub struct FileTextProps {
    pub path: AttrValue,
    /// `None` if the file is not text.
    pub text: Option<Rc<str>>,
    /// A line to start at and mark.
    #[prop_or_default]
    pub line: Option<u32>,
}

/// A whole file, a part at a time.
#[component]
pub fn FileText(props: &FileTextProps) -> Html {
    let Some(text) = props.text.clone() else {
        return html! { <p class="panel-body hint">{ "This file is not UTF-8 text." }</p> };
    };
    let (path, wanted) = (props.path.clone(), props.line.map(|line| line.saturating_sub(1) as usize));
    let total = text.lines().count();
    let draw = Callback::from(move |shown: Range<usize>| {
        let (mut part, mut marked) = (String::new(), None);
        for (index, line) in shown.clone().zip(text.lines().skip(shown.start)) {
            if wanted == Some(index) {
                marked = Some(part.len()..part.len());
            }
            part += &line[..line.floor_char_boundary(LINE_BYTES)];
            part += if line.len() > LINE_BYTES { "…\n" } else { "\n" };
        }
        Listing { path: &path, text: &part, first_line: Some(shown.start as u32 + 1), marked, ..Listing::default() }
            .view()
    });
    html! { <><Paged key={props.path.as_str()} {total} step={LINES_AT_ONCE} start={wanted.unwrap_or(0)} {draw} /></> }
}
