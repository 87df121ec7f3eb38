"""The one router for buttons, menus and forms. A custom id names a handler, so none expires."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from bot.play.transaction import Transaction
from bot.replies.work import Answer, Work
from bot.rules.refusal import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Answer])
ROUTES: dict[str, Callable[..., Answer]] = {}


def press(route: str) -> Callable[[Handler], Handler]:
    """The handler takes the tx, the custom id's arguments, and then whatever was chosen or typed."""

    def register(handler: Handler) -> Handler:
        if ROUTES.setdefault(route, handler) is not handler:
            raise ValueError(f"two handlers claim {route}")
        return handler

    return register


def work_for(data: Mapping[str, Any]) -> Work:
    route, *arguments = data["custom_id"].partition("|")[0].split(":")
    arguments += data.get("values", [])
    arguments += [box["component"].get("value") or "" for box in data.get("components", [])]

    def work(tx: Transaction) -> Answer:
        if route not in ROUTES:
            raise Refusal("That button is from another version of Waystone. Run its command again.")
        return ROUTES[route](tx, *arguments)

    return work
