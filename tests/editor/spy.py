"""`raytree edit`, which also writes where its widgets are, so that a test knows where to click."""

import json
import sys
from pathlib import Path

from imgui_bundle import imgui

from framework.core.files import write_atomically
from framework.editor import backend, launch
from framework.editor.app import Editor

report, frame = Path(sys.argv[1]), Editor.frame
marks = []  # the frames in which the Pause key was let go


def reported_frame(editor, *arguments):
    editor.items = {}
    frame(editor, *arguments)
    now = imgui.get_frame_count()
    marks.extend([now] * imgui.is_key_released(imgui.Key.pause))
    state = {
        "frame": now,
        "marks": len(marks),
        "is_settled": not editor.is_behind and now not in marks,
        "items": {name: box.get_center() for name, box in editor.items.items()},
        "origin": editor.view.to_screen((0, 0)),
        "zoom": editor.view.zoom,
    }
    write_atomically(report, json.dumps(state).encode())


Editor.frame = reported_frame
backend.content_scale = lambda window: float(sys.argv[2])
launch.edit(None)
