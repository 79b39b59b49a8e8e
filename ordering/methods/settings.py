"""A method's named settings, and the ones that every method has."""

from contextlib import suppress
from dataclasses import dataclass

from ordering.errors import InputError
from ordering.search.settings import STRATEGIES


@dataclass(frozen=True, slots=True)
class Setting:
    """A setting's default and allowed values: `choices`, a number in `between`, or, with neither, any text."""

    default: str
    choices: tuple[str, ...] = ()
    between: tuple[float, float] | None = None
    whole: bool = False
    if_absent: str | None = None  # how models stored before the setting existed behave, if not as `default`

    def parse(self, name: str, given: object) -> str:
        """Return the value in canonical form, or raise InputError if it is not allowed."""
        value = str(given)
        if value in self.choices or (not self.choices and self.between is None):
            return value
        allowed = list(self.choices)
        if self.between is not None:
            low, high = self.between
            with suppress(ValueError):
                number = float(value)
                if low <= number <= high and (number.is_integer() or not self.whole):
                    return f"{number:.12g}"
            allowed.append(f"a {'whole ' if self.whole else ''}number from {low:g} to {high:g}")
        raise InputError(f"the setting {name} cannot be {value!r}; it takes {', '.join(allowed)}")


def choice(default: str, *others: str) -> Setting:
    return Setting(default, (default, *others))


# Whether step numbers, ordinals and times count as evidence.
CUES = Setting("on", ("on", "off"), if_absent="off")

SEARCH_SETTINGS = {
    "search": Setting("auto", STRATEGIES),
    "exact-limit": Setting("16", between=(1, 20), whole=True),
    # Tan et al. section 4.3; they give no number of generations.
    "population": Setting("30", between=(2, 10_000), whole=True),
    "crossover": Setting("0.5", between=(0, 1)),
    "mutation": Setting("0.05", between=(0, 1)),
    "generations": Setting("50", between=(1, 100_000), whole=True),
}
