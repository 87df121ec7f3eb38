"""The Drifter half of the tracker: the order of turns, the board, and each turn's buttons."""

from collections.abc import Mapping

from bot.cards import presses as shared
from bot.cards.card import MENU_LENGTH, Blank, Button, Form, Option, Row, Style, menus, small
from bot.cards.drifter import presses
from bot.cards.drifter.board import Token, board_picture
from bot.cards.events import summary
from bot.cards.games import TrackerParts
from bot.cards.phone import short_names, wraps
from bot.cards.status import brief_status, status_line
from bot.cards.text import escape
from bot.rules.drifter.board import TILES, adjacent, compass
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.fight import Hit
from bot.rules.values import title
from bot.rules.wording import counted, hurt_in_words, number
from bot.views.characters import Person
from bot.views.drifter import FightDetail, FoeView, MoveOption, TurnView
from bot.views.rolls import RollView
from bot.views.scenes import TrackerView


def _tokens(fight: FightDetail) -> list[Token]:
    people = [(each.person, each.tile) for each in fight.fighters]
    foes = sorted((foe for each in fight.turns for foe in each.foes), key=lambda foe: int(foe.key))
    return [
        *(Token(fight.marks[each.id], each.name, tile, _thirds(_health(each))) for each, tile in people),
        *(Token(fight.marks[foe.key], foe.name, foe.tile, _thirds(foe.health), foe=True) for foe in foes),
    ]


def _thirds(health: str | tuple[int, int]) -> int:
    """How much of a token's bar is filled. It says no more than the words do."""
    words = health if isinstance(health, str) else hurt_in_words(*health)
    return ("down", "badly hurt", "hurt", "unhurt").index(words)


def _health(person: Person) -> str | tuple[int, int]:
    gauges = [(each.left or 0, each.most) for each in person.status.gauges if each.label == "Health"]
    return gauges[0] if gauges else person.status.states[0]


def _foe_state(foe: FoeView) -> list[str]:
    health = foe.health if isinstance(foe.health, str) else "Health {}/{}".format(*foe.health)
    difficulty = (f"{title(name)} {value:+}" for name, value in foe.difficulty.items())
    return [health, *difficulty, *map(escape, foe.conditions)]


def _foe_line(foe: FoeView) -> str:
    return " · ".join([title(foe.tile), *_foe_state(foe)])


def _head(turn: TurnView, name: str) -> str:
    level = f" · level {max(foe.level for foe in turn.foes)}" if turn.foes else ""
    return f"{'▶ ' * turn.now}{number(turn.initiative)} · **{escape(name)}**{level}"


def _turn_lines(turn: TurnView, name: str = "") -> list[str]:
    if fighter := turn.fighter:
        person, dashes = fighter.person, f"{fighter.dashes} {'dash' if fighter.dashes == 1 else 'dashes'}"
        return [
            f"{_head(turn, name or person.name)} · {title(fighter.tile)}" + " · vanguard" * fighter.vanguard,
            small(f"{status_line(person.status)} · {dashes}"),
        ]
    if [foe.name for foe in turn.foes] == [turn.kind]:
        return [f"{_head(turn, turn.kind)} · {_foe_line(turn.foes[0])}"]
    return [_head(turn, turn.kind), *(small(f"{escape(foe.name)} · {_foe_line(foe)}") for foe in turn.foes)]


def _brief_lines(turn: TurnView, short: Mapping[str, str]) -> list[str]:
    """One line for each turn but the actor's. Adversaries who stand and fare alike are told together."""
    if fighter := turn.fighter:
        name, status = short[fighter.person.name], brief_status(fighter.person.status)
        line = f"{_head(turn, name)} · {compass(fighter.tile)} · {status}" + " · vanguard" * fighter.vanguard
        return _turn_lines(turn, name) if turn.now else [small(line)]
    alike: dict[str, list[str]] = {}
    for foe in turn.foes:
        state = ", ".join([compass(foe.tile), *(each for each in _foe_state(foe) if each != "unhurt")])
        alike.setdefault(state, []).append(escape(foe.name.removeprefix(f"{turn.kind} ")))
    groups = (
        f"{', '.join(names)}: {state}".removeprefix(f"{escape(turn.kind)}: ")
        for state, names in alike.items()
    )
    line = " · ".join([_head(turn, turn.kind), *groups])
    return [line if turn.now else small(line)]


