uniform int frame;
uniform float time_delta;
uniform ivec2 sv_mesh;

// Each cell is two triangles, with corners (0,0) (1,0) (0,1) and (0,1) (1,0) (1,1).
vec2 sv_mesh_point() {
    int cell = int(gl_VertexID) / 6, corner = int(gl_VertexID) % 6;
    ivec2 point = ivec2(cell % sv_mesh.x, cell / sv_mesh.x) + ((ivec2(50, 44) >> corner) & 1);
    return vec2(point) / vec2(sv_mesh);
}

vec2 a_texcoord = sv_mesh_point();
vec4 a_position = vec4(2. * a_texcoord - 1., 0, 1);
vec4 a_color = vec4(1);
vec3 a_normal = vec3(0, 0, 1);

#ifdef SV_ISF
void isf_vertShaderInit() {
    gl_Position = a_position;
    isf_FragNormCoord = a_texcoord;
}
#define vv_vertShaderInit isf_vertShaderInit
#endif

// The user's shader goes here.

void sv_shade() { main(); }
