//! Chooses how an operation authenticates.

use std::collections::BTreeMap;

use serde_json::Value;

use super::error::Unsupported;
use super::operation::{Operation, list, members, text};
use crate::platform::names::is_among;
use crate::recipe::blueprint::header_name;
use crate::recipe::design::Location;
use crate::recipe::import::prose::plain;
use crate::recipe::text::tidy;

const DESCRIPTION_LENGTH: usize = 200;
/// How many alternatives are compared, and how many credentials one of them may combine.
const MAX_REQUIREMENTS: usize = 16;
/// The names of parameters that hold a credential, without their punctuation.
const KEY_NAMES: &str = "authorization apikey xapikey apitoken xapitoken accesstoken xaccesstoken authtoken \
    xauthtoken xauthkey privatetoken subscriptionkey ocpapimsubscriptionkey xrapidapikey";
/// HTTP authentication that takes more than a fixed header.
const CHALLENGE_SCHEMES: &str = "digest hoba mutual negotiate ntlm oauth scram-sha-1 scram-sha-256 vapid";

/// One credential. The variants are in the order of preference.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scheme {
    Bearer,
    Header {
        name: String,
        prefix: String,
        description: String,
    },
    ClientCredentials {
        token_url: String,
    },
    Basic,
    Query {
        name: String,
        description: String,
    },
    /// A token that a user gets by signing in, which a tool cannot do for them.
    SignIn,
}

#[derive(Clone, Default)]
pub struct Security {
    /// All of these are sent.
    pub schemes: Vec<Scheme>,
    /// What the document calls each of them, which tells two keys of the same kind apart.
    pub names: BTreeMap<String, Scheme>,
    pub scopes: Vec<String>,
    /// Whether the operation also works without them.
    pub is_optional: bool,
    /// The names of required schemes that the document does not define.
    pub undefined: Vec<String>,
}

impl Security {
    pub fn of(operation: Operation) -> Result<Self, Unsupported> {
        let requirements = list(operation.inherited("security"));
        let is_optional = requirements.is_empty() || requirements.iter().any(|it| members(it).next().is_none());
        match Self::best(operation, requirements) {
            Some(Ok(security)) => Ok(Self { is_optional, ..security }),
            Some(Err(unsupported)) if !is_optional => Err(unsupported),
            _ => Ok(Self { is_optional, ..Self::default() }),
        }
    }

    /// What the document as a whole asks for, or else the best of the schemes that it defines.
    pub fn usual(operation: Operation) -> Self {
        let required = Self::best(operation, list(operation.document.get("security"))).and_then(Result::ok);
        let mut security = Self { is_optional: true, ..required.unwrap_or_default() };
        let defined = members(definitions(operation)).filter_map(|(name, it)| Some((Scheme::read(it)?, name)));
        if let Some((scheme, name)) = defined.min().filter(|_| security.schemes.is_empty()) {
            security.add(name, scheme);
        }
        security
    }

    fn best(operation: Operation, requirements: &[Value]) -> Option<Result<Self, Unsupported>> {
        let options = requirements
            .iter()
            .take(MAX_REQUIREMENTS)
            .filter(|it| members(it).next().is_some())
            .map(|it| Self::read(operation, it));
        options.min_by_key(|it| (it.is_err(), it.as_ref().ok().map(|it| (it.undefined.len(), it.schemes.clone()))))
    }

    fn read(operation: Operation, requirement: &Value) -> Result<Self, Unsupported> {
        let mut security = Self::default();
        for (name, scopes) in members(requirement).take(MAX_REQUIREMENTS) {
            let definition = operation.resolve(&definitions(operation)[name])?;
            if definition.is_null() {
                security.undefined.push(name.into());
                continue;
            }
            let scheme = Scheme::read(definition).ok_or_else(|| Unsupported::Authentication(name.into()))?;
            if matches!(scheme, Scheme::ClientCredentials { .. }) {
                security.scopes.extend(list(scopes).iter().filter_map(Value::as_str).map(tidy));
            }
            security.add(name, scheme);
        }
        Ok(security)
    }

    /// Only one credential fits in each header or query parameter.
    pub fn add(&mut self, name: &str, scheme: Scheme) {
        let (location, carrier) = scheme.carrier();
        if !self.sends(location, carrier) {
            self.names.insert(name.into(), scheme.clone());
            self.schemes.push(scheme);
        }
    }

    pub fn has_same_keys(&self, other: &Self) -> bool {
        self.names.keys().eq(other.names.keys())
    }

