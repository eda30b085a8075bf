"""Ten days in a base that people live in, or in one that the bot founds, judged by what is left of it."""

from sapwood.testing.homestead.auditor import Auditor
from sapwood.testing.homestead.base import Base, lay_out
from sapwood.testing.homestead.scenario import Homestead
from sapwood.testing.homestead.settlement import Settlement

__all__ = ["Auditor", "Base", "Homestead", "Settlement", "lay_out"]
