"""Starts a program for the shims in bin/. Any Python 3 may be running this, with or without numpy."""

import os
import runpy
import sys
from pathlib import Path


def run(program: str) -> None:
    venv = Path(__file__).resolve().parents[2] / ".venv"
    python = venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if python.exists() and Path(sys.prefix).resolve() != venv.resolve():
        command = [str(python), *sys.argv]
        if sys.platform == "win32":
            import subprocess

            sys.exit(subprocess.call(command))
        os.execv(python, command)
    try:
        runpy.run_module(f"wrappers.compat.{program}", run_name="__main__")
    except ModuleNotFoundError as error:
        hint = f"run `make demo` in {venv.parent} to install it"
        sys.exit(f"ERROR: {sys.executable} has no {error.name}; {hint}")
