"""Makes a study: draws its texts, has each system order them, and writes the page and the key."""

import itertools
import logging
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.shuffling import drawn
from ordering.corpora.user_texts import CorpusSource, open_corpus
from ordering.errors import InputError
from ordering.evaluation.evaluate import run_systems
from ordering.evaluation.folds import By, Split, make_split
from ordering.evaluation.runs import shuffled_positions
from ordering.grading.page import as_page
from ordering.grading.study import ANSWERS_FOLDER, KEY, PAGE, Positions, Study, StudyText, System, as_json
from ordering.methods.spec import Spec, for_corpus
from ordering.methods.toolbox import ToolChoice
from ordering.model_lookup import locate
from ordering.permutations import with_copies_in_order
from ordering.signature import signature
from wrappers.common.files import write_text

# A shuffle is never the true order, so a judge would restore two sentences without reading them.
_FEWEST_SENTENCES = 3

_log = logging.getLogger(__name__)


def make_study(
    corpus: CorpusSource,
    *,
    models: Sequence[str | Path] = (),
    methods: Sequence[str] = (),
    predictions: Sequence[str | Path] = (),
    texts: int,
    max_sentences: int,
    folds: int | None = None,
    by: By = "item",
    split: str | None = None,
    seed: int = 0,
    encoding: str | None = None,
) -> Study:
    """Return a study of systems named as for `evaluate`. With no system, it is lite against random."""
    if not (models or methods or predictions):
        models, methods = ["lite"], ["random"]
    specs, found = list(map(Spec.parse, methods)), [locate(model, ToolChoice()) for model in models]
    source = open_corpus(corpus, encoding)
    specs = [for_corpus(spec, source.name) for spec in specs]
    parts = make_split(source, folds=folds or _folds_if_few(source), by=by, only=split, seed=seed)
    chosen = _draw(source, parts, texts, max_sentences, seed)
    needed = {text.id for text in chosen}
    runs = run_systems(source, parts, found, specs, predictions, ToolChoice(), seed=seed, needed=needed)
    orders = [{each.id: each.order for each in run.predictions} for run in runs]
    fields = {"data": f"{source.name}@{source.digest}", "split": parts.name, "seed": seed}
    return Study(
        source.name,
        signature(fields | {"texts": len(chosen), "max-sentences": max_sentences}),
        tuple(System(run.label, run.signature) for run in runs),
        tuple(_study_text(text, [each[text.id] for each in orders], seed) for text in chosen),
    )


def check_free(folder: Path) -> None:
    """Refuse a folder that holds a study, since answers mean nothing without their key."""
    for name in (KEY, PAGE):
        if (folder / name).exists():
            raise InputError(
                f"{folder / name} exists, and judges may be at work on it; name a new folder with -o"
            )


def write_study(study: Study, folder: Path) -> None:
    page = as_page(study)
    check_free(folder)
    (folder / ANSWERS_FOLDER).mkdir(parents=True, exist_ok=True)
    write_text(folder / KEY, as_json(study))
    write_text(folder / PAGE, page)


def _folds_if_few(corpus: Corpus) -> int | None:
    """Return one fold for each text if there are too few texts for the default five."""
    count = len({text.group or text.id for text in corpus.texts})
    if count == 1:
        raise InputError(f"a study needs two or more different texts, and {corpus.name} has one")
    return count if count < 5 else None


def _draw(corpus: Corpus, split: Split, count: int, longest: int, seed: int) -> list[Text]:
    tested = {text.id: text for fold in split.folds for text in fold.test}
    usable: dict[tuple[str, ...], Text] = {}
    for name in drawn(tested, seed):
        sentences = _as_seen(tested[name])
        if len(set(sentences)) >= _FEWEST_SENTENCES and len(sentences) <= longest:
            usable.setdefault(tuple(sorted(sentences)), tested[name])  # a copy would be the same task again
    lengths = f"{_FEWEST_SENTENCES} to {longest} sentences"
    if not usable:
        raise InputError(f"no test text of {corpus.name} has {lengths}; --max-sentences raises the limit")
    if len(usable) < count:
        _log.warning("%s has only %d different test texts of %s", corpus.name, len(usable), lengths)
    return list(usable.values())[:count]


def _as_seen(text: Text) -> tuple[str, ...]:
    """Return the sentences normalised, so that those which a browser draws alike are equal."""
    return tuple(unicodedata.normalize("NFC", " ".join(sentence.split())) for sentence in text.sentences)


def _study_text(text: Text, orders: Sequence[Positions], seed: int) -> StudyText:
    sentences = _as_seen(text)
    shuffles = (
        with_copies_in_order(shuffled_positions(f"{attempt}:{text.id}", len(sentences), seed), sentences)
        for attempt in itertools.count()
    )
    shown = next(each for each in shuffles if list(each) != sorted(each))  # or doing nothing would be right
    as_read = tuple(with_copies_in_order(order, sentences) for order in orders)
    return StudyText(text.id, text.motion, sentences, shown, as_read)
