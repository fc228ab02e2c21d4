// Draws a share of one surface onto another. That adds a finished sample of a mesh to the sum, since
// its triangles may overlap and so cannot be blended; and on a GPU it rounds the sum to bytes.
uniform sampler2D sv_places;
uniform float sv_weight;
uniform bool sv_rounded;
out vec4 sv_color;

void main() {
    vec4 color = sv_weight * texelFetch(sv_places, ivec2(gl_FragCoord.xy), 0);
    sv_color = sv_rounded ? floor(color * 255. + .5) / 255. : color;
}
