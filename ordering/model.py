"""A trained model, ready to order text."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, overload

import numpy as np

from ordering import pipeline
from ordering.best_order import as_result, best_readings
from ordering.critique import critique
from ordering.errors import InputError, ResourceError
from ordering.grouping import grouped
from ordering.insertion import insertion, with_new_sentence
from ordering.limits import MAX_TOP_IN_A_CALL
from ordering.methods.method import Method
from ordering.methods.spec import Spec
from ordering.methods.toolbox import Toolbox, ToolChoice
from ordering.model_lookup import locate
from ordering.pipeline import Scored
from ordering.readers.record_parser import Key, RecordParser, parse_options
from ordering.record import Record
from ordering.record_checks import check_record
from ordering.result import Critique, Insertion, Result
from ordering.search.settings import check_count
from ordering.storage.model_folder import Manifest, read_manifest
from ordering.strays import find_stray
from ordering.suitability import Suitability
from wrappers.drivers.interface import Floats

T = TypeVar("T")
AnyText = Record | Iterable[Any] | Mapping[str, Any] | InputError
Errors = Literal["raise", "return"]

BATCH = 256

_loading = threading.Lock()


class Model:
    """A trained model, made by `load` or `train`. It is safe to share between threads, and is a context manager.

    Attributes:
        signature: Names the model's data, settings and tools.
        folder: Where it is stored.
        held_out: What `train` measured on the texts that it kept back: their number (`texts`), the model's
            `scores` and those of `chance`. Empty if it kept none.
    """

    def __init__(self, folder: Path, choice: ToolChoice, *, spec: Spec | None = None) -> None:
        manifest = read_manifest(folder)
        self.folder = folder
        self.held_out: Mapping[str, Any] = manifest.held_out
        self._spec = spec or _stored_spec(manifest, folder)
        self._search = self._spec.search(manifest.seed)
        self._tools = Toolbox(choice, seed=manifest.seed, formats=manifest.learners)
        self._method = self._spec.create(self._tools, manifest.seed)
        self._method.load(folder)
        self._suitability = Suitability(
            self._spec.name, expects_motion=self._method._expects_motion, expects_english=manifest.english
        )
        # The stored signature names the tools of training. Those that now differ are added to it.
        now = self._spec.identities(self._method).items()
        stored = manifest.signature.split("|")
        self.signature = "|".join(
            stored + [f"now-{name}:{tool}" for name, tool in now if f"{name}:{tool}" not in stored]
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<ordering.Model {self.signature}>"

    def close(self) -> None:
        """Stop any server that the model started.

        Example:
            >>> ordering.load().close()
        """
        self._tools.close()

    def order(
        self,
        sentences: Iterable[T] | Record,
        motion: str | None = None,
        *,
        key: Callable[[T], str] | None = None,
        first: int | None = None,
        last: int | None = None,
        before: Sequence[tuple[int, int]] = (),
        chains: Sequence[Sequence[int]] = (),
        top: int = 1,
        explain: bool = False,
        blocks: Sequence[Sequence[int]] = (),
        group: bool = False,
    ) -> Result[T]:
        """Put the sentences of one text in order.

        Args:
            sentences: Strings, mappings with "text", or any objects if there is a `key`. Or a `Record`, to which
                the motion and pins are added as by `Record.with_options`.
            motion: The debate motion that the text argues about.
            key: Returns the text of a sentence object.
            first: The index of the sentence that must open the text. Indices count from 0.
            last: The index of the sentence that must close it.
            before: Pairs (a, b): sentence a comes somewhere before b.
            chains: Runs of sentences that keep their relative order.
            top: How many orders to find. All but the best are the result's `alternatives`.
            explain: Whether to say how sure each link is, and why.
            blocks: Runs of sentences that keep their order and stay together, such as whole paragraphs.
            group: Whether to sort the sentences into topics, and order each as a paragraph. It needs `top` to be 1.

        Returns:
            The best order that obeys the pins.

        Raises:
            InputError: The text is empty or past the model's limits, or no order obeys the pins.
            ToolError: A program that the model needs is missing or failed.

        Example:
            >>> hits = [{"body": "So it should be banned."}, {"body": "Gambling ruins families."}]
            >>> ordering.load().order(hits, key=lambda hit: hit["body"], last=0).order
            [1, 0]
        """
        text = _with_options(
            sentences, motion=motion, first=first, last=last, before=before, chains=chains, blocks=blocks
        )
        return _only(self.order_many([text], key=key, errors="return", top=top, explain=explain, group=group))

    @overload
    def order_many(
        self,
        paragraphs: Iterable[AnyText],
        *,
        key: Key | None = None,
        errors: Literal["raise"] = "raise",
        top: int = 1,
        explain: bool = False,
        group: bool = False,
    ) -> Iterator[Result[Any]]: ...

    @overload
    def order_many(
        self,
        paragraphs: Iterable[AnyText],
        *,
        key: Key | None = None,
        errors: Literal["return"],
        top: int = 1,
        explain: bool = False,
        group: bool = False,
    ) -> Iterator[Result[Any] | InputError]: ...

    def order_many(
        self,
        paragraphs: Iterable[AnyText],
        *,
        key: Key | None = None,
        errors: Errors = "raise",
        top: int = 1,
        explain: bool = False,
        group: bool = False,
    ) -> Iterator[Result[Any] | InputError]:
        """Order many texts, lazily, reading 256 at a time.

        Args:
            paragraphs: The texts. Each is a list of sentences, a mapping like a JSON Lines record, or what
                `read` yields.
            key: Returns the text of a sentence object.
            errors: With "return", a bad text gives its InputError in its place, and the rest go on.
            top: As for `order`, unless a record has its own.
            explain: As for `order`, unless a record has its own.
            group: As for `order`.

        Returns:
            A result for each text, in input order.

        Raises:
            InputError: A text cannot be ordered, and `errors` is "raise".
            ToolError: A program that the model needs is missing or failed.

        Example:
            >>> texts = [{"text": "So ban them. Cars are loud.", "first": 1}, []]
            >>> good, bad = ordering.load().order_many(texts, errors="return")
            >>> good.sentences, str(bad)
            (['Cars are loud.', 'So ban them.'], 'there are no sentences to order')
        """
        check_count("top", top, 1, MAX_TOP_IN_A_CALL)

        def answer(record: Record, scored: Scored) -> Result[Any]:
            explained = explain if record.explain is None else record.explain
            if not group:
                return self._result(record, scored, record.top or top, explained)
            if (record.top or top) > 1:
                raise InputError("grouping gives one answer, so it cannot be combined with top")

            def order(part: Record) -> Result[Any]:
                return self._result(part, pipeline.score(self._method, [part])[0], 1, explained)

            return grouped(record, scored, self._affinities(scored), self._search, order)

        return self._answer_many(paragraphs, key, errors, answer)

    def score(
        self,
        sentences: Iterable[T] | Record,
        motion: str | None = None,
        *,
        key: Callable[[T], str] | None = None,
    ) -> Critique[T]:
        """Say how good the given order of one text is, and suggest a move if one clearly helps.

        Args:
            sentences: As for `order`, in the order to be judged. A `Record`'s pins bind the suggestion.
            motion: The debate motion that the text argues about.
            key: Returns the text of a sentence object.

        Returns:
            The order's score and percentile, the model's own order, and the move.

        Raises:
            InputError: The text is empty or past the model's limits.
            ToolError: A program that the model needs is missing or failed.

        Example:
            >>> ordering.load().score(["Gambling ruins families.", "So it should be banned."]).tau
            1.0
        """
        return _only(self.score_many([_with_options(sentences, motion=motion)], key=key, errors="return"))

    def score_many(
        self, paragraphs: Iterable[AnyText], *, key: Key | None = None, errors: Errors = "raise"
    ) -> Iterator[Critique[Any] | InputError]:
        """Score the given orders of many texts, lazily, reading 256 at a time.

        Args:
            paragraphs: As for `order_many`.
            key: Returns the text of a sentence object.
            errors: With "return", a bad text gives its InputError in its place, and the rest go on.

        Returns:
            A critique of each text, in input order.

        Raises:
            InputError: A text cannot be scored, and `errors` is "raise".
            ToolError: A program that the model needs is missing or failed.

        Example:
            >>> [each.percentile for each in ordering.load().score_many([["It rained."]])]
            [1.0]
        """

        def answer(record: Record, scored: Scored) -> Critique[Any]:
            best, margins = self._result(record, scored), self.held_out.get("margins")
            stray = find_stray(scored, self._affinities(scored), calibrated=self._method._calibrated)
            return critique(record, scored, best, margins, stray)

        return self._answer_many(paragraphs, key, errors, answer)

    def insert(
        self,
        sentences: Iterable[T] | Record,
        new: T,
        motion: str | None = None,
        *,
        key: Callable[[T], str] | None = None,
    ) -> Insertion[T]:
        """Find the place of a new sentence in one text, which keeps its order.

        Args:
            sentences: As for `order`, in their order. A `Record`'s pins rule out places.
            new: The sentence to insert.
            motion: The debate motion that the text argues about.
            key: Returns the text of a sentence object.

        Returns:
            The best position, and the probability of each.

        Raises:
            InputError: The new sentence is blank, or the text is past the model's limits.
            ToolError: A program that the model needs is missing or failed.

        Example:
            >>> ordering.load().insert(["Step 1: Boil water.", "Step 3: Pour."], "Step 2: Add tea.").position
            1
        """
        text = _with_options(sentences, motion=motion)
        if isinstance(text, Record):
            text = replace(
                text, _new=RecordParser(key=key, inserting=True).parse({"sentences": [], "new": new})._new
            )
        else:
            text = {**text, "new": new}
        return _only(self.insert_many([text], key=key, errors="return"))

    def insert_many(
        self, paragraphs: Iterable[AnyText], *, key: Key | None = None, errors: Errors = "raise"
    ) -> Iterator[Insertion[Any] | InputError]:
        """Insert a sentence into each of many texts, lazily, reading 256 at a time.

        Args:
            paragraphs: Mappings like a JSON Lines record with the key "new", or what `read` yields for such records.
            key: Returns the text of a sentence object.
            errors: With "return", a bad text gives its InputError in its place, and the rest go on.

        Returns:
            An insertion for each text, in input order.

        Raises:
            InputError: A text has no new sentence or cannot be scored, and `errors` is "raise".
            ToolError: A program that the model needs is missing or failed.

        Example:
            >>> texts = [{"sentences": ["First, boil water."], "new": "Finally, pour."}]
            >>> [each.position for each in ordering.load().insert_many(texts)]
            [1]
        """
        answer = partial(insertion, signature=self.signature)
        return self._answer_many(paragraphs, key, errors, answer, inserting=True)

    def _answer_many(
        self,
        texts: Iterable[AnyText],
        key: Key | None,
        errors: Errors,
        answer: Callable[[Record, Scored], T],
        *,
        inserting: bool = False,
    ) -> Iterator[T | InputError]:
        """Parse, check and score each text, then `answer` it. Every public call and command comes through here."""
        if errors not in ("raise", "return"):
            raise InputError(f'errors must be "raise" or "return", not {errors!r}')
        if isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable):
            raise InputError(
                f"give a list of texts, not {type(texts).__name__}; for one text use order or score"
            )
        checked = map(
            partial(self._checked, parser=RecordParser(key=key, inserting=inserting), inserting=inserting),
            texts,
        )
        batches = iter(lambda: list(islice(checked, BATCH)), [])
        answers = (each for batch in batches for each in self._answer_batch(batch, answer))
        return answers if errors == "return" else _raising(answers)

    def _checked(self, text: AnyText, parser: RecordParser, inserting: bool) -> Record | InputError:
        if isinstance(text, InputError):
            return text
        try:
            record = text if isinstance(text, Record) else parser.parse(text)
            record = with_new_sentence(record) if inserting else record
            check_record(record, self._method._max_sentences)
        except InputError as error:
            return error
        return record

    def _answer_batch(
        self, batch: Sequence[Record | InputError], answer: Callable[[Record, Scored], T]
    ) -> Iterator[T | InputError]:
        records = [each for each in batch if isinstance(each, Record)]
        self._suitability.check(records)
        try:
            together = iter(pipeline.score(self._method, records))
        except InputError:
            # Each is then scored alone, so that a text which the method refuses costs no other.
            together = iter(())
        for each in batch:
            try:
                if isinstance(each, InputError):
                    yield each
                else:
                    yield answer(each, next(together, None) or pipeline.score(self._method, [each])[0])
            except InputError as error:
                yield error

    def _result(self, record: Record, scored: Scored, top: int = 1, explained: bool = False) -> Result[Any]:
        solutions = best_readings(scored, self._search, top)
        result = replace(as_result(record, scored, solutions, self.signature), top=top)
        if not explained:
            return result
        from ordering.explanation import explain

        return replace(result, explanation=explain(self._method, scored, solutions[0].order))

    def _affinities(self, scored: Scored) -> Floats:
        if len(scored.source) == 1:
            return np.zeros((1, 1))
        return self._method._affinities(scored.paragraph, scored.scores)


def _stored_spec(manifest: Manifest, folder: Path) -> Spec:
    try:
        spec = Spec.parse(manifest.method)
        implied = {name: setting.if_absent for name, setting in spec.declared.items() if setting.if_absent}
        return spec.changing(implied | manifest.settings, manifest.without)
    except InputError as error:
        raise ResourceError(f"the model in {folder} cannot be used here: {error}") from error


def _with_options(sentences: Iterable[Any] | Record, **options: object) -> Record | dict[str, Any]:
    if isinstance(sentences, Record):
        return sentences.with_options(**parse_options(options))
    parse_options(
        {"blocks": options.get("blocks")}
    )  # a record's own may be foreign data, but an argument is not
    return {"sentences": sentences, **options}


def _only(answers: Iterator[T | InputError]) -> T:
    (answer,) = answers
    if isinstance(answer, InputError):
        raise answer
    return answer


def _raising(answers: Iterator[T | InputError]) -> Iterator[T]:
    for number, answer in enumerate(answers):
        if isinstance(answer, InputError):
            raise InputError(f"text {number}: {answer}") from answer
        yield answer


def load(
    model: str | Path | type[Method] = "lite",
    *,
    ranker: str | Path | None = None,
    classifier: str | Path | None = None,
    corenlp: str | None = None,
) -> Model:
    """Load a model.

    Args:
        model: A model's name or folder. Or a method that learns nothing, as a class or as `module:Class`.
        ranker: The SVM-rank programs: "builtin", "liblinear" or a folder that holds them.
        classifier: The Classias programs, named in the same way.
        corenlp: The address of your own CoreNLP server. By default, a model that needs one starts it.

    Returns:
        The model, which should be closed if it may have started a server.

    Raises:
        ResourceError: There is no such model, it is damaged, or it needs an extra that is not installed.
        ToolError: A program that it needs is missing.

    Example:
        >>> with ordering.load("lite") as model:
        ...     model.order(["So it should be banned.", "Gambling ruins families."]).order
        [1, 0]
    """
    choice = ToolChoice(ranker, classifier, corenlp)
    folder, spec = locate(model, choice)
    return Model(folder, choice, spec=spec)


def order(sentences: Iterable[T] | Record, motion: str | None = None, **options: Any) -> Result[T]:
    """Put the sentences of one text in order with the default model, which is loaded once.

    Args:
        sentences: As for `Model.order`.
        motion: The debate motion that the text argues about.
        **options: The keywords of `Model.order`.

    Returns:
        The best order that obeys the pins.

    Raises:
        InputError: The text is empty or past the model's limits, or no order obeys the pins.

    Example:
        >>> ordering.order(["So it should be banned.", "Gambling ruins families."]).sentences
        ['Gambling ruins families.', 'So it should be banned.']
    """
    with _loading:
        model = _default_model()
    return model.order(sentences, motion, **options)


@cache
def _default_model() -> Model:
    return load()
