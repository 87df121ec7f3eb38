"""A member who carries the app to a server or a group DM that lacks it. It needs the loopback."""

import pytest
import pytest_asyncio

from tests.loopback import Discord
from tests.loopback.campaign import query

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord(tmp_path_factory):
    async with Discord(tmp_path_factory.mktemp("install")) as discord:
        await discord.start()
        yield discord


def visiting(discord, member, place, installer=None):
    """The same user, where the app is only as the installer's own."""
    there = discord.member("Visitor", place, member.id)
    there.origin["authorizing_integration_owners"] = {"1": str((installer or member).id)}
    return there


async def test_they_play_from_their_own_table_and_no_one_else_can_tap(discord):
    home, server = discord.member("Ash").in_dm(), discord.guild()
    await discord.command(home, "character create", game="Drifter", name="Ash", stats="warrior, vigor 4")
    away = visiting(discord, home, server)
    card = await discord.command(away, "action", request="lift 5")
    assert "Energy 9/10" in card.content and not card.ephemeral
    other = visiting(discord, discord.member("Bo"), server, installer=home)
    refusal = await discord.press(other, card, "More")
    assert refusal.ephemeral and "another member" in refusal.content
    assert "closed" in (await discord.press(away, await discord.press(away, card, "More"), "Keep")).text
    assert "Energy 9/10" in (await discord.command(home, "sheet")).content
    assert "Add App" in (await discord.command(away, "party")).content
    assert not card.followups
    assert query(discord.database, "SELECT DISTINCT table_id, guild FROM visitors") == [(home.id, None)]
    assert not query(discord.database, "SELECT * FROM departures")


async def test_a_card_that_discord_forces_private_is_still_rewritten_in_place(discord):
    home = discord.member("Cy").in_dm()
    await discord.command(home, "character create", game="Drifter", name="Cy", stats="warrior")
    away = visiting(discord, home, discord.guild())
    card = await discord.command(away, "action", request="lift 1")
    card.message.payload["flags"] |= 64
    more = await discord.press(away, card, "More")
    assert more.message.id == card.message.id and "Less" in more.buttons


@pytest.mark.parametrize("allowed", ["0", "01"])
async def test_commands_name_only_the_installs_that_the_portal_allows(tmp_path, allowed):
    async with Discord(tmp_path) as discord:
        discord.rest.installs = allowed
        await (await discord.start()).stop()
        assert {tuple(each["integration_types"]) for each in discord.rest.commands[None]} == {
            tuple(map(int, allowed))
        }
        assert all((2 in each["contexts"]) == ("1" in allowed) for each in discord.rest.commands[None])
        again = await discord.start()
        assert "Synced" not in again.output
