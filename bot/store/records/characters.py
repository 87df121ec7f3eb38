"""Characters, and who plays them."""

from bot.rules.profile import Profile
from bot.rules.values import Value
from bot.store.records.base import Record


class Handover(Value):
    member: int
    lend: bool


class Loan(Value):
    """Whose a lent character is, or 0 for the narrators', and the notes that they keep back."""

    member: int
    notes: str


class Character(Profile, Record):
    KIND = "character"
    # 0 for a character that the narrators run.
    owner: int
    deleted: bool = False
    # Made for one encounter, and gone when it ends.
    extra: bool = False
    open_roll: str = ""
    # Their newest roll, open or not. Its card is the one that shows what they have left.
    last_roll: str = ""
    # Secret rolls that they may have spent on. While there are any, outsiders cannot read what is left.
    concealed: tuple[str, ...] = ()
    # Whether a narrator-run character has acted in the open.
    known: bool = False
    # Empty for the main cast.
    cast: str = ""
    away: bool = False
    offer: Handover | None = None
    loan: Loan | None = None
    # For one that came in a table's file and has no player yet: a digest of whose it was.
    claim: str = ""

    @property
    def keeper(self) -> int:
        """Whose data they are, whoever plays them."""
        return self.loan.member if self.loan else self.owner

    @property
    def unknown(self) -> bool:
        return not (self.owner or self.known)


class Seat(Record):
    """A member's active character."""

    KIND = "seat"
    character: str = ""
