"""The real bot and a real SQLite file on simcord, driven as members would drive it."""

import pickle
import re
import sqlite3
from collections import deque
from contextlib import asynccontextmanager, closing
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import discord
import orjson
import simcord

import bot.client
import bot.store.store
from bot.client import Waystone
from bot.store.database import open_writer
from bot.store.startup import claimed
from tests.contract import check_call

ASH = "warrior, vigor 4, swiftness 1, insight 0, presence -1"
MIRA = "str d8+6, dex d8+4, potential 7, xp 20, open lock d6+2"

# simcord otherwise idles for 50 ms after each interaction.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
# It also copies each payload several times, which pickle does far faster than deepcopy.
_copier = SimpleNamespace(deepcopy=lambda payload: pickle.loads(pickle.dumps(payload)))
simcord.gateway.copy = simcord.http.router.copy = _copier
simcord.components.deepcopy = simcord.results.deepcopy = _copier.deepcopy
# What it builds lasts as long as the process.
bot.client.warm_up = cache(bot.client.warm_up)


async def _unsynced_writer(path, setup):
    """Only a power cut could tell the difference. The tests of the real process wait for the disk."""
    writer = await open_writer(path, setup)
    await writer.execute("PRAGMA synchronous = OFF")
    return writer


bot.store.store.open_writer = _unsynced_writer


class LoadedDice:
    """Gives the faces that a test has queued, and seeded ones after that."""

    def __init__(self):
        self.faces = deque()
        self.random = Random(7)

    def randint(self, least, most):
        face = self.faces.popleft() if self.faces else self.random.randint(least, most)
        assert least <= face <= most, f"a d{most} cannot show {face}"
        return face


class Shown:
    """A message as it stood when it was read."""

    def __init__(self, message, result=None):
        self.message, self.result = message, result
        self.headline = message.content
        self.private = message.ephemeral
        self.body = "\n".join(embed.description or "" for embed in message.embeds)
        self.controls = [part for row in message.components for part in row["components"]]
        self.labels = [part["label"] for part in self.controls if "label" in part]
        self.options = [option["label"] for part in self.controls for option in part.get("options", [])]
        # What only the member was told, after the reply.
        self.aside = (
            "\n".join(Shown(each).text for each in result.followups if each.ephemeral) if result else ""
        )
        self.text = re.sub(r"\\(.)", r"\1", f"{self.headline}\n{self.body}")

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{'(private) ' * self.private}{self.text}\n{self.labels} {self.options}"

    def now(self):
        return Shown(self.message)

    def button(self, label):
        found = [part for part in self.controls if part.get("label", "").startswith(label)]
        assert found, f"no button {label!r} on {self!r}"
        return min(found, key=lambda part: len(part["label"]))

    def file(self):
        return self.message._env.backend.cdn.get(self.message.attachments[0].url)


class Member:
    def __init__(self, table, actor, channel):
        self.table, self.actor, self.channel, self.id = table, actor, channel, actor.id

    def at(self, channel):
        return Member(self.table, self.actor, channel)

    def in_dm(self):
        return Member(self.table, self.actor.user, None)

    def _shown(self, result):
        assert result.acknowledged, "the bot did not answer"
        return result if result.modal else Shown(result.response, result)

    async def run(self, command, /, **options):
        options = {key: value.actor if isinstance(value, Member) else value for key, value in options.items()}
        place = [self.channel] if self.channel else []
        return self._shown(await self.actor.slash(*place, command, **options))

    async def complete(self, command, option, typed, **filled):
        return await self.actor.autocomplete(self.channel, command, option, typed, **filled)

    async def send(self, card, data, kind=3):
        """An interaction on a card, unchecked, as a client with an out-of-date copy would send it."""
        message, before = card.message.message, repr(Shown(card.message))
        payload = simcord.backend.serializers.message_payload(self.table.env.backend, card.message._message)
        self.table.env._begin_operation("press")
        try:
            result = await simcord.actors._dispatch_actor_interaction(
                self.actor,
                kind,
                self.channel or self.actor.dm_channel,
                data,
                extra={"message": dict(payload)},
                source_message_id=message.id,
            )
        finally:
            self.table.env._end_operation()
        reply = self._shown(result)
        # The first response may only reset a private menu, and then the answer follows it.
        if "values" in data and card.private and result.followups and repr(reply) == before:
            return Shown(result.followups[0])
        return reply

    async def tap(self, card, label):
        return await self.send(card, {"custom_id": card.button(label)["custom_id"], "component_type": 2})

    async def keep(self, card):
        """Keep is under More where it would settle nothing, or has no room."""
        return await self.tap(card if "Keep" in card.labels else await self.tap(card, "More"), "Keep")

    async def pick(self, card, label):
        found = [
            (len(option["label"]), part["custom_id"], option["value"])
            for part in card.controls
            for option in part.get("options", [])
            if option["label"].startswith(label)
        ]
        assert found, f"no option {label!r} on {card!r}"
        _, custom_id, value = min(found)
        return await self.send(card, {"custom_id": custom_id, "component_type": 3, "values": [value]})

    async def fill(self, form, *values):
        return self._shown(
            await self.actor.submit_modal(form, {str(at): each for at, each in enumerate(values)})
        )

    async def drifter(self, name="Ash", stats=ASH, **options):
        return await self._create("drifter", name, stats, options)

    async def journey(self, name="Mira", stats=MIRA, **options):
        return await self._create("journey", name, stats, options)

    async def _create(self, game, name, stats, options):
        card = await self.run("character create", game=game, name=name, stats=stats, **options)
        assert card.body, card
        return card

    async def act(self, request, *faces, **options):
        self.table.load(*faces)
        return await self.run("action", request=request, **options)

    async def set(self, stats, **options):
        return await self.run("character set", stats=stats, **options)

    async def sheet(self, **options):
        return await self.run("sheet", **options)

    async def exported(self, **options):
        return orjson.loads((await self.run("character export", **options)).file())["character"]

    async def undo(self, **options):
        return await self.tap(await self.run("undo", **options), "Take it back")


