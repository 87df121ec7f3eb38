"""The grammar of dice notation. It reads folded text, and leaves what a form means to its reader."""

from functools import cache

from lark import Lark

from bot.rules.dice.comments import TARGET_NAME, VERSUS
from bot.rules.dice.hiding import HIDING_WORD

_CONDITION = r"(?:(?:(?:[<>]=?|=) ?)?[0-9]+)"
_WORD_END = r"(?![^\W0-9])"
_MODIFIER = "|".join(
    [
        rf"(?:[kdp][hl]|k(?! ?[<>=]))(?:[0-9]+|{_WORD_END})",
        r"(?:d|mi|ma|tl)[0-9]+",
        rf"(?:rr|ro|ir|ie|r|e)(?:(?: (?=[<>=]))?{_CONDITION}|{_WORD_END})",
        rf"[tf]{_CONDITION}",
        # After a space, Dice Maiden's ! starts a comment.
        rf"(?<! )!(?:!|o(?![a-z])|o(?=[kdtm]))?{_CONDITION}?",
        rf"![!o]?(?:{_CONDITION}|(?= ?(?:$|[-+*\/;#)])))",
        # Only a count of successes is followed by failures.
        r"(?:[<>]=?|=) ?[0-9]+(?= ?f[<>=0-9])",
    ]
)

_GRAMMAR = rf"""
start: roll (_SEMICOLON roll)* _SEMICOLON? COMMENT?
roll: (REPEAT | TITLE | ADVANTAGE | HIDING)* goal LEFTOVER?
?goal: check ((TARGET | VERSUS) sum)?
?check: sum (COMPARE sum)?
?sum: product (ADD product)*
?product: term (MULTIPLY term)*
term: ADD? (NUMBER | pool | bracketed) (LABEL | ADVANTAGE)*
pool: DICE MODIFIER*
bracketed: OPEN check CLOSE

REPEAT.5: /[0-9]+(?: ?[x#]| (?=[0-9(]|d[0-9f%])|\* (?=[0-9]*d))/
TITLE.5: /\((?![^()]*(?:[0-9]|d%|\bdf\b))[^()]+\)/
ADVANTAGE.5: /(?:(?:dis)?adv(?:antage)?|dis)(?!\w)/
HIDING.5: /{HIDING_WORD}[,:]?/
TARGET.5: /(?:, ?)?{TARGET_NAME}(?=d?[0-9])/
VERSUS.5: /(?:, ?)?{VERSUS}(?=d?[0-9])/
MODIFIER.4: /{_MODIFIER}/
DICE.3: /[0-9]*d(?:[0-9]+|%|f)/
NUMBER.2: /[0-9]+/
LABEL.2: /\[[^\[\]]+\]/
COMPARE.2: /[<>]=?|==?/
ADD.2: /[-+]/
MULTIPLY.2: /\*|\/\/?/
OPEN.2: "("
CLOSE.2: ")"
_SEMICOLON.2: ";"
COMMENT.2: /#.*/
LEFTOVER: /[^ ;#][^;#]*/
%ignore " "
"""


@cache
def parser() -> Lark:
    """Building it takes as long as hundreds of rolls, so it is worth a call at start-up."""
    return Lark(_GRAMMAR, parser="lalr")
