import ordering
from ordering.features.values import BUILTIN_VALUES, read_values
from ordering.speeches.arguments.stance import StanceModel
from ordering.speeches.index import open_index
from ordering.speeches.motion import analyse
from ordering.speeches.paper.compose import PaperWriter
from ordering.speeches.paper.extractors.registry import extractor_named
from tests.needs import ROOT, need

EXAMPLES = ROOT / "examples" / "sources"

HARMS = [
    "Gambling causes addiction in young players.",
    "Gambling increases debt in many households.",
    "Gambling does not create lasting jobs.",
    "A ban on gambling reduces crime in seaside towns.",
]
BENEFITS = [
    "Gambling creates jobs in towns that have few employers.",
    "Gambling gives pleasure to millions of careful adults.",
    "Banning gambling increases crime and fraud.",
]
NEITHER = [
    "Gambling was known in ancient Rome.",
    "This is why gambling causes poverty.",
    "Gambling and the public health",
    "Cycling improves the health of commuters.",
]


def write(sources, motion, side, extractor="patterns", paragraphs=3, sentences=7):
    """The case that the paper's pipeline makes."""
    index = open_index(sources)
    writer = PaperWriter(index, read_values(BUILTIN_VALUES), extractor_named(extractor), ordering.load())
    return writer.write(analyse(motion), side, paragraphs, sentences)


def said(speech):
    """The sentences of a public `Speech`."""
    return [sentence["text"] for paragraph in speech.paragraphs for sentence in paragraph["sentences"]]


def quoted(speech):
    return [each.quote.text for point in speech.points for each in point.sentences]


def need_models():
    """Return the options that choose the method `arguments`, whose models `ordering tools install` fetches."""
    try:
        StanceModel(offline=True)
    except ordering.ResourceError as error:
        need(False, str(error))
    return {"method": "arguments", "model": "lite"}
