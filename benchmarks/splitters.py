"""Scores sentence splitters on the English Golden Rules and on real prose. One that is not installed is skipped.

python -m benchmarks.splitters GOLDEN_RULES.py TREEBANK.conllu... [--errors]

The first file is `benchmarks/english_golden_rules.py` of pySBD. The others are from Universal Dependencies.
"""

import argparse
import ast
import re
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import accumulate
from pathlib import Path

Splitter = Callable[[str], list[str]]

_SPLITTERS: dict[str, Callable[[], Splitter]] = {
    "ours": lambda: import_module("ordering.readers.splitting").split_sentences,
    "sentencex": lambda: lambda text: list(import_module("sentencex").segment("en", text)),
    "pysbd": lambda: import_module("pysbd").Segmenter(language="en").segment,
    "sentencesplit": lambda: import_module("sentencesplit").Segmenter(language="en").segment,
    "yasbd": lambda: import_module("yasbd").BoundaryDetector(lang="en").segment,
    "nupunkt": lambda: import_module("nupunkt").sent_tokenize,
    "blingfire": lambda: lambda text: import_module("blingfire").text_to_sentences(text).split("\n"),
}
_FINISHED = re.compile(r"[.?!][\"”’')\]]*$")


def paragraphs(treebank: Path) -> Iterator[list[str]]:
    """Yield the runs of sentences in one paragraph. Headings and the like have no full stop, and are left out."""
    run: list[str] = []
    for line in [*treebank.read_text(encoding="utf-8").splitlines(), "# newdoc"]:
        sentence = line.removeprefix("# text = ") if line.startswith("# text = ") else None
        if sentence and _FINISHED.search(sentence):
            run.append(sentence)
        elif run and (sentence or re.match(r"# new(?:doc|par)\b(?!_)", line)):
            yield run
            run = []


def _ends(sentences: list[str]) -> set[int]:
    """Return where the sentences meet, counted without spaces, which some splitters change."""
    return set(accumulate(filter(None, [len("".join(each.split())) for each in sentences][:-1])))


def _on_prose(split: Splitter, texts: list[list[str]], show_errors: bool) -> str:
    right = found = wanted = 0
    for text in texts:
        given = list(split(" ".join(text)))
        ends, true = _ends(given), _ends(text)
        right, found, wanted = right + len(ends & true), found + len(ends), wanted + len(true)
        if show_errors and ends != true:
            print("   ", [each for each in given if each not in text])
    return f"{right / found:.1%} of ends right, {right / wanted:.1%} of {wanted:,} found"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("golden", type=Path)
    parser.add_argument("treebanks", type=Path, nargs="+")
    parser.add_argument("--errors", action="store_true", help="show the errors of our splitter alone")
    options = parser.parse_args()
    rules = ast.literal_eval(
        options.golden.read_text(encoding="utf-8").partition("GOLDEN_EN_RULES =")[2].strip()
    )
    for name, load in list(_SPLITTERS.items())[: 1 if options.errors else None]:
        started = time.process_time()
        try:
            split = load()
            list(split("It rained. We left."))
        except ImportError:
            continue
        start_up = time.process_time() - started
        failed = [
            number
            for number, (text, sentences) in enumerate(rules, 1)
            if [each.strip() for each in split(text)] != sentences
        ]
        print(
            f"{name}: starts in {start_up:.3f} s; {len(rules) - len(failed)} of {len(rules)} rules; fails {failed}"
        )
        for treebank in options.treebanks:
            print(f"  {treebank.name}: {_on_prose(split, list(paragraphs(treebank)), options.errors)}")


if __name__ == "__main__":
    main()
