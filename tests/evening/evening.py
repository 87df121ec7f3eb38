"""One evening from start to finish."""

import logging
import os
import textwrap
import traceback
from collections import Counter
from contextlib import asynccontextmanager, closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.evening.checks.answers import Answers
from tests.evening.checks.balances import Balances
from tests.evening.checks.casts import Casts
from tests.evening.checks.current import Current
from tests.evening.checks.forward import Forward
from tests.evening.checks.loads import Loads
from tests.evening.checks.previews import Previews
from tests.evening.counts import happenings
from tests.evening.hiding import kept_secrets
from tests.evening.planner import LENGTH, Planner
from tests.evening.secrets import Twin
from tests.evening.stage import Stage
from tests.evening.steps import Step
from tests.simulated import simulate

CHECKS = {"loads": Loads, "answers": Answers, "balances": Balances, "current": Current}
CHECKS |= {"previews": Previews, "forward": Forward, "casts": Casts}
NAMES = (*CHECKS, "secrets")


def asked_for():
    """The seeds and the checks that the environment names."""
    first, steps = int(os.environ.get("EVENING_SEED", "1")), int(os.environ.get("EVENING_STEPS", "600"))
    names = os.environ.get("EVENING_CHECKS", ",".join(NAMES)).split(",")
    assert set(names) <= set(NAMES), f"the checks are {', '.join(NAMES)}"
    return range(first, first - -steps // LENGTH), names


class Evening:
    """Play goes on after a fault, and the first of each kind is kept."""

    def __init__(self, seed, names, script=Planner, prepare=None):
        """`script` makes the steps from the stage. `prepare` is given each stage before play."""
        self.seed, self.names, self.script, self.prepare = seed, names, script, prepare
        # Reports, by check and rule.
        self.faults = {}
        self.counts = Counter()

    @asynccontextmanager
    async def _stage(self, worker, varied=frozenset()):
        with TemporaryDirectory() as folder:
            async with simulate(Path(folder) / "waystone.db", worker) as table:
                stage = Stage(table, self.seed, varied)
                await table.env.settle()
                if self.prepare:
                    self.prepare(stage)
                with closing(stage.rows.database):
                    yield stage

    async def play(self, worker):
        stage = None
        try:
            async with self._stage(worker) as stage:
                played, varied = await self._check(stage)
            if varied:
                first = stage
                async with self._stage(worker, varied) as stage:
                    twin = Twin(first, stage)
                    async for turn, fault in twin.faults(played):
                        self._note("secrets", first.turns[: turn.number + 1], *fault)
                self.counts["compared"] += twin.compared
                self.counts.update(f"other {kind}" for number, kind in varied if number < twin.compared)
        except Exception as error:
            particulars = "".join(traceback.format_exception(error, limit=-8))
            self._note(
                "evening", stage.turns if stage else [], f"{type(error).__name__} ends it", particulars
            )
        return self

    async def _check(self, stage):
        checks = {name: check(stage) for name, check in CHECKS.items() if name in self.names}
        errors = checks["answers"].errors if "answers" in checks else logging.NullHandler()
        logging.getLogger().addHandler(errors)
        try:
            for step in islice(self.script(stage), LENGTH):
                self.counts.update(happenings(stage, await self._take(stage, checks, step)))
            played, varied = list(stage.turns), kept_secrets(stage) if "secrets" in self.names else set()
            for step in stage.reappointment():
                await self._take(stage, checks, step)
            for name, check in checks.items():
                for found in check.closing():
                    if isinstance(found, Step):
                        await self._take(stage, checks, found)
                    else:
                        self._note(name, stage.turns, *found)
        finally:
            logging.getLogger().removeHandler(errors)
        return played, varied

    async def _take(self, stage, checks, step):
        turn = await stage.take(step)
        for name, check in checks.items():
            for fault in check.after(turn):
                self._note(name, stage.turns, *fault)
        return turn

    def _note(self, name, turns, rule, particulars):
        if (name, rule) not in self.faults:
            particulars = "\n".join(line[:300] for line in str(particulars).splitlines()[:40])
            self.faults[name, rule] = f"{name}: {rule}\n{particulars}\n{self._history(turns)}"

    def _history(self, turns):
        lines = [f"To replay: EVENING_SEED={self.seed} EVENING_STEPS={LENGTH} python -m tests.evening"]
        for turn in turns[-int(os.environ.get("EVENING_SHOWN", "8")) :]:
            lines.append(f"{turn.number:4} {turn.step}")
            if turn.reply:
                lines.append(f"       {textwrap.shorten(str(turn.reply), 200)}")
        return "\n".join(lines)
