"""What the code of a migrated draft needs from its ``services.py``."""

from dataclasses import dataclass

from pydantic import BaseModel, JsonValue, SecretStr

from . import client

TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Secret:
    """A secret setting, and the header or query parameter that carries it. An unset one is not sent."""

    value: SecretStr | None = None
    header: str = ""
    prefix: str = ""
    parameter: str = ""


def send(
    method: str,
    address: str | None,
    path: str = "",
    *,
    query: dict[str, JsonValue] | None = None,
    body: dict[str, JsonValue] | None = None,
    secret: Secret | None = None,
) -> JsonValue:
    """Send one request to the API at an address, and return its response."""
    in_headers = {secret.header: client.Token(secret.prefix, secret.value)} if secret and secret.header else {}
    in_query = {secret.parameter: secret.value} if secret and secret.parameter else {}
    return client.Api(address, TIMEOUT_SECONDS, in_headers, in_query).send(method, path, query=query, body=body)


def pick(arguments: BaseModel, *names: str) -> dict[str, JsonValue]:
    """Return some of the arguments as JSON data, without the optional ones that were left out."""
    given = client.fields(arguments)
    return {name: client._as_json(given[name]) for name in names if name in given}


def segment(value: object) -> str:
    """Encode a value so that it is exactly one segment of a path."""
    return client.segment(value)
