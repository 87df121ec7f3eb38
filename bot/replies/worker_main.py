"""The first thing that the worker process runs. It is apart so that the worker never imports discord.py."""

import multiprocessing
import os
import signal
import sys
import threading


def prepare() -> None:
    """Give way to commands, leave stopping to the bot, and exit with it even if it is killed."""
    # A terminal and systemd both signal every process in the group.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(19)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
