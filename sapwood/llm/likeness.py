"""Picks the examples that read most like a request. A small model follows those better than any rule."""

import math
import re
from collections import Counter
from collections.abc import Sequence


class Likeness:
    """Compares texts by the three-letter runs that they share, so slips and word endings matter little."""

    def __init__(self, texts: Sequence[str]) -> None:
        runs = [_runs(text) for text in texts]
        seen = Counter(run for each in runs for run in each)
        weights = [{run: math.log(1 + len(texts) / seen[run]) for run in each} for each in runs]
        self._texts = [(each, math.hypot(*each.values()) or 1.0) for each in weights]

    def ranking(self, text: str) -> list[int]:
        """The index of every text, the most alike first."""
        runs = _runs(text)
        scores = [sum(each[run] ** 2 for run in runs if run in each) / size for each, size in self._texts]
        return sorted(range(len(scores)), key=lambda index: -scores[index])


def _runs(text: str) -> list[str]:
    spaced = " " + " ".join(re.findall(r"\w+", re.sub(r"\d+", "0", text[:300].casefold()))) + " "
    return list(dict.fromkeys(spaced[start : start + 3] for start in range(len(spaced) - 2)))
