"""Reads the tables that `scripts/export_*` write into `data/`."""

from pathlib import Path
from typing import Any

import msgspec

DATA = Path(__file__).parent / "data"


def rows(table: str) -> list[Any]:
    """The rows of one table; its file names the columns."""
    decoded: list[Any] = msgspec.json.decode((DATA / f"{table}.json").read_bytes())["rows"]
    return decoded
