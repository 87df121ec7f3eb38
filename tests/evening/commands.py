"""Every command, and what members type into it and into forms.

A list is chosen from, None leaves the option out, and a dict goes by the game in hand. `players.py` fills in
the {names}. For ⟨secrets⟩ see `steps.py`.
"""

from typing import NamedTuple

from tests.evening.steps import NARRATOR, Upload


class Command(NamedTuple):
    name: str
    # How many of it the deck holds.
    weight: int
    # Who usually gives it. Now and then anyone does.
    by: str
    options: dict


def player(command, weight, /, **options):
    return Command(command, weight, "", options)


def narrator(command, weight, /, **options):
    return Command(command, weight, NARRATOR, options)


def by_game(drifter, journey):
    return {"drifter": drifter.split(" · "), "journey": journey.split(" · ")}


def rarely(*values):
    return [*values, *[None] * 5 * len(values)]


# Stand-ins for a member, an earlier entry, a character that the member has exported, and an exported table.
MEMBER, ENTRY, EXPORT, TABLE = object(), object(), object(), object()
WHOSE = rarely("{own}", "{own}", "{ally}")
GAME = "{game}"
NAMES = ["Ash", "Wren", "Mira", "Tam", "Éowyn", "Zoë *Ní* Bhriain", "ผู้พิทักษ์ป่า", "Rat 1", "@everyone"]
STATS = by_game(
    "warrior, vigor 3, swiftness 1, insight 0, presence -1, components 4, bits 9, shield 1"
    " · delver, vigor 0, swiftness 3, insight 2, presence -1, specialize sneak, components 3"
    " · versifier, vigor 1, presence 3, knack healing, components 3, bits 12"
    " · wielder, insight 3, vigor -1, light armor, components 2",
    "str d8+2, dex d8+1, luck d8, potential 4, xp 60, melee d6, weapon d6"
    " · str d6, cha d10, luck d10, xp 40, melee d8, diplomacy d6, weapon d8, armor 1",
)
CHECKS = by_game(
    "lift 2 · sneak 3 · sneak vigor cost 1 +2 · awareness 1 · heal 2 · lift 9 · reflex save · sneak · pry",
    "perception, tn 6 · str, tn 7 · open lock, tn 5 · dex vs d8+1 · str, tn 4, average · int · pry",
)
HIDDEN = by_game(
    "sneak 2 secret · lift 1 secret # {word} · awareness 2 blind · sneak 4 secret",
    "perception, tn 6, secret · str, tn 7, secret # {word} · perception blind",
)
NOTED = by_game("sneak 2 # {word}", "dex, tn 5 # {word}")
MOVES = by_game(
    "strike {foe} · strike {foe} · blast {foe} · blast {foe} · throw explosive {foe} · impale {foe}"
    " · dash attack {foe} · gale dash {foe} · awaken the ancients {foe} · reposition north · deflector"
    " · enhance weapon · apply stimpack {ally} · last second · take a hit {ally} · vanguard · mirror image"
    " · temporal tear · safe respite",
    "melee vs {foe} · melee vs {foe} quick · melee vs {foe} parry · diplomacy vs {foe} · melee vs {ally}",
)
PRYING = by_game("strike {foe} · blast {foe}", "int vs Duke")
CALLS = by_game(
    "sneak, cost 2 # {word} · lift 3 · reflex save · awareness 1 secret · awareness 1 blind"
    " · climb or jump 2 · {ally}, {ally} sneak 1 · reflex save, level 2 · lift 2, difficulty 2",
    "perception, tn 6 # {word} · perception, secret tn ⟨tn|4|9⟩ · dex, tn ⟨tn|5|8⟩, secret"
    " · perception, tn ⟨tn|5|8⟩, blind · tailor, tn 3, total 12 · {ally} str or dex, tn 5"
    " · dex, tn 9, damage d6",
)
TRAPS = by_game("reflex save, level 3 # rocks", "dex, tn 9, damage d6 # rocks")
SETTINGS = by_game(
    "energy 2 · energy 0 · health 1 · grit 3, nerve 2 · specialize lift · heavy armor · armor none"
    " · vigor +1 · bits 20, components 6 · wielder · weapon 4 · grit 99",
    "xp 50 · str d10 · str +1 · luck d12 · hp 1 · skill sea lore wis d8 · weapon d10 · potential 6 · armor 2",
)
ADJUSTMENTS = by_game(
    "energy -3 · energy +4 · health -4 · health -20 · health +3 · bits +5, components +2 · wake · points +1"
    " · party energy -2 · {ally}, {ally} damage 3 # rocks · gold +10 · gold -3 · party alarm 1/4"
    " · party gold +10 · party damage d4",
    "hp -3 · hp -40 · hp +9 · hp +9 · xp +15 · luck +2 · luck -1 · ego -2 · party xp +5"
    " · {ally} damage 3 · gold +10 · alarm +1 · remove gold · {ally} damage d4+1",
)
# Their Health is too great for the words on the tracker to tell the two evenings apart.
FOES = by_game(
    "2 dirks · dirk · tough dirk · bladebot · Warden, level 3, health ⟨health|900|950⟩"
    " · Rat, level 1, health 1, initiative 30 · {ally} · dirk west; dirk north",
    "2 Bandit, str d6, melee d4, weapon d6 · Wolf, dex d12, melee d6, weapon d4 · Duke · {ally}",
)
SHADE = "Shade, level 2, health ⟨health|900|950⟩, combat +⟨difficulty|5|6⟩"
# Their names are secrets until they join a fight.
PREPARED = by_game("{unmet}, level 2, health 9, attack Bite fortitude", "{unmet}, melee d6, weapon d4")
LURKING = by_game("{unmet}, level 1, health 4, hidden", "{unmet}, melee d6, hidden")
CONDITIONS = [
    *("{ally} poisoned -2", "{own} inspired +1, scene", "{foe} dazed -1, 1 round", "{ally} prone, 2 rounds"),
    *("{own} hindered until rest", "{ally} remove poisoned", "{foe}, {ally} slowed, 2 rounds"),
    by_game("dirks slowed", "all bandits slowed -1"),
]
GIFTS = ["rope", "2 rope", "1 bit", "3 pieces, 1 component", "2 gold # a debt", "stimpack", "all bits"]
GIFTS += [by_game("heavy armor · light armor", "armor 1 · armor 2")]
LOOT = [
    *("2 ropes, 3 stimpack, 7 pieces", "1 lantern (burns *blue*), 11 gold # the chest"),
    "2 heavy armor for 2 bits, 3 rope for 1 gold, armor 2",
]
POSTS = [
    *("Well met, @everyone", "I wait [and sigh].", "Up it goes [lfit 2]"),
    by_game("Heave [lift 2] · Ha! [strike {foe}] · [sneak]", "Heave [str, tn 7] · Ha! [melee vs {foe}]"),
]
OVERRIDES = by_game(
    "{foe} health 0 · {foe} health -2 · {foe} north · {foe} remove · {ally} initiative 19 · {ally} remove"
    " · {ally} health -3 · round 1 · round 4",
    "{foe} tick 2 · {ally} tick +6 · {foe} remove · {ally} remove · {foe} hp -40 · {ally} hp +9",
)
RULES = [
    *("scene energy 2", "scene energy default", "free rerolls 2", "rerolls per roll 0", "later surcharge 3"),
    *("least boost score 3", "dash cost 2", "highest score 3", "luck per rank 2", "luck per rank 0"),
    *("luck die 4", "luck reroll 1", "alternate names 1", "pace 2", "rest heals 0", "skill cooking, int"),
    *("skill hacking, manipulate, insight", "remove skill hacking", "race Orc, str d6, int d2"),
    *("narrator edits only on", "narrator edits only off", "narrator edits only off"),
    *("reminder hours 1", "reminder hours off"),
]
DICE = ["d20+5", "4d6kh3", "3x 2d6!", "2d6 # {word}", "d20 >= 11", "d0", "30d100"]
FILES = [
    Upload('{{"waystone": 1, "character": {{"name": "' + name + '", ' + rest + "}}}}")
    for name, rest in [
        ("Kestrel", '"sheet": {{"game": "drifter", "class": "delver"}}, "journal": {{"notes": "{word}"}}'),
        ("Ash", '"sheet": {{"game": "drifter", "class": "warrior", "energy": 50}}'),
        ("Mira", '"sheet": {{"game": "journey", "xp": 30}}'),
        ("Nobody", '"sheet": {{"game": "chess"}},'),
    ]
]

