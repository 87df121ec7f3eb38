"""Cards for free dice: a roll, and how fair the dice have been."""

from collections.abc import Iterator, Mapping, Sequence

from bot.cards.card import Card, File
from bot.cards.text import DESCRIPTION_LIMIT, clip, escape, size
from bot.rules.dice.fairness import Verdict, tallies
from bot.rules.dice.roller import Die, Rolled, total_in_words
from bot.rules.dice.tree import Bracketed, Chain, Check, Group, Labelled, Negated, Node, Notation
from bot.rules.dice.wording import explanations, pool_name
from bot.rules.typed import one_line
from bot.rules.wording import counted, number
lazy from bot.cards.dice import odds

# Escaping can double each of these, and twenty of the longest totals take 800 more.
NAME_ROOM = 80
EXPRESSION_ROOM = 200
COMMENT_ROOM = 100
MOST_SIZES = 20

_SIGNS = {"-": "−", "*": "×", "/": "÷", ">=": "≥", "<=": "≤"}
_FUDGE_FACES = {-1: "−", 0: "0", 1: "+"}


def roll_card(who: str, rolled: Rolled) -> Card:
    rolls = [
        f"{escape(text)} → {', '.join(f'**{total}**' for total in totals)}"
        for text, totals in rolled.totals(EXPRESSION_ROOM)
    ]
    parts = [f"**{escape(clip(one_line(who), NAME_ROOM)) or 'Someone'}**", *rolls]
    notes = explanations(rolled.request)
    closing = notes
    if comment := rolled.request.comment:
        parts.append(escape(clip(comment, COMMENT_ROOM)))
        if size(comment) > COMMENT_ROOM:
            closing = [*notes, escape(comment)]
    headline = " · ".join(parts)

    lines = [*_workings(rolled, markdown=True), *closing]
    if size("\n".join(lines)) <= DESCRIPTION_LIMIT:
        return Card(headline, lines)
    everything = "\n".join([*_workings(rolled, markdown=False), *notes, comment]).rstrip() + "\n"
    return Card(
        headline,
        [f"All {len(rolled.faces):,} dice are in the attached file.", *closing],
        file=File("dice.txt", everything.encode(), "Every die of the roll"),
    )


def _workings(rolled: Rolled, *, markdown: bool) -> Iterator[str]:
    several = len(rolled.results) > 1 or len(rolled.results[0]) > 1
    for roll, results in zip(rolled.request.rolls, rolled.results, strict=True):
        for result in results:
            line = _written(roll.node, iter(result.pools), markdown=markdown)
            yield f"{line} → {total_in_words(roll, result)}" if several else line


def _written(node: Node, fallen: Iterator[Sequence[Die]], *, markdown: bool) -> str:
    def write(part: Node) -> str:
        match part:
            case int():
                return str(part)
            case Group():
                dice = [_die(part, die, markdown=markdown) for die in next(fallen)]
                return f"{pool_name(part)} ({', '.join(dice)})"
            case Chain(first, rest):
                return write(first) + "".join(
                    f" {_SIGNS.get(sign, sign)} {write(each)}" for sign, each in rest
                )
            case Check(left, sign, right):
                return f"{write(left)} {_SIGNS.get(sign, sign)} {write(right)}"
            case Negated(inner):
                return f"−{write(inner)}"
            case Bracketed(inner):
                return f"({write(inner)})"
            case Labelled(inner, label):
                return f"{write(inner)} {escape(f'[{label}]') if markdown else f'[{label}]'}"

    return write(node)


def _die(pool: Group, die: Die, *, markdown: bool) -> str:
    if pool.fudge:
        text = _FUDGE_FACES[die.value]
    else:
        text = "!+".join(map(str, die.faces)) + "!" * die.exploded
        if die.value != sum(die.faces):
            text += f"→{number(die.value)}"
    if not die.kept:
        return f"~~{text}~~" if markdown else f"{text} dropped"
    if die.value in pool.success:
        return f"{text}✓"
    return f"{text}✗" if die.value in pool.failure else text


def fairness_lines(counts: Mapping[tuple[int, int], int]) -> list[str]:
    """From the count of each (sides, face): a line for each size of die."""
    found = tallies(counts)
    if not found:
        return ["No dice have been rolled yet."]
    shown = sorted(found, key=lambda tally: (tally.verdict is not Verdict.UNEVEN, -tally.rolls))[:MOST_SIZES]
    lines = [
        f"**d{tally.sides}** · {counted(tally.rolls, 'roll')} · average {tally.mean:,.2f}, "
        f"expected {tally.expected:,.2f} · {tally.verdict.value}"
        for tally in sorted(shown)
    ]
    if len(found) > len(shown):
        lines.append(f"… and {counted(len(found) - len(shown), 'other size')}")
    if shown[0].verdict is Verdict.UNEVEN:
        lines.append(
            "Fair dice look this uneven in about 1 check in 100. Luck fades with more rolls; bias stays."
        )
    return lines


def odds_card(notation: Notation) -> Card:
    """It loads icepool, and runs off the event loop."""
    return odds.odds_card(notation)
