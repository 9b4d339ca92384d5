//! Finds the part of a design that a path names. The paths are those of problems, such as `tools.0.arguments.2.name`.

use std::any::Any;
use std::str::Split;

use toolsmith::recipe::Design;
use toolsmith::recipe::design::{
    Api, Argument, ArgumentKind, Auth, Document, Hook, Icon, Location, Method, Others, Request, Setting, SettingType,
    Switch, Tool, Work,
};

pub enum Slot<'a> {
    Text(&'a mut String),
    Flag(&'a mut bool),
    Pick(&'a mut dyn Pick),
    Hook(&'a mut Vec<Hook>, Hook),
    Rows(&'a mut dyn Rows),
}

/// An enum that is chosen by its label.
pub trait Pick {
    fn labels(&self) -> Vec<&'static str>;
    fn picked(&self) -> &'static str;
    fn pick(&mut self, label: &str);
}

macro_rules! pickable {
    ($label:ident: $($options:ty),+) => {$(
        impl Pick for $options {
            fn labels(&self) -> Vec<&'static str> {
                Self::ALL.iter().map(|option| option.$label()).collect()
            }

            fn picked(&self) -> &'static str {
                self.$label()
            }

            fn pick(&mut self, label: &str) {
                *self = *Self::ALL.iter().find(|option| option.$label() == label).unwrap_or(self);
            }
        }
    )+};
}

pickable!(label: ArgumentKind, Auth, Location, Method, Others, Work);
pickable!(name: SettingType);

/// A list of any kind of row.
pub trait Rows {
    fn count(&self) -> usize;
    /// Appends a new row. `seed` is a library's name, or a file's.
    fn add(&mut self, seed: &str);
    fn exchange(&mut self, first: usize, second: usize);
    /// Removes a row, and gives its name too.
    fn take_out(&mut self, index: usize) -> (String, Box<dyn Any>);
    fn put_back(&mut self, index: usize, row: Box<dyn Any>);
}

trait Row: Sized + 'static {
    fn new(siblings: &[Self], seed: &str) -> Self;
    fn name(&self) -> &str;
}

macro_rules! named_rows {
    ($($row:ty),+) => {$(
        impl Row for $row {
            fn new(siblings: &[Self], _: &str) -> Self {
                Self::beside(siblings)
            }

            fn name(&self) -> &str {
                &self.name
            }
        }
    )+};
}

named_rows!(Argument, Setting, Switch, Tool);

impl Row for Document {
    fn new(siblings: &[Self], seed: &str) -> Self {
        let (stem, ending) = seed.split_once('.').unwrap_or_default();
        Self::beside(siblings, stem, ending)
    }

    fn name(&self) -> &str {
        &self.name
    }
}

impl Row for String {
    fn new(_: &[Self], seed: &str) -> Self {
        seed.into()
    }

    fn name(&self) -> &str {
        self
    }
}

impl<T: Row> Rows for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn add(&mut self, seed: &str) {
        self.push(T::new(self, seed));
    }

    fn exchange(&mut self, first: usize, second: usize) {
        self.swap(first, second);
    }

    fn take_out(&mut self, index: usize) -> (String, Box<dyn Any>) {
        let row = self.remove(index);
        (row.name().into(), Box::new(row))
    }

    fn put_back(&mut self, index: usize, row: Box<dyn Any>) {
        if let Ok(row) = row.downcast() {
            self.insert(index.min(self.len()), *row);
        }
    }
}

/// A list of at most one, so that its removal is undone like any other. A new icon comes from a file instead.
impl Rows for Option<Icon> {
    fn count(&self) -> usize {
        self.iter().len()
    }

    fn add(&mut self, _: &str) {}

    fn exchange(&mut self, _: usize, _: usize) {}

    fn take_out(&mut self, _: usize) -> (String, Box<dyn Any>) {
        ("icon".into(), Box::new(self.take()))
    }

    fn put_back(&mut self, _: usize, row: Box<dyn Any>) {
        if let Ok(icon) = row.downcast() {
            *self = *icon;
        }
    }
}

/// What a list or an object holds until the author says otherwise.
pub fn usual_item(container: ArgumentKind) -> Argument {
    let kind = if container == ArgumentKind::List { ArgumentKind::Text } else { ArgumentKind::Any };
    Argument { kind, ..Argument::default() }
}

type Steps<'a> = Split<'a, char>;