class Table:
    """A server with two players, `ann` and `bo`, and a narrator."""

    def __init__(self, database, worker):
        self.database, self.worker = database, worker
        self.dice, self.now = LoadedDice(), 1_800_000_000.0
        self.client = self._new_client()

    def _new_client(self):
        return Waystone(self.database, self.worker, 10_000, self.dice, lambda: self.now, shard_count=1)

    def seat(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("wastes")
        self.ann, self.bo = self.member("ann"), self.member("bo")
        self.narrator = self.member("narrator", manage_guild=True, manage_channels=True)

    def member(self, name, channel=None, **permissions):
        channel = channel or self.channel
        roles = [channel.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        return Member(self, channel.guild.add_member(self.env.create_user(name), roles=roles), channel)

    def thread(self, name, channel=None, *, private=False, members=()):
        channel = channel or self.channel
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        thread = self.env.backend.create_thread(channel.id, name, self.narrator.id, type=kind.value)
        for member in members or (self.ann, self.narrator) if private else ():
            self.env.backend.add_thread_member(thread.id, member.id)
        return next(each for each in channel.threads if each.id == thread.id)

    def load(self, *faces):
        self.dice.faces = deque(faces)

    async def restart(self, days=0):
        await self.client.finish()
        self.now += days * 86_400
        self.client = self._new_client()
        await self.env.restart_bot(self.client)

    def messages(self, channel=None):
        """What everyone in the channel can see, oldest first."""
        held = self.env.backend.messages[(channel or self.channel).id].values()
        return [
            shown for each in held if not (shown := Shown(simcord.ResponseMessage(self.env, each))).private
        ]

    def tracker(self):
        return next(each for each in reversed(self.messages()) if {"End turn", "Narrator"} <= {*each.labels})

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.database)) as database:
            return database.execute(sql, parameters).fetchall()

    def state(self):
        """Everything on disk that play is made of."""
        rows = self.query(
            "SELECT table_id, kind, id, body FROM records WHERE kind NOT IN ('question', 'wait')"
        )
        return {(table, kind, key): orjson.loads(body) for table, kind, key, body in rows}

    def check_calls(self):
        interactions = self.env.backend.interactions
        for call in self.env.http_requests:
            answered = re.match(r"/interactions/(\d+)/", call.path)
            kind = answered and int(interactions[int(answered[1])].type)
            _check_once(call.method, call.path, orjson.dumps(call.json), kind)
        assert all(interaction.responded for interaction in interactions.values())


@lru_cache(maxsize=500)
def _check_once(method, path, body, kind):
    """Tests that share a scene make the very same calls."""
    check_call(method, path, orjson.loads(body), kind)


@cache
def _empty_database():
    with TemporaryDirectory() as folder, claimed(path := Path(folder, "empty.db")):
        return path.read_bytes()


@asynccontextmanager
async def simulate(database, worker):
    if not database.exists():
        database.write_bytes(_empty_database())
    with claimed(database):
        table = Table(database, worker)
        # simcord.run must be left in the context that entered it, and a fixture's teardown has another.
        env = simcord.Env(table.client, settle_timeout=30)
        try:
            await env.start()
            table.seat(env)
            yield table
            table.check_calls()
            env.raise_errors()
        finally:
            await table.client.finish()
            await env.shutdown()
