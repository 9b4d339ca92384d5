//! The types of Python and Pydantic that hold a single value.

use crate::recipe::design::{Argument, ArgumentKind};
use crate::recipe::import::unions::{of_kind, union};

/// `None` for a name that is not known.
pub fn scalar(name: &str) -> Option<Argument> {
    let formatted = |format: &str, example: &str| Argument {
        format: format.into(),
        example: example.into(),
        ..of_kind(ArgumentKind::Text)
    };
    Some(match name {
        "str" | "AnyStr" | "LiteralString" | "StrictStr" | "SecretStr" | "constr" | "bytes" => {
            of_kind(ArgumentKind::Text)
        }
        "int" | "StrictInt" | "conint" => of_kind(ArgumentKind::Integer),
        "float" | "FiniteFloat" | "StrictFloat" | "confloat" => of_kind(ArgumentKind::Number),
        "bool" | "StrictBool" => of_kind(ArgumentKind::Boolean),
        "Any" | "Enum" | "IntEnum" | "JsonValue" | "StrEnum" | "TypeVar" | "object" => of_kind(ArgumentKind::Any),
        "Self" => of_kind(ArgumentKind::Object),
        // Only a string keeps every digit.
        "Decimal" | "Fraction" | "condecimal" => {
            union(vec![of_kind(ArgumentKind::Number), of_kind(ArgumentKind::Text)])
        }
        "date" | "FutureDate" | "PastDate" => of_kind(ArgumentKind::Date),
        "datetime" | "AwareDatetime" | "FutureDatetime" | "PastDatetime" => {
            formatted("date-time", "2030-01-31T12:00:00Z")
        }
        "NaiveDatetime" => formatted("date-time", "2030-01-31T12:00:00"),
        "time" => formatted("time", "12:00:00"),
        "timedelta" => formatted("duration", "PT1H"),
        "ZoneInfo" => formatted("zoneinfo", "Europe/Paris"),
        "UUID" | "UUID4" => formatted("uuid", "123e4567-e89b-42d3-a456-426614174000"),
        "EmailStr" => formatted("email", "name@example.com"),
        "AnyHttpUrl" | "AnyUrl" | "HttpUrl" => formatted("uri", "https://example.com/"),
        "IPv4Address" | "IPvAnyAddress" => formatted("ipv4", "192.0.2.1"),
        "IPv6Address" => formatted("ipv6", "2001:db8::1"),
        "IPv4Network" | "IPvAnyNetwork" => formatted("ipv4network", "192.0.2.0/24"),
        "DirectoryPath" | "FilePath" | "Path" | "PathLike" | "PurePath" | "PurePosixPath" => formatted("path", ""),
        "Pattern" => formatted("regex", ""),
        _ => return signed_number(name),
    })
}

/// `PositiveInt`, `NonNegativeFloat` and the like.
fn signed_number(name: &str) -> Option<Argument> {
    let (sign, kind) = match name.strip_suffix("Int") {
        Some(sign) => (sign, ArgumentKind::Integer),
        None => (name.strip_suffix("Float")?, ArgumentKind::Number),
    };
    let exclusive = !sign.starts_with("Non");
    match sign {
        "Positive" | "NonNegative" => Some(Argument { min: "0".into(), exclusive_min: exclusive, ..of_kind(kind) }),
        "Negative" | "NonPositive" => Some(Argument { max: "0".into(), exclusive_max: exclusive, ..of_kind(kind) }),
        _ => None,
    }
}
