//! Every change that the form can make to a design.

use super::slot::{Rows, Slot};
use super::{Design, DesignPath, Document, Hook, Icon, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DesignEdit {
    SetText(DesignPath, String),
    SetFlag(DesignPath, bool),
    /// Picks an option by its position in the enum's `ALL`.
    Select(DesignPath, usize),
    /// Appends a new row to the list.
    Add(DesignPath),
    Remove(DesignPath),
    /// Swaps the row with the one at this index.
    Move(DesignPath, usize),
    AddLibrary(String),
    AddPage,
    AddManifest,
    SetHook(Hook, bool),
    SetIcon(Option<Icon>),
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
                if matches!(path.steps(), [.., Step::Work | Step::Auth]) {
                    self.add_api_settings();
                }
            }
            DesignEdit::Add(list) => {
                if let Some(Slot::Rows(rows)) = self.slot_at(&list) {
                    rows.add_row();
                }
            }
            DesignEdit::Remove(row) => {
                if let Some((rows, index)) = self.list_holding(&row) {
                    rows.remove_row(index);
                }
            }
            DesignEdit::Move(row, to) => {
                if let Some((rows, index)) = self.list_holding(&row).filter(|(rows, _)| to < rows.count()) {
                    rows.swap_rows(index, to);
                }
            }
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

    /// The list and the index of a row that exists.
    fn list_holding(&mut self, row: &DesignPath) -> Option<(&mut dyn Rows, usize)> {
        let (list, index) = row.as_row()?;
        let Slot::Rows(rows) = self.slot_at(&list)? else { return None };
        (index < rows.count()).then_some((rows, index))
    }
}