    pub fn name_of(&self, scheme: &Scheme) -> &str {
        self.names.iter().find(|(_, named)| *named == scheme).map_or("", |(name, _)| name)
    }

    pub fn sends(&self, location: Location, name: &str) -> bool {
        self.schemes.iter().any(|scheme| match (scheme, scheme.carrier()) {
            (Scheme::Header { prefix, .. }, _) if location == Location::Cookie => {
                prefix.strip_suffix('=') == Some(name)
            }
            (_, carrier) => carrier.0 == location && carrier.1.eq_ignore_ascii_case(name),
        })
    }
}

impl Scheme {
    /// `None` for one that a tool cannot use.
    fn read(definition: &Value) -> Option<Self> {
        let description = text(&definition["description"]);
        match &*text(&definition["type"]).to_ascii_lowercase() {
            "apikey" if text(&definition["x-amazon-apigateway-authtype"]).eq_ignore_ascii_case("awsSigv4") => None,
            "apikey" => Self::key(text(&definition["in"]), text(&definition["name"]), description),
            "basic" => Some(Self::Basic),
            "http" => match &*text(&definition["scheme"]).to_ascii_lowercase() {
                "basic" => Some(Self::Basic),
                "bearer" => Some(Self::Bearer),
                scheme if is_among(CHALLENGE_SCHEMES, scheme) => None,
                _ => Some(Self::Header {
                    name: "Authorization".into(),
                    prefix: header_name(text(&definition["scheme"])).ok()?,
                    description: plain(description, DESCRIPTION_LENGTH),
                }),
            },
            "oauth2" => {
                let is_swagger_flow = definition["flow"] == "application";
                let flow = if is_swagger_flow { definition } else { &definition["flows"]["clientCredentials"] };
                Some(
                    flow["tokenUrl"]
                        .as_str()
                        .map_or(Self::SignIn, |url| Self::ClientCredentials { token_url: tidy(url) }),
                )
            }
            "openidconnect" => Some(Self::SignIn),
            _ => None,
        }
    }

    /// Many documents declare their key as an ordinary parameter, which the LLM must not be asked for.
    pub fn from_parameter(parameter: &Value) -> Option<Self> {
        let name = text(&parameter["name"]);
        let letters = name.to_ascii_lowercase().replace(['-', '_'], "");
        is_among(KEY_NAMES, &letters)
            .then(|| Self::key(text(&parameter["in"]), name, text(&parameter["description"])))?
    }

    fn key(location: &str, name: &str, description: &str) -> Option<Self> {
        let description = plain(description, DESCRIPTION_LENGTH);
        match location {
            "query" => Some(Self::Query { name: Some(tidy(name)).filter(|name| !name.is_empty())?, description }),
            "header" => Some(Self::Header { name: header_name(name).ok()?, prefix: String::new(), description }),
            "cookie" => {
                Some(Self::Header { name: "Cookie".into(), prefix: header_name(name).ok()? + "=", description })
            }
            _ => None,
        }
    }

    /// The header or query parameter that it is sent in.
    pub fn carrier(&self) -> (Location, &str) {
        match self {
            Self::Query { name, .. } => (Location::Query, name),
            Self::Header { name, .. } => (Location::Header, name),
            _ => (Location::Header, "Authorization"),
        }
    }

    pub fn token_url(&self) -> Option<&str> {
        if let Self::ClientCredentials { token_url } = self { Some(token_url) } else { None }
    }

    /// What the document says about getting it.
    pub fn description(&self) -> &str {
        match self {
            Self::Header { description, .. } | Self::Query { description, .. } => description,
            _ => "",
        }
    }
}

/// Whether a document never says which operations need credentials, or exempts nearly all of them, as some
/// generators do by mistake. Its silence about one operation then means nothing.
pub fn is_understated<'a>(operations: impl Iterator<Item = Operation<'a>>) -> bool {
    let requirements = Vec::from_iter(operations.map(|operation| operation.inherited("security")));
    let secured = requirements.iter().filter(|it| !list(it).is_empty()).count();
    requirements.iter().all(|it| it.is_null()) || (secured + 1) * 10 < requirements.len()
}

fn definitions(operation: Operation<'_>) -> &Value {
    match operation.document.member("components").filter(|it| it.member("securitySchemes").is_some()) {
        Some(components) => components.get("securitySchemes"),
        None => operation.document.get("securityDefinitions"),
    }
}
