"""What Discord holds about the application: its commands and its install settings."""

from types import SimpleNamespace

import discord
import pytest
from discord import app_commands

from bot.client import PERMISSIONS
from bot.host import doctor
from bot.host.sync import differences
from tests.loopback.rest import Rest


@pytest.fixture
def tree():
    tree = app_commands.CommandTree(
        discord.Client(intents=discord.Intents.none()),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    tree.add_command(scene := app_commands.Group(name="scene", description="Scenes"))

    @scene.command(description="Rest")
    async def rest(_: discord.Interaction, hours: app_commands.Range[int, 0, 9], deep: bool = False): ...

    @tree.command(description="Roll")
    @app_commands.default_permissions()
    async def roll(_: discord.Interaction): ...

    return tree


def hours(held):
    return held[0]["options"][0]["options"][0]


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda held: None, ""),
        (lambda held: held.reverse(), ""),
        (lambda held: held[0].update(dm_permission=False, default_permission=True, unheard_of=1), ""),
        (lambda held: hours(held).update(autocomplete=False, name_localized="hours", max_value=9.0), ""),
        (lambda held: held.clear(), "missing: /roll, /scene"),
        (lambda held: held[1].update(name="ping"), "missing: /roll; not Waystone's: /ping"),
        (lambda held: held.append(held[1] | {"type": 2}), "not Waystone's: /roll"),
        (lambda held: held[1].update(description="Throw"), "changed: /roll"),
        (lambda held: held[1].update(default_member_permissions=None), "changed: /roll"),
        (lambda held: held[0].update(default_member_permissions="0"), "changed: /scene"),
        (lambda held: held[0].update(nsfw=True), "changed: /scene"),
        (lambda held: held[0].update(contexts=[0]), "changed: /scene"),
        (lambda held: held[0].update(integration_types=[0, 1]), "changed: /scene"),
        (lambda held: held[0]["options"][0]["options"].pop(), "changed: /scene"),
        (lambda held: hours(held).pop("min_value"), "changed: /scene"),
        (lambda held: hours(held).pop("required"), "changed: /scene"),
        (lambda held: hours(held).update(choices=[{"name": "None", "value": 0}]), "changed: /scene"),
    ],
)
def test_commands_differ_by_what_they_do_and_not_by_how_discord_writes_them(tree, change, told):
    sent = SimpleNamespace(json=[command.to_dict(tree) for command in tree.get_commands()])
    change(held := Rest(None, record=False)._sync(sent, {"guild": None}, None))
    assert differences(tree, [app_commands.AppCommand(data=each, state=None) for each in held]) == told


def asks(permissions, scopes=("bot", "applications.commands")):
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": str(permissions.value)}}


@pytest.mark.parametrize(
    ("contexts", "problem"),
    [
        ({"0": asks(PERMISSIONS)}, None),
        ({"0": asks(discord.Permissions(administrator=True))}, None),
        ({"0": {}}, None),
        ({"0": asks(PERMISSIONS, ["applications.commands"])}, "without the scope bot."),
        ({"0": asks(PERMISSIONS & ~discord.Permissions(attach_files=True))}, "without Attach Files."),
        ({"1": asks(PERMISSIONS)}, "Tick Guild Install"),
    ],
)
def test_doctor_names_what_the_default_install_settings_lack(contexts, problem):
    payload = Rest(None, record=False)._application() | {"integration_types_config": contexts}
    finding = doctor._install(discord.AppInfo(SimpleNamespace(create_user=dict), payload))
    assert isinstance(finding, str) == (problem is None)
    assert (problem or "install settings") in str(finding)
