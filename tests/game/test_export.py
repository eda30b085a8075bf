"""The script that works out drops from the game's loot tables."""

import json

import pytest

from sapwood.game.blocks import BLOCKS
from scripts.export_datapack import Loot, block_rows


def item(name, **rest):
    return {"type": "minecraft:item", "name": f"minecraft:{name}", **rest}


def rows(folder, block, *entries, rolls=1):
    path = folder / "loot_table" / "blocks" / f"{block}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"pools": [{"rolls": rolls, "entries": entries}]}))
    return [row[1:] for row in block_rows(Loot(folder), BLOCKS[block])]


def test_a_block_that_drops_itself_needs_no_row(tmp_path):
    assert rows(tmp_path, "dirt", item("dirt")) == []


def test_only_what_changes_the_drops_is_a_condition(tmp_path):
    ripe = [{"condition": "block_state_property", "properties": {"age": "2"}}]
    some = [{"function": "set_count", "count": {"type": "uniform", "min": -1, "max": 2}}]
    children = [item("cocoa_beans", conditions=ripe, functions=some), item("stick")]
    assert rows(tmp_path, "cocoa", {"type": "alternatives", "children": children}) == [
        [{"age": ["0", "1"]}, [["stick", [1]]]],
        [{"age": ["2"]}, [["cocoa_beans", [0.25, 0.25]]]],
    ]


def test_weighted_entries_share_a_roll_and_an_unknown_item_is_left_out(tmp_path):
    entries = item("flint"), item("stick", weight=2), item("from_a_later_release")
    assert rows(tmp_path, "gravel", *entries) == [[{}, [["flint", [0.25]], ["stick", [0.5], True]]]]


def test_a_condition_that_it_does_not_know_stops_it(tmp_path):
    with pytest.raises(SystemExit, match="moon_phase"):
        rows(tmp_path, "sand", item("sand", conditions=[{"condition": "moon_phase"}]))
