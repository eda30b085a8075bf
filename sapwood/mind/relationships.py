"""The agent's dealings with one other person."""

from msgspec import Struct

_TRUSTED = 0.25
_DISTRUSTED = -0.25


class Relationship(Struct, frozen=True, gc=False):
    """`trust` runs from -1 to 1, and `dealings` counts the experiences of each kind."""

    trust: float = 0.0
    dealings: dict[str, int] = {}

    def after(self, kind: str, shift: float) -> "Relationship":
        """Trust moves `shift` of the way to its nearer end, so it never leaves its range."""
        room = 1 - self.trust if shift > 0 else 1 + self.trust
        dealings = {**self.dealings, kind: self.dealings.get(kind, 0) + 1}
        return Relationship(round(self.trust + shift * room, 4), dealings)

    @property
    def trusted(self) -> bool:
        return self.trust >= _TRUSTED

    @property
    def distrusted(self) -> bool:
        return self.trust <= _DISTRUSTED

    @property
    def standing(self) -> str:
        return "trusted" if self.trusted else "distrusted" if self.distrusted else "neutral"
