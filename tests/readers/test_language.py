import pytest

from ordering.readers.language import looks_english


@pytest.mark.parametrize(
    "sentences",
    [
        [],
        ["42", "🎉"],
        ["Boil water.", "Add pasta.", "Drain."],
        ["Los Angeles beat La Paz.", "Le Mans lost."],
        ["Her café had a certain je ne sais quoi, and it was the de facto club."],
        ["The sign said 出口 and nothing else."],
        ["Rio de Janeiro beat Santiago de Chile.", "Juan de la Cruz scored.", "Maria dos Santos saved."],
        ["Die hard fans saw the war film.", "Am I a man?"],
        ["Dice onions.", "Sauté gently.", "Purée."],
        ["Let α, β and γ be angles."],
    ],
)
def test_english(sentences):
    assert looks_english(sentences)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Les voitures sont bruyantes.", "Il faut les interdire dans le centre de la ville."],
        ["Autos sind laut und sie stinken.", "Wir sollten sie in der Stadt verbieten."],
        ["Der Zug kam spät.", "Niemand wartete am Bahnhof."],
        ["Zuerst kocht man Wasser.", "Dann kommen die Nudeln hinein.", "Nach zehn Minuten gießt man sie ab."],
        ["Gestern regnete es.", "Deshalb blieben wir zu Hause."],
        ["Los coches son muy ruidosos.", "Hay que prohibirlos en el centro."],
        ["Le auto sono rumorose.", "Bisogna vietarle nel centro della città."],
        ["Os carros são barulhentos.", "Não os queremos em nossa cidade."],
        ["Het is te druk in de stad.", "Wij willen dat niet."],
        ["Autot ovat äänekkäitä ja ne pitää kieltää."],
        ["Машины шумят."],
        ["汽车很吵。"],
        ["السيارات صاخبة."],
    ],
)
def test_other_languages(sentences):
    assert not looks_english(sentences)
