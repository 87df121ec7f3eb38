"""The Drifter half of the tracker: the order of turns, the board, and each turn's buttons."""

from itertools import islice
from operator import itemgetter
from string import ascii_uppercase

from bot.cards.card import MENU_LENGTH, Component, Picture, Row, Style, button, menus
from bot.cards.drifter.board import Token, board_picture
from bot.cards.standing import Standing
from bot.cards.text import escape
from bot.play import figures
from bot.play.characters import cast as characters
from bot.play.drifter import fights as drifter_fights
from bot.play.drifter.rolls import sheet_of
from bot.play.scenes import encounters
from bot.play.sight import Sight, summary
from bot.play.transaction import Transaction
from bot.rules.drifter.board import TILES, adjacent, compass, distance
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.cost import price
from bot.rules.drifter.fight import Fight, Foe
from bot.rules.values import title
from bot.rules.wording import counted, number
from bot.store.records import Character

WAITING_SHOWN = 4


def _marks(tx: Transaction, fight: Fight) -> dict[str, str]:
    """Each character's token shows the first letter of their name that is still free."""
    marks: dict[str, str] = {}
    for key in fight.fighters:
        letters = characters.by_id(tx, key).name.upper() + ascii_uppercase
        marks[key] = next(each for each in letters if each in ascii_uppercase and each not in marks.values())
    return marks


def _picture(tx: Transaction, fight: Fight) -> Picture:
    tokens = [
        Token(mark, characters.by_id(tx, key).name, fight.fighters[key].tile)
        for key, mark in _marks(tx, fight).items()
    ]
    return board_picture(tokens + [Token(key, foe.name, foe.tile) for key, foe in fight.standing.items()])


def _foe_line(key: str, foe: Foe, exact: bool) -> str:
    line = f"`{key}` {escape(foe.name)} · {title(foe.tile)}"
    if not exact:
        return f"{line} · {figures.condition(foe.health, foe.max_health)}"
    difficulty = "".join(f" · {title(name)} {value:+}" for name, value in foe.difficulty.items())
    return f"{line} · Health {foe.health}/{foe.max_health}{difficulty}"


def _order_lines(tx: Transaction, fight: Fight, exact: bool) -> list[str]:
    lines, marks, now = [], _marks(tx, fight), fight.turn
    for turn in fight.order:
        lead = f"{'▶ ' if turn == now else ''}{number(turn.initiative)} · "
        if turn.character:
            character, fighter = characters.by_id(tx, turn.character), fight.fighters[turn.character]
            vanguard = " · vanguard" if fighter.vanguard else ""
            dashes = sheet_of(character).dashes
            lines.append(
                f"{lead}`{marks[character.id]}` **{escape(character.name)}** · "
                f"{title(fighter.tile)} · {dashes} {'dash' if dashes == 1 else 'dashes'}{vanguard}"
            )
            lines.append(figures.shown_resources(character, tx.settings, exact))
        else:
            kin = {key: foe for key, foe in fight.standing.items() if foe.kind == turn.kind}
            lines.append(f"{lead}**{escape(turn.kind)}** · level {max(foe.level for foe in kin.values())}")
            lines += [_foe_line(key, foe, exact) for key, foe in kin.items()]
    if fallen := len(fight.foes) - len(fight.standing):
        lines.append(f"Fallen: {fallen}{'' if fight.standing else '. None is left standing.'}")
    return lines


def _waiting_lines(tx: Transaction, fight: Fight) -> list[str]:
    """Hits that the narrator has yet to apply, and attacks that their targets have yet to answer."""
    lines = []
    for hit in fight.hits[:WAITING_SHOWN]:
        parts = [f"{hit.name} on {characters.by_id(tx, hit.character).name}"]
        parts += [f"{hit.blocked} Health blocked"] if hit.blocked else []
        parts += [summary(roll, Sight.ALL) for roll in drifter_fights.guards(tx, fight, hit)]
        lines.append("; ".join(parts))
    attacks = encounters.unanswered(tx)
    lines += [f"{target.name}'s save against {call.note}" for call, target in attacks[:WAITING_SHOWN]]
    unlisted = len(fight.hits) + len(attacks) - len(lines)
    return [f"**Waiting:** {escape(line)}" for line in lines] + [f"… and {unlisted} more"] * bool(unlisted)