def _orders(view: TrackerView[FightDetail], short: Mapping[str, str]) -> list[list[str]]:
    """An open roll may leave room only for whoever made it and the adversaries."""
    turns, fallen = view.detail.turns, [small(f"Fallen: {view.detail.fallen}")] * bool(view.detail.fallen)
    orders = [
        [line for turn in turns for line in _turn_lines(turn)] + fallen,
        [line for turn in turns for line in _brief_lines(turn, short)] + fallen,
    ]
    if isinstance(view.roll, RollView):
        orders.append([line for turn in turns if turn.now or turn.foes for line in _brief_lines(turn, short)])
    return orders


def _waiting_lines(fight: FightDetail, short: Mapping[str, str]) -> list[str]:
    """Hits that have yet to be applied, and attacks that their targets have yet to answer."""
    lines = []
    for name, hit, guards in fight.hits:
        blocked = [f"{hit.blocked} Health blocked"] * bool(hit.blocked)
        lines.append(
            "; ".join(
                [
                    f"{hit.name} on {short.get(name, name)}",
                    *blocked,
                    *(f"{each.name}: {summary(each)}" for each in guards),
                ]
            )
        )
    lines += [f"{short.get(name, name)}'s save against {attack}" for name, attack in fight.saves]
    return [f"**Waiting:** {escape(line)}" for line in lines] + [f"… and {fight.unlisted} more"] * bool(
        fight.unlisted
    )


def _hit_buttons(fight: FightDetail, short: Mapping[str, str], revision: str) -> list[Button]:
    if not fight.hits:
        return []
    name, usual = fight.hits[0].name, fight.hits[0].hit.usual
    return [
        Button(
            f"{short.get(name, name)} takes {usual.health} Health, {usual.energy} energy",
            presses.LandHit(revision),
            Style.DANGER,
        ),
        Button("Other mix", presses.AskMix(revision)),
        *(Button(title(key), presses.React(revision, key)) for key in fight.reactions),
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


def _own_rows(fight: FightDetail, revision: str) -> tuple[list[Row], list[Button]]:
    """The menu and the steps. Every step costs the same, so where they would wrap the menu says what."""
    hint = "Act"
    steps = [
        Button(_priced(f"To {compass(tile)}", energy), presses.Step(revision, tile))
        for tile, energy in fight.steps
    ]
    if wraps(steps):
        hint = f"Act (a move is {steps[0].label.partition(' · ')[2]})"
        steps = [each._replace(label=each.label.partition(" · ")[0]) for each in steps]
    return menus(hint, [_move_option(each, revision) for each in fight.moves]), steps


def tracker_parts(view: TrackerView[FightDetail]) -> TrackerParts:
    fight, revision = view.detail, view.revision
    turn = next((each for each in fight.turns if each.now), None)
    rows, steps = (_foe_rows(fight, turn, revision), []) if turn and turn.foes else _own_rows(fight, revision)
    foes = [foe.name for each in fight.turns for foe in each.foes]
    short = short_names([*(each.person.name for each in fight.fighters), *foes])
    return TrackerParts(
        f"Round {fight.round}",
        short.get(view.actor.name, view.actor.name) if view.actor else turn.kind if turn else "",
        _orders(view, short),
        [_hit_buttons(fight, short, revision), *rows],
        _waiting_lines(fight, short),
        board_picture(_tokens(fight)),
        steps,
        [Button("Take mine", presses.TakeOwnHit(revision))] * (len({each.name for each in fight.hits}) > 1),
    )
