//! What an author keeps of trying a tool: a request as a curl command, a saved call, or a test.
//!
//! Calls run in a sandbox whose reports the project's own code can forge, so everything here treats them as plain text.
//!
//! ```
//! use toolsmith::workbench::{Request, Secrets};
//!
//! let secrets = Secrets::new("tides", [("api_key", "s3cret-value")]);
//! let url = "https://tides.example/?key=s3cret-value".into();
//! let request = Request { method: "GET".into(), url, ..Request::default() };
//! assert_eq!(request.curl(&secrets).unwrap(), r#"curl --globoff --url 'https://tides.example/?key='"$TIDES_API_KEY""#);
//! ```

mod files;
mod mock;
mod request;
mod saved;
mod secrets;
mod test;

pub use files::{first_file, for_call};
pub use mock::{MockError, MockResponse, Response};
pub use request::{HttpLibrary, Request};
pub use saved::{SAVED_CALLS_PATH, SavedCall, SavedCalls, SavedCallsError};
pub use secrets::{ConfusableSecret, Secrets};
pub use test::{CallEnding, Recording, TestError};
