"""The game's music and voices, and the sources that make them."""

import copy
import json

import numpy as np
import pytest
import soundfile

from art_source import voices
from art_source.music.score import COUNTER, TUNE
from art_source.music.tracks import TRACKS
from art_source.pixels import REPO


@pytest.mark.parametrize("name", TRACKS)
def test_a_track_opens_with_the_motif_and_keeps_to_its_chords(name):
    track = TRACKS[name]
    opening = [note.pitch for note in track.notes(track.sections[0].strain, TUNE)][:4]
    assert opening == [track.pitch(word) for word in ("5,", "1", "2", "5")]
    for strain in {section.strain for section in track.sections}:
        chords = [{pitch % 12 for pitch in track.chord(each)} for each in strain.chords.split()]
        for line in TUNE, COUNTER:
            notes = list(track.notes(strain, line))
            passing = [note for note in notes if note.pitch % 12 not in chords[int(note.start)]]
            assert [note for note in passing if note.start % 1 == 0] == []
            assert sum(note.length for note in passing) < len(chords) / 6


@pytest.mark.parametrize("name", TRACKS)
def test_a_track_is_as_loud_as_the_rest_and_loops_without_a_click(name):
    music, rate = soundfile.read(REPO / f"scenes/audio/music/{name}.ogg", dtype="float32")
    assert 45 <= len(music) / rate <= 90
    assert 10 * np.log10(np.mean(music**2)) == pytest.approx(-25, abs=1.5)
    assert np.abs(music).max() < 0.7
    assert np.abs(music[0] - music[-1]).max() < np.abs(np.diff(music[-200:], axis=0)).max() * 2


def test_voices_go_before_spoken_lines_once_and_follow_their_wording():
    nodes = {
        "hi": {"line": "Hello.", "speaker": "elder", "next": "ask", "tag": "start"},
        "ask": {"choice": [{"text": "Again.", "next": "hi"}, {"text": "Pay.", "next": "pay"}]},
        "pay": {"line": "Take {coins}.", "speaker": "elder", "next": "hint"},
        "hint": {"line": "Jump.", "next": "end"},
    }
    voices.insert_voices(nodes, "voices")
    assert list(nodes) == ["hi_voice", "hi", "ask", "pay", "hint"]
    assert (nodes["hi_voice"]["tag"], nodes["hi_voice"]["next"]) == ("start", "hi")
    assert "tag" not in nodes["hi"]
    assert nodes["ask"]["choice"][0]["next"] == "hi_voice"
    once = copy.deepcopy(nodes)
    voices.insert_voices(nodes, "voices")
    assert nodes == once
    nodes["hi"]["line"] = "Go away."
    voices.insert_voices(nodes, "voices")
    assert nodes["hi_voice"]["voice"]["stream"].startswith("voices/elder_go_away_")


def test_each_voice_of_the_game_says_the_line_that_follows_it():
    pairs = [
        (node["voice"]["stream"], nodes[node["next"]])
        for path in REPO.glob("scenes/**/*.json")
        for nodes in voices.graphs(json.loads(path.read_bytes()))
        for node in nodes.values()
        if "/voices/" in node.get("voice", {}).get("stream", "")
    ]
    assert pairs
    for stream, line in pairs:
        assert stream.endswith(voices.file_name(line)), "run art_source.voices with --insert"
        assert (voices.FOLDER / voices.file_name(line)).is_file()
