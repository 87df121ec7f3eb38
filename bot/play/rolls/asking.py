"""`/ask`: reading whom a narrator calls on, and for what."""

from bot.play.characters import cast, keeping
from bot.play.games import game_of
from bot.play.rolls import calls, previews, requests
from bot.play.transaction import Transaction
from bot.rules.profile import Sheet
from bot.rules.refusal import Refusal, Unclear
from bot.rules.wording import listed
from bot.rules.words import Reader, phrase, tokens
from bot.store import log
from bot.store.records import Call, Character, Request

MOST_OPTIONS = 4


def _named_first(tx: Transaction, text: str) -> tuple[list[Character], str, str]:
    """The characters whom a call names at its start; those words; and the rest."""
    words = [each for stand_in in keeping.stand_ins() for each in requests.lexicons(tx, stand_in.sheet)]
    reader = Reader(text, *words, cast.names(tx))
    if not (asked := cast.names_first(tx, reader)):
        return [], "", text
    return asked, " ".join(reader.tokens[: reader.at]), " ".join(reader.tokens[reader.at :])


def _options(tx: Transaction, sheet: Sheet, text: str) -> list[Request]:
    """In `climb or jump 3`, the terms after the last skill are for each of them."""
    if "or" not in tokens(text) or any("or" in name.split() for name in requests.targets(tx, sheet.game)):
        return [requests.read(tx, sheet, text)]
    reader = Reader(text, *requests.lexicons(tx, sheet))
    keys: list[str] = []
    last = len(reader.tokens) - reader.tokens[::-1].index("or")
    while reader.at < last or not keys[-1:] or reader.tokens[reader.at - 1] == "or":
        if reader.take("or"):
            continue
        if reader.at_number() or len(keys) == MOST_OPTIONS:
            raise Refusal(
                f"Name up to {MOST_OPTIONS} skills and then the terms that they share: “climb or jump 3”."
            )
        keys.append(reader.word().key)
    terms = " ".join(reader.tokens[reader.at :])
    try:
        options = [requests.read(tx, sheet, f"{key} {terms}") for key in dict.fromkeys(keys)]
    except Unclear as unclear:
        shared = [
            (label, each.removeprefix(keys[0]))
            for label, each in unclear.readings
            if each.startswith(keys[0])
        ]
        unclear.readings = tuple((label, " or ".join(keys) + each) for label, each in shared)
        raise
    return options


def ask(tx: Transaction, text: str, member: int | None) -> Call:
    """At a table of both games, the call goes to those whose game can read it."""
    tx.require_narrator("call for rolls")
    body, note = requests.split_note(text)
    chosen, names, body = _named_first(tx, body)
    if member and (theirs := cast.of_member(tx, member)) not in chosen:
        chosen.append(theirs)
    present = chosen or cast.present(tx)
    sheets = [each.sheet for each in present[: calls.MOST_ASKED] or keeping.stand_ins()]
    # Sheets that know the same words read it the same way.
    likeliest = {
        (each.game, *requests.vocabulary(tx, each)): each
        for each in requests.likeliest(tx, sheets, body)[::-1]
    }
    refusals = []
    for sheet in list(likeliest.values())[::-1][:4]:
        game, house = game_of(sheet.game), tx.settings.house(sheet.game)
        try:
            options = [game.called(tx, each) for each in _options(tx, sheet, body)]
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        asked = [
            each
            for each in present
            if each.sheet.game == sheet.game
            and any(game.can_answer(each.sheet, option, house) for option in options)
        ]
        if present and (not asked or len(asked) < len(chosen)):
            unable = [each.name for each in chosen if each not in asked]
            who = f"{listed(unable, 'and')} cannot" if unable else "No one in the party can"
            raise Refusal(f"{who} roll that skill or action. /rules says who has it.")
        tx.request = text
        return calls.post(
            tx, options[-1], asked, note, party=not chosen, options=options * (len(options) > 1)
        )
    if names and isinstance(refusals[0], Unclear):
        refusals[0].readings = tuple((label, f"{names}, {each}") for label, each in refusals[0].readings)
    raise refusals[0]


def suggest(tx: Transaction, typed: str) -> list[str]:
    """The narrator's recent calls come first."""
    recent = log.recent_calls(tx.store, tx.table, tx.member) if tx.narrator else []
    usual = [text for text, _ in previews.suggest(tx, None, typed)]
    return list(dict.fromkeys([each for each in recent if phrase(typed) in phrase(each)][:10] + usual))
