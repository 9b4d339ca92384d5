//! Describes a tool for a person: as a card to read, and as a form to fill in.
//!
//! ```
//! use toolsmith::describe::{Card, Control, Form, Presence};
//! use toolsmith::platform::Tool;
//!
//! let schema = serde_json::json!({ "properties": { "days": { "type": "integer", "maximum": 7 } } });
//! let tool = Tool { parameters: Some(schema), ..Tool::default() };
//!
//! let days = &Card::of(&tool).parameters.unwrap()[0];
//! assert_eq!((&days.presence, days.bounds.as_str()), (&Presence::Optional, "at most 7"));
//! assert_eq!(Form::of(&tool).fields.unwrap()[0].control, Control::Number);
//! ```

mod card;
mod form;

pub use card::{Card, Parameter, Presence};
pub use form::{Control, Field, Form};
