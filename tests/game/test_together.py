"""Several keepers on one screen: who leads, who is fetched, and that nobody can lock a level."""

import random
from itertools import combinations

import pytest

from framework import CarriedItem, Vitals
from tests.game.pilot import Pilot
from tests.game.record import route_of


@pytest.fixture
def pair(play):
    """Two keepers who have been put down in a level, and a pilot for each."""

    def start(level, first, second=None):
        game = play(route_of(level).LEVEL)
        game.join(1)
        pilots = [Pilot(game, player=player, is_copied=False) for player in (0, 1)]
        game.step(2)
        for pilot, place in zip(pilots, (first, second or first), strict=True):
            pilot.keeper.put_at(pilot.where(place))
        game.node("Logic/Stage/Camera").reset_smoothing()
        game.step(30)
        return game, *pilots

    return start


def on_screen(keeper):
    place = keeper.get_canvas_transform().xform(keeper.global_position)
    return keeper.get_viewport_rect().grow(10).has_point(place)


def in_bubble(pilot):
    return pilot.keeper.get_node("Bubble").is_closed


def are_together(one, other):
    return not (in_bubble(one) or in_bubble(other)) and abs(one.x - other.x) < 2


@pytest.mark.parametrize("leader", [0, 1])
def test_the_view_goes_with_whoever_goes_on_and_the_other_follows_in_a_bubble(pair, leader):
    game, *pilots = pair("gatehouse", (2400, 169))
    ahead, behind = pilots[leader], pilots[1 - leader]
    ahead.keeper.put_at(ahead.where((2390, 169)))
    behind.keeper.put_at(ahead.where((2200, 169)))
    game.press("move_left", behind.player)
    for _ in range(90):
        ahead.wait()
        assert on_screen(ahead.keeper)
        if in_bubble(behind):
            break
    game.release("move_left", behind.player)
    assert in_bubble(behind)
    assert behind.keeper.get_node("Bubble/Look").is_visible_in_tree()
    ahead.until(lambda: are_together(ahead, behind), seconds=1.5)
    assert ahead.x == 2390
    assert Vitals.of(behind.keeper).missing == 0


def test_one_who_waits_in_front_holds_the_view_but_not_for_ever(pair):
    game, walker, idler = pair("gatehouse", (1130, 457), (1160, 457))
    game.node("Logic/Porch/Lever").active = True
    idler.keeper.put_at(idler.where((1240, 457)))
    walker.until(lambda: in_bubble(walker), "move_left", seconds=3)
    walker.wait(8 * 60)
    assert are_together(walker, idler)
    walker.keeper.put_at(walker.where((1130, 457)))
    walker.until(lambda: in_bubble(idler), "move_left", seconds=3)
    assert not in_bubble(walker)


def test_a_leader_who_falls_in_does_not_take_the_other_back(pair):
    _, faller, other = pair("gatehouse", (1640, 457))
    for pilot in (faller, other):
        pilot.keeper.put_at(pilot.where((2020, 457)))
    other.wait(600)
    faller.until(lambda: Vitals.of(faller.keeper).missing, "move_left")
    other.until(lambda: are_together(faller, other), seconds=3)
    assert other.x == 2020


def carry_the_lantern_away(pair):
    game, carrier, leader = pair("vaults", "Lantern")
    carrier.tap("interact")
    leader.keeper.put_at(leader.where("HallCheckpoint"))
    carrier.keeper.put_at(leader.where("HallCheckpoint"))
    leader.wait(90)
    carrier.keeper.put_at(carrier.where("Stage"))
    leader.wait(3)
    assert in_bubble(carrier)
    return game, carrier, leader


def test_a_bubble_keeps_off_harm_and_brings_what_is_carried(pair):
    game, carrier, leader = carry_the_lantern_away(pair)
    assert Vitals.of(carrier.keeper).damage(5) == 0
    for action in ("interact", "attack"):
        carrier.tap(action)
    leader.until(lambda: are_together(carrier, leader), seconds=2)
    assert CarriedItem.held_by(carrier.keeper) is game.node("Lantern")
    leader.wait(70)
    assert Vitals.of(carrier.keeper).damage(5) == 5


def test_one_who_drops_out_in_a_bubble_leaves_their_item_at_the_beacon(pair):
    game, carrier, leader = carry_the_lantern_away(pair)
    game.leave(carrier.player)
    leader.wait(30)
    leader.use("Lantern")
    leader.close()
    assert game.node("Lantern").holder is leader.keeper
    assert leader.where("HallCheckpoint").distance_to(leader.where(leader.keeper)) < 24


@pytest.mark.parametrize("fate", ["dies", "leaves"])
def test_a_bubble_whose_leader_is_gone_lands_at_the_beacon(pair, fate):
    game, carrier, leader = carry_the_lantern_away(pair)
    leader.keeper.die() if fate == "dies" else game.leave(leader.player)
    carrier.wait(30)
    assert not in_bubble(carrier)
    assert carrier.x == carrier.where("HallCheckpoint").x
    assert game.node("Lantern").holder is carrier.keeper


