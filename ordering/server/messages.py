"""Reads a request's JSON, writes an answer's, and gives up when the client does."""

import asyncio
import json
import re
from collections.abc import Coroutine
from typing import Any, TypeVar

import msgspec
from fastapi import Request, Response

from ordering.limits import megabytes
from ordering.server.errors import Busy, Refusal

T = TypeVar("T")

_FIELD = re.compile(r"field `([^`]+)`|at `\$\.([^`]+)`")


async def read_json(request: Request, limit: int) -> Any:
    """Return the body's value. Raises Refusal as soon as it is known to have over `limit` bytes."""
    too_large = Refusal(
        413, f"the request is larger than {megabytes(limit)}, the limit for this route", "body"
    )
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    try:
        return json.loads(body, parse_constant=lambda name: None)  # data frames write NaN for a gap
    except (ValueError, RecursionError) as error:
        raise Refusal(400, f"the request is not JSON in UTF-8 ({error})", "body") from error


def as_type(value: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        found = _FIELD.search(str(error))
        raise Refusal(422, str(error), (found[1] or found[2]) if found else "body") from error


def json_response(value: object, status: int = 200) -> Response:
    # A lone surrogate can only have come from a JSON escape, and goes back as one.
    body = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
    return Response(body, status, media_type="application/json")


def refusal_response(refusal: Refusal) -> Response:
    response = json_response({"error": str(refusal), "field": refusal.field}, refusal.status)
    if isinstance(refusal, Busy):
        response.headers["Retry-After"] = str(refusal.seconds)
    return response


async def while_connected(request: Request, work: Coroutine[Any, Any, T]) -> T:
    """Return the work's result, or cancel it if the client goes away. The body must have been read."""
    working, leaving = asyncio.create_task(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        leaving.cancel()
        working.cancel()
    if not working.done():
        await asyncio.wait([working])
        raise Refusal(400, "the client went away")
    return working.result()
