"""The one router for buttons, menus and forms. It keeps nothing between presses, so none expires."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.cards import press
from bot.play.transaction import Transaction
from bot.replies.messages import split_id, table_tag
from bot.replies.work import Answer, Work
from bot.rules.refusal import Refusal

HANDLERS: dict[type[press.Press], Callable[[Transaction, Any], Answer]] = {}


def handles[Pressed: press.Press, Given: Answer](
    *kinds: type[Pressed],
) -> Callable[[Callable[[Transaction, Pressed], Given]], Callable[[Transaction, Pressed], Given]]:
    def register(handler: Callable[[Transaction, Pressed], Given]) -> Callable[[Transaction, Pressed], Given]:
        for kind in kinds:
            if HANDLERS.setdefault(kind, handler) is not handler:
                raise ValueError(f"two handlers claim {kind.__name__}")
        return handler

    return register


def press_in(data: Mapping[str, Any]) -> press.Press:
    typed = [box["component"].get("value") or "" for box in data.get("components", ())]
    key, picked = split_id(data["custom_id"])[0], " ".join(data.get("values", ()))
    return press.read(f"{key}:{picked}" if "values" in data else key, typed)


def work_for(data: Mapping[str, Any]) -> Work:
    def work(tx: Transaction) -> Answer:
        pressed = press_in(data)
        if split_id(data["custom_id"])[1] not in ("", table_tag(tx.table)):
            raise Refusal(
                "That card is from another table: this channel has changed tables. Run its command again."
            )
        return HANDLERS[type(pressed)](tx, pressed)

    return work
