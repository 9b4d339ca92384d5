//! Follows a [`DesignPath`] to the value that it names.
//!
//! To make a new field editable, give it a [`Step`] and list it in `fields!` below.

use super::{
    Api, Argument, ArgumentKind, Auth, BodyFormat, Design, DesignPath, Document, Function, Id, Location, Method,
    Others, Parameter, Request, Response, Setting, SettingType, Step, Style, Switch, Tool, Work,
};

/// A value of the design, by the way in which it is edited.
pub(super) enum Slot<'a> {
    Text(&'a mut String),
    Flag(&'a mut bool),
    Choice(&'a mut dyn Selectable),
    /// The ID of an API or a setting.
    Reference(&'a mut Option<Id>),
    Rows(&'a mut dyn Rows),
    Compound(&'a mut dyn Compound),
}

impl Design {
    pub(super) fn slot_at(&mut self, path: &DesignPath) -> Option<Slot<'_>> {
        path.steps().iter().try_fold(self.slot(), |slot, &step| match (slot, step) {
            (Slot::Rows(rows), Step::Row(index)) => rows.row(index),
            (Slot::Compound(compound), _) => compound.field(step),
            _ => None,
        })
    }
}

trait Editable {
    fn slot(&mut self) -> Slot<'_>;
}

impl Editable for String {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Text(self)
    }
}

impl Editable for bool {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Flag(self)
    }
}

impl Editable for Option<Id> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Reference(self)
    }
}

/// A struct with named fields.
pub(super) trait Compound {
    fn field(&mut self, step: Step) -> Option<Slot<'_>>;
}

/// Ties each step to its field. A field with `()` is reached through a method.
macro_rules! fields {
    ($($compound:ty { $($step:ident => $field:ident $(($($none:tt)*))?,)+ })+) => {$(
        impl Compound for $compound {
            fn field(&mut self, step: Step) -> Option<Slot<'_>> {
                match step {
                    $(Step::$step => Some(self.$field$(($($none)*))?.slot()),)+
                    _ => None,
                }
            }
        }

        impl Editable for $compound {
            fn slot(&mut self) -> Slot<'_> {
                Slot::Compound(self)
            }
        }
    )+};
}

fields! {
    Design {
        Tools => tools,
        Apis => apis,
        Settings => settings,
        Switches => switches,
        Dependencies => dependencies,
        Docs => docs,
        Manifests => manifests,
        Modules => modules,
    }
    Tool {
        Name => name,
        Class => class,
        Description => description,
        CacheTtl => cache_ttl,
        Arguments => arguments,
        Others => others,
        Work => work,
        Request => request,
        Response => response,
        Function => function,
    }
    Function {
        Module => module,
        Name => name,
    }
    Request {
        Api => api,
        Method => method,
        Path => path,
        BodyFormat => body_format,
        MediaType => media_type,
        Headers => headers,
    }
    Response {
        MaxItems => max_items,
        MaxCharacters => max_characters,
        Sample => sample,
    }
    Api {
        Name => name,
        UrlSetting => url_setting,
        Auth => auth,
        AuthName => auth_name,
        AuthPrefix => auth_prefix,
        SecretSetting => secret_setting,
        UserSetting => user_setting,
        TokenUrlSetting => token_url_setting,
        Scopes => scopes,
        Headers => headers,
        Query => query,
    }
    Parameter {
        Name => name,
        Value => value,
        Setting => setting,
    }
    Argument {
        Name => name,
        Description => description,
        Kind => kind,
        Required => required,
        Nullable => nullable,
        Default => default,
        Example => example,
        Min => min,
        Max => max,
        ExclusiveMin => exclusive_min,
        ExclusiveMax => exclusive_max,
        MultipleOf => multiple_of,
        Pattern => pattern,
        Format => format,
        Choices => choices,
        Item => item_mut(),
        Fields => fields,
        Others => others,
        Options => options,
        ApiName => api_name,
        Location => location,
        Style => style,
    }
    Setting {
        Name => name,
        Kind => kind,
        Description => description,
        Required => required,
        Default => default,
        Choices => choices,
    }
    Switch {
        Name => name,
        Description => description,
        Default => default,
    }
    Document {
        Name => name,
        Text => text,
    }
}

impl Argument {
    /// What a list or an object holds until the author says otherwise.
    pub fn default_item(&self) -> Self {
        let kind = if self.kind == ArgumentKind::List { ArgumentKind::Text } else { ArgumentKind::Any };
        Self { kind, ..Self::default() }
    }

    fn item_mut(&mut self) -> &mut Self {
        let default = self.default_item();
        self.item.get_or_insert_with(|| default.into())
    }
}

/// An enum that the form offers as a list.
pub trait Selectable {
    fn labels(&self) -> Vec<&'static str>;
    /// The position of this value among the labels.
    fn position(&self) -> usize;
    fn select(&mut self, position: usize);
}

macro_rules! selectable {
    ($label:ident: $($options:ty),+) => {$(
        impl Selectable for $options {
            fn labels(&self) -> Vec<&'static str> {
                Self::ALL.iter().map(|option| option.$label()).collect()
            }

            fn position(&self) -> usize {
                Self::ALL.iter().position(|option| option == self).expect("ALL lists every option")
            }

            fn select(&mut self, position: usize) {
                *self = *Self::ALL.get(position).unwrap_or(self);
            }
        }

        impl Editable for $options {
            fn slot(&mut self) -> Slot<'_> {
                Slot::Choice(self)
            }
        }
    )+};
}

selectable!(label: ArgumentKind, Auth, BodyFormat, Location, Method, Others, Style, Work);
selectable!(name: SettingType);

/// A list of any kind of row. An index must be below `count`.
pub(super) trait Rows {
    fn count(&self) -> usize;
    fn row(&mut self, index: usize) -> Option<Slot<'_>>;
    fn swap_rows(&mut self, first: usize, second: usize);
    fn remove_row(&mut self, index: usize);
    fn add_row(&mut self);
}

/// What a list can hold.
trait Row: Editable + Sized {
    /// A new row, named unlike its siblings. `None` where adding one takes an edit of its own.
    fn new(_siblings: &[Self]) -> Option<Self> {
        None
    }
}

macro_rules! named_rows {
    ($($row:ty),+) => {$(
        impl Row for $row {
            fn new(siblings: &[Self]) -> Option<Self> {
                Some(Self::beside(siblings))
            }
        }
    )+};
}

named_rows!(Argument, Setting, Switch, Tool);

impl Row for Parameter {
    fn new(_siblings: &[Self]) -> Option<Self> {
        Some(Self::default())
    }
}

impl Row for Api {}

impl Row for Document {}

impl Row for String {}

impl<T: Row> Editable for Vec<T> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Rows(self)
    }
}

impl<T: Row> Rows for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn row(&mut self, index: usize) -> Option<Slot<'_>> {
        self.get_mut(index).map(T::slot)
    }

    fn swap_rows(&mut self, first: usize, second: usize) {
        self.swap(first, second);
    }

    fn remove_row(&mut self, index: usize) {
        self.remove(index);
    }

    fn add_row(&mut self) {
        self.extend(T::new(self));
    }
}
