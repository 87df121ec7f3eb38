"""simcord's page, made to follow the conversation. It leans on the inside of the pinned version."""

from typing import Any

from simcord import ChannelHandle, Env, MemberActor
from simcord.preview import Preview
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._pages import _Page

# Discord shows a line that starts with "-#" as small text in an embed too.
_FIELD_POLICIES["embed_description"]["subtext"] = True


class FollowingPreview(Preview):
    """The page scrolls only to the message in focus, so each new reply takes the focus."""

    def __init__(self, env: Env, channel: ChannelHandle, seats: list[MemberActor]) -> None:
        super().__init__(
            env,
            channel,
            tuple(seats),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._followed: dict[str, int | None] = {}

    def _publish(self, page: _Page, **options: Any) -> None:
        newest = self._initial_target(page.viewer, page.channel_id)
        if newest != self._followed.get(page.id):
            self._followed[page.id] = page.target_id = page.window_end_id = newest
        super()._publish(page, **options)