def test_a_bubble_waits_while_the_leader_is_over_water(pair):
    game, leader, friend = pair("weir", (1896, 409))
    leader.keeper.put_at(leader.where((2000, 440)))
    game.node("Keepers").fetch(friend.keeper)
    for _ in range(120):
        leader.wait()
        assert in_bubble(friend)
    assert abs(friend.x - leader.x) < 40


def test_two_can_stand_on_two_plates_in_place_of_a_crate(pair):
    game, one, other = pair("gatehouse", "Logic/Winch/Beacon")
    other.go_to((3066, 169))
    one.go_to((3000, 169))
    one.walk_to("FarPlate")
    other.walk_to("NearPlate")
    other.wait(15)
    assert game.node("Logic/Winch/Door").active
    assert on_screen(one.keeper)
    one.close()
    other.fly(Pilot.finish)


def test_one_holds_a_door_for_the_other_and_is_then_fetched_through_it(pair):
    game, holder, runner = pair("gatehouse", (1400, 457))
    holder.walk_to("Logic/Hall/Plate")
    runner.walk_to("Logic/Undercroft/Lever")
    runner.tap("interact")
    runner.walk_to("Ferry")
    runner.until(lambda: are_together(holder, runner), seconds=4)
    assert holder.x > game.node("Logic/Hall/Door").x
    assert not game.node("Logic/Hall/Door").active


def test_each_can_pull_one_of_two_levers(pair):
    game, left, right = pair("furnace", "LeftValve")
    right.wait(30)
    right.keeper.put_at(right.where("RightValve"))
    right.wait(10)
    left.tap("interact")
    right.tap("interact")
    right.wait(60)
    assert [game.node(f"{side}Curtain").active for side in ("Left", "Right")] == [False, False]
    assert (left.x, right.x) == (872, 1112)


def test_one_who_is_away_is_lifted_out_of_a_crates_way_until_they_press_a_key(pair):
    game, pusher, idler = pair("gatehouse", (2160, 457), (2210, 457))
    crate = game.node("Logic/Tower/Crate")
    pusher.hold("move_right", ticks=13 * 60)
    assert crate.x < idler.x == 2210
    pusher.until(lambda: crate.x > 2212, "move_right", seconds=4)
    pusher.wait(60)
    assert in_bubble(idler)
    idler.tap("defend")
    idler.until(lambda: are_together(pusher, idler), seconds=1)
    assert idler.keeper.is_in_group("player")


def be_impatient(game):
    party = game.node("Keepers")
    party.patience, party.away_time = 0.25, 1


@pytest.mark.parametrize("is_anyone_playing", [False, True])
def test_nobody_is_away_who_holds_any_key_or_waits_with_everyone(pair, is_anyone_playing):
    game, leader, other = pair("sample", (420, 153))
    be_impatient(game)
    if is_anyone_playing:
        game.press("jump", leader.player)
        game.press("defend", other.player)
    game.step(120)
    assert not in_bubble(other)


def test_one_who_waits_is_asked_before_they_count_as_away_and_any_key_answers(pair):
    game, leader, waiter = pair("sample", (420, 153))
    game.node("Keepers").away_time = 5.5
    question = waiter.keeper.get_node("Question")
    leader.hold("jump", ticks=30)
    assert not question.visible
    leader.hold("jump", ticks=4 * 60)
    assert question.visible
    waiter.tap("defend")
    assert not question.visible
    leader.until(lambda: in_bubble(waiter), "jump", seconds=7)
    leader.wait()
    assert not question.visible


def test_keepers_who_wait_side_by_side_can_each_read_their_question(pair):
    game, leader, _ = pair("sample", (420, 153))
    game.join(2)
    game.step(60)
    game.node("Player2").put_at(game.node("Player1").global_position - (12, 0))
    game.node("Keepers").away_time = 4.5
    leader.hold("jump", ticks=60)
    asked = [each for each in game.tree.root.find_children("Question") if each.visible]
    assert sorted(each.text for each in asked) == ["?", "?", "Still there?", "Still there?"]
    for one, other in combinations(asked, 2):
        assert not one.get_global_rect().intersects(other.get_global_rect())


def ride_the_ferry(pair):
    """The rider leads, and the other hops about on the bank."""
    game, other, rider = pair("weir", (1370, 537))
    ferry = game.node("SecondFerry")
    other.until(lambda: ferry.global_position.x == 1432, seconds=10)
    rider.keeper.put_at(ferry.global_position - (0, 12))
    other.until(rider.keeper.get_platform_velocity, seconds=2)
    rider.tap("move_right")
    be_impatient(game)
    return game.node("Keepers"), other, rider


