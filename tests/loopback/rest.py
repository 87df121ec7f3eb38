"""The REST routes that a slash-command bot uses."""

import asyncio
import re
import time
from dataclasses import dataclass

import orjson
from aiohttp import web
from discord import Permissions

from tests.contract import check_call
from tests.loopback.faults import HANG_UP, Refused
from tests.loopback.message import LOADING, Message
from tests.loopback.recent import Recent
from tests.loopback.world import APPLICATION_ID, BOT_USER, TOKEN, Upload, snowflake, user_payload

WEBHOOK = rf"/webhooks/{APPLICATION_ID}/(?P<token>[^/]+)"
CHANNEL = r"/channels/(?P<channel>\d+)/messages"
COMMANDS = rf"/applications/{APPLICATION_ID}(/guilds/(?P<guild>\d+))?/commands"
# Each name is a method of Rest, and is how tests refer to the route.
ROUTES = {
    name: (method, re.compile("/api/v10" + pattern))
    for name, method, pattern in (
        ("callback", "POST", r"/interactions/\d+/(?P<token>[^/]+)/callback"),
        ("followup", "POST", WEBHOOK),
        ("edit", "PATCH", WEBHOOK + "/messages/(?P<message>[^/]+)"),
        ("fetch", "GET", WEBHOOK + "/messages/(?P<message>[^/]+)"),
        ("delete", "DELETE", WEBHOOK + "/messages/(?P<message>[^/]+)"),
        ("channel_post", "POST", CHANNEL),
        ("channel_edit", "PATCH", CHANNEL + r"/(?P<message>\d+)"),
        ("channel_fetch", "GET", CHANNEL + r"/(?P<message>\d+)"),
        ("channel_delete", "DELETE", CHANNEL + r"/(?P<message>\d+)"),
        ("login", "GET", "/users/@me"),
        ("guilds", "GET", "/users/@me/guilds"),
        ("application", "GET", "(/oauth2)?/applications/@me"),
        ("gateway_bot", "GET", "/gateway/bot"),
        ("sync", "PUT", COMMANDS),
        ("list_commands", "GET", COMMANDS),
    )
} | {"download": ("GET", re.compile(r"/cdn/attachments/(?P<upload>\d+)"))}
# Both ways to change a message.
EDITS = ("edit", "channel_edit")


@dataclass(slots=True)
class Call:
    route: str | None
    method: str
    path: str
    json: object
    uploads: list
    at: float  # time.perf_counter()
    status: int | None = None
    error: int | None = None


