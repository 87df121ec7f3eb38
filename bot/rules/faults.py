"""What is wrong with a value, in a player's words rather than a validator's."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.rules.values import GAMES

_MOST_READ = 1000
_CAUSES = {
    "less_than_equal": "can be at most {le:,g}",
    "greater_than_equal": "can be no less than {ge:,g}",
    "too_long": "can number at most {max_length:,}",
    "string_too_long": "can have at most {max_length:,} characters",
    "string_too_short": "cannot be empty",
    "string_unicode": "holds a broken character",
    "unexpected_keyword_argument": "is not a field that Waystone knows",
    "missing": "is missing",
    "value_error": "{error}",
    "literal_error": "must be {expected}",
    "int": "must be a whole number, with no quotes",
    "float": "must be a number, with no quotes",
    "bool": "must be true or false",
    "string": "must be text in quotes",
    "tuple": "must be a list in [ ]",
    "dict": "must be fields in {{ }}",
    "dataclass": "must be fields in {{ }}",
}


def _cause(fault: ErrorDetails) -> str:
    kind = fault["type"]
    cause = _CAUSES.get(kind) or _CAUSES.get(kind.partition("_")[0], "is not valid")
    return cause.format_map(fault.get("ctx", {}))


def _place(fault: ErrorDetails) -> list[str]:
    parts = (part + 1 if isinstance(part, int) else part for part in fault["loc"])
    return [str(part)[:40] for part in parts if part not in (*GAMES, "[key]")]


def typed_fault(error: ValidationError) -> str:
    """The first fault of something that a member typed, who knows the field by its name alone."""
    fault = error.errors(include_url=False, include_input=False)[0]
    names = [part.replace("_", " ") for part in _place(fault) if not part.isdecimal() and part != "sheet"]
    sentence = " ".join([*names[-1:], _cause(fault)])
    return f"{sentence[0].upper()}{sentence[1:]}."


def file_faults(error: ValidationError) -> str:
    """The place and cause of a file's first few faults."""
    if error.error_count() > _MOST_READ:
        return f"It has {error.error_count():,} faults, so it is no character. Export it again"
    faults = error.errors(include_url=False, include_input=False)[:3]
    return "; ".join(f"{' › '.join(_place(fault))} {_cause(fault)}" for fault in faults)
