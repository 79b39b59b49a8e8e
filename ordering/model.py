"""A trained model, ready to order text."""

import logging
import math
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, overload

from ordering import pipeline
from ordering.arguments import Key, as_request
from ordering.errors import InputError, ResourceError
from ordering.methods.method import Method
from ordering.methods.spec import Spec
from ordering.methods.toolbox import Toolbox, ToolChoice
from ordering.model_folder import Manifest, read_manifest
from ordering.pipeline import Request, Scored
from ordering.result import Result
from ordering.search.settings import check_count
from ordering.search.solve import Solution, solve
from ordering.untrained import locate

T = TypeVar("T")
AnyText = Iterable[Any] | Mapping[str, Any]

BATCH = 256

_MOST_ORDERS = 1000  # looked through for ones that read differently

_log = logging.getLogger(__name__)
_loading = threading.Lock()


class Model:
    """Made by `load` or `train`. Safe to share between threads. Closing it stops any server that it started."""

    def __init__(self, folder: Path, choice: ToolChoice, *, spec: Spec | None = None) -> None:
        self._folder = folder
        self._manifest = manifest = read_manifest(folder)
        self._spec = spec or _stored_spec(manifest, folder)
        self._search = self._spec.search(manifest.seed)
        self._tools = Toolbox(choice, seed=manifest.seed, formats=manifest.learners)
        self._method = self._spec.create(self._tools, manifest.seed)
        self._method.load(folder)
        self._warned_of_motion = False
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
        self._tools.close()

    def order(
        self,
        sentences: Iterable[T],
        motion: str | None = None,
        *,
        key: Callable[[T], str] | None = None,
        first: int | None = None,
        last: int | None = None,
        before: Sequence[tuple[int, int]] = (),
        chains: Sequence[Sequence[int]] = (),
        top: int = 1,
        explain: bool = False,
    ) -> Result[T]:
        """Order one text. Sentences are strings, mappings with "text", or anything that `key` turns into a string.

        The pins index `sentences` from 0: `before` holds pairs, and each of `chains` keeps its relative order.
        """
        text = {
            "sentences": sentences,
            "motion": motion,
            "first": first,
            "last": last,
            "before": before,
            "chains": chains,
        }
        (answer,) = self.order_many([text], key=key, errors="return", top=top, explain=explain)
        if isinstance(answer, InputError):
            raise answer
        return answer

    @overload
    def order_many(
        self,
        paragraphs: Iterable[AnyText],
        *,
        key: Key | None = None,
        errors: Literal["raise"] = "raise",
        top: int = 1,
        explain: bool = False,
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
    ) -> Iterator[Result[Any] | InputError]: ...

    def order_many(
        self,
        paragraphs: Iterable[AnyText],
        *,
        key: Key | None = None,
        errors: Literal["raise", "return"] = "raise",
        top: int = 1,
        explain: bool = False,
    ) -> Iterator[Result[Any] | InputError]:
        """Order texts lazily, a batch at a time, in input order. Each is a list, or a mapping like a JSON Lines record.

        With errors="return", a bad text gives its InputError in its place and the rest go on.
        """
        if errors not in ("raise", "return"):
            raise InputError(f'errors must be "raise" or "return", not {errors!r}')
        if isinstance(paragraphs, str | bytes | Mapping) or not isinstance(paragraphs, Iterable):
            raise InputError(
                f"order_many takes a list of texts, not {type(paragraphs).__name__}; for one text use order"
            )
        check_count("top", top, 1)

        def answers(remaining: Iterator[AnyText]) -> Iterator[Result[Any] | InputError]:
            while batch := list(islice(remaining, BATCH)):
                yield from self._order_batch(batch, key, top, explain)

        return answers(iter(paragraphs)) if errors == "return" else _raising(answers(iter(paragraphs)))

    def _order_batch(
        self, batch: Sequence[AnyText], key: Key | None, top: int, explained: bool
    ) -> Iterator[Result[Any] | InputError]:
        entries = [self._admit(paragraph, key) for paragraph in batch]
        admitted = [entry for entry in entries if not isinstance(entry, InputError)]
        results = self._each(
            [request for _, request in admitted],
            lambda place, scored: self._result(admitted[place][0], scored, top, explained),
        )
        return (entry if isinstance(entry, InputError) else next(results) for entry in entries)

    def _admit(self, paragraph: AnyText, key: Key | None) -> tuple[list[Any], Request] | InputError:
        try:
            items, request = as_request(paragraph, key)
            pipeline.check_request(request, self._method._max_sentences)
        except InputError as error:
            return error
        return items, request

    def _each(
        self, requests: Sequence[Request], answer: Callable[[int, Scored], T]
    ) -> Iterator[T | InputError]:
        """`answer` takes a request's place and scores. A text that the method or search refuses costs no other."""
        try:
            together = self._score(requests)
        except InputError:
            together = None
        for place, request in enumerate(requests):
            try:
                yield answer(place, together[place] if together else self._score([request])[0])
            except InputError as error:
                yield error

    def _score(self, requests: Sequence[Request]) -> list[Scored]:
        self._warn_of_missing_motion(requests)
        return pipeline.score(self._method, requests)

    def _warn_of_missing_motion(self, requests: Sequence[Request]) -> None:
        lacks_motion = any(request.motion is None and len(request.sentences) > 1 for request in requests)
        if lacks_motion and self._method._expects_motion and not self._warned_of_motion:
            self._warned_of_motion = True
            _log.warning("%s compares sentences with the motion, and a text has none", self._spec.name)

    def _result(self, items: Sequence[T], scored: Scored, top: int, explained: bool) -> Result[T]:
        def result_of(solution: Solution) -> Result[T]:
            order = list(scored.as_requested(solution.order))
            return Result(
                order, [items[index] for index in order], solution.value, solution.exact, self.signature
            )

        best, *others = self._best_readings(scored, top)
        result = replace(result_of(best), alternatives=tuple(map(result_of, others)))
        if not explained:
            return result
        from ordering.explanation import explain

        return replace(result, explanation=explain(self._method, scored, best.order))

    def _best_readings(self, scored: Scored, top: int) -> list[Solution]:
        """Orders that only swap copies of a sentence read the same, so they count as one."""
        texts = [sentence.text for sentence in scored.paragraph.sentences]
        swaps = math.prod(map(math.factorial, Counter(texts).values()))
        wanted = min(1 + (top - 1) * swaps, max(top, _MOST_ORDERS))
        readings: dict[tuple[str, ...], Solution] = {}
        for solution in solve(scored.scores, scored.pins, self._search, top=wanted):
            readings.setdefault(tuple(texts[index] for index in solution.order), solution)
        return list(readings.values())[:top]


def _stored_spec(manifest: Manifest, folder: Path) -> Spec:
    try:
        spec = Spec.parse(manifest.method)
        implied = {name: setting.if_absent for name, setting in spec.declared.items() if setting.if_absent}
        return spec.changing(implied | manifest.settings, manifest.without)
    except InputError as error:
        raise ResourceError(f"the model in {folder} cannot be used here: {error}") from error


def _raising(answers: Iterator[Result[Any] | InputError]) -> Iterator[Result[Any]]:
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
    """Load a model by name or from a folder. `corenlp` is the address of your own server.

    A method that learns nothing needs no training: pass its class, or its name such as `module:Class`.
    """
    choice = ToolChoice(ranker, classifier, corenlp)
    folder, spec = locate(model, choice)
    return Model(folder, choice, spec=spec)


def order(sentences: Iterable[T], motion: str | None = None, **options: Any) -> Result[T]:
    """`Model.order` with the default model, which is loaded once."""
    with _loading:
        model = _default_model()
    return model.order(sentences, motion, **options)


@cache
def _default_model() -> Model:
    return load()
