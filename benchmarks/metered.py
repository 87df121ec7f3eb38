"""Runs Waystone under a memory cap, and writes down each stretch for which its event loop is held.

A stretch is the loop thread's CPU time between two beats of a timer, so a busy machine does not lengthen it.
"""

import asyncio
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

    def login(client, token, plain=discord.Client.login):
        beat(time.thread_time())
        return plain(client, token)

    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))
    signal.signal(signal.SIGPROF, sample)
    discord.Client.login = login
    with Path(os.environ["METER_NOTES"]).open("a", buffering=1) as notes:
        try:
            runpy.run_module("bot", run_name="__main__", alter_sys=True)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


if __name__ == "__main__":
    main()
