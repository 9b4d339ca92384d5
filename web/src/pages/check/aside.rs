//! Beside the findings: the limits, the platform and the files.

use std::rc::Rc;

use toolsmith::archive::size_text;
use toolsmith::check::{FileEntry, Report, Sizes};
use toolsmith::finding::words;
use toolsmith::platform::limits;
use yew::prelude::*;

use super::platform::PlatformPicker;
use crate::components::basics::{Tone, badge, code, panel};
use crate::components::paged::paged;
use crate::project::Location;
use crate::worker::jobs::Checked;

const FILES_AT_ONCE: usize = 20;

pub fn view(checked: &Rc<Checked>, onopen: &Callback<Location>) -> Html {
    html! {
        <aside class="stack loose" aria-label="About this archive">
            { checked.report.sizes.map(|sizes| panel("Limits", gauges(sizes))) }
            if !checked.report.files.is_empty() { { panel("Files", files(checked, onopen)) } }
            { panel("Checked against", html! { <div class="panel-body"><PlatformPicker /></div> }) }
        </aside>
    }
}

fn gauges(sizes: Sizes) -> Html {
    html! {
        <div class="panel-body stack">
            { sizes.zipped.map(|bytes| gauge("Zipped", bytes, limits::ARCHIVE_BYTES, size_text)) }
            { sizes.expanded.map(|bytes| gauge("Expanded", bytes, limits::EXPANDED_BYTES, size_text)) }
            { sizes.files.map(|files| gauge("Files", files as u64, limits::FILE_COUNT as u64, words::number)) }
        </div>
    }
}

fn gauge(label: &'static str, value: u64, limit: u64, text: fn(u64) -> String) -> Html {
    html! {
        <div class="gauge">
            <strong>{ label }{ " " }{ (value > limit).then(|| badge(Tone::Fail, "Over")) }</strong>
            <span>{ text(value) }<span class="hint">{ " of " }{ text(limit) }</span></span>
            <div class="gauge-scale">
                <meter aria-label={label} max={limit.to_string()} high={(limit / 10 * 9).to_string()} optimum="0" value={value.to_string()} />
            </div>
        </div>
    }
}

fn files(checked: &Rc<Checked>, onopen: &Callback<Location>) -> Html {
    let (checked, onopen) = (checked.clone(), onopen.clone());
    paged(checked.report.files.len(), FILES_AT_ONCE, move |shown| {
        html! {
            <div class="panel-body"><table class="table">
                <thead><tr>
                    <th scope="col">{ "Path" }</th>
                    <th scope="col" class="number">{ "Findings" }</th>
                    <th scope="col" class="number">{ "Size" }</th>
                </tr></thead>
                <tbody>{ for checked.report.files[shown].iter().map(|file| row(&checked.report, file, &onopen)) }</tbody>
            </table></div>
        }
    })
}

fn row(report: &Report, file: &FileEntry, onopen: &Callback<Location>) -> Html {
    let mut findings = report.findings.iter().filter(|finding| finding.file.as_ref() == Some(&file.path));
    let mark = findings.next().map(|worst| badge(Tone::of(worst.severity), &(findings.count() + 1).to_string()));
    let path = file.path.clone();
    html! {
        <tr>
            <th scope="row">
                <button type="button" class="link" onclick={onopen.reform(move |_| (path.clone(), None))}>{ code(&file.path) }</button>
            </th>
            <td class="number">{ mark }</td>
            <td class="number">{ size_text(file.size) }</td>
        </tr>
    }
}
