"""A drop-in `classias-train` for the binary task with `lbfgs.logistic`."""

from collections.abc import Sequence

from wrappers.compat.classias_options import VERSION_LINE, Options, parse_number
from wrappers.compat.failure import Refused, launch, warn
from wrappers.compat.streams import check_writable

HELP = f"""\
usage: classias-train -tb [options] -m MODEL [DATA...]

Trains binary logistic regression. {VERSION_LINE}.
DATA may end in .gz, .bz2 or .xz; with none, stdin is read.

  -t, --type=b|binary          required: the other tasks are not supported
  -a, --algorithm=lbfgs.logistic
  -p, --set=NAME=VALUE         c1 (0), c2 (1), epsilon (1e-6), max_iterations; see -H
  -m, --model=FILE             without it nothing is saved
  -b, --bias=VALUE             0 fixes the bias at 0 (default 1)
  -g, --split=N                deal the rows into N groups; otherwise each file is a group
  -e, --holdout=M              train without group M, and score it after each iteration
  -x, --cross-validate         hold out each group in turn; no model is saved
  -f, --shuffle                shuffle the rows, with a fixed seed, before -g deals them
  -s, --token-separator=SEP    space (default), tab or comma
  -c, --value-separator=SEP    colon (default), equal or bar
  -h, --help                   this help

Accepted without effect: -n. Refused: -l, -L, -F and the online algorithms."""

PARAMETERS_HELP = """\
c1=0             weight of the L1 penalty
c2=1             weight of the squared L2 penalty
epsilon=1e-6     stop when the gradient's norm is below epsilon * max(1, norm of the weights)
max_iterations   stop after this many steps
Accepted without effect: stop, delta, num_memories, linesearch, max_linesearch."""

_FLAGS = {
    **{"t": "type=", "a": "algorithm=", "p": "set=", "m": "model=", "b": "bias=", "f": "shuffle"},
    **{"g": "split=", "e": "holdout=", "x": "cross-validate", "n": "negative=", "F": "filter="},
    **{"s": "token-separator=", "c": "value-separator=", "l": "log-to-file", "L": "logbase="},
    **{"h": "help", "H": "help-parameters"},
}
_DEFAULTS = {"c1": 0.0, "c2": 1.0, "epsilon": 1e-6, "max_iterations": 2.0**31 - 1}
_IGNORED = ("stop", "delta", "num_memories", "max_linesearch")


def train(arguments: Sequence[str]) -> None:
    options = Options(arguments, _FLAGS, "classias-train")
    if "h" in options or "H" in options:
        print(HELP if "h" in options else PARAMETERS_HELP)
        return
    _refuse_unsupported(options)
    parameters = _parameters(options.all("p"))
    split, holdout = (_count(options, letter) for letter in "ge")
    groups = split or max(len(options.files), 1)
    if (holdout or "x" in options) and groups < 2:
        raise Refused("-e and -x need at least two groups: pass -g N, or several files")
    if holdout > groups:
        raise Refused(f"-e {holdout}: there are only {groups} groups")
    model = options.last("m", "")
    if model and "x" in options:
        warn("-x saves no model, so -m has no effect")
    elif model:
        check_writable(model)
    elif not holdout and "x" not in options:
        warn("without -m MODEL nothing is saved")
    bias = parse_number("-b", options.last("b", "1")) != 0
    separators = options.separators()

    from wrappers.compat.classias_training import TrainingSet, fit, save

    print(f"{VERSION_LINE}\n\nTask type: binary\nTraining algorithm: lbfgs.logistic\nModel file: {model}\n")
    data = TrainingSet(options.files, separators, bias, split, shuffle="f" in options)
    print(f"Number of instances: {len(data.labels)}\nNumber of groups: {groups}")
    print(f"Number of attributes: {len(data.names)}\nNumber of labels: 2")
    print(f"Number of features: {len(data.names)}\n")
    if "x" in options:
        for group in range(1, groups + 1):
            print(f"===== Cross validation ({group}/{groups}) =====")
            fit(data, parameters, group)
        return
    weights = fit(data, parameters, holdout)
    if model:
        save(data, weights, model)


def _refuse_unsupported(options: Options) -> None:
    if (task := options.last("t", "multi-dense")) not in ("b", "binary"):
        default = "" if "t" in options else " (the default)"
        raise Refused(f"the task type {task}{default} is not supported; pass -tb for binary")
    if (algorithm := options.last("a", "lbfgs")) not in ("lbfgs", "lbfgs.logistic"):
        raise Refused(f"the algorithm {algorithm} is not supported; use -a lbfgs.logistic")
    if "l" in options or "L" in options:
        raise Refused("-l (--log-to-file) and -L (--logbase) are not supported; redirect stdout instead")
    if "F" in options:
        raise Refused("-F (--filter) is not supported; remove the features from the data instead")
    if late := [name for name in options.files if name.startswith("-")]:
        raise Refused(f"{late[0]} is not a data file: options come first, and no file means stdin")


def _count(options: Options, letter: str) -> int:
    value = parse_number(f"-{letter}", options.last(letter, "0"), least=0)
    if not value.is_integer() or value >= 2**31:
        raise Refused(f"-{letter} needs a whole number below 2**31, not {value:g}")
    return int(value)


def _parameters(settings: Sequence[str]) -> dict[str, float]:
    parameters = dict(_DEFAULTS)
    for setting in settings:
        name, _, text = setting.partition("=")
        if name in parameters:
            parameters[name] = parse_number(f"-p {name}", text, least=0)
        elif name in _IGNORED:
            parse_number(f"-p {name}", text, least=0)
        elif name != "linesearch":
            raise Refused(f"unknown parameter {name!r}; see classias-train -H")
    return parameters


if __name__ == "__main__":
    launch(train)
