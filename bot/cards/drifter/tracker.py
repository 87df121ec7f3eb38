"""The Drifter half of the tracker: the order of turns, the board, and each turn's buttons."""

import re
from string import ascii_lowercase

from anyascii import anyascii

from bot.cards import presses as shared
from bot.cards.card import MENU_LENGTH, Blank, Button, Form, Option, Row, Style, menus, small
from bot.cards.drifter import presses
from bot.cards.drifter.board import Token, board_picture
from bot.cards.events import summary
from bot.cards.games import TrackerParts
from bot.cards.status import status_line
from bot.cards.text import escape
from bot.rules.drifter.board import TILES, adjacent, compass
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.fight import Hit
from bot.rules.values import title
from bot.rules.wording import counted, hurt_in_words, number
from bot.views.characters import Person
from bot.views.drifter import FightDetail, FoeView, MoveOption, TurnView
from bot.views.scenes import TrackerView


def _marks(fight: FightDetail) -> dict[str, str]:
    """Each character's token shows two letters of their name, which no tile's label can be taken for."""
    marks: dict[str, str] = {}
    for fighter in fight.fighters:
        first, *rest = re.findall("[a-z]", anyascii(fighter.person.name).lower()) or ["p"]
        pairs = (first.upper() + second for second in [*rest, *ascii_lowercase])
        taken = [*map(str.title, map(compass, TILES)), *marks.values()]
        marks[fighter.person.id] = next(each for each in pairs if each not in taken)
    return marks


def _thirds(health: str | tuple[int, int]) -> int:
    """How much of a token's bar is filled. It says no more than the words do."""
    words = health if isinstance(health, str) else hurt_in_words(*health)
    return ("down", "badly hurt", "hurt", "unhurt").index(words)


def _health(person: Person) -> str | tuple[int, int]:
    gauges = [(each.left or 0, each.most) for each in person.status.gauges if each.label == "Health"]
    return gauges[0] if gauges else person.status.states[0]


def _foe_line(foe: FoeView) -> str:
    health = foe.health if isinstance(foe.health, str) else "Health {}/{}".format(*foe.health)
    difficulty = "".join(f" · {title(name)} {value:+}" for name, value in foe.difficulty.items())
    conditions = "".join(f" · {escape(each)}" for each in foe.conditions)
    return f"{title(foe.tile)} · {health}{difficulty}{conditions}"


def _order_lines(fight: FightDetail) -> list[str]:
    lines = []
    for turn in fight.turns:
        lead = f"{'▶ ' * turn.now}{number(turn.initiative)} · "
        if fighter := turn.fighter:
            person, dashes = fighter.person, f"{fighter.dashes} {'dash' if fighter.dashes == 1 else 'dashes'}"
            lines += [
                f"{lead}**{escape(person.name)}** · {title(fighter.tile)}" + " · vanguard" * fighter.vanguard,
                small(f"{status_line(person.status)} · {dashes}"),
            ]
            continue
        head = f"{lead}**{escape(turn.kind)}** · level {max(foe.level for foe in turn.foes)}"
        if [foe.name for foe in turn.foes] == [turn.kind]:
            lines.append(f"{head} · {_foe_line(turn.foes[0])}")
        else:
            lines += [head, *(small(f"{escape(foe.name)} · {_foe_line(foe)}") for foe in turn.foes)]
    return lines + [small(f"Fallen: {fight.fallen}")] * bool(fight.fallen)


def _waiting_lines(fight: FightDetail) -> list[str]:
    """Hits that have yet to be applied, and attacks that their targets have yet to answer."""
    lines = []
    for name, hit, guards in fight.hits:
        blocked = [f"{hit.blocked} Health blocked"] * bool(hit.blocked)
        lines.append(
            "; ".join(
                [f"{hit.name} on {name}", *blocked, *(f"{each.name}: {summary(each)}" for each in guards)]
            )
        )
    lines += [f"{name}'s save against {attack}" for name, attack in fight.saves]
    return [f"**Waiting:** {escape(line)}" for line in lines] + [f"… and {fight.unlisted} more"] * bool(
        fight.unlisted
    )


