LEVEL = "scenes/cistern/snailery.json"


def call(pilot, snail):
    pilot.until(lambda: abs(pilot.where(snail).x - pilot.x) < 16)


def mount(pilot, snail):
    call(pilot, snail)
    pilot.jump_to(snail)


def ride(pilot, snail, x):
    """Rightward, by standing at its front."""
    pilot.until(lambda: pilot.x > x, lambda: pilot.toward(pilot.where(snail).x + 12, slack=4))


def park(pilot, snail, plate):
    """Lead a snail onto a plate, and make it hide."""
    pilot.walk_to(plate)
    pilot.until(lambda: abs(pilot.where(snail).x - pilot.where(plate).x) < 14)
    pilot.tap("attack")
    pilot.wait(10)
    pilot.gather()


def visit_loft(pilot):
    pilot.go_to("Logic/Loft/Gem", fight=False)
    pilot.go_to((1300, 149), fight=False)


def cross_nettles(pilot):
    snail = "Logic/Nettles/Snail"
    pilot.walk_to(984)
    pilot.until(lambda: pilot.where(snail).x < 1010)
    pilot.jump_to(snail)
    for start, end in ((1152, 1200), (1264, 1360)):
        ride(pilot, snail, start - 16)
        pilot.jump_to(start + 14)
        if end == 1360:
            visit_loft(pilot)
        pilot.walk_to(end)
        pilot.until(lambda end=end: pilot.where(snail).x > end - 8)
        pilot.walk_to(end + 12)
    ride(pilot, snail, 1540)


def route(pilot):
    pilot.walk_to(400)
    mount(pilot, "Logic/Nursery/Snail")
    pilot.jump_to(450)
    pilot.go_to("Logic/Pen/Beacon", fight=False)
    pilot.walk_to(680)
    park(pilot, "Logic/Pen/Snail", "Logic/Pen/Plate")
    pilot.go_to("Logic/Nettles/Beacon1", fight=False)
    cross_nettles(pilot)

    pilot.go_to("Logic/Run/Beacon", fight=False)
    pilot.fight("Logic/Run/Skeleton1")
    pilot.use("Logic/Run/Lever")
    pilot.gather()  # a snail follows whoever is nearest
    pilot.walk_to(1830)
    pilot.until(lambda: pilot.node("NearBarrier").active)
    pilot.go_to((1944, 105), fight=False)
    pilot.fight("Logic/Run/Skeleton2")
    pilot.gather()
    pilot.walk_to(2060)
    pilot.until(lambda: pilot.node("FarBarrier").active)
    pilot.go_to((1900, 169), fight=False)
    pilot.walk_to("Logic/Scales/Beacon")

    park(pilot, "Logic/Scales/Snail1", "LeftPlate")
    pilot.walk_to(2260)
    pilot.jump_to(2312)
    park(pilot, "Logic/Scales/Snail2", "RightPlate")
    pilot.walk_to(2364)
    pilot.jump_to("MiddlePlate")
    pilot.go_to("Logic/Terraces/Beacon", fight=False)
    pilot.walk_to(2562)
    for number, end in enumerate((2752, 2944, 3136), 1):
        pilot.jump_to(f"Logic/Terraces/Snail{number}")
        ride(pilot, f"Logic/Terraces/Snail{number}", end)
    pilot.jump_to(3176)

    pilot.walk_to(3304)
    pilot.jump_to("Duchess")
    ride(pilot, "Duchess", 3972)
    pilot.jump_to(4016)
    pilot.finish()
