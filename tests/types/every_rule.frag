#version 450
// Uses each kind of expression, conversion and signature, with types that are easy to get wrong.
uniform int n;
uniform uint u;
uniform float x;
uniform double d;
uniform sampler2D flat2;
uniform samplerCube cube;
uniform sampler3D volume;
uniform isampler2D signed2;
uniform usampler2DArray layers;
uniform sampler2DShadow depth;
uniform samplerCubeArrayShadow depths;
out vec4 colour;

struct Pair { float a; ivec2 b[2]; };
int pick(int v) { return v; }
float pick(float v) { return v; }
double pick(double v) { return v; }
float widen(float a, double b) { return n; }
uint widen(double a, double b) { return n; }
void give(out int v) { v = 1; }

void operators() {
    mat2x3 tall = mat2x3(n);
    mat3x4 wide = mat3x4(u);
    n + u; u * x; x / d; n % u; n << u; u >> n; ivec2(n) & u; n < x; ivec2(n) == vec2(x);
    tall * vec2(x); ivec3(n) * tall; wide * tall; n * tall; tall / tall; tall * d; -tall;
    n > 0 ? n : x; n > 0 ^^ !true; ~uvec3(u); (x, n); tall[1]; tall[u][n]; x.xxx; uvec4(u).ab;
    float y = n;
    y += u; y++; --y; tall[int(y++)] *= n; give(y);
    Pair pair = Pair(n, ivec2[](ivec2(1), ivec2(2))), listed = {u, {{1, 2}, {3, 4}}};
    float rows[][2] = {{1, 2}, {3, 4}, {5, 6}};
    pair.b[1].y; pair == listed; rows[n][1]; rows.length(); rows[0].length(); tall.length();
    pick(n); pick(u); pick(x); pick(d); widen(n, x); widen(d, n);
    1u; 0x1f; 1.; 1e3; 1.f; 1.lf;
}

void functions() {
    vec3 v = vec3(x);
    ivec3 i = ivec3(n);
    uint carry;
    1 / sqrt(n); sqrt(d); sin(i); atan(n, x); pow(n, n); abs(n); sign(i); floor(n); mod(i, 2);
    min(n, u); max(i, x); max(i, n); clamp(v, 0, 1); clamp(i, 0, 1); mix(n, n, x); mix(v, v, n);
    mix(i, i, bvec3(true)); step(n, v); smoothstep(0, 1, v); isnan(v); fma(x, d, x);
    modf(v, v); frexp(v, i); ldexp(v, i); floatBitsToUint(v); intBitsToFloat(i);
    packHalf2x16(v.xy); packUnorm4x8(v.xyzz); unpackSnorm2x16(u); unpackUnorm4x8(n);
    packDouble2x32(uvec2(u)); unpackDouble2x32(d);
    length(i); distance(d, x); dot(i, v); cross(i, v); normalize(i); refract(v, v, 1);
    outerProduct(v, v.xy); transpose(mat2x4(x)); determinant(dmat3(d)); inverse(mat2(x));
    matrixCompMult(mat3x2(x), mat3x2(x)); lessThan(i, v); equal(bvec2(v), bvec2(v));
    any(not(bvec3(v))); uaddCarry(u, u, carry); bitfieldExtract(u, n, n); bitCount(uvec2(u));
    findMSB(u); bitfieldInsert(i, i, n, n); dFdx(i); fwidthFine(x);
    gl_FrontFacing; gl_PointCoord; gl_FragCoord; gl_SampleID; gl_MaxDrawBuffers; gl_DepthRange.far;
}

void textures() {
    vec4 p = vec4(x);
    texture(flat2, ivec2(n)); texture(cube, p.xyz, n); texture(signed2, p.xy); texture(layers, p.xyz);
    texture(depth, p.xyz); texture(depths, p, x); textureProj(flat2, p); textureProj(flat2, p.xyz);
    textureLod(volume, p.xyz, 0); textureGrad(layers, p.xyz, p.xy, p.xy);
    textureOffset(flat2, p.xy, ivec2(1)); texelFetch(layers, ivec3(n), 0);
    textureGather(signed2, p.xy, 1); textureGather(depth, p.xy, x); textureQueryLod(cube, p.xyz);
    textureSize(cube, 0); textureSize(layers, 0); textureSize(depths, 0); textureQueryLevels(flat2);
}

void main() {
    operators();
    functions();
    textures();
    colour = vec4(1);
}
