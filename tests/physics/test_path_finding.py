import heapq
import math
import random
from itertools import pairwise, product

import pytest
from props import Flier, add, holder, tiles

from framework import AStarGrid2D, NavigationAgent2D, TreeError

MOST_SOLID = {"always": 2, "at_least_one_walkable": 1, "only_if_no_obstacles": 0, "never": -1}
MAZE = "#######", "#..#..#", "#..#..#", "#.....#", "#######"


def costs_from(start, free, mode):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) not in costs:
            costs[x, y] = cost
            for u, v in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                solid = ((u, y) not in free) + ((x, v) not in free)
                if (u, v) in free and (u == x or v == y or solid <= MOST_SOLID[mode]):
                    heapq.heappush(queue, (cost + math.hypot(u - x, v - y) * free[u, v], (u, v)))
    return costs


@pytest.mark.parametrize("mode", MOST_SOLID)
@pytest.mark.parametrize("seed", range(4))
def test_paths_are_the_cheapest_and_partial_ones_end_nearest(mode, seed):
    chance, grid = random.Random(seed), AStarGrid2D(region=(-3, -2, 12, 10), diagonal_mode=mode)
    cells = list(product(range(-3, 9), range(-2, 8)))
    free = {cell: chance.choice([0.5, 1, 1, 4]) for cell in cells if chance.random() > 0.4}
    for cell in cells:
        grid.set_point_solid(cell, cell not in free)
        grid.set_point_weight_scale(cell, free.get(cell, 1))
    costs = costs_from(start := chance.choice(list(free)), free, mode)
    for goal in cells:
        path = grid.get_id_path(start, goal)
        assert bool(path) == (goal in costs)
        cost = sum(math.dist(a, b) * free[b] for a, b in pairwise(path))
        assert cost == pytest.approx(costs.get(goal, 0))
        end = grid.get_id_path(start, goal, allow_partial_path=True)[-1]
        assert math.dist(end, goal) == min(math.dist(cell, goal) for cell in costs)


def test_a_large_grid_is_cut_and_joined_again():
    grid = AStarGrid2D(region=(0, 0, 200, 200), cell_size=(8, 8))
    grid.fill_solid_region((100, -5, 1, 999))
    assert grid.get_id_path((0, 0), (199, 0)) == []
    grid.set_point_solid((100, 199), False)
    assert (800, 1592) in grid.get_point_path((0, 0), (199, 0))
    with pytest.raises(IndexError, match=r"\(200, 0\) is outside"):
        grid.get_id_path((0, 0), (200, 0))
    with pytest.raises(ValueError, match="weight"):
        grid.set_point_weight_scale((0, 0), -1)


def test_a_grid_follows_its_layer_and_keeps_what_was_set_by_hand():
    layer = tiles(*MAZE, position=(100, 0))
    grid = AStarGrid2D.from_layer(layer)
    assert len(grid.get_id_path((2, 1), (4, 1))) == 7
    grid.set_point_solid((3, 3))
    assert grid.get_id_path((2, 1), (4, 1)) == []
    layer.erase_cell((3, 1))
    assert grid.get_point_path((2, 1), (4, 1)) == [(140, 24), (156, 24), (172, 24)]
    layer.set_cell((-9, -9), "#")
    assert [grid.is_point_solid(c) for c in ((-9, -9), (3, 3), (3, 1))] == [True, True, False]


class Seeker(Flier):
    motion_mode = "floating"
    speed: float = 60.0

    def physics_update(self, dt):
        goal = self.get_child(0).get_next_path_position()
        self.velocity = self.global_position.direction_to(goal) * self.speed
        self.move_and_slide()


@pytest.mark.parametrize("speed", [40, 200])
def test_an_agent_gets_as_near_as_it_can_and_goes_on_when_a_wall_opens(tree, speed):
    agent, log = NavigationAgent2D(target_position=(85, 27)), []
    agent.target_reached.connect(lambda: log.append("reached"))
    layer = add(tree, tiles(*MAZE))
    layer.set_cell((3, 3), "#")
    seeker = add(tree, holder(agent, kind=Seeker, position=(24, 24), speed=speed))
    tree.step(60)
    assert (agent.is_navigation_finished(), agent.is_target_reachable(), log) == (True, False, [])
    layer.erase_cell((3, 3))
    tree.step(240)
    assert seeker.position.distance_to((85, 27)) <= 4
    assert log == ["reached"]


def test_an_agent_needs_a_layer(tree):
    add(tree, holder(agent := NavigationAgent2D()))
    with pytest.raises(TreeError, match="finds no TileMapLayer"):
        agent.get_next_path_position()


def test_a_larger_region_lets_an_agent_go_round_the_only_obstacle(tree):
    add(tree, tiles("#", "#"))
    agent = NavigationAgent2D(target_position=(40, 8))
    add(tree, holder(agent, position=(-24, 8)))
    assert not agent.is_target_reachable()
    agent.get_grid().region = (-4, -4, 9, 9)
    assert agent.is_target_reachable()


def test_a_grid_follows_a_layer_through_edits_new_tiles_and_growth():
    chance, layer = random.Random(2), tiles("..", "..")
    grid = AStarGrid2D.from_layer(layer)
    for reach in range(2, 30):
        for _ in range(3):
            cell = chance.randint(-reach // 3, reach // 2), chance.randint(-reach // 4, reach // 2)
            layer.set_cell(cell, chance.choice("##.-/"))
        x, y, columns, rows = map(int, grid.region)
        for cell in ((x + u, y + v) for u in range(columns) for v in range(rows)):
            assert grid.is_point_solid(cell) == (layer.get_cell(cell) in ("#", "/"))


def test_a_partial_path_ends_at_the_nearest_cell_that_can_be_reached():
    grid = AStarGrid2D(region=(0, 0, 90, 90), cell_size=(8, 8))
    grid.fill_solid_region((20, 10, 60, 70))
    assert grid.get_id_path((0, 0), (45, 40), allow_partial_path=True)[-1] == (19, 40)
    grid.set_point_solid((46, 40), False)  # nearer, but walled in
    assert grid.get_id_path((0, 0), (45, 40), allow_partial_path=True)[-1] == (19, 40)
    assert grid.get_nearest_cell((21, -50)) == (3, 0)
