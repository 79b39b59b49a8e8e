"""Makes a paragraph of a group of passages: one claim, and then its support."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ordering.model import Model
from ordering.speeches.arguments.chains import Chain, chains_of
from ordering.speeches.arguments.evidence import Evidence
from ordering.speeches.arguments.passages import CONCEDES
from ordering.speeches.arguments.stance import StanceModel, Verdict
from ordering.speeches.case import NEAR_DUPLICATE, NO_ROOM, NO_SIDE, Quoted
from ordering.speeches.index import Quote
from ordering.speeches.motion import Motion
from ordering.speeches.quotability import LEANS, as_prose, spoken
from ordering.speeches.sides import HEADED
from ordering.speeches.words import repeats

OFF_THE_POINT = "strays from its paragraph's point"

# All were chosen on motions that no test uses.
_CONCEDING, _IRRELEVANT = -1.0, -2.5  # log odds
_SAME_MEANING, _RELATED = 0.85, 0.2  # cosines
_OPENS_ITS_PASSAGE = 0.7
_ARGUES = 0.25  # the least force of a paragraph's best sentence; with less, it is only background
_LONG_CLAIM = 30  # words
_DETAIL = re.compile(r"\d\d|[\"“]|\bsaid\b")  # an example or a figure makes better support than a claim


@dataclass(frozen=True, eq=False)
class _Piece:
    chain: Chain
    evidence: Evidence
    verdict: Verdict  # on its first sentence alone, with a positive lean for our side


@dataclass(frozen=True, slots=True)
class Builder:
    motion: Motion
    stance: StanceModel
    model: Model

    def build(
        self, group: Sequence[Evidence], sentences: int, said: Sequence[str]
    ) -> tuple[list[Quoted], dict[Quote, str]]:
        """Return the paragraph, and why each other sentence is left out. It repeats nothing that was `said`."""
        pieces, dropped = self._pieces(group, said)
        if not any(each.evidence.headed or _force(each) >= _ARGUES for each in pieces):
            return [], dropped | {quote: NO_SIDE for each in pieces for quote in each.chain.quotes}
        embed = self.stance.encoders.embed
        vectors = dict(zip(pieces, embed([each.chain.texts[0] for each in pieces]), strict=True))
        query, leader = embed([self.motion.statement])[0], pieces[0].evidence
        theme = sum(each.vector for each in group) / len(group)

        def as_claim(piece: _Piece) -> float:
            text, opens = piece.chain.texts[0], piece.chain.quotes[0] == piece.evidence.passage.first
            meaning = float(vectors[piece] @ (query + theme))
            form = max(len(text.split()) - _LONG_CLAIM, 0) / 40 + 0.25 * bool(_DETAIL.search(text))
            return (
                _force(piece)
                + meaning
                + _OPENS_ITS_PASSAGE * opens
                + 0.15 * (piece.evidence is leader)
                - form
            )

        def as_support(piece: _Piece) -> float:
            is_next = piece.chain.quotes[0].id - 1 in {each.chain.quotes[-1].id for each in chosen}
            is_begun = piece.evidence in {each.evidence for each in chosen}
            meaning = float(vectors[piece] @ (vectors[claim] + theme))
            return 0.5 * _force(piece) + meaning + 0.3 * is_next + 0.3 * is_begun

        claim = max(pieces, key=as_claim)
        chosen: dict[_Piece, int] = {}
        left = list(pieces)
        while left:
            left.remove(piece := max(left, key=as_support) if chosen else claim)
            room = sentences - sum(chosen.values())
            size, reason = max((end for end in piece.chain.ends if end <= room), default=0), NO_ROOM
            if any(
                vectors[piece] @ vectors[each] >= _SAME_MEANING
                or repeats(piece.chain.texts[0], each.chain.texts[0])
                for each in chosen
            ):
                size, reason = 0, NEAR_DUPLICATE
            elif piece.evidence is not claim.evidence and vectors[piece] @ claim.evidence.point < _RELATED:
                size, reason = 0, OFF_THE_POINT
            dropped |= dict.fromkeys(piece.chain.quotes[size:], reason)
            chosen |= {piece: size} if size else {}
        return self._in_order(chosen), dropped

    def _pieces(
        self, group: Sequence[Evidence], said: Sequence[str]
    ) -> tuple[list[_Piece], dict[Quote, str]]:
        """Return the chains, once each sentence has been judged alone: a passage may concede before it argues."""
        quotes = [
            quote for each in group for quote, fault in each.passage.faults.items() if fault in (None, LEANS)
        ]
        texts = [as_prose(spoken(each.text), each) for each in quotes]
        sign = math.copysign(1, group[0].lean)
        verdicts = {
            quote: Verdict(sign * verdict.lean, verdict.relevance)
            for quote, verdict in zip(quotes, self.stance.judge(texts, self.motion.statement), strict=True)
        }
        pieces: list[_Piece] = []
        dropped: dict[Quote, str] = {}
        for evidence in group:
            refused = {}
            for quote in filter(verdicts.__contains__, evidence.passage.quotes):
                lean, relevance = verdicts[quote]
                if any(repeats(quote.text, each) for each in said):
                    refused[quote] = NEAR_DUPLICATE
                elif len(evidence.passage.quotes) > 1 and lean < _CONCEDING * (1 + 2 * evidence.headed):
                    refused[quote] = CONCEDES
                elif len(evidence.passage.quotes) > 1 and relevance < _IRRELEVANT:
                    refused[quote] = NO_SIDE
            chains, faults = chains_of(evidence.passage, refused)
            dropped |= faults
            pieces += [_Piece(each, evidence, verdicts.get(each.quotes[0], Verdict(0, 0))) for each in chains]
        return pieces, dropped

    def _in_order(self, chosen: dict[_Piece, int]) -> list[Quoted]:
        """Open with the claim, keep each passage in its writer's order, and let the model place the passages."""
        if not chosen:
            return []
        claim, *support = chosen
        support.sort(key=lambda each: each.chain.quotes[0].id)
        quoted = {
            piece: [
                Quoted(quote, text, _reason(piece, at, is_claim=piece is claim))
                for at, (quote, text) in enumerate(
                    zip(piece.chain.quotes[:size], piece.chain.texts, strict=False)
                )
            ]
            for piece, size in chosen.items()
        }
        runs = {
            evidence: [each for piece in pieces for each in quoted[piece]]
            for evidence, pieces in groupby(support, key=lambda each: each.evidence)
        }
        # What its writer put after the claim stays there.
        units = [quoted[claim] + runs.pop(claim.evidence, [])]
        units += sorted(runs.values(), key=lambda run: run[0].text)
        if len(units) > 2:
            texts = [" ".join(each.text for each in unit) for unit in units]
            units = [units[at] for at in self.model.order(texts, self.motion.text, first=0).order]
        return [each for unit in units for each in unit]


def _force(piece: _Piece) -> float:
    """Return how plainly a sentence argues for our side, from -1 to 1."""
    return math.tanh(piece.verdict.lean / 3) / (1 + math.exp(-piece.verdict.relevance))


def _reason(piece: _Piece, place: int, *, is_claim: bool) -> str:
    if place:
        return "continues the sentence before it"
    role = "states the point" if is_claim else "supports the point"
    return f"{role}, and {HEADED if piece.evidence.headed else 'its passage argues for this side'}"
