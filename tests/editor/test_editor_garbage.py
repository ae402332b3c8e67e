"""No step leaves a scene to the garbage collector. Clearing big ones would stall a later step."""

import gc
from collections import Counter

import pytest

from framework import Door, PressurePlate
from framework.core import collector
from framework.editor import operations
from framework.editor.session import Session
from framework.scene.blueprint import Blueprint
from framework.scene.document import Document
from framework.scene.editing.outline import Spot
from framework.scene.json_file import JsonFile
from tests.scene.support import node

PARTS_OF_A_SCENE = JsonFile, Document, Blueprint, Spot, PressurePlate, Door


def reload_a_broken_file(session):
    path = session.scene[0]
    path.write_text(path.read_text().replace("]", ",]"))
    for _ in range(2):
        session.reload([path])


STEPS = {
    "add": lambda session: operations.add(session, "Lever"),
    "remove": lambda session: operations.remove(session, ["Shelf"]),
    "rename": lambda session: operations.rename(session, "Plate", "Button"),
    "undo": Session.undo,
    "save": Session.save,
    "reload": lambda session: session.reload([session.scene[0]]),
    "reload a broken file": reload_a_broken_file,
    "open": lambda session: session.open("raytree:waterfalls.json#water"),
}


def count_parts():
    return Counter(type(each) for each in gc.get_objects() if type(each) in PARTS_OF_A_SCENE)


@pytest.mark.parametrize("step", STEPS)
def test_a_step_leaves_no_scene_for_the_garbage_collector(project, step):
    children = [
        {"type": "PressurePlate", "name": "Plate"},
        {"type": "Door", "name": "Door", "properties": {"activators": ["../Plate"]}},
        {"type": "Spawner", "properties": {"pool": {"scene": "#drop"}}},
        {"type": "Node2D", "name": "Shelf"},
    ]
    project.scenes("level.json", level=node("Node2D", "Level", *children), drop=node("Node2D"))
    (session := Session(project.root)).open("level")
    session.set_value("Shelf", "position", [1, 2])
    session.select(["Door"])
    collector.thaw()
    gc.collect()
    gc.disable()
    try:
        STEPS[step](session)
        left = count_parts()
    finally:
        gc.enable()
    gc.collect()
    assert left == count_parts()
    assert left[Document]
