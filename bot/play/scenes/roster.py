"""The narrator's hand on an encounter: adding to it, and overriding any of its numbers."""

from bot.play.characters import cast as characters
from bot.play.characters import edits
from bot.play.drifter.rolls import save_fight
from bot.play.journey import rolls as journey_rolls
from bot.play.rolls import settling as rolls
from bot.play.scenes import encounters
from bot.play.transaction import Transaction
from bot.rules.drifter import adversaries
from bot.rules.drifter.board import tile_words
from bot.rules.drifter.fight import Fight
from bot.rules.journey import stats as journey_stats
from bot.rules.journey.book import ATTRIBUTE_NAMES, BOOK
from bot.rules.journey.ticks import MOST_FIGHTERS, Track
from bot.rules.profile import Profile
from bot.rules.refusal import Refusal
from bot.rules.roster import numbered, read_group
from bot.rules.typed import fold
from bot.rules.wording import listed
from bot.rules.words import Reader, lexicon, named, phrase
from bot.store.records import Character

JOURNEY_HINT = "Name a character, or type adversaries: “2 Bandit, str d6, melee d6, weapon d6”."
OVERRIDE_HINT = (
    "Name who, then what: “Dirk 1 health 3”, “Ash north, initiative 14”, “Mira tick 12”, “Dirk 2 remove”."
)
_JOURNEY_STATS = [*ATTRIBUTE_NAMES, *BOOK.skills, *BOOK.traits, "weapon", "armor", "potential"]
_FIGHTER_WORDS = (
    lexicon("number", ["initiative", "actions", "discount", "steps"])
    | tile_words("tile")
    | lexicon("filler", ["tile", "to", "at"])
)


def add(tx: Transaction, text: str) -> None:
    """A character by name, or adversaries."""
    tx.require_narrator("add to an encounter")
    state = encounters.current(tx).state
    waiting = [each for each in characters.living(tx) if each.sheet.game == state.game]
    names = characters.distinct_names(sorted(waiting, key=lambda each: each.id in state.fighters))
    known = [each for each in waiting if text == each.id or phrase(text) == phrase(names[each.id])]
    if known and not known[0].extra:
        encounters.join(tx, rolls.close_for(tx, known[0]))
        added = [known[0].name]
    elif state.game == "drifter":
        fight, added = adversaries.add_foes(state, text, list(names.values()))
        save_fight(tx, fight)
    else:
        added = [name for group in text.split(";") for name in _add_extras(tx, group)]
    line = f"{listed(added, 'and')} {'joins' if len(added) == 1 else 'join'} the encounter."
    encounters.announce(tx, line)


def _add_extras(tx: Transaction, text: str) -> list[str]:
    count, name, stats = read_group(text, _JOURNEY_STATS, JOURNEY_HINT)
    if count > MOST_FIGHTERS:
        raise Refusal(f"This encounter holds {MOST_FIGHTERS} characters.")
    run = [each for each in characters.living(tx) if not each.owner and each.sheet.game == "journey"]
    if stats.strip():
        profile = Profile(name=name, sheet=journey_stats.create(stats, tx.settings.journey))
    elif model := next(
        (each for each in run if fold(name) in (fold(each.name), f"{fold(each.name)}s")), None
    ):
        fresh = journey_rolls.sheet_of(model).but(hp_lost=0, ego_lost=0, luck_spent=0, wounds=0, disgrace=0)
        profile = characters.profile_of(model).but(sheet=fresh)
    else:
        raise Refusal(f"No Journey character is called that, and no stats are given. {JOURNEY_HINT}")
    names = numbered(profile.name, count, [each.name for each in characters.living(tx)])
    for each in names:
        encounters.join(tx, characters.add(tx, profile.but(name=each), characters.NARRATORS, extra=True))
    return names