# fmt: off
COMMANDS = [
    player("action", 30, request=[NOTED, *[CHECKS, HIDDEN] * 2, *[MOVES] * 3], character=WHOSE),
    player("boost", 4, energy=[1, 1, 2, 3, 40, None], character=WHOSE),
    player("sheet", 2, member=rarely(MEMBER), public=rarely(True), character=rarely("{ally}")),
    player("adjust", 5, change=ADJUSTMENTS, member=rarely(MEMBER), character=WHOSE),
    player("character create", 1, game=GAME, name=NAMES, stats=[STATS, None], npc=rarely(True)),
    player("character set", 3, stats=SETTINGS, character=WHOSE),
    player("character switch", 1, character="{own}"),
    player("character list", 1),
    player("character rename", 1, name=NAMES, character=WHOSE),
    player("character delete", 1, character=WHOSE),
    player("character export", 1, character=WHOSE),
    player("character import", 2, file=[EXPORT, FILES], npc=rarely(True)),
    player("character advance", 1, what=[by_game("vigor · grit", "str · melee"), None], character=WHOSE),
    player("character item", 1, name="Rope", count=[0, 5, None], weight=[1.5, None],
           description=["Silk", None], character=WHOSE),
    player("character talent", 1, name="Grit", note=["Once", None], request=rarely(CHECKS),
           modifier=["+1", "0", None], remove=rarely(True), character=WHOSE),
    player("character action", 1, name="pry", request=[NOTED, NOTED, None], character=WHOSE),
    player("character portrait", 1, link=["https://example.com/a.png", "a picture", None], character=WHOSE),
    player("character notes", 1, character=WHOSE),
    player("character away", 1, character=WHOSE),
    player("character give", 1, member=MEMBER, character=WHOSE, lend=[True, None]),
    narrator("ask", 7, request=CALLS, member=[MEMBER, None, None]),
    player("party", 2),
    narrator("scene new", 1, name=["The bridge", None]),
    narrator("scene rest", 2),
    narrator("scene split", 1, who=["{ally}", "{ally}, {ally}", None]),
    narrator("scene join", 1),
    narrator("scene cycle", 1),
    narrator("scene montage", 1, goal="Cross the marsh", cost=[1, 4], consequences=["a day lost", None]),
    narrator("encounter start", 1, game=[GAME, GAME, None], social=rarely(True),
             prepared=["Cellar", None]),
    narrator("encounter add", 2, who=[FOES, FOES, LURKING, "Cellar"]),
    narrator("prep adversary", 1, stats=PREPARED),
    narrator("prep fight", 1, name=["Cellar", "Cellar", "{word}"], who=[FOES, FOES, LURKING]),
    narrator("prep list", 1),
    narrator("condition", 3, change=CONDITIONS),
    player("give", 3, what=GIFTS, to=["{ally}", "{ally}", "{own}", "stash"],
           **{"from": rarely("stash", "stash")}),
    narrator("loot", 2, what=LOOT),
    player("say", 4, text=[POSTS, POSTS, POSTS, None], character=rarely("{own}", "Old Tom"),
           portrait=[None, rarely("https://example.com/a.png")]),
    player("note", 3, text=["{word}", "{word}", None], private=[True, None], open=[True, None]),
    player("recap", 2, since=["all", "2 sessions", None]),
    narrator("table export", 1),
    narrator("table import", 1, file=TABLE),
    narrator("encounter set", 2, change=OVERRIDES),
    player("encounter show", 1),
    narrator("encounter end", 1),
    narrator("undo", 4, entry=[ENTRY, None, None]),
    player("log", 3, character=rarely("{ally}"), find=rarely("plum", "lift", "Unmet")),
    narrator("table open", 1, name=["The Wastes", None]),
    narrator("table link", 1, table=["The Wastes", None], remove=rarely(True)),
    narrator("table narrator", 1, member=[MEMBER, None], remove=[True, None]),
    narrator("table rules", 2, change=[RULES, RULES, None]),
    narrator("table close", 1),
    player("roll", 2, dice=DICE, secret=[True, None]),
    player("odds", 2, request=[CHECKS, MOVES, PRYING, PRYING, "2d6"], character=WHOSE),
    player("rules", 1, topic=["boosting", "lift", "wisdom", "zzz"]),
    player("help", 1),
    player("privacy", 1),
]
# fmt: on

# What goes into a form's box, by a word in its label. The last letter of the long note grows under NFC.
BOXES = {
    "notes": [*["{word}", "{word}\nand a *second* line", ""] * 4, "n" * 999 + "\u09df"],
    "your words": POSTS,
    "stats": by_game("level 1, health 3", "melee d4"),
    "cost": ["0", "1", "5", "20", "lots"],
    "who and what": OVERRIDES,
    "who": FOES,
    "scene energy": RULES,
    "change": ADJUSTMENTS,
    "damage": ["0", "1", "2", "9"],
    "level": ["1", "2", "4"],
    "": NAMES,
}
# What has been typed so far, when the bot is asked for suggestions.
BEGINNINGS = ["", "", "s", "a", "d", "t", "{own}", CHECKS, MOVES, PRYING]
