// Goes before the inputs of an ISF file, in both stages.
#define SV_ISF
vec2 isf_FragNormCoord = sv_uv;
#define vv_FragNormCoord isf_FragNormCoord

vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at) { return texture(image, at); }
vec4 IMG_PIXEL(sampler2D image, vec2 at) { return texture(image, at / IMG_SIZE(image)); }
// Inputs have no mipmaps, so a bias changes nothing.
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at, float bias) { return IMG_NORM_PIXEL(image, at); }
vec4 IMG_PIXEL(sampler2D image, vec2 at, float bias) { return IMG_PIXEL(image, at); }
#define IMG_THIS_PIXEL(image) IMG_NORM_PIXEL(image, isf_FragNormCoord)
#define IMG_THIS_NORM_PIXEL(image) IMG_NORM_PIXEL(image, isf_FragNormCoord)
