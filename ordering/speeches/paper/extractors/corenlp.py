"""The extractor `corenlp` (Yanase et al. 2015, section 7): reads relations and negation from a dependency parse."""

from collections.abc import Collection, Sequence

from ordering.annotation.annotator import Annotator
from ordering.paragraph import Sentence
from ordering.signature import corenlp_field
from ordering.speeches.paper.extractors import patterns
from ordering.speeches.paper.extractors.base import Extractor
from ordering.speeches.paper.finding import (
    ABSENCES,
    CONCESSIONS,
    DENIALS,
    DUTIES,
    LESSENING,
    Finding,
    news_of_verb,
    sign_of,
)
from ordering.speeches.paper.marking import Marked, Marker
from ordering.speeches.words import NEGATIONS, PROMOTE, SHIELDS, SUPPRESS, tokens_of

_SUBJECTS = ("nsubj", "csubj", "nsubj:pass", "csubj:pass")
_WITHIN_A_PHRASE = ("compound", "amod", "nmod", "nmod:poss", "conj", "appos", "acl", "dep")
_OBJECTS = ("obj", "xcomp", "ccomp", "nmod", "compound", "nsubj:pass")
_NEW_CLAUSES = ("conj", "parataxis", "advcl", "acl:relcl")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_LATER_CLAUSE = 0.7


class CoreNLPExtractor(Extractor):
    name = "corenlp"

    def __init__(self, server: str | None = None) -> None:
        self._annotator = Annotator("dependencies", server=server)

    def identity(self) -> str:
        return f"{self.name}-{corenlp_field(self._annotator.identity())}"

    def find(self, texts: Sequence[str], marker: Marker) -> list[Finding]:
        return [
            _find(
                parse, marker.mark([_normalise_token(word) for word in parse.words]), marker.motion.polarity
            )
            for parse in self._annotator.annotate(texts)
        ]

    def close(self) -> None:
        self._annotator.close()


def _normalise_token(word: str) -> str:
    if word.lower() in ("n't", "n’t"):
        return "not"
    tokens = tokens_of(word)
    return tokens[0] if len(tokens) == 1 else word


def _find(parse: Sentence, sentence: Marked, polarity: int) -> Finding:
    """Do as `patterns.find` does, but from a parse. `sentence` marks the parse's own tokens."""
    if -1 not in parse.heads:
        return Finding(0, 0.0, has_verb=False)
    tree = _Tree(parse, sentence)
    root = parse.heads.index(-1)
    has_verb = any(tag in _FINITE for tag in parse.tags) or any(each in _SUBJECTS for each in parse.relations)
    places = [at for at in range(len(parse.words)) if not tree.is_conceded(at)]
    bans = {at for at in places if sentence.curbs[at] and polarity < 0 and tree.is_noun(at)}
    starts = [at for at in places if sentence.sides[at] or at in bans]
    if not starts:
        return Finding(0, tree.sentiment(root), has_verb=has_verb)
    for start in starts:
        mention, phrase = tree.mention_from(start)
        if (verb := tree.verb_caused_by(phrase)) is None:
            continue
        if parse.relations[phrase].endswith(":pass") and sentence.curbs[verb]:  # "smoking should be banned"
            return Finding(-mention, tree.sentiment(verb, ignored={phrase}, as_mention=True), "is")
        if sentiment := tree.sentiment(verb, ignored={phrase}):
            denied = tree.is_denied_above(verb)
            return Finding(mention, -sentiment if denied else sentiment, patterns.relation_of(sentence, verb))
    # The tagger often takes "smoking causes disease" for three nouns, and then the tree holds no relation.
    mistagged = (
        parse.tags[at + 1].startswith("NN") and sentence.bases[at + 1] in PROMOTE | SUPPRESS
        for at in starts
        if at + 2 < len(parse.tags)
    )
    if any(mistagged):
        return patterns.find(sentence, polarity)
    mention, phrase = tree.mention_from(starts[0])
    return Finding(mention, tree.sentiment(root, ignored={phrase} - {root}), has_verb=has_verb)


