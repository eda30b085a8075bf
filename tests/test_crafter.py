"""The Crafter example, on one seed. Its score over a hundred is in docs/figures.md."""

from pathlib import Path

import pytest

from sapwood.cli.references import resolve
from sapwood.debug import Recorder, Recording, replay
from sapwood.testing import ScriptedModel, evaluate
from sapwood.trees import to_text

pytest.importorskip("crafter")
EXAMPLE = Path(__file__).parents[1] / "examples" / "12_crafter.py"
GAME, Crafter, episode, score = (
    resolve(f"{EXAMPLE}:{name}") for name in ("GAME", "Crafter", "episode", "score")
)


def test_with_no_model_it_wins_every_achievement_on_a_kind_seed():
    report = evaluate(episode, [19], game=GAME, workers=1)
    assert (report.rate, report.model_calls, len(report.means)) == (1, 0, 22)


def test_the_model_can_put_farming_first_and_the_screens_alone_replay_the_run(tmp_path):
    body = Crafter(19)
    with GAME.agent(body, model=ScriptedModel(ask=[{"choice": "farm"}])) as agent:
        Recorder(agent, tmp_path / "day.rec")
        for _ in range(400):
            agent.tick()
            body.advance()
    recording = Recording(tmp_path / "day.rec", GAME)
    assert any("● farm first" in to_text(recording.at(tick).tree) for tick in range(20, 400, 20))
    assert {(len(screen.view[0]), len(screen.view)) for screen in recording.senses()} == {(9, 7)}
    assert replay(recording) is None


def test_the_score_is_the_geometric_mean_of_the_percentages_offset_by_one():
    assert score([0, 0.99]) == pytest.approx(9)
