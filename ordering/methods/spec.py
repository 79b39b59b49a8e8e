"""A method with its settings, written as `yanase2015`, `tan2013:greedy,without=overlap` or `module:Class`."""

import importlib
import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self, cast

from ordering.errors import InputError
from ordering.methods.method import Context, Method
from ordering.methods.registry import BUILTIN_METHODS
from ordering.methods.settings import SEARCH_SETTINGS, Setting
from ordering.methods.toolbox import Toolbox
from ordering.search.settings import GeneticSettings, Search, Strategy
from ordering.signature import corenlp_field
from wrappers.common.files import sha256_of


@dataclass(frozen=True, slots=True)
class Spec:
    name: str
    kind: type[Method]
    changed: tuple[tuple[str, str], ...] = ()  # the settings that differ from their defaults
    without: tuple[str, ...] = ()  # the feature groups left out

    @classmethod
    def parse(cls, method: str | type[Method]) -> Self:
        if isinstance(method, type) and issubclass(method, Method):
            return cls(f"{method.__module__}:{method.__qualname__}", method)
        if not isinstance(method, str):
            raise InputError(f"a method is a name or a subclass of ordering.Method, not {method!r}")
        name, _, variant = method.partition(":")
        if name not in BUILTIN_METHODS and not variant:
            raise InputError(f"unknown method {name!r}; use {', '.join(BUILTIN_METHODS)}, or module:Class")
        if name not in BUILTIN_METHODS:
            return cls(method, _import_method(method))
        spec = cls(name, _import_method(BUILTIN_METHODS[name]))
        for part in filter(None, variant.split(",")):
            spec = spec._with_part(part)
        return spec

    @property
    def declared(self) -> dict[str, Setting]:
        return {**SEARCH_SETTINGS, **self.kind._declared_settings}

    @property
    def settings(self) -> dict[str, str]:
        return {name: setting.default for name, setting in self.declared.items()} | dict(self.changed)

    @property
    def groups(self) -> tuple[str, ...]:
        return tuple(group for group in self.kind._declared_groups if group not in self.without)

    @property
    def label(self) -> str:
        """The name and whatever differs from the defaults, as `parse` reads it."""
        parts = [
            value if self._setting_for(value) == name else f"{name}={value}" for name, value in self.changed
        ]
        if len(self.groups) == 1 and len(self.without) > 1:
            parts.append(f"only={self.groups[0]}")
        elif self.without:
            parts.append(f"without={'+'.join(self.without)}")
        return f"{self.name}:{','.join(parts)}" if parts else self.name

    @property
    def for_training(self) -> Self:
        """The spec without its search settings, which do not affect the fitted model."""
        return replace(self, changed=tuple(item for item in self.changed if item[0] not in SEARCH_SETTINGS))

    def changing(self, settings: Mapping[str, object] | None = None, without: Iterable[str] = ()) -> Self:
        """Return a copy with these settings changed and these feature groups left out."""
        values, declared = self.settings, self.declared
        for name, value in (settings or {}).items():
            if name not in declared:
                raise InputError(f"{self.name} has no setting {name!r}; it has {', '.join(declared)}")
            values[name] = declared[name].parse(name, value)
        dropped = {*self.without, *self._known_groups(without)}
        if dropped and dropped >= set(self.kind._declared_groups):
            raise InputError(f"{self.name} needs at least one feature group")
        changed = tuple((name, value) for name, value in values.items() if value != declared[name].default)
        return replace(self, changed=changed, without=tuple(sorted(dropped)))

    def create(self, tools: Toolbox, seed: int) -> Method:
        return self.kind(Context(self.settings, self.groups, seed, tools))

    def search(self, seed: int) -> Search:
        settings = self.settings
        genetic = GeneticSettings(
            population=int(settings["population"]),
            crossover=float(settings["crossover"]),
            mutation=float(settings["mutation"]),
            generations=int(settings["generations"]),
        )
        strategy = cast(Strategy, settings["search"])
        return Search(strategy=strategy, exact_limit=int(settings["exact-limit"]), seed=seed, genetic=genetic)

    def identities(self, method: Method) -> dict[str, str]:
        """Return the versions of everything outside this package that the method's results depend on."""
        found = method._identities()
        if self.kind.annotations:
            found["corenlp"] = corenlp_field(method._tools.annotator(self.kind.annotations).identity())
        if not self.is_builtin and (source := _source_file(self.kind)):
            found["source"] = sha256_of(source)[:8]
        return found

    @property
    def is_builtin(self) -> bool:
        return self.name in BUILTIN_METHODS

    def _with_part(self, part: str) -> Self:
        name, equals, value = part.partition("=")
        if not equals and (setting := self._setting_for(part)):
            return self.changing({setting: part})
        if not equals:
            raise InputError(
                f"{self.name} has no variant {part!r}; write NAME=VALUE with one of {', '.join(self.declared)}"
            )
        if name == "without":
            return self.changing(without=value.split("+"))
        if name == "only":
            kept = self._known_groups(value.split("+"))
            return self.changing(without=set(self.kind._declared_groups) - kept)
        return self.changing({name: value})

    def _setting_for(self, value: str) -> str | None:
        """Return the name of the only setting that has this value among its choices."""
        owners = [name for name, setting in self.declared.items() if value in setting.choices]
        return owners[0] if len(owners) == 1 and not value.isdigit() else None

    def _known_groups(self, names: Iterable[str]) -> set[str]:
        if isinstance(names, str):
            raise InputError(f"feature groups are given as a list, such as [{names!r}]")
        groups = set(names)
        if unknown := sorted(groups - set(self.kind._declared_groups)):
            known = ", ".join(self.kind._declared_groups) or "none"
            raise InputError(f"{self.name} has no feature group {unknown[0]!r}; it has {known}")
        return groups


