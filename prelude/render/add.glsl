// Adds a finished sample of a mesh to the sum. Its triangles may overlap, so they cannot be blended.
uniform sampler2D sv_places;
uniform float sv_weight;
out vec4 sv_color;

void main() { sv_color = sv_weight * texelFetch(sv_places, ivec2(gl_FragCoord.xy), 0); }
