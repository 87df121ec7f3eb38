"""A scripted evening that uses every command, press and autocomplete, in both games."""

from benchmarks.campaigns import CAST, create
from benchmarks.evening import by_post, characters, drifter, encounters, journey, narrating, sessions
from benchmarks.evening.table import Table
from benchmarks.refusals import public

SCENES = (
    ("Drifter", drifter.rolls),
    ("Drifter", drifter.running_dry),
    ("Drifter", drifter.calls),
    ("Drifter", characters.upkeep),
    ("Drifter", encounters.fight),
    ("Journey", journey.checks),
    ("Journey", journey.calls),
    ("Journey", characters.upkeep),
    ("Journey", encounters.tick_track),
    *(
        (game, scene)
        for game in ("Drifter", "Journey")
        for scene in (sessions.prep, sessions.consequences, sessions.speaking)
    ),
    ("", sessions.things),
    ("", sessions.remembering),
    ("", sessions.moving),
    ("", narrating.dice),
    ("", narrating.record),
    ("", narrating.house),
    ("", by_post.casts),
    ("", by_post.handing),
    ("", by_post.linking),
    ("Drifter", characters.at_the_limits),
    ("Journey", characters.at_the_limits),
    ("Drifter", characters.newcomer),
    ("Journey", characters.newcomer),
    # Last, because a party board is redrawn after every later change.
    ("", narrating.party),
)


async def cast(contender, campaign):
    """The characters that the large database's tables hold already, so that only their history differs."""
    for name in CAST:
        public(await create(contender.discord, campaign.member(contender.discord, name), name))


async def play(contender, campaign, watch):
    """`watch(name, interaction)` sends each step and measures it. The requests follow from the campaign."""
    table = Table(contender.discord, campaign, watch)
    for table.game, scene in SCENES:
        table.chance.seed(f"{campaign} {table.game} {scene.__name__}")
        await scene(table)