def override(tx: Transaction, text: str) -> None:
    tx.require_narrator("override the tracker")
    state = encounters.current(tx).state
    names = characters.distinct_names(characters.by_id(tx, key) for key in sorted(state.fighters))
    if state.game == "drifter":
        names |= {key: foe.name for key, foe in state.foes.items()}
    reader = Reader(text, named("who", names), lexicon("round", ["round"]), hint=OVERRIDE_HINT)
    kind, key, name = reader.word()
    if not reader.peek():
        raise Refusal(f"Say what changes for {name}. {OVERRIDE_HINT}")
    told = " ".join(reader.tokens[reader.at :]).replace(" ,", ",")
    if kind == "round" and state.game == "drifter":
        save_fight(tx, state.but(round=reader.number("the round", 1, 999)))
    elif kind == "round":
        raise Refusal(f"Journey has ticks, not rounds. {OVERRIDE_HINT}")
    elif reader.take("remove"):
        _remove(tx, state, key)
    elif state.game == "journey":
        _override_place(tx, state, characters.by_id(tx, key), reader)
    elif key in state.foes:
        _override_foe(tx, state, key, reader)
    else:
        _override_fighter(tx, state, key, reader)
    if reader.peek():
        raise Refusal(f"Change one of them at a time. {OVERRIDE_HINT}")
    tx.tell(f"Override: {name} {told}.", cover=f"The narrator changed {name}.")


def _remove(tx: Transaction, state: Fight | Track, key: str) -> None:
    if state.game == "drifter" and key in state.foes:
        save_fight(
            tx,
            state.but(foes={each: foe for each, foe in state.foes.items() if each != key}).rolled_over(),
        )
    else:
        rolls.close_for(tx, characters.by_id(tx, key))
        encounters.withdraw(tx, key)


def _override_place(tx: Transaction, track: Track, character: Character, reader: Reader) -> None:
    """As for a Drifter adversary, a signed number is a change."""
    if reader.take("tick"):
        start = track.fighters[character.id].tick if reader.at_signed() else 0
        place = track.with_fighter(character.id, tick=start + reader.number("the tick", -999, 9999), spent=0)
        tx.put(encounters.current(tx).but(state=place))
    _override_sheet(tx, character, reader)


def _override_sheet(tx: Transaction, character: Character, reader: Reader) -> None:
    if reader.peek():
        rest = " ".join(reader.tokens[reader.at :])
        if reader.take(*edits.COUNTERS[character.sheet.game]) and reader.at_signed():
            edits.adjust(tx, rest, name=character.id)
        else:
            edits.set_stats(tx, character, rest)
        reader.at = len(reader.tokens)


def _override_foe(tx: Transaction, fight: Fight, key: str, reader: Reader) -> None:
    foe, stats = fight.foes[key], adversaries.read_stats(reader, fight.foes[key].health)
    stats["difficulty"] = foe.difficulty | stats.get("difficulty", {})
    fight = fight.with_foe(key, **stats, max_health=max(foe.max_health, stats.get("health", 0)))
    for other, kin in fight.foes.items():
        if kin.kind == foe.kind:
            fight = fight.with_foe(other, initiative=fight.foes[key].initiative)
    save_fight(tx, fight.rolled_over())


def _override_fighter(tx: Transaction, fight: Fight, key: str, reader: Reader) -> None:
    reader.hint = "A character has a tile, initiative, actions, discount and steps, and then counters."
    while reader.peek() and reader.peek() not in edits.COUNTERS["drifter"]:
        kind, name, _ = reader.word(_FIGHTER_WORDS)
        if kind == "tile":
            fight = fight.with_fighter(key, tile=name)
        elif name in ("actions", "discount"):
            fight = fight.with_fighter(
                key, used=fight.fighters[key].used.but(**{name: reader.number(name, 0, 99)})
            )
        elif kind == "number":
            fight = fight.with_fighter(
                key, **{name: reader.number(name, -20 if name == "initiative" else 0, 99)}
            )
    save_fight(tx, fight)
    _override_sheet(tx, characters.by_id(tx, key), reader)
