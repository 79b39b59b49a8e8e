"""The routes."""

import asyncio
import io
from pathlib import Path
from typing import Any

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

import ordering
from ordering.server import openapi, schemas
from ordering.server.batching import Task
from ordering.server.errors import Refusal, field_in
from ordering.server.guard import Guard
from ordering.server.messages import as_type, json_response, read_json, refusal_response, while_connected
from ordering.server.models import Models
from ordering.server.uploads import Workers, content_of
from ordering.server.worker import Warnings, read_texts

MOST_BYTES, MOST_BYTES_OF_FILES, MOST_RECORDS = 5_000_000, 100_000_000, 1000

_READ_AT_ONCE = 100_000  # characters; more, or any file, is read in a process of its own
_PAGE = Path(__file__).parent / "page"
_EXPORTS = {
    "docx": ("docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
    "text": ("txt", "text/plain"),
    "jsonl": ("jsonl", "application/jsonl"),
}


def create_app(models: Models, token: str | None) -> ASGIApp:
    # FastAPI's own pages load scripts from the network.
    app = FastAPI(title="sentence-ordering", version=ordering.__version__, docs_url=None, redoc_url=None)
    for kind in (
        Refusal,
        ordering.OrderingError,
        HTTPException,
        RequestValidationError,
        ClientDisconnect,
        Exception,
    ):
        app.add_exception_handler(kind, _on_error)
    readers = Workers("read", running=2, most_waiting=16, seconds=2)
    writers = Workers("speech", running=1, most_waiting=4, seconds=15)

    async def answer(request: Request, task: Task, model: str | None) -> Response:
        body = await read_json(request, MOST_BYTES)
        return json_response(await while_connected(request, _answers(body, task, models, model)))

    @app.post("/v1/order", **openapi.bodies(schemas.Record, schemas.Ordered, or_lists=True))
    async def order(request: Request, model: str | None = None, group: bool = False) -> Response:
        """Order a record, or each of a list, as `ordering order --format jsonl` does."""
        return await answer(request, "group" if group else "order", model)

    @app.post("/v1/score", **openapi.bodies(schemas.Record, schemas.Scored, or_lists=True))
    async def score(request: Request, model: str | None = None) -> Response:
        """Say how good the given order is, as `ordering score --format jsonl` does."""
        return await answer(request, "score", model)

    @app.post("/v1/insert", **openapi.bodies(schemas.Record, schemas.Inserted, or_lists=True))
    async def insert(request: Request, model: str | None = None) -> Response:
        """Place a record's `new` sentence, as `ordering insert --format jsonl` does."""
        return await answer(request, "insert", model)

    @app.post("/v1/read", **openapi.bodies(schemas.ReadRequest, schemas.Read))
    async def read(request: Request) -> Response:
        """Find the texts in a file, and the sentences of each."""
        asked = as_type(await read_json(request, MOST_BYTES_OF_FILES), schemas.ReadRequest)
        options: dict[str, Any] = {
            "input": asked.input,
            "one_text": asked.one_text,
            "encoding": asked.encoding,
        }
        if asked.text is None or len(asked.text) > _READ_AT_ONCE or not asked.name.endswith(".txt"):
            return json_response(await while_connected(request, readers.run([asked], options, "file")))
        return json_response(await asyncio.to_thread(_pasted, asked, options))

    @app.post("/v1/speech", **openapi.bodies(schemas.SpeechRequest, schemas.Drafted))
    async def speech(request: Request) -> Response:
        """Draft a speech from the files that are sent, which are not kept."""
        asked = as_type(await read_json(request, MOST_BYTES_OF_FILES), schemas.SpeechRequest)
        options = {key: value for key, value in msgspec.structs.asdict(asked).items() if value is not None}
        options |= {} if asked.model is None else {"model": models.location(asked.model)}
        return json_response(
            await while_connected(request, writers.run(options.pop("sources"), options, "sources"))
        )

    @app.post("/v1/export", **openapi.bodies(schemas.ExportRequest, None))
    async def export(request: Request) -> Response:
        """Turn a speech's `draft`, edited or not, into a file."""
        asked = as_type(await read_json(request, MOST_BYTES), schemas.ExportRequest)
        suffix, media_type = _EXPORTS[asked.format]
        headers = {"Content-Disposition": f'attachment; filename="speech.{suffix}"'}
        return Response(await asyncio.to_thread(_exported, asked), media_type=media_type, headers=headers)

    @app.get("/v1/models")
    async def list_models() -> Response:
        """List the models that a request may name, each with its state and how much of it is downloaded."""
        return json_response(models.describe())

    @app.post("/v1/models/{name}", status_code=202, responses=openapi.errors(422))
    async def load_model(name: str) -> Response:
        """Start to load a model, downloading its base if need be."""
        models.start_loading(name)
        return json_response(models.describe(), 202)

    @app.get("/healthz")
    async def health() -> Response:
        """Say that the server is up, and how many requests are running or waiting."""
        waiting = models.waiting + readers.waiting + writers.waiting
        return json_response({"status": "ok", "version": ordering.__version__, "requests": waiting})

    app.openapi()["components"] = openapi.components()
    app.router.default = StaticFiles(directory=_PAGE, html=True)  # a mount would hide the routes' 405s
    return Guard(app, token)


async def _answers(body: object, task: Task, models: Models, model: str | None) -> object:
    is_list = isinstance(body, list) and not (body and all(isinstance(each, str) for each in body))
    records = body if isinstance(body, list) and is_list else [body]
    if len(records) > MOST_RECORDS:
        raise Refusal(
            413, f"the list has {len(records):,} records, and the limit is {MOST_RECORDS:,}", "body"
        )
    answers = await (await models.batcher(model)).answer(task, records)
    if is_list:
        return [
            {"id": each.id, "line": line, "error": each.error}
            if isinstance(each, ordering.BadRecord)
            else each
            for line, each in enumerate(answers, 1)
        ]
    if isinstance(found := answers[0], ordering.BadRecord):
        raise Refusal(
            422, found.error, field_in(found.error, "sentences") if isinstance(body, dict) else "body"
        )
    return found


def _pasted(asked: schemas.ReadRequest, options: dict[str, Any]) -> dict[str, Any]:
    try:
        with Warnings() as warnings:
            return read_texts(io.BytesIO(content_of(asked, "file")), name=asked.name, **options) | {
                "warnings": warnings
            }
    except ordering.InputError as error:
        raise Refusal(422, str(error), "text") from error


def _exported(asked: schemas.ExportRequest) -> bytes:
    try:
        made = ordering.Speech.from_dict(asked.draft)
    except ordering.InputError as error:
        raise Refusal(422, str(error), "draft") from error
    return made.to_docx() if asked.format == "docx" else made.render(asked.format).encode(errors="replace")


async def _on_error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = Refusal(error.status_code, f"{error.detail}; /openapi.json lists the routes")
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        error = Refusal(422, first["msg"], str(first["loc"][-1]))
    elif isinstance(error, ClientDisconnect):
        error = Refusal(400, "the client went away")
    elif not isinstance(error, Refusal):
        is_ours = isinstance(error, ordering.OrderingError)
        error = Refusal(
            500, str(error) if is_ours else f"unexpected {type(error).__name__}; see the server's log"
        )
    return refusal_response(error)
