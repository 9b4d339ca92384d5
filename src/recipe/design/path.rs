//! The way from a design to one of its fields, lists or rows.

use std::fmt;

/// Declares [`Step`], with the name that each field has in a stored recipe.
macro_rules! steps {
    ($($step:ident = $name:literal,)+) => {
        /// One step of a [`DesignPath`]: into a field, or into a row of a list.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Step {
            Row(usize),
            $($step,)+
        }

        impl fmt::Display for Step {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(match self {
                    Self::Row(index) => return index.fmt(f),
                    $(Self::$step => $name,)+
                })
            }
        }
    };
}

steps! {
    Api = "api",
    ApiName = "api_name",
    Apis = "apis",
    Arguments = "arguments",
    Auth = "auth",
    AuthName = "auth_name",
    AuthPrefix = "auth_prefix",
    BodyFormat = "body_format",
    CacheTtl = "cache_ttl",
    Choices = "choices",
    Class = "class",
    Default = "default",
    Dependencies = "dependencies",
    Description = "description",
    Docs = "docs",
    Example = "example",
    ExclusiveMax = "exclusive_max",
    ExclusiveMin = "exclusive_min",
    Fields = "fields",
    Format = "format",
    Function = "function",
    Headers = "headers",
    Hooks = "hooks",
    Icon = "icon",
    Item = "item",
    Kind = "kind",
    Location = "location",
    Manifests = "manifests",
    Max = "max",
    MaxCharacters = "max_characters",
    MaxItems = "max_items",
    MediaType = "media_type",
    Method = "method",
    Min = "min",
    Module = "module",
    Modules = "modules",
    MultipleOf = "multiple_of",
    Name = "name",
    Nullable = "nullable",
    Options = "options",
    Others = "others",
    Path = "path",
    Pattern = "pattern",
    Query = "query",
    Request = "request",
    Required = "required",
    Response = "response",
    Sample = "sample",
    Scopes = "scopes",
    SecretSetting = "secret_setting",
    Setting = "setting",
    Settings = "settings",
    Style = "style",
    Switches = "switches",
    Text = "text",
    TokenUrlSetting = "token_url_setting",
    Tools = "tools",
    UrlSetting = "url_setting",
    UserSetting = "user_setting",
    Value = "value",
    Work = "work",
}

/// Names a part of a design. The empty path is the design itself.
///
/// ```
/// use toolsmith::recipe::design::{DesignPath, Step};
///
/// let tool = DesignPath::from([Step::Tools, Step::Row(0)]);
/// assert_eq!(tool.join(Step::Name).to_string(), "tools.0.name");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DesignPath(Vec<Step>);

impl DesignPath {
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn join(&self, step: Step) -> Self {
        Self([self.steps(), &[step]].concat())
    }

    /// The design itself is its own parent.
    pub fn parent(&self) -> Self {
        self.0[..self.0.len().saturating_sub(1)].into()
    }

    /// Whether this is `ancestor`, or lies inside it.
    pub fn is_within(&self, ancestor: &Self) -> bool {
        self.0.starts_with(&ancestor.0)
    }

    /// The list and the index, if this names a row.
    pub fn as_row(&self) -> Option<(Self, usize)> {
        let [list @ .., Step::Row(index)] = self.steps() else { return None };
        Some((list.into(), *index))
    }
}

impl<Steps: Into<Vec<Step>>> From<Steps> for DesignPath {
    fn from(steps: Steps) -> Self {
        Self(steps.into())
    }
}

impl fmt::Display for DesignPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, step) in self.0.iter().enumerate() {
            write!(f, "{}{step}", if index == 0 { "" } else { "." })?;
        }
        Ok(())
    }
}
