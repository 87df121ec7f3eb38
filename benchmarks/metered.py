"""Runs Waystone under a memory cap, and writes down each stretch for which its event loop is held.

A stretch is the loop thread's CPU time between two beats of a timer, so a busy machine does not lengthen it.
"""

import asyncio
import gc
import os
import resource
import runpy
import signal
import time
from pathlib import Path

import discord

# For each process: the worker inherits it.
CAP = 512 * 2**20
BEAT = 0.002
SHORTEST = 0.0005
# The stack is sampled once a stretch has lasted this long, and then at that interval.
SAMPLING = (0.02, 0.005)
ROOT = f"{Path(__file__).resolve().parents[1]}/"
PRODUCT = (f"{ROOT}bot/", f"{ROOT}cogs/")


def main():
    collection_began = 0

    def beat(last):
        now = time.thread_time()
        signal.setitimer(signal.ITIMER_PROF, *SAMPLING)
        if now - last > SHORTEST:
            print("held", now, now - last, file=notes)
        asyncio.get_running_loop().call_later(BEAT, beat, now)

    def sample(_number, frame):
        stack = []
        while frame:
            code, frame = frame.f_code, frame.f_back
            if code.co_filename.startswith(PRODUCT) and not code.co_name.startswith("<"):
                stack.append(f"{code.co_filename.removeprefix(ROOT)}:{code.co_name}")
        os.write(notes.fileno(), " ".join(["in", *reversed(stack)]).encode() + b"\n")

    def collecting(phase, _info):
        """No signal is handled during a collection, so its samples are written afterwards."""
        nonlocal collection_began
        if phase == "start":
            collection_began = time.thread_time()
        else:
            samples = int((time.thread_time() - collection_began) / SAMPLING[1])
            os.write(notes.fileno(), b"in garbage-collection\n" * samples)

    def login(client, token, plain=discord.Client.login):
        beat(time.thread_time())
        return plain(client, token)

    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))
    signal.signal(signal.SIGPROF, sample)
    discord.Client.login = login
    with Path(os.environ["METER_NOTES"]).open("a", buffering=1) as notes:
        gc.callbacks.append(collecting)
        try:
            runpy.run_module("bot", run_name="__main__", alter_sys=True)
        finally:
            gc.callbacks.remove(collecting)
            signal.setitimer(signal.ITIMER_PROF, 0)


if __name__ == "__main__":
    main()
