"""The benchmarks of later work that hold one text a line: NIPS abstracts, ROCStories and SIND.

Their sentences and splits stay as published, repeats included, so that scores compare.
"""

import csv

from ordering.corpora.cleaning import content_id, tidy
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.sources import Source, find, locate_all, reading


def _files(title: str, folder: str, repository: str, inside: str, **files: str) -> dict[str, Source]:
    return {
        split: Source(
            f"{title} ({split})",
            f"benchmarks/{folder}/{file}",
            f"https://github.com/{repository}",
            by_hand=f"Take {inside}/{file} from",
        )
        for split, file in files.items()
    }


FILES = {
    "nips": _files(
        "NIPS abstracts", "nips", "DeepLearnXMU/NSEG", "nips",
        train="train.lower", validation="val.lower", test="test.lower",
    ),
    "rocstories": _files(
        "ROCStories", "rocstories", "declare-lab/sentence-ordering", "data/roc",
        validation="valid.tsv", test="test.tsv",
    ),
    "sind": _files(
        "SIND", "sind", "steven640pixel/nonautoregressive-sentence-ordering", "transformers_step/data/sind",
        validation="dev.tsv", test="test.tsv",
    ),
}  # fmt: skip


def read_benchmark(name: str) -> Corpus:
    """Return the benchmark. Where its training file is optional, it is read if the user has it."""
    files = FILES[name]
    training = Source(f"{name} (train)", f"benchmarks/{name}/train.tsv", files["test"].address)
    if "train" not in files and find(training):
        files = {"train": training, **files}
    locate_all(list(files.values()))
    texts = {split: _read_split(name, split, source) for split, source in files.items()}
    splits = {split: frozenset(text.id for text in members) for split, members in texts.items()}
    return Corpus(name, tuple(text for members in texts.values() for text in members), splits)


def _read_split(name: str, split: str, source: Source) -> list[Text]:
    texts = []
    with reading(source) as path:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
        is_csv = name == "rocstories"
        rows = csv.reader(lines, delimiter="\t") if is_csv else (line.split("<eos>") for line in lines)
        for number, row in enumerate(rows, start=1):
            sentences = tuple(filter(None, map(tidy, row)))
            if len(sentences) == 1:
                raise ValueError(f"line {number} is not divided into sentences")
            if sentences:
                # The group keeps repeated lines on one side of any split that a user draws.
                texts.append(Text(f"{name}-{split}-{number}", sentences, group=content_id(name, sentences)))
        if not texts:
            raise ValueError("it is empty")
    return texts
