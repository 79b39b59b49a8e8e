"""Shell completion for values that are plain strings, of which click knows nothing: names, and paths."""

import re
from importlib import import_module

import click
from click.shell_completion import CompletionItem
from click.types import StringParamType

_PATHS = {"FILE", "DIR", "PATH", "CORPUS"}
# By the parameter's name, where its names are listed. They are imported only when Tab is pressed.
_NAMES = {
    "model": ("ordering.storage.model_folder", "BUNDLED_MODELS", "REPRODUCED_MODELS"),
    "method": ("ordering.methods.registry", "BUILTIN_METHODS"),
    "corpus": ("ordering.corpora.registry", "CORPUS_NAMES"),
}
_NAMES |= {"models": _NAMES["model"], "methods": _NAMES["method"], "extra": _NAMES["corpus"]}


class _Completed(StringParamType):
    """Reads a metavar such as builtin|liblinear|DIR: a word in lower case stands for itself."""

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        words = re.findall(r"\w+", param.metavar or str(param.name).upper())
        names = [word for word in words if word.islower()]
        if param.name in _NAMES:
            module, *lists = _NAMES[param.name]
            names += [name for each in lists for name in getattr(import_module(module), each)]
        # Paths come first, because bash's script drops whatever came before them.
        paths = [] if _PATHS.isdisjoint(words) else [CompletionItem(incomplete, type="file")]
        return paths + [CompletionItem(name) for name in names if name.startswith(incomplete)]


def complete_values(command: click.Command) -> None:
    for parameter in command.params:
        if parameter.type is click.STRING:
            parameter.type = _Completed()
