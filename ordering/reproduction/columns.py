"""The metrics of the papers' tables: those of `evaluate`, and shares that only a reproduction measures."""

from ordering.evaluation import formatting

_SHARE_TITLES = {
    "claim": "Claim",
    "support": "Support",
    "claim_part_1": "Claim, part 1",
    "claim_part_2": "Claim, part 2",
    "support_part_1": "Support, part 1",
    "support_part_2": "Support, part 2",
    "claim_first": "Opens with the claim",
    "over_chance": "Lead over chance",
    "last": "Final sentence",
    "last_of_errors": "Share of the errors",
    "by_chance": "By chance",
    "first_positive": "First sentences classed +1",
    "others_positive": "Others classed +1",
}
_OTHER_TITLES = {
    "control": "Sentences 2 to 6",
    "bbc_paragraphs": "BBC’s paragraphs",
    "conditional": "Not divided by P(b)",
    "loss_2": "Texts weighted equally",
    "range": "Best minus worst",
}


def metric_title(metric: str) -> str:
    return (_SHARE_TITLES | _OTHER_TITLES).get(metric) or formatting.metric_title(metric)


def is_share(metric: str) -> bool:
    return metric in _SHARE_TITLES or metric in formatting.SHARES


def number(value: float, metric: str) -> str:
    return formatting.number(value, _written_like(metric))


def with_interval(value: float, low: float, high: float, metric: str) -> str:
    return formatting.with_interval(value, low, high, _written_like(metric))


def _written_like(metric: str) -> str:
    return "first" if is_share(metric) else metric
