"""Describes a route's bodies for OpenAPI. FastAPI cannot, as the routes read and check their own."""

from typing import Any

import msgspec

from ordering.server import schemas

_REFERENCE = "#/components/schemas/{name}"
_ERRORS = {
    400: "The body is not JSON",
    413: "The request is too large",
    422: "A field is wrong",
    503: "The queue is full; see Retry-After",
}


def bodies(request: type, answer: type | None, *, or_lists: bool = False) -> dict[str, Any]:
    """Return the keywords of a route's decorator."""
    responses = errors(*_ERRORS)
    responses[200] = _content(answer, or_list=or_lists) if answer else {"description": "The file"}
    body = {"required": True} | _content(request, or_list=or_lists)
    return {"responses": responses, "openapi_extra": {"requestBody": body}}


def components() -> dict[str, Any]:
    kinds = [each for each in vars(schemas).values() if getattr(each, "__module__", None) == schemas.__name__]
    return {"schemas": msgspec.json.schema_components(kinds, ref_template=_REFERENCE)[1]}


def errors(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"description": _ERRORS[status]} | _content(schemas.Error) for status in statuses}


def _content(kind: type, *, or_list: bool = False) -> dict[str, Any]:
    schema: dict[str, Any] = {"$ref": _REFERENCE.format(name=kind.__name__)}
    schema = {"anyOf": [schema, {"type": "array", "items": schema}]} if or_list else schema
    return {"content": {"application/json": {"schema": schema}}}
