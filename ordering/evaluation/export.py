"""Writes our folds for another system to be tested on, and our own predictions."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from ordering.corpora.corpus import Corpus, Text
from ordering.errors import InputError
from ordering.evaluation.folds import Split
from ordering.evaluation.runs import Run, presented, true_order
from ordering.signature import signature
from wrappers.common.files import write_text

# Marks an `order` that lists true positions. Without it, `order` indexes the exported sentences.
_TRUE_POSITIONS = {"positions": "true"}
_DEVELOPMENT = "validation.jsonl"


def export(corpus: Corpus, split: Split, seed: int, folder: Path) -> list[Path]:
    def record(text: Text, fold: int, places: Iterable[int]) -> dict[str, object]:
        motion = {"motion": text.motion} if text.motion else {}
        return {
            "id": text.id,
            "fold": fold,
            **motion,
            "sentences": [text.sentences[place] for place in places],
        }

    tested = [(text, fold.number) for fold in split.folds for text in fold.test]
    files: dict[str, Iterable[Mapping[str, object]]] = {
        "test.jsonl": (record(text, number, presented(text)) for text, number in tested),
        "answers.jsonl": (
            {"id": text.id, "fold": number, "order": true_order(text)} for text, number in tested
        ),
    }
    for fold in split.folds:
        files[f"train-{fold.number}.jsonl"] = [
            record(text, fold.number, range(len(text.sentences))) for text in fold.train
        ]
    if development := _development(corpus, split):
        files[_DEVELOPMENT] = [record(text, 0, range(len(text.sentences))) for text in development]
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


def _development(corpus: Corpus, split: Split) -> list[Text]:
    """The corpus's own validation texts, unless the split trains or tests on them."""
    used = {text.id for fold in split.folds for text in (*fold.train, *fold.test)}
    ids = corpus.splits.get("validation", frozenset())
    return [text for text in corpus.texts if text.id in ids] if used.isdisjoint(ids) else []


def _earlier_export(described: Path) -> set[str]:
    try:
        return {described.name, *json.loads(described.read_bytes())["files"]}
    except (OSError, ValueError, KeyError, TypeError):
        return set()


def write_predictions(path: Path, runs: Mapping[str, Run]) -> None:
    write_lines(
        path,
        (
            {"method": label, "id": each.id, "fold": each.fold, "order": each.order, **_TRUE_POSITIONS}
            for label, run in runs.items()
            for each in run.predictions
        ),
    )


def write_lines(path: Path, records: Iterable[Mapping[str, object]]) -> None:
    write_text(path, "".join(json.dumps(record) + "\n" for record in records))
