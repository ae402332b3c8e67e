LEVEL = "scenes/spire/belfry.json"


def ring(pilot, bell, way=1):
    pilot.walk_to(pilot.where(bell).x - 20 * way)
    pilot.face(way)
    pilot.tap("attack")
    pilot.wait(12)


def hop(pilot, room, *stones):
    """Onto each stone once it is there, with no dash and a person's time to react."""
    for name in stones:
        stone = pilot.node(f"Logic/{room}/{name}")
        if not stone.active:
            pilot.until(lambda stone=stone: stone.active)
            pilot.wait(15)
        leap(pilot, stone.global_position.x)


def leap(pilot, x):
    pilot.until(lambda: abs(x - pilot.x) < 57, lambda: pilot.toward(x))
    pilot.jump_to(x)


def swing(pilot, bell, landing):
    x = pilot.where(bell).x
    pilot.until(lambda: pilot.x > x - 84, "move_right")
    pilot.hold("move_right", "jump", ticks=16)
    pilot.until(lambda: pilot.x > x + 36, "move_right", "grapple")
    pilot.jump_to(landing)


def clear_roost(pilot):
    barrier = pilot.node("Logic/Roost/Barrier")
    pilot.walk_to(4200)
    for _ in range(6):
        pilot.until(lambda: pilot.y > 150)
        if barrier.active:
            return
        ring(pilot, "Logic/Roost/Bell")
        is_west = pilot.foes()[0].global_position.x < 4256
        hop(pilot, "Roost", *(("Echo1", "Echo3") if is_west else ("Echo2", "Echo4")))
        pilot.face(-1 if is_west else 1)
        while pilot.y < 100 and pilot.foes(40):
            pilot.tap("attack")
        pilot.walk_to(4236)


def route(pilot):
    ring(pilot, "Logic/Porch/Bell")
    hop(pilot, "Porch", "Echo1", "Echo2", "Echo3")
    leap(pilot, 512)
    ring(pilot, "Logic/Gulf/Bell")
    hop(pilot, "Gulf", "Echo1", "Echo2", "Echo3", "Echo4", "Echo5")
    leap(pilot, 1050)

    swing(pilot, "NearBell", "Logic/Ropes/Echo2")
    hop(pilot, "Ropes", "Echo3")
    swing(pilot, "FarBell", "Logic/Ropes/Echo5")
    ring(pilot, "LowBell")
    hop(pilot, "Tower", "Echo1", "Echo2", "Echo3")
    ring(pilot, "HighBell", way=-1)
    hop(pilot, "Tower", "Echo5", "Echo6")
    leap(pilot, 1950)

    ring(pilot, "Logic/Hush/Bell")
    pilot.walk_to("Logic/Trough/Beacon")
    hop(pilot, "Trough", "Hush1", "Hush2")
    ring(pilot, "Logic/Trough/Bell")
    hop(pilot, "Trough", "Echo1", "Echo2", "Hush3")
    leap(pilot, 2670)

    pilot.walk_to(2775)
    pilot.face(1)
    for wall in ("HushWall1", "HushWall2"):
        pilot.until(lambda wall=wall: pilot.x > pilot.where(f"Logic/Ferry/{wall}").x - 90)
        pilot.tap("attack")
    pilot.until(lambda: pilot.node("Deck").progress == 1)
    pilot.walk_to(3476)
    hop(pilot, "Chamber", "Echo1", "Hush1", "Echo2", "Hush2", "Echo3", "Hush3", "Echo4")
    leap(pilot, 4040)
    clear_roost(pilot)

    ring(pilot, "Logic/Peal/Bell")
    hop(pilot, "Peal", *(f"Echo{number}" for number in range(1, 9)))
    leap(pilot, 5220)
    pilot.finish()
