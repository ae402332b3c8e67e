"""A script that assigns `position` on every tick is polled by the renderer, and by nothing else."""

from framework import Game, Shape, Sprite2D, StaticBody2D, Texture2D, intersect_point


class Slider(Sprite2D):
    def update(self, dt):
        self.position += (1, 0)


def test_a_sliding_node_is_drawn_where_it_is_and_carries_its_solids(opengl, project):
    with Game(project.scenes(main={"type": "Node2D"})) as game:
        game.tree.root.add_child(slider := Slider(texture=Texture2D.solid(1, 1), centered=False))
        for x in (3, 6):
            game.step(3)
            assert game.screenshot().pixels[0, :, 0].nonzero()[0].tolist() == [x]
        slider.add_child(wall := StaticBody2D(shape=Shape.rect(2, 2)))
        game.step()
        slider.position = 100, 0
        assert intersect_point(slider, (100, 0)) == [wall]