def change_all(specs: Iterable[Spec], settings: Mapping[str, object], without: Iterable[str]) -> list[Spec]:
    """Change in each method the settings and groups that it has. Raise InputError for one that none has."""
    specs = list(specs)
    dropped = [without] if isinstance(without, str) else list(without)
    if not specs and (settings or dropped):
        raise InputError("settings and feature groups apply to a method that is trained, and none was named")
    for name in settings.keys() - {name for spec in specs for name in spec.declared}:
        specs[0].changing({name: settings[name]})  # raises, listing the known names
    for group in set(dropped) - {group for spec in specs for group in spec.kind._declared_groups}:
        specs[0].changing(without=[group])
    return [applicable(spec, settings, dropped) for spec in specs]


def applicable(spec: Spec, settings: Mapping[str, object], without: Iterable[str]) -> Spec:
    """Change the settings and groups that the method has, and ignore the rest."""
    return spec.changing(
        {name: value for name, value in settings.items() if name in spec.declared},
        [group for group in without if group in spec.kind._declared_groups],
    )


def for_corpus(spec: Spec, corpus: str) -> Spec:
    """Switch to the sample's own word lists if the corpus is a sample, so that it needs no download."""
    return applicable(spec, {"lexicon": "sample"}, ()) if corpus in ("sample", "sample-news") else spec


def _import_method(address: str) -> type[Method]:
    module, _, name = address.partition(":")
    try:
        found = getattr(importlib.import_module(module), name)
    except (ImportError, AttributeError, SyntaxError, TypeError, ValueError) as error:
        raise InputError(
            f"cannot load the method {address}: {error}. Is its folder on PYTHONPATH?"
        ) from error
    if not (isinstance(found, type) and issubclass(found, Method)):
        raise InputError(f"{address} is not a subclass of ordering.Method")
    return found


def _source_file(kind: type) -> Path | None:
    try:
        path = Path(inspect.getfile(kind))
    except (TypeError, OSError):  # defined at a prompt
        return None
    return path if path.is_file() else None
