#iChannel0 "self"
#iChannel0::MinFilter "NearestMipMapNearest"
#iChannel0::WrapMode "Repeat"
#iChannel1 "file://other.glsl"
#iUniform float gain = 1.5 in { 0.0, 2.0 } step 0.1
#iUniform color3 tint = color3(1.0, 0.5, 0.0)
#iKeyboard
#pragma shadervid-test wide -s 64x8 --frames 0,last
void main() { gl_FragColor = vec4(tint * gain, isKeyDown(Key_A)) + texture(iChannel0, vec2(0)); }
