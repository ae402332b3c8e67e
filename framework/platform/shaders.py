"""Our GLSL: a vertex shader for each way of drawing, and the fragment shader that they share."""

import re

HALF = 0.502  # added before rounding down; the excess settles exact halves
MOST_STOPS = 8  # of a particle's colours and sizes
PAGES_AT_ONCE, PAGE_STRIDE = 8, 16_384  # see `QUADS_ON_PAGES`

_COMMON = (
    f"#version 330\nconst float HALF = {HALF};"
    + """
uniform vec4 view;      // the camera's axes
uniform vec4 screen;    // the camera's offset in whole pixels, and pixels to clip space
uniform vec4 texel;     // from a place in the atlas to one on the bound texture: scale and shift
out vec2 uv;
flat out vec4 tint;

vec4 to_clip(vec2 pixel) {
    return vec4(pixel * screen.zw + vec2(-1.0, 1.0), 0.0, 1.0);
}

// Upright things land on whole pixels. Their origin is rounded apart from the camera's offset, so
// that two still things never shift against each other.
vec4 project(vec2 origin, mat2 axes, vec2 corner) {
    mat2 camera = mat2(view.xy, view.zw);
    axes = camera * axes;
    vec2 at = camera * origin;
    vec2 slant = abs(vec2(axes[0].x * axes[0].y, axes[1].x * axes[1].y));
    bool upright = slant.x + slant.y < 1e-5 * abs(determinant(axes));
    return to_clip(upright ? floor(floor(at + HALF) + screen.xy + axes * corner + HALF)
                           : at + screen.xy + axes * corner);
}

vec2 quad_corner() {
    return vec2((0x16 >> gl_VertexID) & 1, (0x34 >> gl_VertexID) & 1);
}
"""
)
_PLACED = _COMMON + "uniform vec2 origin;\nuniform vec4 axes;\nuniform vec4 color;\n"

# With the three of its look, a quad has 15 attributes. macOS counts gl_VertexID as the last of 16.
QUAD_POSE_ATTRIBUTES = 6  # floats for this tick at locations 0 to 5, and the last at 6 to 11

_QUAD = (
    _COMMON
    + "".join(f"layout(location = {i}) in float p{i};\n" for i in range(2 * QUAD_POSE_ATTRIBUTES))
    + """
layout(location = 12) in vec4 rect;
layout(location = 13) in vec4 source;
layout(location = 14) in vec4 color;
uniform float back;  // how far toward the last tick to draw

void place(vec2 corner) {
    vec2 x = vec2(p2, p3), y = vec2(p4, p5), old_x = vec2(p8, p9), old_y = vec2(p10, p11);
    // A flip is shown at once; blending it would squash the picture for a frame.
    float turn = dot(x, old_x) > 0.0 && dot(y, old_y) > 0.0 ? back : 0.0;
    vec2 origin = vec2(p0, p1) + vec2(p6 - p0, p7 - p1) * back;
    mat2 axes = mat2(x + (old_x - x) * turn, y + (old_y - y) * turn);
    gl_Position = project(origin, axes, rect.xy + rect.zw * corner);
    tint = color;
}
"""
)

QUADS = (
    _QUAD
    + """
void main() {
    vec2 corner = quad_corner();
    place(corner);
    // On a plain rectangle's one texel, a shader should see UV run from exactly 0 to 1.
    uv = texel.xy == vec2(1.0) ? corner : (source.xy + source.zw * corner - texel.zw) * texel.xy;
}
"""
)

# Quads from several atlas pages, as if those lay side by side, `PAGE_STRIDE` texels apart.
QUADS_ON_PAGES = (
    _QUAD
    + f"const float STRIDE = {PAGE_STRIDE}.0;"
    + """
flat out int page;

void main() {
    vec2 corner = quad_corner();
    place(corner);
    page = int(source.x / STRIDE);
    uv = vec2(source.x - float(page) * STRIDE, source.y) + source.zw * corner;
}
"""
)

TILES = (
    _PLACED
    + """
layout(location = 0) in vec4 vertex;

void main() {
    gl_Position = project(origin, mat2(axes.xy, axes.zw), vertex.xy);
    uv = (vertex.zw - texel.zw) * texel.xy;
    tint = color;
}
"""
)

TRIANGLES = (
    _PLACED.replace("flat out", "out")
    + """
layout(location = 0) in vec4 vertex;
layout(location = 1) in vec4 shade;

void main() {
    // Only the origin is rounded, which keeps thin lines even. The excess settles which side of a
    // pixel's centre an edge is on, as it is for quads.
    mat2 camera = mat2(view.xy, view.zw);
    vec2 at = floor(camera * origin + HALF) + screen.xy + (HALF - 0.5) * 2.0;
    gl_Position = to_clip(at + camera * mat2(axes.xy, axes.zw) * vertex.xy);
    uv = vertex.zw * texel.xy;
    tint = color * shade;
}
"""
)

