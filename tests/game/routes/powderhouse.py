LEVEL = "scenes/ramparts/powderhouse.json"


def strike_keg(pilot, room, *actions, way=1):
    """From beside the room's hatch, once its keg is out."""
    hatch = pilot.node(f"Logic/{room}/Hatch")
    pilot.walk_to(hatch.global_position.x - 18 * way)
    pilot.face(way)
    pilot.until(lambda: hatch.alive_count)
    pilot.tap("attack", *actions)
    pilot.wait(15)


def await_breach(pilot, room, bricks="Bricks"):
    pilot.until(lambda: not pilot.node(f"Logic/{room}").has_node(bricks), seconds=10)


def cross_rafts(pilot):
    for number in range(1, 8):
        middle = pilot.where(f"Raft{number}").x
        pilot.until(lambda middle=middle: pilot.x > middle - 60, "move_right")
        pilot.jump_to(middle, hold=8)
    pilot.until(lambda: pilot.x > 3220, "move_right")
    pilot.jump_to(3290)


def route(pilot):
    pilot.go_to((380, 201))
    strike_keg(pilot, "Porch")
    pilot.walk_to(370)
    await_breach(pilot, "Porch")

    pilot.walk_to("Logic/Ditch/Beacon")
    strike_keg(pilot, "Ditch", "move_down")
    await_breach(pilot, "Ditch")
    pilot.go_to("Logic/Lawn/Beacon")
    strike_keg(pilot, "Lawn", "move_down")
    pilot.wait(150)
    pilot.go_to("Logic/Store/Beacon")

    strike_keg(pilot, "Store")
    pilot.walk_to(1290)
    await_breach(pilot, "Store")
    pilot.go_to((1400, 313))
    strike_keg(pilot, "Cellar", "move_down")
    pilot.wait(210)
    pilot.go_to((1570, 297))
    await_breach(pilot, "Cellar")
    pilot.go_to("Logic/Hoist/Beacon")

    strike_keg(pilot, "Hoist")
    pilot.walk_to("Logic/Hoist/Plate")
    await_breach(pilot, "Hoist")
    pilot.go_to("Logic/Yard/Beacon")
    pilot.walk_to(2400)
    barrier = pilot.node("Logic/Yard/Barrier")
    while not barrier.active:
        pilot.until(lambda: barrier.active or pilot.foes(260))
        pilot.fight(within=260)

    pilot.go_to("Logic/Rafts/Beacon")
    cross_rafts(pilot)
    await_breach(pilot, "Rafts")
    pilot.finish()
