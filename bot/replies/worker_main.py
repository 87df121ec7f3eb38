"""What the worker process runs. It is apart so that the worker never imports discord.py."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

from bot.rules.refusal import Refusal


def serve(connection: Connection) -> None:
    """Give way to commands, leave stopping to the bot, and exit with it even if it is killed."""
    # A terminal and systemd both signal every process in the group.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(19)
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            job = connection.recv()
            try:
                made = job()
            except Refusal as refusal:
                made = Refusal(str(refusal))
            except Exception:
                made = RuntimeError(traceback.format_exc())
            connection.send(made)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
