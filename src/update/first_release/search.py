"""What the code of a migrated draft needs from its ``services.py``."""

from pydantic import JsonValue, SecretStr
from smarter.apps.llmtool.extension import ExtensionToolError

from . import client

TIMEOUT_SECONDS = 30


class ServiceError(ExtensionToolError):
    """The API gave no usable response. The message is safe to show."""


def search(query: str, api_url: str, api_key: str) -> list[JsonValue]:
    """Return the ``results`` that the API has on a query, or raise a ``ServiceError``."""
    headers = {"Authorization": client.Token("Bearer ", SecretStr(api_key))}
    try:
        response = client.Api(api_url, TIMEOUT_SECONDS, headers).send("GET", query={"q": query})
    except ExtensionToolError as error:
        raise ServiceError(str(error)) from None
    results = response.get("results") if isinstance(response, dict) else None
    if not isinstance(results, list):
        raise ServiceError("The API's response has no list of results.")
    return results
