"""The GLSL of the two ways we draw: instanced quads, and meshes of tiles."""

HALF = 0.502  # added before rounding down; the excess settles exact halves

_COMMON = (
    f"#version 330\nconst float HALF = {HALF};"
    + """
uniform vec4 view;      // the camera's axes
uniform vec4 screen;    // the camera's offset in whole pixels, and pixels to clip space
uniform vec2 texel;
out vec2 uv;
flat out vec4 tint;

// Upright things land on whole pixels. Their origin is rounded apart from the camera's offset, so
// that two still things never shift against each other.
vec4 project(vec2 origin, mat2 axes, vec2 corner) {
    mat2 camera = mat2(view.xy, view.zw);
    axes = camera * axes;
    vec2 at = camera * origin;
    vec2 slant = abs(vec2(axes[0].x * axes[0].y, axes[1].x * axes[1].y));
    bool upright = slant.x + slant.y < 1e-5 * abs(determinant(axes));
    at = upright ? floor(floor(at + HALF) + screen.xy + axes * corner + HALF)
                 : at + screen.xy + axes * corner;
    return vec4(at * screen.zw + vec2(-1.0, 1.0), 0.0, 1.0);
}
"""
)

QUAD_POSE_ATTRIBUTES = 6  # floats for this tick at locations 0 to 5, and the last at 6 to 11

QUADS = (
    _COMMON
    + "".join(f"layout(location = {i}) in float p{i};\n" for i in range(2 * QUAD_POSE_ATTRIBUTES))
    + """
layout(location = 12) in vec4 rect;
layout(location = 13) in vec4 source;
layout(location = 14) in vec4 color;
uniform float back;  // how far toward the last tick to draw

void main() {
    vec2 corner = vec2((0x16 >> gl_VertexID) & 1, (0x34 >> gl_VertexID) & 1);
    vec2 x = vec2(p2, p3), y = vec2(p4, p5), old_x = vec2(p8, p9), old_y = vec2(p10, p11);
    // A flip is shown at once; blending it would squash the picture for a frame.
    float turn = dot(x, old_x) > 0.0 && dot(y, old_y) > 0.0 ? back : 0.0;
    vec2 origin = vec2(p0, p1) + vec2(p6 - p0, p7 - p1) * back;
    mat2 axes = mat2(x + (old_x - x) * turn, y + (old_y - y) * turn);
    gl_Position = project(origin, axes, rect.xy + rect.zw * corner);
    uv = (source.xy + source.zw * corner) * texel;
    tint = color;
}
"""
)

MESH = (
    _COMMON
    + """
layout(location = 0) in vec4 vertex;
uniform vec2 origin;
uniform vec4 axes;
uniform vec4 color;

void main() {
    gl_Position = project(origin, mat2(axes.xy, axes.zw), vertex.xy);
    uv = vertex.zw * texel;
    tint = color;
}
"""
)

TEXTURED = """#version 330
in vec2 uv;
flat in vec4 tint;
uniform sampler2D page;
out vec4 result;

void main() {
    result = texture(page, uv) * tint;
}
"""