def _hit_buttons(tx: Transaction, fight: Fight, revision: str) -> list[Component]:
    if not fight.hits:
        return []
    hit = fight.hits[0]
    victim, usual = characters.by_id(tx, hit.character), hit.usual
    buttons = [
        button(
            f"{victim.name} takes {usual.health} Health, {usual.energy} energy",
            "hit",
            revision,
            style=Style.DANGER,
        ),
        button("Other mix", "hit-form", revision),
    ]
    return buttons + [
        button(title(key), "react", revision, key)
        for key, move in BOOK.moves.items()
        if move.reaction and drifter_fights.reactions(tx, fight, key)
    ]


def _player_rows(tx: Transaction, fight: Fight, character: Character, revision: str) -> list[Row]:
    """One menu of actions, nearest targets first, and a button for each adjacent tile."""
    sheet, fighter = sheet_of(character), fight.fighters[character.id]
    if sheet.unconscious:
        return []

    def paying(key: str) -> str:
        move, house = BOOK.moves[key], tx.settings.drifter
        if move.feature:
            return "1 Intervention Point"
        ability = house.skill(move.skill).ability if move.skill else ""
        pay = price(
            sheet,
            move.skill,
            ability,
            house["dash_cost"] if move.dash else move.cost or 0,
            fighter.used,
            house,
        ).pay
        return (f"{pay} energy" if pay else "free") + (", a dash" if move.dash else "")

    others = [
        (f"{title(key)}{'…' if move.hostile else ''} · {paying(key)}", key)
        for key, move in BOOK.moves.items()
        if move.only in ("", sheet.calling)
        and not (move.reaction or move.components or key == "reposition" or (move.dash and not sheet.dashes))
        and (fight.standing or not move.hostile)
    ]
    prices = {key: paying(key) for key in ("strike", "blast")}
    nearest = sorted(fight.standing.items(), key=lambda each: distance(each[1].tile, fighter.tile))
    attacks = [("strike" if foe.tile == fighter.tile else "blast", key, foe) for key, foe in nearest]
    options = [(f"{title(move)} {foe.name} · {prices[move]}", f"{move}:{key}") for move, key, foe in attacks]
    cost = "free" if fighter.steps else paying("reposition")
    steps = [
        button(f"To {compass(tile)} · {cost}", "step", revision, tile) for tile in adjacent(fighter.tile)
    ]
    return [*menus("Act", options[: MENU_LENGTH - len(others)] + others, "act", revision), steps]


def _attack_options(tx: Transaction, fight: Fight, foes: dict[str, Foe]) -> list[tuple[str, str]]:
    """Each target's nearest attacker comes first, then the next nearest, until the menu is full."""
    names = characters.distinct_names(characters.by_id(tx, key) for key in sorted(fight.fighters))
    queues = [
        sorted(
            ((distance(foe.tile, fighter.tile), key, target) for key, foe in foes.items()), key=itemgetter(0)
        )
        for target, fighter in fight.fighters.items()
    ]
    options = (
        (
            f"{attack} at {names[target]} · {foes[key].name}"
            + (f", {counted(away, 'tile')} away" if away else ""),
            f"{key}:{index}:{target}",
        )
        for rank in zip(*queues, strict=True)
        for away, key, target in rank
        for index, attack in enumerate(foes[key].attacks)
    )
    return list(islice(options, MENU_LENGTH))


def _foe_rows(tx: Transaction, fight: Fight, revision: str) -> list[Row]:
    foes = drifter_fights.on_turn(fight)
    if not foes:
        return []
    first = next(iter(foes.values()))
    moves = [
        (f"{foe.name} to {title(tile)}", f"{key}:{tile}")
        for key, foe in foes.items()
        for tile in adjacent(foe.tile)
    ]
    together = (
        [(f"Each {first.kind} to {title(tile)}", f":{tile}") for tile in TILES] if len(foes) > 1 else []
    )
    return [
        *menus("Narrator: attack", _attack_options(tx, fight, foes), "foe-attack", revision),
        *menus("Narrator: move", moves[: MENU_LENGTH - len(together)] + together, "foe-move", revision),
    ]


def standing(tx: Transaction, fight: Fight, revision: str, exact: bool) -> Standing:
    turn = fight.turn
    actor = characters.by_id(tx, turn.character) if turn and turn.character else None
    rows = _player_rows(tx, fight, actor, revision) if actor else _foe_rows(tx, fight, revision)
    return Standing(
        f"Round {fight.round}",
        actor.name if actor else turn.kind if turn else "",
        actor,
        _order_lines(tx, fight, exact),
        [*rows, _hit_buttons(tx, fight, revision)],
        _waiting_lines(tx, fight),
        _picture(tx, fight),
    )
