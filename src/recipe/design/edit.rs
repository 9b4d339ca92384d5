//! Every change that the form can make to a design.

use super::slot::{Rows, Slot};
use super::{Api, Design, DesignPath, Document, Hook, Icon, Id, Step, Work};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DesignEdit {
    SetText(DesignPath, String),
    SetFlag(DesignPath, bool),
    /// Picks an option by its position in the enum's `ALL`.
    Select(DesignPath, usize),
    /// Points a field at the setting with this index, or at none.
    SetSetting(DesignPath, Option<usize>),
    /// Appends a new row to the list.
    Add(DesignPath),
    Remove(DesignPath),
    /// Swaps the row with the one at this index.
    Move(DesignPath, usize),
    /// Sets what the tool with this index calls.
    SetBackend(usize, Backend),
    /// Puts a copy of the tool with this index after it.
    DuplicateTool(usize),
    /// Sets the response fields that the tool with this index keeps.
    KeepFields(usize, Vec<Vec<String>>),
    AddLibrary(String),
    AddPage,
    AddManifest,
    SetHook(Hook, bool),
    SetIcon(Option<Icon>),
}

/// What a tool calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// `None` until the author has chosen one.
    Api(Option<Id>),
    NewApi,
    /// Its imported function if it has one, or else a body for the author to write.
    Python,
}

impl Design {
    /// Makes the edit. One whose path leads nowhere, or to another kind of value, changes nothing.
    ///
    /// ```
    /// use toolsmith::recipe::design::{Design, DesignEdit, Step};
    ///
    /// let mut design = Design::default();
    /// design.apply(DesignEdit::Add([Step::Tools].into()));
    /// design.apply(DesignEdit::SetText([Step::Tools, Step::Row(0), Step::Name].into(), "tides".into()));
    /// assert_eq!(design.tools[0].name, "tides");
    /// ```
    pub fn apply(&mut self, edit: DesignEdit) {
        match edit {
            DesignEdit::SetText(path, text) => {
                if let Some(Slot::Text(field)) = self.slot_at(&path) {
                    *field = text;
                }
            }
            DesignEdit::SetFlag(path, is_set) => {
                if let Some(Slot::Flag(flag)) = self.slot_at(&path) {
                    *flag = is_set;
                }
            }
            DesignEdit::Select(path, position) => {
                if let Some(Slot::Choice(choice)) = self.slot_at(&path) {
                    choice.select(position);
                }
                if let [Step::Apis, _, Step::Auth] = path.steps() {
                    self.add_api_settings();
                }
            }
            DesignEdit::SetSetting(path, index) => {
                let id = index.filter(|&index| index < self.settings.len()).map(|index| self.setting_id(index));
                if let Some(Slot::Reference(reference)) = self.slot_at(&path) {
                    *reference = id;
                }
            }
            DesignEdit::Add(list) if list.steps() == [Step::Apis] => drop(self.add_api(Api::default(), "")),
            DesignEdit::Add(list) => {
                if let Some(Slot::Rows(rows)) = self.slot_at(&list) {
                    rows.add_row();
                }
            }
            DesignEdit::Remove(row) => {
                if let [Step::Apis, Step::Row(index)] = *row.steps()
                    && let Some(api) = self.apis.get(index)
                {
                    self.remove_api(api.id);
                } else if let Some((rows, index)) = self.list_holding(&row) {
                    rows.remove_row(index);
                }
            }
            DesignEdit::Move(row, to) => {
                if let Some((rows, index)) = self.list_holding(&row).filter(|(rows, _)| to < rows.count()) {
                    rows.swap_rows(index, to);
                }
            }
            DesignEdit::SetBackend(tool, _) | DesignEdit::DuplicateTool(tool) | DesignEdit::KeepFields(tool, _)
                if tool >= self.tools.len() => {}
            DesignEdit::SetBackend(tool, backend) => self.set_backend(tool, backend),
            DesignEdit::DuplicateTool(tool) => self.tools.insert(tool + 1, self.tools[tool].copy_beside(&self.tools)),
            DesignEdit::KeepFields(tool, keep) => self.tools[tool].response.keep = keep,
            DesignEdit::AddLibrary(name) => self.dependencies.push(name),
            DesignEdit::AddPage => self.docs.push(Document::beside(&self.docs, "guide", "md")),
            DesignEdit::AddManifest => self.manifests.push(Document::beside(&self.manifests, "resource", "yaml")),
            DesignEdit::SetHook(hook, is_set) => {
                let is_wanted = |each: &Hook| if *each == hook { is_set } else { self.hooks.contains(each) };
                self.hooks = Hook::ALL.iter().copied().filter(is_wanted).collect();
            }
            DesignEdit::SetIcon(icon) => self.icon = icon,
        }
    }

    fn set_backend(&mut self, tool: usize, backend: Backend) {
        let (work, api) = match backend {
            Backend::Api(api) => (Work::Api, api),
            Backend::NewApi => (Work::Api, Some(self.add_api(Api::default(), ""))),
            Backend::Python if self.tools[tool].function.name.is_empty() => (Work::Compute, None),
            Backend::Python => (Work::Function, None),
        };
        (self.tools[tool].work, self.tools[tool].request.api) = (work, api);
    }

    /// The list and the index of a row that exists.
    fn list_holding(&mut self, row: &DesignPath) -> Option<(&mut dyn Rows, usize)> {
        let (list, index) = row.as_row()?;
        let Slot::Rows(rows) = self.slot_at(&list)? else { return None };
        (index < rows.count()).then_some((rows, index))
    }
}
