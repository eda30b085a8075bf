"""Ten days in a base that people live in, judged by what is left of it."""

from sapwood.testing.homestead.auditor import Auditor
from sapwood.testing.homestead.base import Base, lay_out
from sapwood.testing.homestead.scenario import Homestead

__all__ = ["Auditor", "Base", "Homestead", "lay_out"]
