"""The scene that opens the demo, and that the README's pictures are taken from."""

from collections.abc import AsyncIterator

from simcord import ChannelHandle, InteractionResult, MemberActor, ResponseMessage

# With these dice the scene shows a boost, a failed save and a player's turn.
SEED = 38


def _show(doing: str, result: InteractionResult) -> ResponseMessage:
    reply = result.response
    if reply is None:
        raise RuntimeError(f"the bot did not answer: {doing}")
    if reply.ephemeral and not reply.components:
        raise RuntimeError(f"the bot refused {doing}: {reply.content}")
    print(f"\n> {doing}\n{reply.content}")
    for embed in reply.embeds:
        for line in (embed.description or "").splitlines():
            print(f"│ {line}")
    if labels := _labels(reply):
        print(" ".join(f"[{label}]" for label in labels))
    return reply


def _labels(card: ResponseMessage) -> list[str]:
    return [part["label"] for row in card.components for part in row["components"] if "label" in part]


async def _tap(member: MemberActor, card: ResponseMessage, start: str) -> ResponseMessage:
    labels = [label for label in _labels(card) if label.startswith(start)]
    if not labels:
        raise RuntimeError(f"no button starts with {start}: {_labels(card)}")
    return _show(f"{member.name} taps {labels[0]}", await member.click(card, label=labels[0]))


async def opening(channel: ChannelHandle, seats: list[MemberActor]) -> AsyncIterator[str]:
    """Plays the scene, and pauses with a name wherever the newest message is worth a picture."""
    first, second, narrator = seats

    async def use(member: MemberActor, command: str, /, **options: str) -> ResponseMessage:
        typed = "".join(f' {name}:"{value}"' for name, value in options.items())
        return _show(f"{member.name}: /{command}{typed}", await member.slash(channel, command, **options))

    await use(narrator, "scene new", name="The sunken gate")
    stats = "warrior, vigor 4, swiftness 1, insight 0, presence -1"
    await use(first, "character create", game="drifter", name="Ash", stats=stats)
    roll = await use(first, "action", request="lift, vigor, cost 2 # the blast door")
    yield "roll"
    await _tap(first, roll, "Boost")
    yield "boost"
    await _tap(second, await use(second, "action", request="awareness 1"), "Sable")

    call = await use(narrator, "ask", request="reflex save, level 1 # the ceiling gives way")
    for player in (first, second):
        await _tap(player, call, "Roll")
    yield "call"
    await _tap(narrator, call, "Apply stakes")
    loot = await use(narrator, "loot", what="lantern (burns blue), 6 bits")
    await _tap(second, loot, "Take lantern")
    await _tap(first, loot, "Split")
    await _tap(narrator, await use(narrator, "recap"), "Post")
    yield "recap"

    await use(narrator, "scene new", name="The cistern")
    await use(first, "say", text="Bring that lantern closer. Something moved.")
    await use(narrator, "encounter start")
    await use(narrator, "encounter add", who="2 dirks west")
    await use(narrator, "condition", change="Dirk 1 dazzled -2, 2 rounds")
    await _tap(second, await use(second, "action", request="blast dirk 2"), "Boost")
    await _tap(second, await use(narrator, "encounter show"), "End turn")
    yield "turn"


async def resume(channel: ChannelHandle, seats: list[MemberActor]) -> None:
    """The simulator keeps no messages, so a kept table opens on where everyone stands."""
    narrator = seats[-1]
    _show(f"{narrator.name}: /party", await narrator.slash(channel, "party"))
