"""The public call that drafts a speech, and its result."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, Literal

import msgspec

from ordering.errors import InputError
from ordering.features.values import BUILTIN_VALUES, read_values
from ordering.model import Model
from ordering.readers.decoding import check_encoding
from ordering.search.settings import check_count
from ordering.speeches import wording
from ordering.speeches.arguments.compose import ArgumentWriter
from ordering.speeches.assembly import MOST, SENTENCES, Occasion, assemble, census_line
from ordering.speeches.draft import FORMAT, PACE, Draft, Side, Workings
from ordering.speeches.formats import page, text, word
from ordering.speeches.index import Census, open_index
from ordering.speeches.methods import open_writer
from ordering.speeches.motion import analyse

FORMATS = {"text": text.as_text, "jsonl": text.as_jsonl, "html": page.as_html, "markdown": text.as_markdown}
MINUTES, PACES = (0.25, 20), (40, 400)

_log = logging.getLogger(__name__)


class Speech:
    """A draft speech, made by `speech` or `Speech.from_dict`.

    Attributes:
        paragraphs: One mapping each, as in `--format jsonl`: its `value` and `heading`, and its `sentences`, each
            with its `text`, `source`, `page` and `place`.
        rebuttal: If it was asked for, such a mapping for each of the other side's points. The point is under
            `rebuts`, and the `sentences`, if any, answer it.
        minutes: How long it takes to say, without the rebuttal.
        shortfall: Says why, if the speech is much shorter than was asked for; else None.
        signature: Names the model, the extractor and the value dictionary.
    """

    def __init__(self, draft: Draft, workings: Workings | None = None) -> None:
        self._draft, self._workings = draft, workings
        self.paragraphs = list(text.as_records(draft, draft.paragraphs, explain=False))
        self.rebuttal = list(text.as_records(draft, draft.rebuttal, explain=False))
        self.minutes = wording.count_words(draft) / draft.pace
        self.shortfall, self.signature = draft.shortfall, draft.signature

    def __repr__(self) -> str:
        return f"<ordering.Speech {self._draft.side} {self._draft.motion!r}>"

    def render(
        self, format: Literal["text", "jsonl", "html", "markdown"] = "text", *, explain: bool = False
    ) -> str:
        """Return the speech as `ordering speech` prints it.

        Args:
            format: "text", "jsonl", "html" or "markdown".
            explain: Whether to add the reason for each quotation and, except in JSON Lines, `explanation()`.

        Raises:
            InputError: There is no such format.

        Example:
            >>> draft = ordering.speech("This House would ban smoking", "for", ["sample"], extractor="patterns")
            >>> draft.render().splitlines()[0]
            'For: This House would ban smoking'
        """
        if format not in list(FORMATS):
            raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}, or call to_docx")
        return FORMATS[format](self._draft, self._workings if explain else None)

    def to_docx(self, *, explain: bool = False) -> bytes:
        """Return a Word file, with each quotation's source in a footnote.

        Args:
            explain: Whether each note also gives the reason for its quotation.

        Raises:
            ResourceError: The `documents` extra is not installed.

        Example:
            >>> ordering.speech("This House would ban smoking", "for", ["sample"], extractor="patterns").to_docx()[:2]
            b'PK'
        """
        return word.as_docx(self._draft, explain=explain)

    def to_dict(self) -> dict[str, Any]:
        """Return the speech as JSON values to store or edit, with further `candidates` and each sentence's neighbours.

        Example:
            >>> draft = ordering.speech("This House would ban smoking", "for", ["sample"], extractor="patterns")
            >>> list(draft.to_dict())[:6]
            ['format', 'motion', 'side', 'paragraphs', 'rebuttal', 'candidates']
        """
        return dict(msgspec.to_builtins(self._draft))

    @classmethod
    def from_dict(cls, draft: Mapping[str, Any]) -> "Speech":
        """Return the speech that `to_dict` described. A sentence without a `source` is the speaker's own.

        Args:
            draft: What `to_dict` returned, edited or not.

        Raises:
            InputError: A key is missing or of the wrong type, or the draft is from a later version.

        Example:
            >>> own = {"heading": "Noise", "sentences": [{"text": "Cars are loud."}]}
            >>> draft = ordering.Speech.from_dict({"motion": "Ban cars", "side": "for", "paragraphs": [own]})
            >>> draft.render("markdown").splitlines()[4]
            '## Noise'
        """
        if isinstance(draft, Mapping) and draft.get("format", FORMAT) != FORMAT:
            raise InputError(
                f"the draft has format {draft['format']!r:.20}, and this version reads {FORMAT}; upgrade"
            )
        try:
            return cls(msgspec.convert(draft, Draft))
        except msgspec.ValidationError as error:
            raise InputError(f"this is not a draft: {error}") from error

    def explanation(self) -> str:
        """Return what each stage did, and why candidate sentences were dropped. It is empty after `from_dict`.

        Example:
            >>> draft = ordering.speech("This House would ban smoking", "for", ["sample"], extractor="patterns")
            >>> draft.explanation().splitlines()[0]
            '1. Motion analysis'
        """
        return text.explanation(self._workings) if self._workings else ""


def speech(
    motion: str,
    side: Side,
    sources: str | Path | Sequence[str | Path],
    *,
    model: str | Path | Model = "auto",
    extractor: str = "auto",
    paragraphs: int | None = None,
    sentences: int = SENTENCES,
    values: str | Path | None = None,
    encoding: str | None = None,
    corenlp: str | None = None,
    method: str = "auto",
    minutes: float | None = None,
    pace: float = PACE,
    rebuttal: bool = False,
    keep_index: bool = True,
) -> Speech:
    """Draft a debate speech from sentences of your sources, each quoted word for word.

    Args:
        motion: Such as "This House would ban gambling".
        side: "for" or "against".
        sources: Files, folders or corpus names. A file that cannot be read is skipped, with a warning.
        model: The model that orders each paragraph: its name, its folder or a `Model`. "auto" is the best that is
            installed, or `lite` for the method "yanase2015".
        extractor: "entailment", "patterns" or "corenlp". Naming one chooses the method "yanase2015".
        paragraphs: At most this many, up to 20. By default three, or as many as `minutes` needs.
        sentences: At most this many in a paragraph, up to 20.
        values: The file of your own value dictionary.
        encoding: The encoding of the sources, if it is not to be detected.
        corenlp: The address of your own CoreNLP server.
        method: "arguments", or the paper's "yanase2015". "auto" takes the first if its models can be had, and
            otherwise the second with the extractor "patterns", with a warning.
        minutes: The longest that the speech may take to say, up to 20.
        pace: The speaker's words a minute.
        rebuttal: Whether to list the other side's strongest points, each with this side's best answer.
        keep_index: Whether the sources' sentences stay in the cache, so that they need not be read again.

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
    check_count("paragraphs", MOST if paragraphs is None else paragraphs, 1, MOST)
    check_count("sentences", sentences, 1, MOST)
    _check_number("minutes", MINUTES[1] if minutes is None else minutes, *MINUTES)
    _check_number("pace", pace, *PACES)
    check_encoding(encoding)
    analysed, dictionary = analyse(motion), read_values(Path(values or BUILTIN_VALUES))
    occasion = Occasion(paragraphs, sentences, minutes and float(minutes), float(pace), bool(rebuttal))
    with open_writer(method, extractor, model, dictionary, corenlp) as writer_over:
        index = open_index(named, encoding, keep=keep_index)
        _report(index.census)
        writer = writer_over(index)
        return Speech(
            *assemble(writer, index, analysed, side, occasion, signposts=isinstance(writer, ArgumentWriter))
        )


def _check_number(name: str, number: object, least: float, most: float) -> None:
    if isinstance(number, bool) or not isinstance(number, Real) or not least <= float(number) <= most:
        raise InputError(f"{name} must be a number from {least:g} to {most:g}, not {number!r:.30}")


def _report(census: Census) -> None:
    for name, cause in census.skipped:
        _log.warning("skipped %s: %s", name, cause)
    for name in census.empty:
        advice = "; if it is a scan, run it through OCR first" if name.lower().endswith(".pdf") else ""
        _log.warning("%s holds no sentences%s", name, advice)
    _log.info("%s", census_line(census))
    if not census.sentences:
        raise InputError("the sources hold no sentences")
