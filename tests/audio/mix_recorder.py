"""Plays scenes on a sound device that writes to a pipe, and saves what comes out of it.

The device waits for the pipe, which is read a tick's worth at a time, so the two keep in step.
"""

import fcntl
import gc
import os
import select
import sys
import threading
import time

import numpy as np
from tones import RATE, tone, write

from framework import AudioServer, AudioStreamPlayer, AudioStreamPlayer2D, SceneTree

os.mkfifo("pipe")
PIPE = os.open("pipe", os.O_RDWR)
fcntl.fcntl(PIPE, fcntl.F_SETPIPE_SZ, 4096)
A = write("a.wav", tone(440, 1))
B = write("b.flac", tone(1000, 6, 22_050), 22_050)  # long enough to be streamed
SONG = write("song.flac", np.concatenate([tone(2000, 0.2), tone(500, 0.1), tone(3000, 6)]))
takes = {}


def listen(name, ticks, stepping=True):
    data = b""
    for tick in range(1, ticks + 1):
        if stepping:
            tree.step()
        time.sleep(1 / 100)
        while (lacking := tick * RATE // 60 * 8 - len(data)) > 0:
            if not select.select([PIPE], [], [], 20)[0]:
                sys.exit("no ALSA")
            data += os.read(PIPE, lacking)
    takes[name] = np.frombuffer(data, np.float32).reshape(-1, 2)


def settle(name):
    listen("", 12)
    listen(name, 6)


def add(node):
    tree.root.add_child(node)
    return node


tree = SceneTree()
audio = AudioServer.of(tree)
player = add(AudioStreamPlayer(stream=A, loop=True, autoplay=True, bus="Effects"))
tree.has_window = True
settle("plain")
player.pitch_scale = 1.5
settle("pitched")
player.pitch_scale = 1
audio.set_bus_volume_linear("Effects", 0.5)
audio.set_bus_volume_linear("Master", 0.5)
settle("quarter")
audio.set_bus_volume_db("Effects", 0)
audio.set_bus_volume_db("Master", 0)
tree.paused = True
settle("paused")
tree.paused = False
settle("resumed")
player.stop()
listen("stopping", 12)

player.loop = False
player.stream = write("blip.wav", tone(440, 0.1))
player.play()
listen("blip", 20)

placed = add(AudioStreamPlayer2D(stream=A, autoplay=True, position=(720, 135), max_distance=960))
settle("right")
placed.free()

audio.play_music(SONG, 0, loop_start=0.2, loop_end=0.3)
listen("", 9)
listen("intro", 3)
listen("", 9)
listen("stalled", 60, stepping=False)
audio.play_music(B, 0.6)
listen("", 17)
listen("crossing", 6)
listen("", 16)
settle("crossed")

audio.max_voices = 2
for pitch in (1, 1.5, 3):
    add(AudioStreamPlayer(stream=A, autoplay=True, pitch_scale=pitch, loop=True))
settle("capped")

tree = audio = player = placed = None  # without `close`
gc.unfreeze()  # a tree in a window keeps what has lasted from the collector
gc.collect()
listen("", 12, stepping=False)
listen("abandoned", 6, stepping=False)

tree = SceneTree()
tree.has_window = True
add(AudioStreamPlayer(stream=A, autoplay=True, loop=True))
listen("", 3)
np.savez("takes.npz", **takes)


def drain():
    while True:
        os.read(PIPE, 4096)


threading.Thread(target=drain, daemon=True).start()  # it exits in mid-sound, without `close`
