"""What layout and picking remember gives the same answers as working everything out again."""

import copy
import random
from functools import partial
from math import inf

import pytest

from framework import (
    Button,
    CanvasLayer,
    Container,
    Control,
    GridContainer,
    HBoxContainer,
    Label,
    Node2D,
    PanelContainer,
    Rect2,
    SceneTree,
    ScrollContainer,
    StyleBoxFlat,
    StyleBoxTexture,
    Texture2D,
    Theme,
    VBoxContainer,
)
from framework.graphics.quads import cut
from framework.input.actions import InputHub
from framework.ui import focus, gui, picking
from framework.ui.layout import Layout
from framework.ui.picking import under


def grown(chance, kinds):
    """A tree, and the controls in it, of which the first holds the others."""
    tree, controls = SceneTree(), [VBoxContainer(size=(300, 200))]
    tree.root.add_child(controls[0])
    for _ in range(40):
        parent = chance.choice([each for each in controls if not isinstance(each, Label)])
        parent.add_child(control := chance.choice(kinds)())
        controls.append(control)
    return tree, controls


@pytest.mark.parametrize("seed", range(4))
def test_boxes_are_as_if_every_container_had_sorted_again(seed):
    chance = random.Random(seed)
    grid = partial(GridContainer, columns=3)
    tree, controls = grown(chance, (HBoxContainer, VBoxContainer, grid, Label, Label, Label))
    for _ in range(150):
        for control in chance.sample(controls[1:], 2):
            parent = control.get_parent()
            if chance.random() < 0.2:
                parent.move_child(control, chance.randrange(parent.get_child_count()))
            elif chance.random() < 0.2:
                parent.remove_child(control)
                control.size_flags_vertical = chance.choice(["fill", "expand_fill"])
                others = [each for each in controls if each.is_inside_tree()]
                homes = [each for each in others if not isinstance(each, Label)]
                chance.choice([parent, chance.choice(homes)]).add_child(control)
            elif isinstance(control, Label):
                control.text = "\n".join(["x" * chance.randrange(9)] * chance.randint(1, 2))
            elif chance.random() < 0.5:
                control.add_child(label := Label(text="x" * chance.randrange(9)))
                controls.append(label)
            elif chance.random() < 0.3:
                control.visible = not control.visible
            else:
                control.size_flags_horizontal = chance.choice(["fill", "shrink_end", "expand_fill"])
        shown = [each for each in controls if each.is_visible_in_tree()]
        boxes = [each.get_rect() for each in shown]
        for each in shown:
            if not isinstance(each, Label):
                each.queue_sort()
        assert [each.get_rect() for each in shown] == boxes
    tree.close()


@pytest.mark.parametrize("kind", [VBoxContainer, partial(GridContainer, columns=4)])
def test_a_new_or_changed_child_spares_the_others_but_for_one_that_has_strayed(kind, monkeypatch):
    tree, placed, take = SceneTree(), [], Label._take_
    tree.root.add_child(box := kind())
    for _ in range(40):
        box.add_child(Label(text="wide"))
    strayed, changed = box.get_child(5), box.get_child(9)
    home = strayed.position
    monkeypatch.setattr(Label, "_take_", lambda *args: (placed.append(args[0]), take(*args)))
    strayed.position = (99, 99)
    changed.text = "x"
    box.add_child(new := Label(text="x"))
    assert (strayed.position, placed) == (home, [strayed, changed, new])
    tree.close()


def test_a_child_that_leaves_spares_those_before_it(tree, monkeypatch):
    tree.root.add_child(box := VBoxContainer())
    for _ in range(40):
        box.add_child(Label(text="row"))
    place, placed, take = box.get_child(37).position, [], Label._take_
    monkeypatch.setattr(Label, "_take_", lambda *args: (placed.append(args[0]), take(*args)))
    box.get_child(37).free()
    assert (box.get_child(37).position, placed) == (place, box.get_children()[37:])


def test_the_next_sort_places_those_that_a_scripts_error_cut_off(tree):
    class Faulty(Container):
        def sort_children(self):
            if errors:
                raise errors.pop()

    errors = []
    tree.root.add_child(box := VBoxContainer(size=(50, 50)))
    box.add_child(Faulty())
    box.add_child(after := Control())
    tree.step()
    errors.append(KeyError())
    box.size = 90, 50
    with pytest.raises(KeyError):
        box.get_rect()
    box.add_child(Control())
    assert after.size == (90, 0)


