"""Sapwood with none of its optional packages."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from sapwood import SapwoodError
from sapwood.sim import World
from sapwood.sim.saves.regions import _lz4_block
from sapwood.spark import Character, LocalBus
from sapwood.testing import Order, evaluate
from sapwood.testing.evaluation.report import check_destination

OPTIONAL = ("PIL", "cloudpickle", "distributed", "loky", "lz4", "matplotlib", "mcp", "websockets")
EXTRAS = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"][
    "optional-dependencies"
]


@pytest.mark.parametrize(
    ("package", "use"),
    [
        ("pillow", lambda folder: World.flat().render(folder / "map.png")),
        ("matplotlib", lambda folder: check_destination(folder / "plot.png")),
        ("loky", lambda folder: evaluate(Order("say hi"), seeds=2, workers=2)),
        ("dask", lambda folder: evaluate(Order("say hi"), seeds=2, cluster="tcp://127.0.0.1:1")),
        ("lz4", lambda folder: _lz4_block(b"", 1)),
        ("websockets", lambda folder: LocalBus()),
        ("websockets", lambda folder: Character("ws://127.0.0.1:1/ws")),
    ],
)
def test_a_feature_names_an_extra_that_has_its_package(package, use, monkeypatch, tmp_path):
    for module in OPTIONAL:
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(SapwoodError) as error:
        use(tmp_path)
    [extra] = re.findall(r'pip install "sapwood\[(\w+)\]"$', str(error.value))
    assert any(requirement.startswith(package) for requirement in EXTRAS[extra])


def test_the_demo_and_the_test_kit_need_no_extra(tmp_path):
    program = f"""
import sys
sys.modules.update(dict.fromkeys({OPTIONAL}))
import sapwood.cli.playing, sapwood.debug, sapwood.spark, sapwood.testing.plugin
from sapwood.cli import app
from sapwood.testing import Order, evaluate
evaluate(Order("say hi"), seeds=2)
app(["demo"])
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=tmp_path)
    assert "Alex has the wooden pickaxe" in ran.stdout, ran.stderr