class _Tree:
    def __init__(self, parse: Sentence, sentence: Marked) -> None:
        self._heads, self._relations, self._tags = parse.heads, parse.relations, parse.tags
        self._sentence, self._words, self._bases = sentence, sentence.words, sentence.bases
        self._children: list[list[int]] = [[] for _ in parse.heads]
        for child, head in enumerate(parse.heads):
            if head >= 0:
                self._children[head].append(child)

    def is_noun(self, node: int) -> bool:
        return self._tags[node].startswith("NN")

    def is_conceded(self, node: int) -> bool:
        """Return whether a word lies in a clause such as "although smoking relaxes people"."""
        while self._heads[node] >= 0:
            if self._concedes(node):
                return True
            node = self._heads[node]
        return False

    def mention_from(self, node: int) -> tuple[int, int]:
        """Return the sign of the mention at a word, and the head of its phrase."""
        mention, curbed = self._sentence.sides[node] or 1, False
        while True:
            lacking = any(self._words[child] in ABSENCES | LESSENING for child in self._children[node])
            if not curbed and (self._curbs(node) or lacking):
                mention, curbed = -mention, True
            head, relation = self._heads[node], self._relations[node]
            acted_on = relation in ("obj", "obl") and (self._tags[head] == "VBG" or self._curbs(head))
            if head < 0 or not (acted_on or (relation in _WITHIN_A_PHRASE and not self._is_predicate(head))):
                return mention, node
            node = head

    def verb_caused_by(self, phrase: int) -> int | None:
        """Return the verb that a phrase is the subject or the means of."""
        head, relation = self._heads[phrase], self._relations[phrase]
        marks = {self._words[child] for child in self._children[phrase]}
        is_means = relation in ("obl", "obl:agent", "advcl") and bool(marks & {"by", "through", "without"})
        return head if relation in _SUBJECTS or is_means else None

    def is_denied_above(self, verb: int) -> bool:
        """Return whether a verb's clause is denied, as in "There is no evidence that ..."."""
        head = self._heads[verb]
        is_reported = self._relations[verb] in ("ccomp", "acl", "csubj")
        return is_reported and (self._is_negated(head) or self._words[head] in DENIALS)

    def sentiment(self, node: int, ignored: Collection[int] = (), *, as_mention: bool = False) -> float:
        """Return the sentiment of a subtree: that of its words, reversed by suppressing verbs and by negation."""
        objects = others = later = 0.0
        lessened = spoiled = False
        for child in self._children[node]:
            relation = self._relations[child]
            if child in ignored or self._concedes(child):
                continue
            is_modifier = relation in ("amod", "advmod") and not self._children[child]
            if is_modifier and self._bases[child] in SUPPRESS:
                lessened = not lessened  # "fewer deaths"
                continue
            sentiment = self.sentiment(child, ignored)
            spoiled = spoiled or (relation == "amod" and sentiment < 0)  # "poor health"
            is_object = relation == "obl" and self._is_marked(child, "of", "to", "on", "upon")
            is_threat = relation == "obl" and self._is_marked(child, "from", "against")
            if relation in _NEW_CLAUSES and not self.is_noun(child):
                later += _LATER_CLAUSE * sentiment
            elif relation in _OBJECTS or is_object:
                objects += sentiment
            elif is_threat and not self._suppresses(node):  # "protects workers from disease"
                others += -sentiment if self._sentence.signs[node] > 0 else sentiment
            else:
                others += sentiment
        own = 0 if as_mention or self._curbs(node) else self._sentence.signs[node]
        if self._suppresses(node) and not as_mention:
            total = -objects or (news_of_verb(self._bases[node]) or own) or -sign_of(others)
        elif self._words[node] == "not" and objects:  # "fails to protect"
            total = -objects
        else:
            objects = max(objects, 0) if self._bases[node] in SHIELDS else objects
            total = (min(own, 0) if spoiled else own) + objects + others or news_of_verb(self._bases[node])
        if not total and any(self._words[child] in DUTIES for child in self._children[node]):
            total = 0.5
        if lessened:
            total = -total
        return (-total or -0.5 if self._is_negated(node) else total) + later

    def _suppresses(self, node: int) -> bool:
        return self._bases[node] in SUPPRESS and not self._sentence.sides[node]

    def _curbs(self, node: int) -> bool:
        """Return whether the word acts against the subject itself, or is a bare "the ban"."""
        acts = self._sentence.curbs[node] or self._words[node] in LESSENING | ABSENCES
        on_subject = any(self._sentence.sides[max(0, node - 1) : node + 5])
        is_ban = self.is_noun(node) and self._sentence.curbs[node]
        return is_ban or (acts and on_subject and not self._is_effect(node))

    def _is_effect(self, verb: int) -> bool:
        """Return whether the subject is what does the curbing, as in "smoking restricts breathing"."""
        subjects = (child for child in self._children[verb] if self._relations[child] in ("nsubj", "csubj"))
        return any(self._sentence.sides[child] for child in subjects)

    def _is_predicate(self, node: int) -> bool:
        return any(self._relations[child] == "cop" for child in self._children[node])

    def _is_marked(self, node: int, *marks: str) -> bool:
        markers = (child for child in self._children[node] if self._relations[child] in ("case", "mark"))
        return any(self._words[child] in marks for child in markers)

    def _concedes(self, node: int) -> bool:
        return self._relations[node] in ("advcl", "obl") and self._is_marked(node, *CONCESSIONS)

    def _is_negated(self, node: int) -> bool:
        negations = (child for child in self._children[node] if self._words[child] in NEGATIONS)
        return sum(self._words[at + 1 : at + 2] not in (["only"], ["just"]) for at in negations) % 2 == 1
