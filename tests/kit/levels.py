"""What the kit's tests build their levels from."""

GROUND_SET = {
    "type": "TileSet",
    "properties": {
        "tiles": {
            "#": {"collision": "solid"},
            "-": {"collision": "one_way"},
            "/": {"collision": [[0, 16], [16, 0], [16, 16]]},
            "\\": {"collision": [[0, 0], [16, 16], [0, 16]]},
        }
    },
}


def node(kind, name=None, **properties):
    return {"type": kind, "name": name or kind, "properties": properties}


def ground(*rows, position=(0, 0), name="Ground"):
    return node("TileMapLayer", name, tile_set="#tiles", rows=rows, position=position)


def player(x=0, y=-7, name="Player", **properties):
    return node("PlatformerPlayer", name, position=[x, y], **properties)


FLOOR = ground("#" * 100, position=(-800, 0), name="Floor")  # its top is at y = 0


def write_level(project, *children, **other_scenes):
    main = {"type": "Node2D", "name": "Level", "children": children}
    return project.scenes(resources={"tiles": GROUND_SET}, main=main, **other_scenes) + "#main"
