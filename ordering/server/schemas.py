"""The bodies of requests and answers. They make the OpenAPI description, and check all but records."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Index = Annotated[int, Meta(description="A sentence's index, from 0")]


class Record(Struct):
    """A JSON Lines record, with `sentences` or `text`. Other keys come back as they were."""

    sentences: list[str | dict[str, Any]] | None = None
    text: str | None = None
    id: Any = None
    motion: str | None = None
    first: Index | None = None
    last: Index | None = None
    before: list[tuple[Index, Index]] = []
    chains: list[list[Index]] = []
    blocks: list[list[Index]] = []
    top: int = 1
    explain: bool = False
    new: Annotated[str | dict[str, Any] | None, Meta(description="The sentence to insert")] = None


class Ordered(Struct):
    sentences: list[Any]
    order: list[Index]
    score: float
    exact: bool
    signature: str
    groups: list[list[Index]] = []
    alternatives: list[dict[str, Any]] = []
    explanation: dict[str, Any] = {}


class Scored(Struct):
    sentences: list[Any]
    score: float
    percentile: float
    model_order: list[Index]
    tau: float
    move: dict[str, float] | None
    stray: Index | None
    stray_reported: bool
    signature: str


class Inserted(Struct):
    sentences: list[Any]
    position: int
    probabilities: list[float]
    signature: str


class Upload(Struct, forbid_unknown_fields=True):
    """A file, as `text` or as its bytes in `base64`. The suffix of its `name` hints at its format."""

    name: Annotated[str, Meta(min_length=1, max_length=1000)] = "pasted.txt"
    text: str | None = None
    base64: bytes | None = None


class ReadRequest(Upload, forbid_unknown_fields=True):
    input: Literal["auto", "lines", "prose", "jsonl", "csv"] = "auto"
    one_text: bool = False
    encoding: str | None = None


class Read(Struct):
    format: str
    description: str
    texts: Annotated[
        list[dict[str, Any]], Meta(description="Each has `sentences` and `motion`, or an `error`")
    ]
    omitted: list[dict[str, Any]]
    warnings: list[str]


class SpeechRequest(Struct, forbid_unknown_fields=True):
    """The options are those of `ordering speech`."""

    motion: str
    side: Literal["for", "against"]
    sources: Annotated[list[Upload], Meta(min_length=1, max_length=1000)]
    minutes: float | None = None
    pace: float | None = None
    paragraphs: int | None = None
    sentences: int | None = None
    rebuttal: bool = False
    method: str = "auto"
    extractor: str = "auto"
    model: str | None = None
    encoding: str | None = None


class Drafted(Struct):
    paragraphs: Annotated[list[dict[str, Any]], Meta(description="The records of `--format jsonl`")]
    rebuttal: list[dict[str, Any]]
    minutes: float
    shortfall: str | None
    signature: str
    draft: Annotated[dict[str, Any], Meta(description="To edit, and to send to /v1/export")]
    warnings: list[str]


class ExportRequest(Struct, forbid_unknown_fields=True):
    draft: dict[str, Any]
    format: Literal["docx", "markdown", "html", "text", "jsonl"]


class Error(Struct):
    error: str
    field: str | None
