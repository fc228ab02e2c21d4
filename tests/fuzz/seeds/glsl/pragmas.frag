#pragma shadervid --size 720p -r 29.97 --loop=2pi --samples 3 --alpha // why
#pragma shadervid -u 'tint@1.5s=#ff8000' -u "physics:g=1,2.5,true" -DFAST=1 --mesh 4x3
#pragma shadervid -t 'Buffer A:a=b\,c.png,filter=mipmap,wrap=repeat,flip=no,start=1:30,size=8x8,steps=2'
#pragma once
void mainImage(out vec4 c, vec2 p) { c = p.xyxy; }
