"""Discord's error responses, and the errors and delays that a test has asked for."""

from dataclasses import dataclass

# Not a response: the connection is cut instead.
HANG_UP = 499
ERRORS = {
    HANG_UP: (499, "Connection cut"),
    401: (401, "401: Unauthorized"),
    404: (404, "404: Not Found"),
    429: (429, "You are being rate limited."),
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    200000: (400, "Message was blocked by automatic moderation"),
    240000: (400, "Message blocked by harmful links filter"),
} | dict.fromkeys((500, 502, 503, 504), (None, "Server error"))


class Refused(Exception):
    """An error response, named by its JSON error code or, where it has none, by its HTTP status."""

    def __init__(self, code, retry_after=0.05):
        status, message = ERRORS[code]
        self.code, self.status, self.headers = code, status or code, {}
        self.body = {"message": message, "code": code if code >= 10_000 else 0}
        if code == 50035:
            fault = {"_errors": [{"code": "BASE_TYPE_MAX_LENGTH", "message": "Must be shorter."}]}
            self.body["errors"] = {"data": {"embeds": {"0": {"description": fault}}}}
        if code == 429:
            self.body |= {"retry_after": retry_after, "global": False}
            # Without Via, discord.py takes a 429 for a Cloudflare ban and does not retry.
            self.headers = {"Via": "1.1 google", "Retry-After": str(int(retry_after) + 1)}


@dataclass
class Fault:
    code: int
    routes: tuple[str, ...]
    remaining: int
    retry_after: float
    applied: bool
    only: object  # one interaction, or None for any


@dataclass
class Delay:
    routes: tuple[str, ...]
    seconds: list[float]  # for each of the next calls
    met: int = 0  # how many calls it has held
