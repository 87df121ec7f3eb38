"""Runs a bot whose clock moves on by STEP seconds at each SIGUSR1: hurried.py MODULE_OR_SCRIPT [ARGUMENT...]

uvloop's clock cannot be moved, so Waystone runs on asyncio's own loop here, as the reference bots do.
"""

import asyncio
import runpy
import signal
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import aiohttp

STEP = 5


def main():
    real, skipped = time.monotonic, 0

    def skip(*_):
        nonlocal skipped
        skipped += STEP

    time.monotonic = aiohttp.connector.monotonic = lambda: real() + skipped
    signal.signal(signal.SIGUSR1, skip)
    sys.modules["uvloop"] = SimpleNamespace(run=asyncio.run)
    del sys.argv[0]
    if sys.argv[0].endswith(".py"):
        runpy.run_path(sys.argv[0], run_name="__main__")
    else:
        sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