pub fn find<'a>(design: &'a mut Design, path: &str) -> Option<Slot<'a>> {
    let steps = &mut path.split('.');
    match steps.next()? {
        "tools" => in_list(&mut design.tools, steps, in_tool),
        "apis" => in_api(design.apis.get_mut(steps.next()?.parse::<usize>().ok()?)?, steps),
        "settings" => in_list(&mut design.settings, steps, in_setting),
        "switches" => in_list(&mut design.switches, steps, in_switch),
        "docs" => in_list(&mut design.docs, steps, in_document),
        "manifests" => in_list(&mut design.manifests, steps, in_document),
        "dependencies" => in_list(&mut design.dependencies, steps, |name, _| Some(Slot::Text(name))),
        "icon" => Some(Slot::Rows(&mut design.icon)),
        "hooks" => {
            let label = steps.next()?;
            Some(Slot::Hook(&mut design.hooks, *Hook::ALL.iter().find(|hook| hook.name() == label)?))
        }
        _ => None,
    }
}

fn in_list<'a, T: Row>(
    rows: &'a mut Vec<T>,
    steps: &mut Steps,
    in_row: fn(&'a mut T, &mut Steps) -> Option<Slot<'a>>,
) -> Option<Slot<'a>> {
    let Some(index) = steps.next() else { return Some(Slot::Rows(rows)) };
    in_row(rows.get_mut(index.parse::<usize>().ok()?)?, steps)
}

fn in_tool<'a>(tool: &'a mut Tool, steps: &mut Steps) -> Option<Slot<'a>> {
    Some(match steps.next()? {
        "name" => Slot::Text(&mut tool.name),
        "class" => Slot::Text(&mut tool.class),
        "description" => Slot::Text(&mut tool.description),
        "cache_ttl" => Slot::Text(&mut tool.cache_ttl),
        "others" => Slot::Pick(&mut tool.others),
        "work" => Slot::Pick(&mut tool.work),
        "request" => in_request(&mut tool.request, steps)?,
        "arguments" => in_list(&mut tool.arguments, steps, in_argument)?,
        _ => return None,
    })
}

fn in_request<'a>(request: &'a mut Request, steps: &mut Steps) -> Option<Slot<'a>> {
    Some(match steps.next()? {
        "method" => Slot::Pick(&mut request.method),
        "path" => Slot::Text(&mut request.path),
        _ => return None,
    })
}

fn in_api<'a>(api: &'a mut Api, steps: &mut Steps) -> Option<Slot<'a>> {
    Some(match steps.next()? {
        "auth" => Slot::Pick(&mut api.auth),
        "auth_name" => Slot::Text(&mut api.auth_name),
        _ => return None,
    })
}

fn in_argument<'a>(argument: &'a mut Argument, steps: &mut Steps) -> Option<Slot<'a>> {
    Some(match steps.next()? {
        "name" => Slot::Text(&mut argument.name),
        "description" => Slot::Text(&mut argument.description),
        "kind" => Slot::Pick(&mut argument.kind),
        "required" => Slot::Flag(&mut argument.required),
        "nullable" => Slot::Flag(&mut argument.nullable),
        "default" => Slot::Text(&mut argument.default),
        "example" => Slot::Text(&mut argument.example),
        "min" => Slot::Text(&mut argument.min),
        "max" => Slot::Text(&mut argument.max),
        "exclusive_min" => Slot::Flag(&mut argument.exclusive_min),
        "exclusive_max" => Slot::Flag(&mut argument.exclusive_max),
        "multiple_of" => Slot::Text(&mut argument.multiple_of),
        "pattern" => Slot::Text(&mut argument.pattern),
        "format" => Slot::Text(&mut argument.format),
        "choices" => Slot::Text(&mut argument.choices),
        "others" => Slot::Pick(&mut argument.others),
        "location" => Slot::Pick(&mut argument.location),
        "item" => in_argument(argument.item.get_or_insert_with(|| usual_item(argument.kind).into()), steps)?,
        "fields" => in_list(&mut argument.fields, steps, in_argument)?,
        "options" => in_list(&mut argument.options, steps, in_argument)?,
        _ => return None,
    })
}

fn in_setting<'a>(setting: &'a mut Setting, steps: &mut Steps) -> Option<Slot<'a>> {
    Some(match steps.next()? {
        "name" => Slot::Text(&mut setting.name),
        "kind" => Slot::Pick(&mut setting.kind),
        "description" => Slot::Text(&mut setting.description),
        "required" => Slot::Flag(&mut setting.required),
        "default" => Slot::Text(&mut setting.default),
        "choices" => Slot::Text(&mut setting.choices),
        _ => return None,
    })
}

fn in_switch<'a>(switch: &'a mut Switch, steps: &mut Steps) -> Option<Slot<'a>> {
    Some(match steps.next()? {
        "name" => Slot::Text(&mut switch.name),
        "description" => Slot::Text(&mut switch.description),
        "default" => Slot::Flag(&mut switch.default),
        _ => return None,
    })
}

fn in_document<'a>(document: &'a mut Document, steps: &mut Steps) -> Option<Slot<'a>> {
    Some(match steps.next()? {
        "name" => Slot::Text(&mut document.name),
        "text" => Slot::Text(&mut document.text),
        _ => return None,
    })
}
