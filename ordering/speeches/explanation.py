"""What each stage of a speech did, in words."""

from collections import defaultdict

from ordering.evaluation.formatting import count_of
from ordering.speeches.compose import Draft
from ordering.speeches.index import Census, Quote
from ordering.speeches.motion import Role

_VALUES_SHOWN = 10


def citation(quote: Quote) -> str:
    return quote.source if quote.page is None else f"{quote.source}, page {quote.page}"


def census_line(census: Census) -> str:
    return (
        f"Read {count_of(census.read, 'file')} ({count_of(census.sentences, 'sentence')}; {census.fresh:,} new or "
        f"changed), skipped {len(census.skipped):,}, and found no text in {len(census.empty):,}."
    )


def stages(speech: Draft) -> list[tuple[str, list[str]]]:
    """Return the four stages of Figure 4, each with its lines."""
    motion = speech.motion
    roles: dict[Role, str] = {"subject": "Subject", "rival": "Preferred to", "context": "Context"}
    keywords = [
        f"{title}: {', '.join(words)}" for role, title in roles.items() if (words := motion.words(role))
    ]
    values = sorted(speech.counts.items(), key=lambda item: (-item[1], item[0]))[:_VALUES_SHOWN]
    kept = sum(len(point.sentences) for point in speech.points)
    return [
        (
            "Motion analysis",
            [
                *keywords,
                f"Polarity: the motion is {'for' if motion.polarity > 0 else 'against'} its subject, so this side "
                f"needs evidence that the subject is {'good' if speech.favours_subject else 'bad'}.",
            ],
        ),
        (
            "Value selection",
            [
                f"Sentences of evidence: {', '.join(f'{name} {count}' for name, count in values) or 'none'}",
                f"Chosen: {', '.join(point.value for point in speech.points) or 'none'}",
            ],
        ),
        (
            "Extraction",
            [
                f"The search found {count_of(speech.hits, 'sentence')}. The extractor {speech.extractor} read them "
                f"and their passages; {kept} are quoted, and {len(speech.dropped):,} were dropped."
            ],
        ),
        ("Ordering", [f"Each paragraph opens with a claim. Signature: {speech.signature}"]),
    ]


def dropped_by_reason(speech: Draft) -> dict[str, list[Quote]]:
    """Return the dropped sentences by reason, the commonest reason first."""
    groups = defaultdict(list)
    for quote, reason in speech.dropped:
        groups[reason].append(quote)
    return dict(sorted(groups.items(), key=lambda item: (-len(item[1]), item[0])))
