"""Writes our folds for another system to be tested on, and our own predictions."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ordering.corpora.corpus import Corpus, Text
from ordering.errors import InputError
from ordering.evaluation.folds import Split
from ordering.evaluation.runs import Run, presented, true_order
from ordering.signature import signature
from wrappers.common.files import write_text

_DEVELOPMENT = "validation.jsonl"


def export(corpus: Corpus, split: Split, seed: int, folder: Path) -> list[Path]:
    """Write the shuffled test texts, their answers and each fold's training texts, and return the paths."""
    tested = [(text, fold.number) for fold in split.folds for text in fold.test]
    files = {
        "test.jsonl": [_record(text, number, presented(text)) for text, number in tested],
        "answers.jsonl": [
            {"id": text.id, "fold": number, "order": true_order(text)} for text, number in tested
        ],
    }
    for fold in split.folds:
        files[f"train-{fold.number}.jsonl"] = [_record(text, fold.number) for text in fold.train]
    if development := _development(corpus, split):
        files[_DEVELOPMENT] = [_record(text, 0) for text in development]
    described = folder / "export.json"
    earlier = _earlier_export(described)
    for name in (described.name, *files):
        if (folder / name).exists() and name not in earlier:
            raise InputError(f"{folder / name} exists and is not from an earlier export; name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for path in [*folder.glob("train-*.jsonl"), *folder.glob(_DEVELOPMENT)]:
        if path.name in earlier - files.keys():
            path.unlink()  # of other folds, so it would hold test texts
    fields = {"data": f"{corpus.name}@{corpus.digest}", "split": split.name, "seed": seed}
    write_text(described, json.dumps({"signature": signature(fields), "files": list(files)}, indent=1) + "\n")
    for name, records in files.items():
        write_lines(folder / name, records)
    return [folder / name for name in files]


def _record(text: Text, fold: int, order: Sequence[int] = ()) -> dict[str, object]:
    motion = {"motion": text.motion} if text.motion else {}
    sentences = [text.sentences[place] for place in order] if order else text.sentences
    return {"id": text.id, "fold": fold, **motion, "sentences": sentences}


def _development(corpus: Corpus, split: Split) -> list[Text]:
    """Return the corpus's own validation texts, unless the split trains or tests on them."""
    used = {text.id for fold in split.folds for text in (*fold.train, *fold.test)}
    ids = corpus.splits.get("validation", frozenset())
    return [text for text in corpus.texts if text.id in ids] if used.isdisjoint(ids) else []


def _earlier_export(described: Path) -> set[str]:
    try:
        return {described.name, *json.loads(described.read_bytes())["files"]}
    except (OSError, ValueError, KeyError, TypeError):
        return set()


def write_predictions(path: Path, runs: Mapping[str, Run]) -> None:
    """Write runs as `evaluate` reads them. "positions" says that each order lists true positions."""
    records = (
        {"method": label, "id": each.id, "fold": each.fold, "order": each.order, "positions": "true"}
        for label, run in runs.items()
        for each in run.predictions
    )
    write_lines(path, records)


def write_lines(path: Path, records: Iterable[Mapping[str, object]]) -> None:
    """Write the records as JSON Lines."""
    write_text(path, "".join(json.dumps(record) + "\n" for record in records))