class Rest:
    def __init__(self, gateway, record):
        self.url = None
        self.installs = "01"
        self.interactions_endpoint_url = None
        self.deadline = 3.0
        self.token_lifetime = 15 * 60
        self.commands = {}  # by guild id, or None for the global ones
        self.calls, self.violations, self.faults, self.delays = [], [], [], []
        self.delayed = 0  # calls that are being held now
        self.restricted = {}  # by id, the channels where the bot lacks a permission
        capacity = 1_000_000 if record else 1024
        self.interactions = Recent(capacity, needed=lambda each: each.seconds is None and each.age < 60)
        self.messages = Recent(capacity)  # None stands for a deleted one
        self.uploads = Recent(capacity if record else 64)
        self._gateway, self._record = gateway, record

    async def serve(self, request):
        route, ids = _match(request.method, request.path)
        try:
            json, uploads = await _read(request)
        except ConnectionError:
            return web.Response(status=400)  # the bot died while sending
        call = Call(route, request.method, request.path, json, uploads, time.perf_counter())
        interaction = self.interactions.get(ids.get("token"))
        if route == "guilds":
            ids |= request.query
        headers = {"Content-Type": "application/json"}
        try:
            if self._record:
                self._audit(call, interaction)
            if not route:
                raise Refused(404)
            needs_login = "token" not in ids and route != "download"
            if needs_login and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refused(401)
            if self.delays:
                await self._hold(route)
            if channel := self.restricted.get(int(ids.get("channel", 0))):
                _check_permissions(channel, call)
            result = self._carry_out(call, ids, interaction)
            if route == "callback" and request.query.get("with_response") not in ("1", "true", "True"):
                result = None
            call.status = 204 if result is None else 200
        except Refused as refusal:
            call.status, call.error, result = refusal.status, refusal.code, refusal.body
            headers |= refusal.headers
            if refusal.code == HANG_UP:
                request.transport.abort()
            if interaction and refusal.code == 10062:
                interaction.lose("its callback was refused as too late")
        if result is None:
            return web.Response(status=204)
        if isinstance(result, bytes):
            return web.Response(body=result)
        return web.Response(status=call.status, body=orjson.dumps(result), headers=headers)

    def _audit(self, call, interaction):
        self.calls.append(call)
        if interaction:
            interaction.calls.append(call)
        sizes = [len(upload.data) for upload in call.uploads]
        try:
            assert call.route, f"{call.method} {call.path}: the loopback server has no such route"
            check_call(call.method, call.path, call.json, interaction and interaction.type, sizes)
            if call.route == "callback" and interaction and call.json["type"] in (6, 7):
                assert interaction.pressed, f"{call.path}: there is no message to update"
        except AssertionError as violation:
            self.violations.append(str(violation))
            raise Refused(50035 if call.route else 404) from None

    async def _hold(self, route):
        """A call takes effect when its delay is over, so a later one can overtake it."""
        if delay := next((each for each in self.delays if route in each.routes and each.seconds), None):
            delay.met += 1
            self.delayed += 1
            try:
                await asyncio.sleep(delay.seconds.pop(0))
            finally:
                self.delayed -= 1

    def _carry_out(self, call, ids, interaction):
        handler = getattr(self, "_" + call.route)
        for fault in self.faults:
            if call.route in fault.routes and fault.remaining and fault.only in (None, interaction):
                fault.remaining -= 1
                if fault.applied:
                    handler(call, ids, interaction)
                raise Refused(fault.code, fault.retry_after)
        return handler(call, ids, interaction)

    def _callback(self, call, _ids, interaction):
        if interaction and interaction.callback_type:
            raise Refused(40060)
        if not interaction or interaction.lost or interaction.age > self.deadline:
            raise Refused(10062)
        kind, data = call.json["type"], call.json.get("data") or {}
        channel_id, message = interaction.member.origin["channel_id"], None
        if kind == 4:
            message = self._create(channel_id, data, call.uploads, interaction.source)
        elif kind == 5:
            thinking = {"flags": (data.get("flags") or 0) | LOADING}
            message = self._create(channel_id, thinking, (), interaction.source)
        elif kind in (6, 7):
            message = self.messages.get(interaction.pressed.id) or interaction.pressed
            message = self._store(message.edited(data, call.uploads, self.url) if kind == 7 else message)
        elif kind == 8:
            interaction.choices = data["choices"]
        elif kind == 9:
            interaction.modal = data
        interaction.acknowledge(kind)
        interaction.message, interaction.original_id = message, message and message.id
        if kind not in (5, 6):
            interaction.finish(message)
        result = {"interaction": {"id": str(interaction.id), "type": interaction.type}}
        if message:
            result["interaction"] |= {
                "response_message_id": message.payload["id"],
                "response_message_loading": message.loading,
                "response_message_ephemeral": message.ephemeral,
            }
        if kind in (4, 7):
            result["resource"] = {"type": kind, "message": message.payload}
        return result

    def _followup(self, call, _ids, interaction):
        self._check_token(interaction)
        original = self.messages.get(interaction.original_id, interaction.message)
        if original and original.loading:
            # It takes the placeholder's place, and so its privacy too.
            return self._edit(call, {"message": "@original"}, interaction)
        channel_id = interaction.member.origin["channel_id"]
        message = self._create(channel_id, call.json, call.uploads, interaction.source)
        interaction.followups.append(message)
        if interaction.seconds is None:
            interaction.finish(message)
        return message.payload

    def _edit(self, call, ids, interaction):
        message = self._store(self._by_token(ids, interaction).edited(call.json, call.uploads, self.url))
        if message.id == interaction.original_id:
            interaction.finish(message)
        return message.payload

    def _fetch(self, _call, ids, interaction):
        return self._by_token(ids, interaction).payload

    def _delete(self, _call, ids, interaction):
        self.messages[self._by_token(ids, interaction).id] = None

    def _channel_post(self, call, ids, _interaction):
        return self._create(ids["channel"], call.json, call.uploads).payload

    def _channel_edit(self, call, ids, _interaction):
        return self._store(self._in_channel(ids).edited(call.json, call.uploads, self.url)).payload

    def _channel_fetch(self, _call, ids, _interaction):
        return self._in_channel(ids).payload

    def _channel_delete(self, _call, ids, _interaction):
        self.messages[self._in_channel(ids).id] = None

    def _login(self, *_):
        return BOT_USER

    def _guilds(self, _call, ids, _interaction):
        """Discord does not say whether it lists a guild that is in an outage, so this assumes the worst."""
        after = int(ids.get("after", 0))
        listed = sorted(
            (each.id, each.name) for each in self._gateway.guilds if each.available and each.id > after
        )
        return [{"id": str(key), "name": name} for key, name in listed[: int(ids.get("limit", 200))]]

    def _application(self, *_):
        return {
            "id": APPLICATION_ID,
            "name": "Waystone",
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": user_payload(1, "Owner"),
            "verify_key": "0" * 64,
            "flags": 0,
            "interactions_endpoint_url": self.interactions_endpoint_url,
            # As Discord sets up a new application.
            "integration_types_config": {
                kind: {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
                for kind in self.installs
            },
        }

    def _gateway_bot(self, *_):
        gateway = self._gateway
        return {
            "url": gateway.url,
            "shards": gateway.shards,
            "session_start_limit": gateway.session_start_limit,
        }

    def _sync(self, call, ids, _interaction):
        def stored(sent):
            """Discord leaves out what is empty or false."""
            kept = {key: each for key, each in sent.items() if each is not False and each not in (None, [])}
            return kept | ({"options": list(map(stored, kept["options"]))} if "options" in kept else {})

        scope = ids["guild"] and int(ids["guild"])
        known = {command["name"]: command["id"] for command in self.commands.get(scope, ())}
        defaults = {"type": 1, "description": "", "nsfw": False, "contexts": None, "integration_types": [0]}
        self.commands[scope] = []
        for command in call.json:
            permissions = command.get("default_member_permissions")
            added = {
                "id": known.get(command["name"]) or str(snowflake()),
                "application_id": APPLICATION_ID,
                "version": str(snowflake()),
                "default_member_permissions": None if permissions is None else str(permissions),
                "name_localizations": None,
                "description_localizations": None,
            }
            self.commands[scope].append(defaults | stored(command) | added)
        return self.commands[scope]

    def _list_commands(self, _call, ids, _interaction):
        """Discord promises no order."""
        return self.commands.get(ids["guild"] and int(ids["guild"]), [])[::-1]

    def _download(self, _call, ids, _interaction):
        if upload := self.uploads.get(int(ids["upload"])):
            return upload.data
        raise Refused(404)

    def _create(self, channel_id, body, uploads, source=()):
        return self._store(Message.create(channel_id, body, uploads, self.url, source))

    def _store(self, message):
        for upload in message.uploads:
            self.uploads.keep(upload.id, upload)
        return self.messages.keep(message.id, message)

    def _check_token(self, interaction):
        if not interaction or not interaction.callback_type:
            raise Refused(10015)
        if interaction.age > self.token_lifetime:
            raise Refused(50027)

    def _by_token(self, ids, interaction):
        self._check_token(interaction)
        wanted = interaction.original_id if ids["message"] == "@original" else int(ids["message"])
        remembered = interaction.message if wanted == interaction.original_id else None
        if interaction.reaches(wanted) and (message := self.messages.get(wanted, remembered)):
            return message
        raise Refused(10008)

    def _in_channel(self, ids):
        message = self.messages.get(int(ids["message"]))
        if not message or message.ephemeral or message.payload["channel_id"] != ids["channel"]:
            raise Refused(10008)
        return message


def _check_permissions(channel, call):
    """Channel routes need them. An interaction's token needs none."""
    granted = Permissions(channel.app_permissions)
    if not granted.view_channel:
        raise Refused(50001)
    may_send = granted.send_messages_in_threads if channel.parent else granted.send_messages
    if (call.route == "channel_post" and not may_send) or (call.uploads and not granted.attach_files):
        raise Refused(50013)


def _match(method, path):
    for name, (verb, pattern) in ROUTES.items():
        if verb == method and (found := pattern.fullmatch(path)):
            return name, found.groupdict()
    return None, {}


async def _read(request):
    if not request.headers.get("Content-Type", "").startswith("multipart/"):
        return orjson.loads(await request.read() or b"null"), []
    json, uploads = None, []
    async for part in await request.clone(client_max_size=64 << 20).multipart():
        data = bytes(await part.read())
        if part.name == "payload_json":
            json = orjson.loads(data)
        else:
            uploads.append(Upload(part.filename, data))
    return json, uploads
