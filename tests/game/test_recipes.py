from hypothesis import given
from hypothesis import strategies as st

from sapwood.game.items import ITEMS
from sapwood.game.recipes import SMELTING, Recipe, all_recipes, batches, contents, lay_out, match, recipes_for

CRAFTING = [recipe for recipe in all_recipes() if recipe.kind == "craft"]


@given(st.sampled_from(CRAFTING), st.randoms())
def test_any_choice_of_ingredients_lays_out_into_a_grid_that_makes_the_recipe(recipe, rng):
    stock = contents([[rng.choice(cell) for cell in recipe.cells if cell]])
    grid = lay_out(recipe, stock)

    assert match(grid) == recipe
    assert match([(None, *row[::-1]) for row in grid]) == recipe
    assert (max(len(grid), len(grid[0])) > 2) == (recipe.station == "crafting_table")
    stock[rng.choice(sorted(stock))] -= 1
    assert lay_out(recipe, stock) is None


def test_a_shape_upside_down_or_an_empty_grid_makes_nothing():
    assert match([["charcoal"], ["stick"]]).item == "torch"
    assert match([["stick"], ["charcoal"]]) is None
    assert match([[None]]) is None


def test_planks_come_from_any_form_of_their_tree():
    assert match([["stripped_birch_wood"]]).item == "birch_planks"


def test_a_cell_gives_up_an_item_that_another_cell_cannot_do_without():
    recipe = Recipe("thing", 1, (("a", "b"), ("a",)))
    assert lay_out(recipe, {"a": 1, "b": 1}) == (("b", "a"),)


def test_batches_switch_material_when_one_runs_out():
    sticks = recipes_for("stick")[0]
    grids = batches(sticks, {"oak_planks": 5, "birch_planks": 9}, times=4)
    assert [(dict(contents(grid)), times) for grid, times in grids] == [
        ({"oak_planks": 2}, 2),
        ({"oak_planks": 1, "birch_planks": 1}, 1),
        ({"birch_planks": 2}, 1),
    ]


def test_smelting_is_between_real_items_and_nether_wood_does_not_burn():
    assert {*SMELTING, *SMELTING.values()} <= set(ITEMS)
    assert [ITEMS[name].fuel_ticks for name in ("coal", "oak_planks", "stripped_warped_stem")] == [
        1600,
        300,
        0,
    ]