def test_one_who_rides_a_lift_keeps_the_lead_and_is_not_away(pair):
    party, other, rider = ride_the_ferry(pair)
    for _ in range(150):
        other.hold("jump")
        assert party.leader is rider.keeper
    assert rider.x > 1580


def test_one_who_is_left_on_a_lift_is_away_once_it_goes_nowhere_new(pair):
    _, other, rider = ride_the_ferry(pair)
    other.until(lambda: in_bubble(rider), "jump", seconds=6)
    for _ in range(200):
        other.hold("jump")
        assert in_bubble(rider)


def test_one_who_rides_a_snail_is_not_away(pair):
    game, leader, rider = pair("snailery", (420, 233))
    snail = game.node("Logic/Nursery/Snail")
    leader.until(lambda: snail.global_position.x > 410, "jump", seconds=6)
    rider.keeper.put_at(snail.global_position + (-12, -26))
    leader.keeper.put_at(leader.where((450, 233)))
    start = rider.x
    leader.until(lambda: rider.x < start - 4, seconds=2)
    game.node("Keepers").away_time = 0.5
    leader.hold("jump", ticks=60)
    assert rider.x < start - 30
    assert not in_bubble(rider)


def test_each_of_several_keepers_wears_their_own_colour_and_one_alone_does_not(play):
    game = play(route_of("sample").LEVEL)
    game.step(2)
    first = game.node("Player0").get_node("Look/Livery")
    assert not first.visible
    for player in (1, 2, 3):
        game.join(player)
    game.step(2)
    liveries = [keeper.get_node("Look/Livery") for keeper in game.node("Keepers").keepers]
    assert len({each.modulate for each in liveries if each.visible}) == 4
    for player in (1, 2, 3):
        game.leave(player)
    game.step(2)
    assert not first.visible


def test_a_snail_takes_no_notice_of_one_who_is_away(pair):
    game, leader, _ = pair("snailery", (420, 233), (330, 233))
    be_impatient(game)
    leader.until(lambda: leader.where("Logic/Nursery/Snail").x > 416, "jump", seconds=5)


def test_the_rafts_come_up_again_once_one_who_is_away_is_lifted_off_the_trap(pair):
    game, leader, _ = pair("powderhouse", (2640, 201), (2664, 201))
    be_impatient(game)
    deck = game.node("Logic/Rafts/Raft1/Deck")
    leader.until(lambda: deck.active, "jump", seconds=2)
    leader.until(lambda: not deck.active, "jump", seconds=5)


def test_one_who_is_away_hands_over_their_item(pair):
    game, carrier, leader = pair("vaults", "Lantern")
    carrier.tap("interact")
    be_impatient(game)
    leader.walk_to(leader.x + 20)
    leader.hold("jump", ticks=120)
    assert in_bubble(carrier)
    leader.tap("interact")
    assert game.node("Lantern").holder is leader.keeper


def test_one_who_is_away_is_put_down_when_the_leader_dies_and_lifted_again(pair):
    game, leader, idler = pair("sample", (420, 153))
    be_impatient(game)
    leader.until(lambda: in_bubble(idler), "jump", seconds=2)
    leader.keeper.die()
    leader.until(lambda: not in_bubble(idler), seconds=1)
    leader.until(lambda: in_bubble(idler) and not in_bubble(leader), "jump", seconds=5)


class Troubled(Pilot):
    """Its friend runs off the wrong way, dies, drops out and comes back, over and over."""

    def _tick(self, actions, others=None):
        friend, moment = 1 - self.player, self.game.tick % 900
        if moment == 400:
            self.friends[0].die()
        elif moment == 700:
            self.game.leave(friend)
        elif moment == 760:
            self.game.join(friend)
        jumps = random.Random(self.game.tick // 20).random() < 0.3
        super()._tick(actions, {friend: {"move_left", "jump"} if jumps else {"move_left"}})
        assert on_screen(self.keeper) or self.game.tick < 30


@pytest.mark.parametrize(("level", "player"), [("weir", 0)])
def test_a_friend_who_strays_dies_and_drops_out_does_not_stop_the_other(play, level, player):
    game = play(route_of(level).LEVEL)
    game.join(1)
    Troubled(game, player=player, is_copied=False).fly(route_of(level).route)
    assert len(game.emitted("finished", "Stage")) == 1
    assert len(game.emitted("closed", "Bubble")) > 5


def test_two_keepers_prompts_and_a_hint_do_not_overlap(pair):
    game, *_ = pair("vaults", "Lantern")
    shown = [
        game.node(f"Logic/Stair/{p}") for p in ("Lantern/Prompt0", "Lantern/Prompt1", "Hint/Plate")
    ]
    assert all(each.is_visible_in_tree() for each in shown)
    boxes = [each.get_global_rect().grow(-0.01) for each in shown]
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