@pytest.mark.parametrize("seed", range(4))
def test_the_focus_goes_where_a_look_at_every_control_would_send_it(seed, monkeypatch):
    chance = random.Random(seed)
    tree, controls = grown(chance, (Control, Button, Button))
    for control in controls[1:]:
        control.position = chance.randint(-8, 8) * 25, chance.randint(-8, 8) * 25
        control.size = chance.randint(0, 200), chance.randint(0, 200)
        control.rotation = chance.choice([0] * 9 + [1])
        control.scale = chance.choice([(1, 1)] * 6 + [(2, 0.5), (-1, 1)])

    def neighbours():
        buttons = [each for each in controls if isinstance(each, Button)]
        finder = buttons[0]._gui_.focus
        return [finder._neighbour(each, way) for each in buttons for way in focus.DIRECTIONS]

    found = neighbours()
    monkeypatch.setattr(focus, "_NEAR", inf)
    monkeypatch.setattr(focus, "touching", lambda *_: controls)
    assert any(found)
    assert found == neighbours()
    tree.close()


@pytest.mark.parametrize("seed", range(3))
def test_buttons_under_nodes_that_move_are_found_as_by_a_look_at_each(seed, tree, monkeypatch):
    chance, holders, buttons = random.Random(seed), [tree.root], []
    for _ in range(25):
        chance.choice(holders).add_child(holder := chance.choice([Node2D] * 5 + [CanvasLayer])())
        holders.append(holder)
    for _ in range(40):
        buttons.append(button := Button(text="Go", position=(chance.randrange(200), 0)))
        chance.choice(holders).add_child(button)
    service, hub = tree.service(gui.Gui), tree.service(InputHub)

    def found(start):
        tree.step()
        return service._hovered, [service.focus._neighbour(start, way) for way in focus.DIRECTIONS]

    for _ in range(40):
        holder, start = chance.choice(holders[1:]), chance.choice(buttons)
        holder.get_parent().move_child(holder, 0)
        holder.scale = chance.choice([(1, 1)] * 4 + [(2, 0.5), (-1, 1)])
        holder.rotation = chance.choice([0, 0, 0, 1])
        shift = chance.randint(-99, 99), chance.randint(-99, 99)
        setattr(holder, "position" if isinstance(holder, Node2D) else "offset", shift)
        hub.feed_pointer(*start.get_canvas_transform().xform(start.to_global((1, 1))))
        quickly = found(start)
        with monkeypatch.context() as patch:
            patch.setattr(picking, "_touches", lambda *_: True)
            assert quickly[0]
            assert quickly == found(start)
        order = tree.root.find_children(kind=Button)
        at = order.index(start)
        tabs = [service.focus._neighbour(start, f"ui_focus_{way}") for way in ("prev", "next")]
        assert tabs == [order[at - 1], order[(at + 1) % len(order)]]


@pytest.mark.parametrize("seed", range(3))
def test_a_long_text_is_laid_out_and_seen_as_if_all_of_it_were_worked_out(seed, tree):
    chance = random.Random(seed)

    def lines(count):
        return "".join(f"{'word ' * chance.randrange(6)}{index}\n" for index in range(count))

    tree.root.add_child(scroll := ScrollContainer(size=(120, 80)))
    scroll.add_child(column := VBoxContainer(size_flags_horizontal="expand_fill"))
    column.add_child(Control(custom_minimum_size=(0, 300)))
    column.add_child(label := Label(text=lines(200)))
    choices = {
        "autowrap_mode": ["off", "word"],
        "text_overrun_behavior": ["no_trimming", "trim_ellipsis"],
        "visible_characters": [-1, -1, 1500],
        "font_size": [None, 16],
        "shadow_color": [None, "red"],
        "theme_override_constants": [None, {"shadow_offset_y": 700}],
    }
    for _ in range(20):
        name = chance.choice(list(choices))
        setattr(label, name, chance.choice(choices[name]))
        label.text = label.text.partition("\n")[2] + lines(2)
        scroll.scroll_vertical = chance.randrange(300, 2000)
        tree.service(Layout).before_drawing()
        fresh = Label(text=label.text, **{name: getattr(label, name) for name in choices})
        fresh.size = label.size
        assert (label.shown_text, label.get_minimum_size()) == (
            fresh.shown_text,
            fresh.get_minimum_size(),
        )
        window = Rect2(0, scroll.scroll_vertical - label.y, 120, 80)
        assert list(cut(label._quads_(), window)) == list(cut(fresh._quads_(), window))
        assert len(label._quads_()) < len(fresh._quads_()) or label.visible_characters > 0


@pytest.mark.parametrize("seed", range(4))
def test_the_pointer_finds_controls_wherever_they_have_gone(seed):
    chance = random.Random(seed)
    tree, controls = grown(chance, (Control, Button))

    def pair(low=-60, high=60):
        return chance.uniform(low, high), chance.uniform(low, high)

    def rehome(control):
        parent = chance.choice(controls)
        if control is not parent and not control.is_ancestor_of(parent):
            control.get_parent().remove_child(control)
            control.size = pair(0, 90)
            parent.add_child(control)

    changes = [
        lambda control: control.set_position(pair()),
        lambda control: control.set_size(pair(0, 90)),
        lambda control: control.rotate(1),
        lambda control: control.create_tween().tween_property(control, "scale", pair(1, 1.5), 0.1),
        lambda control: control.create_tween().tween_property(control, "rotation", 2, 0.1),
        lambda control: control.create_tween().tween_property(control, "position", pair(), 0.1),
        rehome,
    ]
    for _ in range(80):
        chance.choice(changes)(chance.choice(controls[1:]))
        tree.step()
        point = chance.choice(controls).to_global(pair(1, 9))
        hit = {c for c in controls if Rect2(0, 0, *c.size).has_point(c.to_local(point))}
        assert set(under(controls[:1], *point)) == hit
    tree.close()


