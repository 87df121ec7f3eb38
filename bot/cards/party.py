"""The party board."""

from bot.cards.card import Card, Row, aside, button
from bot.cards.roll import RollView
from bot.cards.text import escape
from bot.play import figures
from bot.play.campaign.posts import BOARD
from bot.play.characters import cast as characters
from bot.play.rolls import settling as rolls
from bot.play.sight import Sight, own_sight, public_sight, summary
from bot.play.transaction import Transaction
from bot.rules.wording import counted
from bot.store.records import Roll


def party_card(tx: Transaction) -> Card:
    party, settings = characters.party(tx), tx.settings
    lines = []
    for character in party:
        lines.append(
            f"**{escape(character.name)}** · {' · '.join(figures.resources(character.sheet, settings))}"
        )
        if roll := rolls.open_roll(tx, character):
            lines.append(
                aside(f"Open: {escape(summary(roll, public_sight(roll)).removeprefix(f'{roll.name}: '))}")
            )
    headline = [f"**{escape(settings.name or 'The party')}**", counted(len(party), "player")]
    if any(each.sheet.game == "drifter" for each in party):
        headline.append(f"Intervention Points {tx.party.points}")
    if tx.party.respite:
        lines.append("The next rest is a Safe Respite.")
    lines = lines or ["No one has a character yet. /action offers ready-made ones."]
    rows = [[button("Refresh", "party"), button("Narrator", "narrate")]]
    return Card(" · ".join(headline), [*lines, aside("Updates itself for an hour.")], rows, live=BOARD)


def narrator_card(tx: Transaction, hidden: list[Roll]) -> Card:
    """The narrator's private controls, with the hidden rolls that are still open."""
    views = [RollView(tx, roll, own_sight(tx, roll)) for roll in hidden]
    lines = [view.headline() for view in views if view.sight is Sight.ALL]
    rows: list[Row] = [
        [
            button("New scene", "scene", "new"),
            button("Rest", "scene", "rest"),
            button("Close rolls", "scene", "close"),
        ],
        [button("Award a point", "scene", "point"), button("Adjust party", "adjust-form", "")],
    ]
    lines = ["**Open hidden rolls**", *lines] if lines else []
    return Card("Narrator's controls", lines, rows, private=True, fresh=True)
