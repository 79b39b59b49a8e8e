"""Adds a folder of fixtures, as this version writes them: python -m tests.stored.add [FOLDER]"""

import json
import os
import re
import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import ordering
from ordering.annotation.annotator import Annotator
from ordering.corpora.registry import load_corpus
from ordering.methods.fine_tuning.base import Base, Bases
from ordering.methods.spec import BUILTIN_METHODS
from tests.methods.tiny_language_model import write_language_model
from tests.neural import tiny
from tests.stored.lite_features import fingerprints
from wrappers.corenlp.install_folder import corenlp_folder
from wrappers.corenlp.jars import corenlp_version

SAMPLE = [{"sentences": list(text.sentences), "motion": text.motion} for text in load_corpus("sample").texts]
SHORTEST = sorted(SAMPLE, key=lambda text: len(" ".join(text["sentences"][:4])))
FEW = [text | {"sentences": text["sentences"][:4]} for text in SHORTEST[:5]]
# One text was trained on, so that the counted words and pairs matter.
TESTED = [FEW[0], *SHORTEST[-2:], {"sentences": SHORTEST[30]["sentences"]}]
VARIED = [
    *SAMPLE[::4],
    *({"sentences": list(text.sentences)} for text in load_corpus("sample-news").texts[::4]),
]

VALUES = """\
[money]
sign = 1
promotes = ["pay", "price", "wage", "tax"]
suppresses = ["cost", "debt"]

[education]
sign = 1
promotes = ["school", "child", "pupil", "student"]
"""
DEBATE = {"settings": {"lexicon": "sample", "values": "own-values.toml", "cost": 1}}
OPTIONS = {
    "yanase2015": DEBATE,
    "ranking": DEBATE,
    "tan2013": {"settings": {"cost": 1}},
    "lite": {"corpus": SHORTEST[:12]},
    "neural": {
        "settings": {"base": "neural-base", "epochs": 3, "learning-rate": 0.01},
        "corpus": SHORTEST[:24],
    },
    "accurate": {
        "settings": {"base": "accurate-base", "epochs": 3, "learning-rate": 0.01},
        "corpus": SHORTEST[:24],
    },
    "language-model": {"settings": {"language-model": "language-model-base"}},
    "yanase2015-liblinear": DEBATE | {"ranker": "liblinear", "classifier": "liblinear"},
}


def write_bases():
    words = Counter(
        re.findall(r"\w+", " ".join(each for text in SAMPLE for each in text["sentences"]).lower())
    )
    with patch.multiple(tiny, WIDTH=8, PIECES=[*tiny.SPECIAL, ".", *dict(words.most_common(150))]):
        tiny.write_base(Path("neural-base"))
        tiny.write_albert(Path("accurate-base"))


def train_all():
    """In the current folder, so that no setting holds an absolute path."""
    Path("own-values.toml").write_text(VALUES)
    write_bases()
    write_language_model(Path("language-model-base"))
    answers = {}
    for name in (*BUILTIN_METHODS, "yanase2015-liblinear"):
        options = {"corpus": FEW, "ranker": "builtin", "classifier": "builtin"} | OPTIONS.get(name, {})
        with (
            patch.object(Bases, "named", lambda _, name: Base(name, Path(name))),
            patch.multiple("ordering.methods.accurate.network", _SENTENCE_WIDTH=16, _PAIR_WIDTH=8),
            patch.multiple("ordering.methods.neural.network", _SENTENCE_WIDTH=16, _PAIR_WIDTH=8),
            ordering.train(
                method=name.removesuffix("-liblinear"), output=name, held_out=False, **options
            ) as model,
        ):
            answers[name] = [{"order": each.order, "score": each.score} for each in model.order_many(TESTED)]
    Path("own-values.toml").unlink()
    for log in Path().rglob("*.log"):
        log.unlink()
    return answers


def add(folder):
    with TemporaryDirectory() as scratch:
        home, draft = Path(scratch, "home"), Path(scratch, "draft")
        home.mkdir()
        draft.mkdir()
        (home / "corenlp").symlink_to(corenlp_folder())
        with patch.dict(os.environ, ORDERING_HOME=str(home)), chdir(draft):
            with Annotator("dependencies") as annotator:
                annotator.annotate(
                    [
                        each
                        for text in FEW + TESTED
                        for each in (*text["sentences"], text.get("motion"))
                        if each
                    ]
                )
            recorded = {"corenlp": corenlp_version(), "texts": TESTED, "answers": train_all()}
        recorded["lite features"] = {"texts": VARIED, "sums": fingerprints(draft / "lite", VARIED)}
        (draft / "recorded.json").write_text(json.dumps(recorded) + "\n")
        with closing(sqlite3.connect(home / "annotations.sqlite")) as database:
            database.execute("VACUUM INTO ?", [str(draft / "annotations.sqlite")])
        shutil.copytree(draft, folder)


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name(ordering.__version__)
    if target.exists():
        sys.exit(f"{target} exists, and fixtures are never made again")
    add(target.absolute())
