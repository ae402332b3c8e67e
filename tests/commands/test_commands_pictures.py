"""`render` and `--screenshot`."""

import pytest
from PIL import Image

from tests.scene.support import command, node

pytestmark = pytest.mark.usefixtures("opengl")

RED, CLEAR = (255, 0, 0, 255), (0, 0, 0, 0)


def block(name, x, y, color="red"):
    return node("ColorRect", name, position=[x, y], size=[10, 10], color=color)


def rendered(*options):
    result = command("render", "a", "--out", "out/a.png", *options)
    assert (result.exit_code, result.stdout) == (0, ""), result.stderr
    return Image.open("out/a.png").copy()


def test_the_whole_scene_is_drawn_on_transparency_whatever_the_camera_sees(project):
    camera = node("Camera2D", position=[900, 900], zoom=[3, 3])
    project.scenes(
        a=node("Node2D", None, block("A", -20, -10), block("B", 600, 5, "#0000ff80"), camera)
    )
    picture = rendered()
    assert (picture.mode, picture.size) == ("RGBA", (630, 25))
    assert [picture.getpixel(at) for at in ((0, 0), (9, 9), (10, 10))] == [RED, RED, CLEAR]
    assert picture.getpixel((629, 24)) == pytest.approx((0, 0, 255, 128), abs=1)


def test_a_region_is_cut_from_the_scene(project):
    project.scenes(a=block("A", -20, -10))
    picture = rendered("--region", "-25,-12,30,20")
    assert (picture.size, picture.getbbox()) == ((30, 20), (5, 2, 15, 12))


def test_nothing_has_moved_yet(project):
    project.scenes(a=node("PlatformerPlayer", position=[50, 50]))
    assert rendered("--region", "0,0,100,100").getbbox() == (44, 43, 56, 57)


def test_debug_adds_shapes_and_wires(project):
    zone = node("TriggerZone", position=[10, 10], shape={"rect": [10, 10]})
    gate = node("Listener", position=[60, 10], activators=["../TriggerZone"])
    project.scenes(a=node("Node2D", None, zone, gate))
    assert rendered("--region", "0,0,80,20").getbbox() is None
    picture = rendered("--region", "0,0,80,20", "--debug")
    assert [picture.getpixel(at)[3] for at in ((5, 7), (7, 7))] == [255, 0]
    assert picture.crop((35, 0, 36, 20)).getbbox() is not None


def test_debug_outlines_the_tiles_that_collide(project):
    tiles = {"tiles": {"#": {"collision": "solid"}, "x": {}}}
    project.scenes(a=node("TileMapLayer", tile_set=tiles, rows=["#.x"]))
    plain, debug = rendered(), rendered("--debug")
    assert plain.size == debug.size == (48, 16)
    assert [plain.getpixel((x, 8)) != debug.getpixel((x, 8)) for x in (0, 32)] == [True, False]


def test_an_empty_scene_gives_a_clear_picture_of_the_viewport(project):
    project.scenes(a=node("Node"))
    picture = rendered()
    assert (picture.size, picture.getbbox()) == ((480, 270), None)


def test_the_widest_picture_works_and_a_wider_one_is_refused(project):
    project.scenes(a=node("Node2D", None, block("A", 0, 0), block("B", 16_374, 0)))
    assert rendered().getpixel((16_383, 9)) == RED
    project.scenes(a=node("Node2D", None, block("A", 0, 0), block("B", 1e9, 0)))
    result = command("render", "a", "--out", "b.png")
    assert (result.exit_code, "--region" in result.stderr) == (1, True)


@pytest.mark.parametrize("options", [["--headless"], []])
def test_a_screenshot_needs_no_display(project, raytree, options):
    project.settings(viewport=[64, 32], background="blue")
    project.scenes(a=block("A", 5, 5))
    result = raytree("open", "a", "--ticks", 2, "--screenshot", "shot.png", *options)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    picture = Image.open("shot.png").convert("RGBA")
    assert picture.size == (64, 32)
    assert [picture.getpixel(at) for at in ((5, 5), (4, 4))] == [RED, (0, 0, 255, 255)]


def test_render_needs_no_display(project, raytree):
    project.scenes(a=block("A", 5, 5))
    result = raytree("render", "a", "--out", "a.png")
    assert (result.stdout, result.stderr) == ("", "Wrote a.png: 10 x 10 pixels, from 5,5.\n")
    assert Image.open("a.png").getcolors() == [(100, RED)]


def test_a_polygon_with_a_colour_for_each_corner_is_measured(project):
    project.write(
        "fan.py",
        """
        from framework import Color, Node2D

        class Fan(Node2D):
            def draw(self, canvas):
                colors = [Color.WHITE, Color.BLACK, Color.WHITE]
                canvas.draw_polygon([(0, 0), (40, 0), (0, 30)], colors)
        """,
    )
    project.scenes(a=node("fan:Fan"))
    assert rendered().size == (40, 30)