def test_a_style_box_forgets_its_quads_when_it_changes():
    style, box = StyleBoxFlat(bg_color="red"), Rect2(0, 0, 9, 9)
    style._quads_(box).clear()  # a control adds to the list that it is given
    assert [quad.color for quad in style._quads_(box)] == [(1, 0, 0, 1)]
    style.bg_color = "blue"
    assert [quad.color for quad in style._quads_(box)] == [(0, 0, 1, 1)]


def test_a_style_box_and_its_shallow_copy_each_keep_their_own_look():
    style, box = StyleBoxFlat(bg_color="red"), Rect2(0, 0, 9, 9)
    style._quads_(box)
    twin = copy.copy(style)
    twin.bg_color = "blue"
    assert [each._quads_(box)[0].color for each in (twin, style)] == [(0, 0, 1, 1), (1, 0, 0, 1)]


def test_a_tiled_style_box_that_grows_does_not_keep_every_size():
    style = StyleBoxTexture(texture=Texture2D.solid(12, 12), texture_margin=4, tile=True)
    for width in range(200, 210):
        quads = style._quads_(Rect2(0, 0, width, 100))
    assert sum(map(len, style._drawn_.values())) == len(quads)


def test_a_style_box_reaches_only_the_controls_that_use_it():
    class Borrower(Control):
        def get_minimum_size(self):
            measured.append(self)
            return self.get_theme_stylebox("panel", "PanelContainer").get_minimum_size()

    class Bystander(Label):
        def get_minimum_size(self):
            measured.append(self)
            return super().get_minimum_size()

    measured, style, tree = [], StyleBoxFlat(content_margin=2), SceneTree()
    tree.root.add_child(top := Control(theme=Theme(styles={"PanelContainer": {"panel": style}})))
    for control in (panel := PanelContainer(), borrower := Borrower(), Bystander()):
        top.add_child(control)
    tree.step()
    measured.clear()
    style.content_margin = 5
    assert (panel.size, borrower.size, measured) == ((10, 10), (10, 10), [borrower])
    tree.close()


def test_a_theme_reaches_only_the_controls_whose_items_it_changes(tree):
    class Bystander(Label):
        def get_minimum_size(self):
            measured.append(self)
            return super().get_minimum_size()

    measured, style = [], StyleBoxFlat(content_margin=2)
    theme = Theme(styles={"PanelContainer": {"panel": style}})
    tree.root.add_child(top := Control(theme=theme))
    for control in (panel := PanelContainer(), bystander := Bystander()):
        top.add_child(control)
    tree.step()
    measured.clear()
    theme.set_color("font_color", "Button", "gold")
    style.content_margin = 5  # the same box as before, which a comparison of looks cannot see
    assert (panel.size, measured) == ((10, 10), [])
    top.theme = Theme(styles={"PanelContainer": {"panel": StyleBoxFlat(content_margin=7)}})
    assert (panel.size, measured) == ((14, 14), [])
    top.theme.default_font_size = 16
    tree.step()
    assert measured == [bystander]


@pytest.mark.parametrize("seed", range(3))
def test_tab_follows_the_tree_as_it_is_now(seed, tree):
    chance, nodes = random.Random(seed), [tree.root]
    for kind in [Button] * 20 + [Node2D, CanvasLayer, VBoxContainer] * 2:
        chance.choice(nodes).add_child(node := kind(f"Node{len(nodes)}"))
        nodes.append(node)
    buttons, finder = nodes[1:21], tree.service(gui.Gui).focus

    def rehome(node):
        node.reparent(chance.choice([each for each in nodes if node not in each._lineage_()]))

    changes = [
        lambda _: setattr(chance.choice(buttons), "focus_mode", chance.choice(["none", "all"])),
        lambda node: setattr(node, "visible", chance.random() < 0.8),
        lambda node: node.get_parent().move_child(node, 0),
        rehome,
    ]
    for _ in range(100):
        chance.choice(changes)(chance.choice(nodes[1:]))
        order = tree.root.find_children(kind=Button)
        for at, start in enumerate(order):
            stops = [*filter(finder.can_take, order[at + 1 :] + order[:at])] or [None]
            assert finder._neighbour(start, "ui_focus_next") is stops[0]
            assert finder._neighbour(start, "ui_focus_prev") is stops[-1]
