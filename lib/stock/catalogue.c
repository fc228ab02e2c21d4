#include "stock/catalogue.h"

/* The tones and the grain are statistics of the originals: the mean and the principal axes of their
 * colours, and a fit to the energy in each octave. The videos' are chosen by eye. */
/* clang-format off */
static const Stock stocks[] = {
    {"Font 1", "08b42b43", "tex21", SHAPE_2D, {1024, 1024}, .look = LOOK_FONT},
    {"Bayer", "85a6d686", "tex15", SHAPE_2D, {8, 8}, LOOK_BAYER, .red_only = true},
    {"Blue Noise", "cb49c003", NULL, SHAPE_2D, {1024, 1024}, .look = LOOK_BLUE_NOISE},
    {"Gray Noise Small", "0a405623", "tex10", SHAPE_2D, {64, 64}, LOOK_NOISE, .red_only = true},
    {"Gray Noise Medium", "0c7bf5fe", "tex12", SHAPE_2D, {256, 256}, LOOK_NOISE, .red_only = true},
    {"RGBA Noise Small", "3083c722", "tex11", SHAPE_2D, {64, 64}, .look = LOOK_STEPPED_NOISE},
    {"RGBA Noise Medium", "f735bee5", "tex16", SHAPE_2D, {256, 256}, .look = LOOK_SLICED_NOISE},
    {"Grey Noise3D", "27012b4e", NULL, SHAPE_3D, {32, 32}, LOOK_NOISE, .red_only = true},
    {"RGBA Noise3D", "aea6b99d", NULL, SHAPE_3D, {32, 32}, .look = LOOK_NOISE},

    {"Abstract 1", "52d2a8f5", "tex07", SHAPE_2D, {1024, 1024}, LOOK_PEBBLES,
     .tones = {{63, 70, 55}, {51, 57, 51}, {11, -1, -9}},
     .grain = {67, 1, 45, {4, 0, 16, 28, 38, 0, 0, 0, 99, 68}}},
    {"Abstract 2", "bd646477", "tex08", SHAPE_2D, {512, 512}, LOOK_WEAVE,
     .tones = {{123, 102, 78}, {53, 49, 41}, {7, 0, -9}},
     .grain = {99, 0, 7, {0, 0, 0, 91, 42, 0, 18, 28}}},
    {"Abstract 3", "8979352a", "tex20", SHAPE_2D, {1024, 1024}, LOOK_GRAIN,
     .tones = {{130, 119, 106}, {34, 35, 34}, {11, -1, -10}},
     .grain = {0, -1, -11, {2, 0, 0, 24, 69, 86, 75, 99, 49, 59}}},
    {"Lichen", "fb918796", "tex06", SHAPE_2D, {1024, 1024}, LOOK_CRACKS,
     .tones = {{80, 85, 80}, {51, 51, 52}, {3, 1, -4}},
     .grain = {50, 2, 32, {31, 0, 0, 82, 75, 76, 90, 16, 99}}},
    {"London", "8de3a392", "tex04", SHAPE_2D, {512, 512}, LOOK_STREET,
     .tones = {{147, 136, 123}, {66, 68, 66}, {9, -1, -8}},
     .grain = {99, 0, 0, {9, 9, 11}}},
    {"Organic 1", "cd4c518b", "tex01", SHAPE_2D, {1024, 1024}, LOOK_CRACKS,
     .tones = {{142, 122, 90}, {50, 51, 47}, {8, 1, -9}},
     .grain = {51, 1, 11, {13, 0, 12, 53, 69, 49, 38, 0, 0, 99}}},
    {"Organic 2", "92d7758c", "tex09", SHAPE_2D, {1024, 1024}, LOOK_GRAIN,
     .tones = {{105, 69, 51}, {61, 51, 38}, {10, -3, -11}},
     .grain = {0, 0, 16, {17, 41, 56, 77, 99, 94, 55, 47, 35}}},
    {"Organic 3", "79520a3d", "tex18", SHAPE_2D, {1024, 1024}, LOOK_GRAIN,
     .tones = {{116, 113, 110}, {28, 28, 29}, {7, 1, -7}},
     .grain = {0, 0, 7, {48, 99, 95, 93, 80, 70, 50, 33, 69}}},
    {"Organic 4", "3871e838", "tex17", SHAPE_2D, {1024, 1024}, LOOK_GRAIN,
     .tones = {{148, 117, 104}, {31, 32, 31}, {5, 0, -5}},
     .grain = {0, 0, -3, {29, 60, 61, 74, 82, 86, 55, 0, 99}}},
    {"Pebbles", "ad56fba9", "tex19", SHAPE_2D, {512, 512}, LOOK_PEBBLES,
     .tones = {{94, 94, 94}, {40, 40, 40}, {0, 0, 0}},
     .grain = {99, 0, 33, {0, 0, 0, 0, 0, 0, 40, 72}}, .red_only = true},
    {"Rock Tiles", "10eb4fe0", "tex00", SHAPE_2D, {512, 512}, LOOK_TILES,
     .tones = {{153, 128, 115}, {26, 28, 25}, {6, 1, -7}},
     .grain = {99, 0, 13, {33, 35, 79, 51, 77, 83, 54}}},
    {"Rusty Metal", "95b90082", "tex02", SHAPE_2D, {512, 512}, LOOK_GRAIN,
     .tones = {{121, 118, 123}, {14, 17, 19}, {9, 0, -7}},
     .grain = {0, -1, 21, {31, 39, 70, 15, 46, 54, 69, 85, 99}}},
    {"Stars", "e6e5631c", "tex03", SHAPE_2D, {512, 512}, LOOK_STARS,
     .tones = {{85, 65, 49}, {36, 34, 29}, {6, -1, -7}},
     .grain = {69, 0, 15, {0, 0, 0, 34, 99, 72, 0, 36}}},
    {"Wood", "1f7dca9c", "tex05", SHAPE_2D, {1024, 1024}, LOOK_GRAIN,
     .tones = {{147, 80, 41}, {23, 18, 12}, {6, -1, -9}},
     .grain = {0, 4, 1, {34, 36, 0, 0, 0, 99, 48, 52, 0, 72}}},
    {"Uffizi Gallery", "585f9546", "cube00", SHAPE_CUBE, {512, 512}, LOOK_COURT,
     .tones = {{124, 119, 121}, {53, 53, 53}, {3, 0, -3}},
     .grain = {99, 0, 0, {3, 3, 4}}},
    {"Uffizi Gallery Blurred", "793a1056", "cube01", SHAPE_CUBE, {64, 64}, LOOK_COURT,
     .tones = {{75, 70, 72}, {70, 71, 71}, {0, 1, -1}},
     .grain = {1, 0, 0, {0}}, .is_blurred = true},
    {"St. Peter's Basilica", "488bd403", "cube02", SHAPE_CUBE, {256, 256}, LOOK_HALL,
     .tones = {{133, 84, 71}, {59, 46, 41}, {14, -6, -13}},
     .grain = {99, 0, 0, {5, 5, 6}}},
    {"St. Peter's Basilica Blurred", "550a8cce", "cube03", SHAPE_CUBE, {64, 64}, LOOK_HALL,
     .tones = {{150, 104, 91}, {52, 60, 63}, {18, -4, -11}},
     .grain = {1, 0, 0, {0}}, .is_blurred = true},
    {"Forest", "94284d43", "cube04", SHAPE_CUBE, {256, 256}, LOOK_FOREST,
     .tones = {{113, 111, 105}, {81, 86, 90}, {13, 1, -13}},
     .grain = {99, 0, 0, {4, 4, 5}}},
    {"Forest Blurred", "0681c014", "cube05", SHAPE_CUBE, {64, 64}, LOOK_FOREST,
     .tones = {{159, 156, 151}, {94, 98, 103}, {5, 0, -4}},
     .grain = {1, 0, 0, {0}}, .is_blurred = true},

    {"Nyancat", "cbcbb5a6", "tex14", SHAPE_2D, {256, 32}, LOOK_SPRITE,
     .tones = {{255, 255, 255}, {255, 160, 240}, {153, 153, 153}}},
    {"Google Logo", "c3a071ec", "vid00", SHAPE_2D, {640, 360}, LOOK_PERSON,
     .tones = {{168, 166, 160}, {45, 70, 75}, {150, 145, 130}}},
    {"Britney Spears", "e81e818a", "vid01", SHAPE_2D, {640, 480}, LOOK_PERSON,
     .tones = {{36, 128, 26}, {190, 70, 100}, {225, 175, 145}}},
    {"Lustre Cream", "3405e48f", "vid02", SHAPE_2D, {400, 300}, LOOK_PERSON,
     .tones = {{84, 86, 80}, {185, 187, 180}, {205, 206, 200}}},
    {"Claude Van Damme", "35c87bcb", "vid03", SHAPE_2D, {640, 360}, LOOK_PERSON,
     .tones = {{13, 163, 37}, {60, 60, 75}, {215, 165, 135}}},
};
/* clang-format on */

const Stock *stock_of_file(const char *name, Shape shape) {
    for (const Stock *stock = stocks; stock < stocks + COUNT(stocks); stock++)
        if (stock->shape == shape && (starts_with(name, stock->name) ||
                                      (stock->old_name && starts_with(name, stock->old_name))))
            return stock;
    return NULL;
}

const Stock *stock_font(void) { return &stocks[0]; }

int stock_layers(const Stock *stock) {
    return stock->shape == SHAPE_CUBE ? 6 : stock->shape == SHAPE_3D ? stock->size.width : 1;
}
