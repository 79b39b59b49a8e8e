"""CoreNLP's statistical resolver, one ordered pair a request."""

from contextlib import closing

from ordering.annotation.annotator import PIPELINES
from ordering.annotation.coreference.pair_cache import CachedResolver, Pair, Resolved, log_estimate
from ordering.annotation.coreference.resolver import Chain
from ordering.paragraph import Sentence
from wrappers.common.errors import ToolFailed
from wrappers.common.progress import progress
from wrappers.corenlp import CoreNLP, Document, Pipeline

_PARSING = PIPELINES["dependencies"]
_PIPELINE = Pipeline(
    (*_PARSING.annotators, "coref"),
    {
        **_PARSING.properties,
        "ssplit.isOneSentence": "false",
        "ssplit.eolonly": "true",
        "ner.buildEntityMentions": "true",
        "coref.algorithm": "statistical",
    },
    heap="4g",
    timeout=300,  # the first request loads the models
)
# Rough costs on two cores, for the estimate alone.
_SECONDS_TO_START = 30
_SECONDS_PER_PAIR = 0.2


class CoreNLPResolver(CachedResolver):
    def __init__(self, *, server: str | None = None) -> None:
        super().__init__()
        self._corenlp = CoreNLP(_PIPELINE, server=server)

    def identity(self) -> str:
        return self._corenlp.identity()

    def close(self) -> None:
        self._corenlp.close()

    def _line(self, sentence: Sentence) -> str:
        # Control characters could end the line, and a "<" could open a tag that joins two sentences.
        printable = "".join(c if c.isprintable() else " " for c in sentence.text.replace("<", "("))
        return " ".join(printable.split()) or "."

    def _resolve(self, pairs: list[Pair]) -> Resolved:
        log_estimate("CoreNLP", len(pairs), _SECONDS_TO_START + _SECONDS_PER_PAIR * len(pairs))
        self._corenlp.start()  # or the time that it takes would count as the first pair's
        requests = {"\n".join(pair): pair for pair in pairs}
        with (
            progress("Resolving coreference", len(pairs), unit="pair") as advance,
            closing(self._corenlp.documents(requests)) as documents,
        ):
            for request, document in documents:
                yield {requests[request]: _chains_of(document)}
                advance(1)


def _chains_of(document: Document) -> list[Chain]:
    if len(document.sentence) != 2 or not document.hasCorefAnnotation:
        raise ToolFailed(
            f"the CoreNLP server did not return two resolved sentences for {document.text[:60]!r}. "
            "It must be version 4 or later and accept the properties of each request."
        )
    places = ([mention.sentenceIndex for mention in chain.mention] for chain in document.corefChain)
    return [(sentences.count(0), sentences.count(1)) for sentences in places]
