from framework import Canvas, Hazard, Rect2, Texture2D


class Water(Hazard):
    """A hazard that is drawn as waves, as wide as its shape."""

    texture: Texture2D  # frames side by side
    hframes: int = 8
    frame_rate: float = 7.0  # frames a second
    wading_depth: float = 12.0  # pixels of harmless water above the shape

    _time = 0.0

    def update(self, dt: float) -> None:
        self._time += dt

    def draw(self, canvas: Canvas) -> None:
        if self.shape is None:
            return
        pool, width = self.shape.get_rect(), self.texture.width // self.hframes
        frame = int(self._time * self.frame_rate) % self.hframes
        for x in range(int(pool.x), int(pool.end.x), width):
            size = min(width, pool.end.x - x), self.texture.height
            place = Rect2(x, pool.y - self.wading_depth, *size)
            canvas.draw_texture_rect_region(self.texture, place, Rect2(frame * width, 0, *size))
