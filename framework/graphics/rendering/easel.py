"""`Easel`: the state that a frame's steps are drawn under, and the ways in which nodes paint."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from framework.core.color import Color
from framework.core.errors import RaytreeError
from framework.core.material import Material
from framework.core.node import Node
from framework.core.rect import Rect2
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Pair
from framework.graphics.canvas import Canvas
from framework.graphics.quads import TEXEL_INSET, Quad
from framework.graphics.rendering.atlas import Atlas, Spot
from framework.graphics.rendering.gpu_images import GpuImages
from framework.graphics.texture import WHITE, Texture2D
from framework.platform import shaders, surface
from framework.platform.gpu import GpuTexture, Mesh, Target
from framework.platform.program import CompileError, Program

if TYPE_CHECKING:
    from framework.graphics.effects.shader import Shader

Uniforms = dict[str, tuple[float, ...]]
Hook = Callable[[Canvas], None]

_LIGHT_UNIT = 1  # of the GPU's texture units; the main texture has 0, and any others follow


class Unloadable(Protocol):
    def unload(self) -> None: ...


_U = TypeVar("_U", bound=Unloadable)


class Light(NamedTuple):
    """How a canvas is lit."""

    ambient: tuple[float, ...]  # red, green and blue, and then whether `map` counts
    map: GpuTexture


class KeptMesh(Mesh):
    version: Any = None  # of what it holds


def placement(pose: Transform2D, color: Color) -> Uniforms:
    """For the vertex shaders that draw one thing at a time."""
    return {"rt_origin": pose[4:], "rt_axes": pose[:4], "rt_color": color}


class Easel:
    """The renderer sets the public attributes for each step. A node's `_paint_` reads them."""

    def __init__(self, atlas: Atlas) -> None:
        self.images = GpuImages(atlas)
        self.target: Target | None = None
        self.size = 0, 0
        self.time = 0.0  # seconds, for shaders
        self.back = 0.0  # how far toward the tick before to draw
        self.is_screen = True  # or else a picture of the world, which has no screen to cover
        self.view = self.pose = IDENTITY
        self.tint = Color.WHITE
        self.material: Material | None = None
        self.light: Light | None = None
        self.clip: Rect2 | None = None
        self._programs: dict[tuple[str, str, bool, bool], Program] = {}
        self._kept: dict[Node, Any] = {}
        self._no_vertices = Mesh()
        self._screen_copy: Target | None = None
        self._applied: tuple[str, Rect2 | None] = "mix", None
        self._hooks_drew = False

    def begin(self, target: Target | None, size: tuple[int, int], background: Color) -> None:
        self.finish()
        self.target, self.size = target, size
        surface.draw_into(target, size)
        surface.clear(background.to_bytes())

    def finish(self) -> None:
        """Leave the GPU as others expect it."""
        self.material = self.light = self.clip = None
        self._apply("mix")

    def kept(self, node: Node, make: Callable[[], _U]) -> _U:
        """A node's own GPU object, which lasts while the node is in the tree."""
        if node not in self._kept:
            self._kept[node] = make()
        kept: _U = self._kept[node]
        return kept

    def drop_departed(self) -> None:
        for node in [node for node in self._kept if node._tree_ is None]:
            self._kept.pop(node).unload()

    def unload(self) -> None:
        own = self.images, self._no_vertices, self._screen_copy
        for each in filter(None, (*own, *self._programs.values(), *self._kept.values())):
            each.unload()

    # Ways to draw

    def use_atlas(self, vertex: str, spot: Spot, uniforms: Uniforms, blend: str = "") -> None:
        """Prepare to draw vertices whose texels are places on a spot's page."""
        if self.is_shaded() and (image := self.images.atlas.textures_at.get(spot)):
            self.use(vertex, self.images.alone(image), uniforms, spot[1:])
        else:
            self.use(vertex, self.images.page(spot.page), uniforms, blend=blend)

    def use_pages(self, numbers: tuple[int, ...], uniforms: Uniforms) -> None:
        """Prepare to draw quads from several pages of the atlas."""
        pages = [self.images.page(number) for number in numbers]
        program = self.use(shaders.QUADS_ON_PAGES, pages[0], uniforms, code=shaders.PAGES)
        for place, page in enumerate(pages):
            program.bind(f"page{place}", _LIGHT_UNIT + 1 + place, page)

    def use(
        self,
        vertex: str,
        texture: GpuTexture,
        uniforms: Uniforms,
        corner: Pair = (0, 0),
        *,
        blend: str = "",
        code: str = "",
    ) -> Program:
        """Prepare to draw, under the material and light. `blend` and `code` stand in for those."""
        shader, mode, shaded = self.material._look_() if self.material else (None, "mix", True)
        light = self.light if shaded else None
        self._apply(blend or mode)
        program = self._program(vertex, shader, code, light is not None, mode == "mul")
        samplers = self._samplers(shader) if shader else None
        view, (width, height) = self.view, self.size
        uniforms["rt_view"] = view[:4]
        uniforms["rt_screen"] = view[4], view[5], 2 / width, -2 / height
        uniforms["rt_texel"] = 1 / texture.width, 1 / texture.height, *corner
        if shader:
            uniforms |= {"TIME": (self.time,), "SCREEN_PIXEL_SIZE": (1 / width, 1 / height)}
            uniforms |= self.material._uniforms_()  # type: ignore[union-attr]
        if light:
            uniforms["rt_ambient"] = light.ambient
        program.use(texture, uniforms)
        if light:
            program.bind("rt_light", _LIGHT_UNIT, light.map)
        if samplers:
            for unit, (name, sampled) in enumerate(samplers.items(), _LIGHT_UNIT + 1):
                program.bind(name, unit, sampled)
        return program

    def triangles(self, node: Node, vertices: Any, texture: Texture2D | None) -> None:
        """Rows of x, y, u, v and a colour. The same array is sent only once."""
        mesh = self.kept(node, lambda: KeptMesh(2))
        image = self.images.alone(texture or WHITE, repeats=True)
        self.use(shaders.TRIANGLES, image, placement(self.pose, self.tint))
        if mesh.version is not vertices:
            mesh.version = vertices
            mesh.write(vertices)
        mesh.draw(0, len(vertices))

    def particles(
        self, node: Node, ring: Any, born: int, texture: Texture2D | None, uniforms: Uniforms
    ) -> None:
        """`born` counts all the rows that were ever put in the ring, which wraps around."""
        mesh = self.kept(node, lambda: KeptMesh(4, instanced=True))
        self.use(shaders.PARTICLES, self.images.alone(texture or WHITE), uniforms)
        sent = mesh.version[1] if mesh.version and mesh.version[0] is ring else 0
        if not sent or born - sent >= len(ring):
            mesh.write(ring)
        elif sent < born:
            first, last = sent % len(ring), (born - 1) % len(ring) + 1
            for start, stop in [(first, last)] if first < last else [(first, None), (0, last)]:
                mesh.rewrite(start, ring[start:stop])
        mesh.version = ring, born
        mesh.draw_quads(min(born, len(ring)))

    def patch(self, texture: GpuTexture, place: Transform2D, color: Color, blend: str = "") -> None:
        """The unit square, put in the screen's pixels by `place`."""
        self.use(shaders.PATCH, texture, placement(place, color), blend=blend)
        self._no_vertices.draw(0, 6)

    def over_screen(self, material: Material) -> None:
        """Run a material over everything that has been drawn."""
        if self.is_screen:
            self.material, self.light = material, None
            whole = Transform2D(self.size[0], 0, 0, self.size[1])
            self.patch(self._copy_of_screen(), whole, Color.WHITE)

    def run_hook(self, hook: Hook, transform: Transform2D) -> None:
        """Hooks draw through raylib's batch, so that `canvas` keeps its order with `pyray`."""
        if special := self.material is not None or self.light is not None:
            self.use(shaders.BATCH, self.images.alone(WHITE), {}).draw_the_batch()
        elif self._applied != ("mix", self.clip):
            self._apply("mix")
        self._hooks_drew = True
        surface.push_transform(transform)
        try:
            hook(Canvas(_BatchPen(self), self.tint))
        finally:
            surface.pop_transform()
            if special:
                Program.leave_the_batch()

    # The GPU's state

    def is_shaded(self) -> bool:
        return self.material is not None and self.material._has_shader_

    def _apply(self, blend: str) -> None:
        if self._hooks_drew:  # draw what they left in the batch, and undo their `pyray` calls
            self._hooks_drew = False
            surface.flush()
            surface.draw_into(self.target, self.size)
            self._applied = "", None
        if self._applied != (wanted := (blend, self.clip)):
            self._applied = wanted
            surface.blend(blend)
            surface.cut_to(self.clip, self.size[1])

    def _program(
        self, vertex: str, shader: Shader | None, code: str, lit: bool, multiplies: bool
    ) -> Program:
        key = vertex, shader.glsl if shader else code, lit, multiplies
        if (program := self._programs.get(key)) is None:
            try:
                program = Program(shaders.vertex(vertex), shaders.fragment(*key))
                self._programs[key] = program
            except CompileError as error:
                old_driver = "the graphics driver cannot compile GLSL 3.30; update it"
                raise RaytreeError(shader._explain_(str(error)) if shader else old_driver) from None
        return program

    def _samplers(self, shader: Shader) -> dict[str, GpuTexture]:
        given = self.material.textures  # type: ignore[union-attr]
        return {
            name: self._copy_of_screen()
            if "hint_screen_texture" in hints
            else self.images.alone(given.get(name, WHITE), "repeat_enable" in hints)
            for name, hints in shader._samplers_.items()
        }

    def _copy_of_screen(self) -> GpuTexture:
        clip, self.clip = self.clip, None
        self._apply(blend := self._applied[0] or "mix")
        if self._screen_copy is None or self._screen_copy.size != self.size:
            if self._screen_copy is not None:
                self._screen_copy.unload()
            self._screen_copy = Target(*self.size)
            self._screen_copy.texture.clamp()
        self._screen_copy.copy_from(self.target)
        self.clip = clip
        self._apply(blend)
        return self._screen_copy.texture


class _BatchPen:
    """A canvas's way into raylib's batch."""

    triangles = staticmethod(surface.triangles)

    def __init__(self, easel: Easel) -> None:
        self._easel = easel

    def picture(self, quad: Quad, corners: Sequence[Pair], color: bytes) -> None:
        images = self._easel.images
        if self._easel.is_shaded():
            texture, x, y = images.alone(quad.texture), 0, 0
        else:
            page, x, y = images.atlas.place(quad.texture)
            texture = images.page(page)
        source = Rect2(*quad.source).intersection(Rect2(0, 0, *quad.texture.get_size()))
        if source.has_area():
            texels = [(x + u, y + v) for u, v in source.grow(-TEXEL_INSET).corners()]
            surface.picture(texture, corners, texels, color)
