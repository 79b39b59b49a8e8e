import dataclasses
import random

import numpy as np
import pytest

from ordering.annotation.coreference.registry import open_resolver
from ordering.annotation.coreference.resolver import count_chains
from ordering.errors import InputError
from ordering.paragraph import Sentence
from tests.coreference.sentences import both_ways, organisation, parsed, person, place, pronoun, thing

RULES = open_resolver("rules")
NONE, ONE = [0, 0], [1, 2]
ANNA = person("Anna Berg")

ONE_WAY = [
    (ANNA, pronoun("She")),
    (person("Mr Berg"), pronoun("He")),
    (thing("A biologist"), pronoun("She")),
    (thing("A bridge"), pronoun("It")),
    (thing("bridges"), pronoun("They")),
    (organisation("Norvik"), pronoun("They")),
    (ANNA, person("Berg")),
    (ANNA, person("Ms Berg")),
    (ANNA, person("Anna")),
    (organisation("Norvik Steel Corp"), organisation("Norvik Steel")),
    (organisation("Norvik Corp"), organisation("Norvik")),
    (organisation("Norvik Steel Works"), organisation("NSW")),
    (organisation("Norvik"), thing("The company")),
    (organisation("Harbour Bank"), thing("The bank")),
    (organisation("Harbour Bank"), organisation("The Bank")),
    (place("Chile"), thing("The country")),
    (thing("A bridge"), thing("The bridge")),
    (thing("The old bridge"), thing("The bridge")),
    (thing("A new bridge"), thing("The new bridge")),
]
NEITHER_WAY = [
    (person("Mr Berg"), pronoun("She")),
    (thing("A widow"), pronoun("He")),
    (ANNA, pronoun("It")),
    (ANNA, pronoun("They")),
    (ANNA, pronoun("I")),
    (thing("A bridge"), pronoun("He")),
    (thing("A bridge"), pronoun("They")),
    (thing("bridges"), pronoun("It")),
    (pronoun("He"), pronoun("She")),
    (ANNA, person("Tom Berg")),
    (thing("A bridge"), thing("A bridge")),
    (thing("The bridges"), thing("The bridge")),
    (thing("The old bridge"), thing("The new bridge")),
]


def texts_of(value):
    return value.text


@pytest.mark.parametrize(("first", "second"), ONE_WAY, ids=texts_of)
def test_an_antecedent_must_come_first(first, second):
    assert both_ways(RULES, first, second) == (ONE, NONE)


@pytest.mark.parametrize(("first", "second"), NEITHER_WAY, ids=texts_of)
def test_mentions_that_disagree_are_not_linked(first, second):
    assert both_ways(RULES, first, second) == (NONE, NONE)


@pytest.mark.parametrize("sentence", [ANNA, thing("The bridge"), pronoun("We"), pronoun("He")], ids=texts_of)
def test_a_repeated_form_links_both_ways(sentence):
    assert both_ways(RULES, sentence, sentence) == (ONE, ONE)


@pytest.mark.parametrize(
    "notation",
    [
        "It/PRP/2/nsubj rains/VBZ/0/root",
        "It/PRP/2/expl helps/VBZ/0/root to/TO/4/mark wait/VB/2/csubj",
        "It/PRP/3/nsubj is/VBZ/3/cop hard/JJ/0/root to/TO/5/mark tell/VB/3/xcomp",
        "It/PRP/2/nsubj seems/VBZ/0/root Tom/NNP/4/nsubj/PERSON left/VBD/2/ccomp",
        "It/PRP/3/nsubj:pass is/VBZ/3/aux:pass feared/VBN/0/root Tom/NNP/5/nsubj/PERSON left/VBD/3/ccomp",
    ],
)
def test_a_pleonastic_it_refers_to_nothing(notation):
    assert both_ways(RULES, thing("A bridge"), parsed(notation)) == (NONE, NONE)


