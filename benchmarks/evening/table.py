"""The members at one evening's table, and the steps that they can take."""

import random
from typing import NamedTuple

from benchmarks.campaigns import SEATS
from benchmarks.controls import taps
from benchmarks.coverage import subject
from benchmarks.refusals import accepted


class Name(NamedTuple):
    """Steps with the same name are samples of the same thing."""

    game: str
    subject: str
    case: str

    def __str__(self):
        detail = ", ".join(filter(None, (self.game, self.case)))
        return f"{self.subject} ({detail})" if detail else self.subject


class Table:
    """A step fails if it is refused. `case` sets it apart from others with the same command or route."""

    def __init__(self, discord, campaign, watch):
        self.discord, self._watch = discord, watch
        self.seats = {name: campaign.member(discord, name) for name in SEATS}
        self.chance = random.Random()
        self.game = ""

    @property
    def lead(self):
        """The player who does most in the present game."""
        return "Mira" if self.game == "Journey" else "Ash"

    def pick(self, *choices):
        return self.chance.choice(choices)

    async def _step(self, interaction, case, says=None):
        await self._watch(Name(self.game, subject(interaction), case), interaction)
        return accepted(interaction, says)

    def command(self, who, path, /, case="", says=None, **options):
        return self._step(self.discord.command(self.seats[who], path, **options), case, says)

    def suggest(self, who, path, /, case="", **options):
        return self._step(self.discord.autocomplete(self.seats[who], path, **options), case)

    def tap(self, who, card, route, choice="", case="", says=None):
        """The first button or menu option that fits."""
        return self._step(taps(self.discord, self.seats[who], card, route, choice)[0](), case, says)

    def press(self, who, card, press):
        """A button that the card does not show."""
        return self._step(self.discord.press(self.seats[who], card, custom_id=press.id), "")

    def tap_any(self, who, card, route, case=""):
        return self._step(self.pick(*taps(self.discord, self.seats[who], card, route))(), case)

    def submit(self, who, form, *answers, case=""):
        """Answers go into the form's boxes in order, and any further box keeps its prefill."""
        boxes = [part["component"]["custom_id"] for part in form.modal["components"] if "component" in part]
        filled = dict(zip(boxes, answers, strict=False))
        return self._step(self.discord.submit(self.seats[who], form, filled), case)
