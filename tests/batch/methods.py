"""Methods that let a test see, stop and kill the worker that runs them."""

import json
import os
import time
from dataclasses import astuple
from pathlib import Path

import psutil

import ordering
from tests.methods.simple import Alphabetical


class Watched(Alphabetical):
    """Leaves its notes in the working folder, and obeys "Wait for PATH" and "Die."."""

    def fit(self, paragraphs, folder):
        (folder / "deep").mkdir()
        (folder / "deep" / "sign").write_text("-1")

    def load(self, folder):
        self.sign = int((folder / "deep" / "sign").read_text())
        Path("loaded.json").write_text(json.dumps([str(folder), sorted(os.listdir(folder))]))  # noqa: PTH208

    def score(self, paragraph):
        for sentence in paragraph.sentences:
            if sentence.text == "Die.":
                psutil.Process().kill()
            if sentence.text.startswith("Wait for "):
                Path(f"waiting-{os.getpid()}").touch()
                while not Path(sentence.text.removeprefix("Wait for ")).exists():
                    time.sleep(0.02)
        return ordering.Scores(precedes=self.sign * super().score(paragraph).precedes)


class ExpectsMotion(Alphabetical):
    _expects_motion = True


class Tagged(Alphabetical):
    """Its model file is the annotations that it was trained on."""

    annotations = "tags"

    def fit(self, paragraphs, folder):
        (folder / "seen.json").write_text(json.dumps([astuple(paragraph) for paragraph in paragraphs]))
