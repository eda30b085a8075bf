from sapwood.game import solve


def test_a_shovel_is_made_where_wood_is_near_but_is_not_worth_a_search_for_it():
    def tools(near):
        return {step.tool for step in solve({"dirt": 1000}, near=near) if step.item == "dirt"}

    assert None not in tools({"dirt": 1, "oak_log": 5, "stone": 5})
    assert tools({"dirt": 1, "stone": 5}) == {None}
