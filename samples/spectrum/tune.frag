// Plays tune.ogg: four bars in seven seconds.
#pragma shadervid --duration 7
#include <noise.glsl>

const float TAU = radians(360.0);

// The frequency of a note, counted in semitones from the key note.
float pitch(int note) { return 220.0 * exp2(float(note) / 12.0); }

// One sine wave bends another. The bending dies away first, as on a plucked string.
float pluck(float hertz, float age, float decay) {
    float phase = TAU * hertz * age, bright = 2.2 * exp(-9.0 * age);
    return sin(phase + bright * sin(2.0 * phase)) * exp(-decay * age) * min(400.0 * age, 1.0);
}

// Note `number` of an arpeggio that has sixteen notes to a bar and a chord for each bar.
int arpeggio(int number) {
    ivec3 chords[4] = ivec3[](ivec3(0, 3, 7), ivec3(-4, 0, 3), ivec3(-2, 3, 7), ivec3(-2, 2, 5));
    int rung = abs((number + 5) % 16 - 8);
    return chords[number / 16 % 4][rung % 3] + 12 * (rung / 3);
}

vec2 mainSound(int samp, float time) {
    time *= 8.0 / 7.0; // From here on, a beat lasts 0.5 and a bar 2.
    float beat = mod(time, 0.5), eighth = mod(time, 0.25), hiss = 2.0 * hash_float(samp) - 1.0;
    float kick = sin(TAU * (48.0 * beat - 3.0 * exp(-35.0 * beat) + 3.0)) * exp(-11.0 * beat);
    float snare = hiss * exp(-22.0 * mod(time + 0.5, 1.0));
    float hat = (hash_float(samp) - hash_float(samp + 1)) * exp(-60.0 * mod(time + 0.25, 0.5));
    int root = ivec4(0, -4, 3, -2)[int(time / 2.0) % 4];
    float bass = pluck(pitch(root - 24), eighth, 6.0) * min(60.0 * (0.25 - eighth), 1.0);
    vec2 sound = vec2(0.3 * kick + 0.13 * snare + 0.07 * hat + 0.12 * bass);

    // The last few notes still ring, on the left and on the right by turns.
    for (int back = 0; back < 5; back++) {
        int number = int(time * 8.0) - back;
        vec2 pan = (number & 1) == 0 ? vec2(0.11, 0.05) : vec2(0.05, 0.11);
        float age = time - float(number) / 8.0;
        if (number >= 0) sound += pan * pluck(pitch(arpeggio(number)), age, 8.0);
    }
    return sound * min(20.0 * (8.0 - time), 1.0);
}
