"""The public call that drafts a speech, and its result."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any, Literal

from ordering.errors import InputError
from ordering.features.values import BUILTIN_VALUES, read_values
from ordering.model import Model, load
from ordering.readers.decoding import check_encoding
from ordering.search.settings import check_count
from ordering.speeches import output
from ordering.speeches.compose import PARAGRAPHS, SENTENCES, Draft, Side, Writer
from ordering.speeches.explanation import census_line
from ordering.speeches.extractors.registry import extractor_named
from ordering.speeches.index import Census, open_index
from ordering.speeches.motion import analyse

FORMATS = {"text": output.as_text, "jsonl": output.as_jsonl, "html": output.as_html}
MOST = 20  # paragraphs, and sentences in each

_log = logging.getLogger(__name__)


class Speech:
    """A draft speech, made by `speech`.

    Attributes:
        paragraphs: One mapping each, as in `--format jsonl`: its `value`, and its `sentences`, each with its
            `text`, `source` and `page`.
        shortfall: Says why, if the speech is shorter than was asked for; else None.
        signature: Names the model, the extractor and the value dictionary.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.paragraphs: list[dict[str, Any]] = output.as_records(draft, explain=False)
        self.shortfall, self.signature = draft.shortfall, draft.signature

    def __repr__(self) -> str:
        return f"<ordering.Speech {self._draft.side} {self._draft.motion.text!r}>"

    def render(self, format: Literal["text", "jsonl", "html"] = "text", *, explain: bool = False) -> str:
        """Return the speech as `ordering speech` prints it.

        Args:
            format: "text", "jsonl" or "html".
            explain: Whether to add the reason for each quotation and, except in JSON Lines, `explanation()`.

        Raises:
            InputError: There is no such format.

        Example:
            >>> draft = ordering.speech("This House would ban smoking", "for", ["sample"], extractor="patterns")
            >>> draft.render().splitlines()[0]
            'For: This House would ban smoking'
        """
        if format not in list(FORMATS):
            raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
        return FORMATS[format](self._draft, explain)

    def explanation(self) -> str:
        """Return what each stage did, and why candidate sentences were dropped.

        Example:
            >>> draft = ordering.speech("This House would ban smoking", "for", ["sample"], extractor="patterns")
            >>> draft.explanation().splitlines()[0]
            '1. Motion analysis'
        """
        return output.explanation(self._draft)


def speech(
    motion: str,
    side: Side,
    sources: str | Path | Sequence[str | Path],
    *,
    model: str | Path | Model = "lite",
    extractor: str = "auto",
    paragraphs: int = PARAGRAPHS,
    sentences: int = SENTENCES,
    values: str | Path | None = None,
    encoding: str | None = None,
    corenlp: str | None = None,
) -> Speech:
    """Draft a debate speech from sentences of your sources, each quoted word for word.

    Args:
        motion: Such as "This House would ban gambling".
        side: "for" or "against".
        sources: Files, folders or corpus names. A file that cannot be read is skipped, with a warning.
        model: The model that orders each paragraph: its name, its folder or a `Model`.
        extractor: What judges the evidence: "entailment", "patterns" or "corenlp". "auto" takes the first if
            it can be had, and otherwise the second, with a warning.
        paragraphs: At most this many, up to 20.
        sentences: At most this many in a paragraph, up to 20.
        values: The file of your own value dictionary.
        encoding: The encoding of the sources, if it is not to be detected.
        corenlp: The address of your own CoreNLP server.

    Returns:
        The speech, which has no paragraphs if the sources hold no evidence.

    Raises:
        InputError: An argument is wrong, a source does not exist, or the sources hold no sentences.
        ResourceError: A model or an extra is missing.
        ToolError: CoreNLP is needed, and is missing or failed.

    Example:
        >>> _ = Path("notes.txt").write_text("Gambling causes poverty. Gambling leads to crime and addiction.")
        >>> draft = ordering.speech("This House would ban gambling", "for", ["notes.txt"], extractor="patterns")
        >>> {sentence["source"] for each in draft.paragraphs for sentence in each["sentences"]}
        {'notes.txt'}
    """
    if not isinstance(motion, str):
        raise InputError(f"the motion must be a string, not {type(motion).__name__}")
    if side not in ("for", "against"):
        raise InputError(f'side must be "for" or "against", not {side!r}')
    named = list(sources) if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
    if not all(isinstance(each, str | Path) for each in named):
        raise InputError(f"sources must be paths or corpus names, not {sources!r:.60}")
    if not isinstance(values, str | Path | None):
        raise InputError(f"values must be the path of a value dictionary, not {type(values).__name__}")
    check_count("paragraphs", paragraphs, 1, MOST)
    check_count("sentences", sentences, 1, MOST)
    check_encoding(encoding)
    analysed, dictionary = analyse(motion), read_values(Path(values or BUILTIN_VALUES))
    with (
        nullcontext(model) if isinstance(model, Model) else load(model, corenlp=corenlp) as orderer,
        closing(extractor_named(extractor, corenlp)) as reader,
    ):
        index = open_index(named, encoding)
        _report(index.census)
        return Speech(Writer(index, dictionary, reader, orderer).write(analysed, side, paragraphs, sentences))


def _report(census: Census) -> None:
    for name, cause in census.skipped:
        _log.warning("skipped %s: %s", name, cause)
    for name in census.empty:
        advice = "; if it is a scan, run it through OCR first" if name.lower().endswith(".pdf") else ""
        _log.warning("%s holds no sentences%s", name, advice)
    _log.info("%s", census_line(census))
    if not census.sentences:
        raise InputError("the sources hold no sentences")
