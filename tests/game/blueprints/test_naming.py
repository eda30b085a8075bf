import pytest

from sapwood.game.blueprints import BadBlueprint, find_blueprint


def found(folder, files, typed):
    for file in files:
        (folder / file).touch()
    return find_blueprint(folder, typed).name


@pytest.mark.parametrize(
    ("file", "typed"),
    [
        ("large_house.json", "Large House"),
        ("Old Mill (1).schem", "old mill"),
        ("Old Mill (1).schem", "old_mill (1)"),
        ("Old Mill (1).schem", "old mill.schem"),
        ("mill - Copy (2).NBT", "the mill"),
        ("mill.schem.schematic", "mill"),
        ("viking-house1.schematic", "me a viking house"),
        ("barn_v2.1.litematic", "barn"),
        ("Bob's Cafe\u0301.schem", "bobs caf\u00e9"),
        ("A Frame.schem", "a frame"),
        ("12345.schematic", "12345"),
        ("\u57ce.schem", "\u57ce"),
    ],
)
def test_a_file_is_found_by_its_name_as_typed_and_downloaded(tmp_path, file, typed):
    assert found(tmp_path, [file, f"._{file}", "other.schem"], typed) == file


def test_the_closest_fit_wins(tmp_path):
    files = ["mill.schem", "mill (1).schem", "mill2.schem"]
    assert [found(tmp_path, files, typed) for typed in ("mill", "mill (1)", "mill 2")] == files


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["mill (1).schem", "mill (2).schem"], r"2 files go by .* mill \(1\).schem or mill \(2\).schem"),
        (["mill.json", "Mill.nbt"], "2 files go by .* Mill.nbt or mill.json"),
        (["mill.zip"], "mill.zip .* unpack it"),
        (["mill.mcstructure"], "save it as .schem"),
        (["windmill.schem", "barn.schem"], "no blueprint called 'mill'; try windmill.$"),
        ([], "the blueprint folder is empty"),
    ],
)
def test_a_name_that_settles_on_no_file_is_refused_with_the_reason(tmp_path, files, message):
    with pytest.raises(BadBlueprint, match=message):
        found(tmp_path, files, "mill")