# A particle's flight has a closed form, so only its birth is ever sent.
PARTICLES = (
    _PLACED
    + f"""
uniform vec4 colors[{MOST_STOPS}];
uniform float sizes[{MOST_STOPS}];
"""
    + """
layout(location = 0) in vec4 start;   // place and velocity
layout(location = 1) in vec4 flight;  // acceleration, when damping has stopped it, time of birth
layout(location = 2) in vec4 body;    // lifetime, angle, spin and scale
layout(location = 3) in vec4 shade;
uniform vec4 frame;  // its size, how many there are side by side, and whether it faces its way
uniform vec4 clock;  // the time, and the last stop of the colours and of the sizes

void main() {
    float age = clock.x - flight.w, life = age / body.x, moving = min(age, flight.z);
    if (!(life >= 0.0 && life < 1.0)) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    vec2 at = start.xy + start.zw * (moving - moving * moving / (2.0 * flight.z));
    at += flight.xy * age * age / 2.0;
    vec2 heading = start.zw * (1.0 - moving / flight.z) + flight.xy * age;
    float angle = body.y + body.z * age;
    if (frame.w > 0.0 && heading != vec2(0.0)) angle += atan(heading.y, heading.x) - 1.5707963;

    vec2 stop = life * clock.yz;
    ivec2 before = ivec2(stop), after = min(before + 1, ivec2(clock.yz));
    float size = body.w * mix(sizes[before.y], sizes[after.y], fract(stop.y));
    mat2 emitter = mat2(axes.xy, axes.zw);
    mat2 own = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * size;
    vec2 corner = quad_corner();
    gl_Position = project(origin + emitter * at, emitter * own, (corner - 0.5) * frame.xy);
    uv = vec2((floor(life * frame.z) + mix(0.001, 0.999, corner.x)) / frame.z, corner.y);
    tint = color * shade * mix(colors[before.x], colors[after.x], fract(stop.x));
}
"""
)

# A rectangle in the screen's pixels, given by its top left and its sides.
PATCH = (
    _PLACED
    + """
void main() {
    uv = quad_corner();
    gl_Position = to_clip(origin + mat2(axes.xy, axes.zw) * uv);
    tint = color;
}
"""
)

# Each edge that faces away from the light is drawn out to infinity.
SHADOWS = (
    _PLACED
    + """
layout(location = 0) in vec4 edge;  // clockwise around what casts it, in the screen's pixels

void main() {
    vec2 corner = quad_corner(), along = edge.zw - edge.xy, away = edge.xy - origin;
    vec2 end = edge.xy + along * corner.x;
    gl_Position = corner.y > 0.0 ? vec4((end - origin) * screen.zw, 0.0, 0.0) : to_clip(end);
    if (along.y * away.x - along.x * away.y <= 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    uv = corner;
    tint = color;
}
"""
)

# What `draw` hooks leave in raylib's batch.
BATCH = """#version 330
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexTexCoord;
layout(location = 3) in vec4 vertexColor;
uniform mat4 mvp;
out vec2 uv;
out vec4 tint;

void main() {
    gl_Position = mvp * vec4(vertexPosition, 1.0);
    uv = vertexTexCoord;
    tint = vertexColor;
}
"""

BRIGHTEST = 4.0  # what a full channel of the light map multiplies a colour by

# The names that a user's shader sees are Godot's.
_BUILT_INS = """in vec4 rt_tint;
in vec2 rt_uv;
out vec4 rt_result;
uniform sampler2D TEXTURE, rt_light;
uniform vec4 rt_ambient;
uniform vec2 SCREEN_PIXEL_SIZE;
uniform float TIME;
const float PI = 3.14159265359, TAU = 2.0 * PI, E = 2.71828182846;
vec2 UV, SCREEN_UV, TEXTURE_PIXEL_SIZE;
vec4 COLOR, FRAGCOORD, MODULATE;

void rt_begin() {
    UV = rt_uv;
    MODULATE = rt_tint;
    COLOR = texture(TEXTURE, UV) * MODULATE;
    TEXTURE_PIXEL_SIZE = 1.0 / vec2(textureSize(TEXTURE, 0));
    SCREEN_UV = vec2(0.0, 1.0) + gl_FragCoord.xy * SCREEN_PIXEL_SIZE * vec2(1.0, -1.0);
    FRAGCOORD = vec4(SCREEN_UV / SCREEN_PIXEL_SIZE, 0.0, 1.0);
}
#line 1
"""


def vertex(source: str) -> str:
    """A vertex shader with `rt_` before each name that a user's shader might have too."""
    shared = re.findall(r"\b(?:uniform|out) \w+ (\w+)", source)
    return re.sub(rf"\b({'|'.join(shared)})\b", r"rt_\1", source)


def fragment(source: str, code: str, lit: bool, multiplies: bool) -> str:
    """The fragment shader for a vertex shader, around the `fragment()` in `code`, if any."""
    light = f"texelFetch(rt_light, ivec2(gl_FragCoord.xy), 0).rgb * {BRIGHTEST} * rt_ambient.a"
    steps = [
        "rt_begin();",
        "fragment();" * bool(code),
        f"COLOR.rgb *= rt_ambient.rgb + {light};" * lit,
        "COLOR.rgb = mix(vec3(1.0), COLOR.rgb, COLOR.a);" * multiplies,
    ]
    head = "#version 330\n" + "flat " * ("flat out" in source)
    return f"{head}{_BUILT_INS}{code}\nvoid main() {{ {' '.join(steps)} rt_result = COLOR; }}\n"


# For `QUADS_ON_PAGES`. GLSL 3.30 cannot index samplers by a variable.
PAGES = (
    "flat in int rt_page;\n"
    + "".join(f"uniform sampler2D page{n};\n" for n in range(PAGES_AT_ONCE))
    + "void fragment() {\n"
    + "".join(
        f"if (rt_page == {n}) COLOR = texelFetch(page{n}, ivec2(UV), 0) * MODULATE;\n"
        for n in range(PAGES_AT_ONCE)
    )
    + "}"
)

LIGHT = """
uniform vec2 glow;  // whether it is a plain round light, and in how many bands it fades

void fragment() {
    float strength = glow.x > 0.0 ? 1.0 - smoothstep(0.0, 1.0, length(UV * 2.0 - 1.0)) : 1.0;
    if (glow.y > 0.0) strength = ceil(strength * glow.y - 0.25) / glow.y;
    COLOR = vec4(COLOR.rgb * COLOR.a * strength, 1.0);
}
"""
