"""The Discord that a test talks to: it starts bots, and plays the members."""

import asyncio
import sys
import time
from pathlib import Path

import orjson
from aiohttp import web

from tests.contract import BUTTON
from tests.loopback import inputs
from tests.loopback.faults import ERRORS, Delay, Fault
from tests.loopback.gateway import Gateway
from tests.loopback.interaction import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interaction
from tests.loopback.process import BotProcess
from tests.loopback.rest import ROUTES, Rest
from tests.loopback.world import TOKEN, Guild, Member, snowflake

POLL = 0.005


def _routes(route):
    routes = (route,) if isinstance(route, str) else route
    assert set(routes) <= ROUTES.keys(), f"The routes are {list(ROUTES)}"
    return routes


class Discord:
    """Leaving the context kills what it started, and fails if any call broke the contract.

    With `record=False` calls are neither kept nor checked, and only recent messages are remembered.
    """

    def __init__(self, folder, record=True):
        self.folder = Path(folder).resolve()
        self.database = self.folder / "waystone.db"
        self.patience = 10  # seconds to wait for any one answer
        self.guilds, self.bots = [], []
        self.home = self.guild("Home")
        self.gateway = Gateway(self.guilds)
        self.rest = Rest(self.gateway, record)

    async def __aenter__(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        self._runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.rest.url = f"http://127.0.0.1:{self.port}"
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, _kind, error, _traceback):
        for bot in self.bots:
            await bot.discard()
        await self.gateway.drop()
        await self._runner.cleanup()
        if self.rest.violations and not error:
            raise AssertionError("\n".join(self.rest.violations))

    async def _serve(self, request):
        return await (self.gateway if request.path == "/gateway" else self.rest).serve(request)

    async def launch(self, *arguments, target="bot", python=sys.executable, port=None, **env):
        """Run a module or a script, without waiting. Keywords set its environment; None unsets."""
        settings = {"DISCORD_TOKEN": TOKEN, "WAYSTONE_DATABASE": self.database} | env
        log = self.folder / f"bot-{snowflake()}.log"
        bot = await BotProcess.launch(python, (port or self.port, target, *arguments), settings, log)
        self.bots.append(bot)
        # The delay lets its last requests be read from the socket first.
        loop = asyncio.get_running_loop()
        bot.exited.add_done_callback(lambda _: loop.call_later(0.1, self._abandon, time.perf_counter()))
        return bot

    async def run(self, *arguments, **options):
        """Launch a command that ends by itself, and wait for it."""
        bot = await self.launch(*arguments, **options)
        await bot.wait(60)
        return bot

    async def start(self, *arguments, **options):
        """Launch a bot, and wait until every shard has been sent its guilds."""
        wanted = len(self.gateway.identifies) + self.gateway.shards
        bot = await self.launch(*arguments, **options)
        await self.until(lambda: len(self.gateway.identifies) >= wanted or bot.exited.done(), seconds=60)
        assert not bot.exited.done(), f"The bot exited with {bot.exit_code}\n{self.diagnosis()}"
        return bot

    def _abandon(self, exit_time):
        if any(bot.exit_code is None and bot.started_at < exit_time for bot in self.bots):
            return
        for interaction in self.rest.interactions.values():
            if interaction.seconds is None and interaction.sent_at < exit_time + 0.1:
                interaction.lose("the bot exited")

    async def until(self, condition, seconds=None):
        """Wait for a function to return something true, and return that."""
        deadline = time.monotonic() + (seconds or self.patience)
        while not (result := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"Still waiting after {seconds or self.patience} s\n{self.diagnosis()}")
            await asyncio.sleep(POLL)
        return result

    def diagnosis(self):
        return "\n".join([*self.rest.violations, *(bot.output[-4000:] for bot in self.bots[-1:])])

    def guild(self, name="Guild", id=None):
        """Add a guild silently, as if the bot had joined while offline. See `join`."""
        self.guilds.append(Guild(name, id))
        return self.guilds[-1]

    def member(self, name="Ash", place=None, id=None, **permissions):
        """A new person in a guild or channel, by default the home guild."""
        member = Member(id or snowflake(), name, self.home.general)
        return member.at(place or self.home).allowed(**permissions)

    async def join(self, guild):
        """Tell the bot that it was added to a guild, or that the guild's outage is over."""
        if guild not in self.guilds:
            self.guilds.append(guild)
        event = guild.payload | ({} if guild.available else {"unavailable": False})
        guild.available = True
        await self.gateway.dispatch("GUILD_CREATE", orjson.dumps(event), guild)

    async def leave(self, guild, unavailable=False):
        """Tell the bot that it was removed from a guild, or that the guild has an outage."""
        guild.available = not unavailable
        if not unavailable:
            self.guilds.remove(guild)
        event = {"id": str(guild.id)} | ({"unavailable": True} if unavailable else {})
        await self.gateway.dispatch("GUILD_DELETE", orjson.dumps(event), guild)

    def command(self, member, path, /, **options):
        """Values are str, int, float, bool, a member, a channel, an Upload, or a choice's name."""
        data = inputs.command_data(self._commands(member), path, options, self._resolved(member))
        return Interaction(self, member, COMMAND, data)

    def autocomplete(self, member, path, /, **options):
        """The last option is the one being typed."""
        focused = list(options)[-1]
        data = inputs.command_data(self._commands(member), path, options, self._resolved(member), focused)
        return Interaction(self, member, AUTOCOMPLETE, data)

    def press(self, member, card, label=None, custom_id=None):
        """Press a button as that reply or message showed it. A `custom_id` is sent unchecked."""
        data = {"component_type": BUTTON, "custom_id": custom_id}
        return self._on(card, member, COMPONENT, data if custom_id else inputs.press_data(card, label))

    def select(self, member, card, *values, menu=None):
        """Choose by label or value, or choose members. `menu` is a placeholder or a custom id."""
        return self._on(
            card, member, COMPONENT, inputs.select_data(card, menu, values, self._resolved(member))
        )

    def submit(self, member, opened, answers=None):
        """Submit the modal that an interaction opened, with answers by label or custom id."""
        assert opened.modal, f"{opened!r} opened no modal"
        data = inputs.modal_data(opened.modal, answers or {}, self._resolved(member))
        return self._on(opened.pressed, member, MODAL_SUBMIT, data)

    def latest(self, card):
        """A reply's or a message's present state, or None once it is deleted."""
        return self.rest.messages.get(int(card.payload["id"]))

    def messages(self, channel=None):
        """Every message as it now stands, private ones included, oldest first."""
        messages = filter(None, self.rest.messages.values())
        return [each for each in messages if not channel or each.payload["channel_id"] == str(channel.id)]

    def calls(self, route=None):
        assert route is None or route in ROUTES, f"The routes are {list(ROUTES)}"
        return [call for call in self.rest.calls if route in (None, call.route)]

    def fail(self, code, route="callback", times=1, retry_after=0.05, applied=False, only=None):
        """Refuse the next calls to one or more routes. With `applied`, each takes effect all the same."""
        assert code in ERRORS, f"The errors are {list(ERRORS)}"
        self.rest.faults.append(Fault(code, _routes(route), times, retry_after, applied, only))
        return self.rest.faults[-1]

    def slow(self, route, *seconds):
        """Hold the next calls to one or more routes, each for its own time. Falling times reorder them."""
        self.rest.delays.append(Delay(_routes(route), list(seconds)))
        return self.rest.delays[-1]

    def _on(self, card, member, kind, data):
        shown = card.message if isinstance(card, Interaction) else card
        return Interaction(self, member, kind, data, pressed=shown and (self.latest(shown) or shown))

    def _commands(self, member):
        guild, commands = member.channel.guild, self.rest.commands
        return (commands.get(guild.id, []) if guild else []) + commands.get(None, [])

    def _resolved(self, member):
        return inputs.Resolved(self.rest, member)
