"""Success rates over many seeds."""

from sapwood.testing.evaluation.report import Comparison, Outcome, Report
from sapwood.testing.evaluation.running import compare, evaluate
from sapwood.testing.evaluation.scenarios import SCENARIOS, Order, Survive
from sapwood.testing.evaluation.trial import Trial

__all__ = ["SCENARIOS", "Comparison", "Order", "Outcome", "Report", "Survive", "Trial", "compare", "evaluate"]
