"""A method that logs what it is given, and waits while a text says "wait" and the gate's file exists."""

import json
import os
import time
from pathlib import Path

from tests.methods.simple import Alphabetical


class Gated(Alphabetical):
    def score_many(self, paragraphs):
        folder = Path(os.environ["GATE_FOLDER"])
        texts = [" ".join(sorted(each.text for each in paragraph.sentences)) for paragraph in paragraphs]
        with (folder / "log").open("a") as log:
            log.write(json.dumps({"process": os.getpid(), "texts": texts}) + "\n")
        while "wait" in "".join(texts) and (folder / "gate").exists():
            time.sleep(0.02)
        return super().score_many(paragraphs)
