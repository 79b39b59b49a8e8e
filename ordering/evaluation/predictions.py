"""Reads another system's orders for the test texts of a split."""

import logging
import re
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, cast

import numpy as np

from ordering.corpora.corpus import Corpus, Text
from ordering.errors import BadRecord, InputError
from ordering.evaluation.folds import Split
from ordering.evaluation.runs import Prediction, Run, presented
from ordering.evaluation.significance import estimate
from ordering.permutations import kendall_tau, with_copies_in_order
from ordering.readers.formats.json_lines import read_json
from ordering.readers.input_file import InputFile
from ordering.record import Record
from ordering.search.settings import is_whole_number
from ordering.signature import signature
from wrappers.common.files import sha256_of

Invalid = Literal["refuse", "repair"]  # what to do with an answer that is not a permutation

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Answer:
    written: tuple[int, ...]  # the file's order, after any repair
    positions: tuple[int, ...]  # the same order as true positions
    fold: object
    fault: str | None = None  # why it was repaired
    counts_from_1: bool = False


def read_predictions(path: Path, corpus: Corpus, split: Split, invalid: Invalid = "refuse") -> list[Run]:
    """Return a run for each `method` in the file. Each must answer for every test text once.

    A repair keeps the first mention of each sentence, drops all else, and adds the sentences that are left out.
    """
    tested = {text.id: fold.number for fold in split.folds for text in fold.test}
    systems = _read_answers(path, corpus, invalid)
    fields = {
        "predictions": f"{path.name}@{sha256_of(path)[:12]}",
        "data": f"{corpus.name}@{corpus.digest}",
        "split": split.name,
        **({"invalid": invalid} if invalid == "repair" else {}),
    }
    runs = []
    for label, given in systems.items():
        if missing := [name for name in tested if name not in given]:
            advice = f'each "method" ({", ".join(map(repr, systems))}) needs them all; ' * (len(systems) > 1)
            raise InputError(
                f"{path}: {label} is missing {len(missing):,} of the {len(tested):,} test ids, "
                f"such as {missing[0]!r}; {advice}to score one fold, pass --split"
            )
        _check_for_mix_ups(f"{path}, {label}", [(given[name], fold) for name, fold in tested.items()])
        predictions = [
            Prediction(name, fold, given[name].positions, invalid=bool(given[name].fault))
            for name, fold in tested.items()
        ]
        runs.append(Run(label, signature(fields), predictions))
    return runs


def _read_answers(path: Path, corpus: Corpus, invalid: Invalid) -> dict[str, dict[str, _Answer]]:
    """Return the answers by system and by id."""
    known = {text.id: text for text in corpus.texts}
    systems: dict[str, dict[str, _Answer]] = {}
    for parsed in read_json(InputFile(path, str(path)), _prediction)[1]:
        if isinstance(parsed, BadRecord):
            raise InputError(f"{path}, {parsed}")
        record = parsed.fields
        name, label = str(record.get("id")), str(record.get("method") or path.stem)
        if name not in known:
            name = str(_as_int(record.get("id")))
        try:
            if name not in known:
                unknown = f"{corpus.name} has no text with the id {name!r}"
                raise InputError(unknown if "id" in record else "there is no id")
            if name in systems.setdefault(label, {}):
                raise InputError(f"the id {name!r} is given twice")
            systems[label][name] = answer = _parse_answer(record, known[name])
            if answer.fault and invalid == "refuse":
                advice = "--invalid repair counts and scores such answers"
                raise InputError(f"{answer.fault}; {'count from 0' if answer.counts_from_1 else advice}")
        except InputError as error:
            raise InputError(f"{path}, line {parsed.line}: {error}") from error
    if not systems:
        raise InputError(f"{path} holds no predictions")
    return systems


def _check_for_mix_ups(place: str, given: Sequence[tuple[_Answer, int]]) -> None:
    """Refuse or warn of mistakes that would give believable, wrong figures."""
    if (from_1 := sum(each.counts_from_1 for each, _ in given)) > sum(not each.fault for each, _ in given):
        raise InputError(f"{place}: {from_1:,} of the {len(given):,} orders count from 1; count from 0")
    if strays := sum(is_whole_number(each.fold) and each.fold != fold for each, fold in given):
        advice = "pass the --folds, --by and --seed of the export"
        _log.warning("%s: %d predictions name another fold; %s", place, strays, advice)
    lead = estimate(np.array([kendall_tau(each.written) - kendall_tau(each.positions) for each, _ in given]))
    if lead.value > 0 and lead.p < 0.001:
        advice = 'If it lists true positions, add "positions": "true" to each line'
        _log.warning('%s: "order" is read as indices into the exported sentences. %s', place, advice)


def _prediction(value: object, line: int) -> Record:
    if not isinstance(value, dict):
        raise InputError('a prediction is an object with "id" and "order"')
    return Record((), line=line, fields={key.strip().lower(): item for key, item in value.items()})


def _as_int(value: object) -> object:
    """Return 2 for 2.0, as data frames write it, and for "2", as language models do. Leave other values alone."""
    if isinstance(value, str) and re.fullmatch("0|[1-9][0-9]{0,8}", value):
        return int(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _parse_answer(record: Mapping[str, Any], text: Text) -> _Answer:
    shown = presented(text)
    exported = [text.sentences[place] for place in shown]
    order, sentences = record.get("order"), record.get("sentences")
    if order is not None:
        named = list(map(_as_int, order)) if isinstance(order, list) else []
        fault = f"the order {reprlib.repr(order)} is not a permutation of 0 to {len(shown) - 1}"
    elif sentences is not None:
        named = _indices_of(sentences, exported)
        fault = "its sentences are not a permutation of the exported ones"
    else:
        named, fault = [], f"it has no order{': ' + str(record['error']) if 'error' in record else ''}"
    numbers = [cast(int, each) for each in named if is_whole_number(each)]
    is_sound = len(named) == len(shown) and sorted(numbers) == list(range(len(shown)))
    are_true = order is not None and str(record.get("positions")).lower() == "true"
    # What is left out follows as it was shown, which is at random: the repair cannot know the true order.
    rest = shown if are_true else range(len(shown))
    written = tuple(dict.fromkeys([*(each for each in numbers if 0 <= each < len(shown)), *rest]))
    reordered = [exported[index] for index in written]
    if is_sound and not are_true and sentences not in (None, exported, reordered):
        raise InputError(
            '"order" does not index the exported sentences; order the texts of test.jsonl, or leave it out'
        )
    positions = with_copies_in_order(
        written if are_true else [shown[index] for index in written], text.sentences
    )
    counts_from_1 = sorted(numbers) == list(range(1, len(shown) + 1))
    return _Answer(written, positions, record.get("fold"), None if is_sound else fault, counts_from_1)


def _indices_of(sentences: object, exported: Sequence[str]) -> list[object]:
    """Return each sentence's index, or None if it was not exported, or not that often."""
    unused = dict(enumerate(exported))
    order: list[object] = []
    for sentence in sentences if isinstance(sentences, list) else ():
        index = next((index for index, text in unused.items() if text == sentence), None)
        order.append(index)
        if index is not None:
            del unused[index]
    return order