def test_an_it_that_speaks_needs_an_organisation():
    speaks = parsed("Fog/NN/2/nsubj fell/VBD/4/ccomp it/PRP/4/nsubj said/VBD/0/root")
    assert both_ways(RULES, thing("A bridge"), speaks)[0] == NONE
    assert both_ways(RULES, thing("A bank"), speaks)[0] == ONE


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("Tom/NNP/2/nsubj/PERSON said/VBD/0/root he/PRP/4/nsubj left/VBD/2/ccomp", NONE),
        ("Tom/NNP/2/nsubj/PERSON hurt/VBD/0/root himself/PRP/2/obj", NONE),
        ("When/WRB/3/advmod Tom/NNP/3/nsubj/PERSON came/VBD/5/advcl he/PRP/5/nsubj sat/VBD/0/root", NONE),
        ("Tom/NNP/2/nsubj/PERSON saw/VBD/0/root him/PRP/2/obj", ONE),
        ("Tom/NNP/2/nsubj/PERSON lied/VBD/4/ccomp he/PRP/4/nsubj said/VBD/0/root", ONE),
        ("Near/IN/2/case Tom/NNP/4/obl/PERSON he/PRP/4/nsubj sat/VBD/0/root", ONE),
        ("He/PRP/2/nsubj said/VBD/0/root he/PRP/4/nsubj left/VBD/2/ccomp", [1, 3]),
    ],
)
def test_an_antecedent_in_the_same_sentence_wins_where_syntax_allows_it(notation, expected):
    assert both_ways(RULES, person("Mr Dunn"), parsed(notation))[0] == expected


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("Berg/NNP/4/nsubj/PERSON a/DT/3/det baker/NN/1/appos left/VBD/0/root", [1, 3]),
        ("Berg/NNP/4/nsubj/PERSON is/VBZ/4/cop a/DT/4/det baker/NN/0/root", [1, 3]),
        ("Berg/NNP/5/nsubj/PERSON is/VBZ/5/cop not/RB/5/advmod a/DT/5/det baker/NN/0/root", ONE),
        ("Berg/NNP/5/nsubj/PERSON is/VBZ/5/cop with/IN/5/case a/DT/5/det baker/NN/0/root", ONE),
    ],
)
def test_appositives_and_predicate_nominatives_join_the_chain(notation, expected):
    assert both_ways(RULES, parsed(notation), thing("The baker")) == (expected, NONE)


def test_a_name_in_apposition_refers_back():
    second = parsed("A/DT/2/det baker/NN/4/nsubj Berg/NNP/2/appos/PERSON left/VBD/0/root")
    assert both_ways(RULES, ANNA, second) == ([1, 3], NONE)


def test_a_short_name_after_its_full_form_seeks_no_further():
    second = parsed(
        "Anna/NNP/2/compound/PERSON Berg/NNP/3/nsubj/PERSON said/VBD/0/root Berg/NNP/5/nsubj/PERSON won/VBD/3/ccomp"
    )
    assert both_ways(RULES, person("Berg"), second) == (NONE, [1, 3])


def test_a_pronoun_prefers_the_subject():
    first = parsed("Tom/NNP/2/nsubj/PERSON met/VBD/0/root Dunn/NNP/2/obj/PERSON")
    he_and = "He/PRP/2/nsubj said/VBD/0/root {}/NNP/4/nsubj/PERSON won/VBD/2/ccomp"
    assert both_ways(RULES, first, parsed(he_and.format("Dunn")))[0] == [2, 4]
    assert both_ways(RULES, first, parsed(he_and.format("Tom")))[0] == [1, 3]


def test_conjoined_names_are_plural():
    first = parsed("Tom/NNP/4/nsubj/PERSON and/CC/3/cc Anna/NNP/1/conj/PERSON left/VBD/0/root")
    assert both_ways(RULES, first, pronoun("They")) == (ONE, NONE)


def test_only_chains_that_reach_both_sentences_count():
    assert count_chains([(2, 0), (1, 1), (0, 3), (2, 3)]) == (2, 7)


def test_a_pair_ignores_the_rest_of_its_text():
    text = random.Random(0).sample([sentence for pair in ONE_WAY for sentence in pair], 20)
    [counts] = RULES.count([text])
    alone = [[both_ways(RULES, u, v)[0] for v in text] for u in text] * (1 - np.eye(len(text)))[:, :, None]
    assert counts.any()
    assert np.array_equal(counts, alone)


def test_texts_without_pairs_or_tokens():
    empty, single, blank = RULES.count([[], [ANNA], [ANNA, Sentence("\u200b")]])
    assert (empty.shape, single.tolist(), blank.tolist()) == ((0, 0, 2), [[NONE]], [[NONE, NONE]] * 2)


@pytest.mark.parametrize(
    "sentence", [Sentence("Anna left."), dataclasses.replace(ANNA, heads=(), relations=())]
)
def test_an_unparsed_sentence_is_refused(sentence):
    with pytest.raises(InputError, match="needs a dependency parse, and 'Anna"):
        RULES.count([[ANNA, sentence]])


def test_a_parse_with_a_cycle_ends():
    assert both_ways(RULES, ANNA, parsed("She/PRP/2/nsubj left/VBD/1/dep"))[0] == ONE


@pytest.mark.parametrize("name", ["", "arkref", "Rules", ".", "~nobody-at-all/x", "x" * 5000, "a\0b"])
def test_other_names_are_refused(name):
    with pytest.raises(InputError, match="Choose rules, corenlp, or the folder of the original ARKref"):
        open_resolver(name)
