// For every dialect whose shaders have their own main().
uniform int frame;
uniform float time_delta;
vec2 uv = sv_uv;

// What the vertex shaders of glslViewer and GLSL Sandbox pass on.
vec2 v_texcoord = sv_uv;
vec4 v_position = vec4(2. * sv_uv - 1., 0, 1);
vec4 v_color = vec4(1);
vec3 v_normal = vec3(0, 0, 1);
vec2 surfacePosition = (sv_uv - .5) * vec2(resolution.x / resolution.y, 1);

// The user's shader goes here.

vec4 sv_shade() {
    main();
    return sv_rgba(sv_output);
}