def _hit_buttons(fight: FightDetail, revision: str) -> list[Button]:
    if not fight.hits:
        return []
    name, usual = fight.hits[0].name, fight.hits[0].hit.usual
    return [
        Button(
            f"{name} takes {usual.health} Health, {usual.energy} energy",
            presses.LandHit(revision),
            Style.DANGER,
        ),
        Button("Other mix", presses.AskMix(revision)),
        *(Button(title(key), presses.React(revision, key)) for key in fight.reactions),
        *[Button("Take mine", presses.TakeOwnHit(revision))] * any(each.name != name for each in fight.hits),
    ]


def mix_form(hit: Hit, revision: str) -> Form:
    most = BOOK.retaliation[hit.level - 1].most
    blanks = [
        Blank(f"Health damage (up to {most.health} at this level)", str(hit.usual.health), 3),
        Blank(f"Energy damage (up to {most.energy} at this level)", str(hit.usual.energy), 3),
        Blank("Level", str(hit.level), 3),
    ]
    return Form("Retaliation", presses.LandMix(revision), blanks)


def _priced(label: str, energy: int | None, *more: str) -> str:
    price = [] if energy is None else [f"{energy} energy" if energy else "free"]
    return " · ".join(filter(None, [label, ", ".join([*price, *more])]))


def _move_option(option: MoveOption, revision: str) -> Option:
    move = BOOK.moves[option.move]
    more = ["a dash"] * move.dash + ["1 Intervention Point"] * move.feature
    if option.target:
        label = _priced(f"{title(option.move)} {option.target_name}", option.energy, *more)
        return label, shared.Attack(revision, option.move, option.target)
    return _priced(title(option.move) + "…" * move.hostile, option.energy, *more), shared.Act(
        revision, option.move
    )


def _foe_rows(fight: FightDetail, turn: TurnView, revision: str) -> list[Row]:
    attacks: list[Option] = [
        (
            f"{each.attack} at {each.target_name} · {each.foe.name}"
            + f", {counted(each.away, 'tile')} away" * bool(each.away),
            presses.FoeAttack(revision, each.foe.key, each.number, each.target),
        )
        for each in fight.attacks
    ]
    moves: list[Option] = [
        (f"{foe.name} to {title(tile)}", presses.FoeMove(revision, foe.key, tile))
        for foe in turn.foes
        for tile in adjacent(foe.tile)
    ]
    together: list[Option] = [
        (f"Each {turn.kind} to {title(tile)}", presses.FoeMove(revision, "", tile)) for tile in TILES
    ]
    together *= len(turn.foes) > 1
    return [
        *menus("Narrator: attack", attacks),
        *menus("Narrator: move", moves[: MENU_LENGTH - len(together)] + together),
    ]


def tracker_parts(view: TrackerView[FightDetail]) -> TrackerParts:
    fight, revision, marks = view.detail, view.revision, _marks(view.detail)
    turn = next((each for each in fight.turns if each.now), None)
    if turn and turn.foes:
        rows = _foe_rows(fight, turn, revision)
    else:
        steps = [
            Button(_priced(f"To {compass(tile)}", energy), presses.Step(revision, tile))
            for tile, energy in fight.steps
        ]
        rows = [*menus("Act", [_move_option(each, revision) for each in fight.moves]), steps]
    tokens = [
        Token(marks[each.person.id], each.person.name, each.tile, _thirds(_health(each.person)))
        for each in fight.fighters
    ]
    foes = sorted((foe for each in fight.turns for foe in each.foes), key=lambda foe: int(foe.key))
    return TrackerParts(
        f"Round {fight.round}",
        view.actor.name if view.actor else turn.kind if turn else "",
        _order_lines(fight),
        [*rows, _hit_buttons(fight, revision)],
        _waiting_lines(fight),
        board_picture(tokens + [Token(foe.key, foe.name, foe.tile, _thirds(foe.health)) for foe in foes]),
    )
