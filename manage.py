#!/usr/bin/env python3
"""Django's usual entry point. It sets up the environment and runs the same commands as bin/hangtime."""

import importlib.util
import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.prefix != sys.base_prefix and all(map(importlib.util.find_spec, ("django", "allauth", "av"))):
        # Someone chose this environment, perhaps to run a debugger in it.
        from hangtime.cli import main

        main()
    else:
        sys.path.insert(0, str(Path(__file__).resolve().parent / "bin"))
        from _environment import run_python

        run_python(["-m", "hangtime", *sys.argv[1:]], requirements="base")
