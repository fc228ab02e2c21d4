#pragma once

#include "base/inputs.h"

#define PICTURE_EXTENSIONS "png|jpg|jpeg|webp|exr|tif|tiff|bmp|tga|dpx|ppm|pgm|pam|qoi|jxl|avif|hdr"

/* The files that a folder, a numbered pattern or a wildcard stands for, in order and admitted.
 * Empty if `file` is none of these: a file that exists is always itself. */
Strings sequence_find(Inputs *inputs, InputPath file);
