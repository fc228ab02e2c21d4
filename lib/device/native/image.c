#include "device/native/image.h"

static size_t texel_size(const Image *image) {
    return pixel_size(image->layout.floats ? PIXELS_F32 : PIXELS_U8);
}

static int border_of(const Image *image) { return image->layout.shape == SHAPE_CUBE; }

static Extent level_extent(const Image *image, int level) {
    const Extent e = image->layout.extent;
    return (Extent){MAX(1, e.width >> level), MAX(1, e.height >> level), MAX(1, e.depth >> level)};
}

static size_t face_texels(const Image *image, int level) {
    const Extent e = level_extent(image, level);
    const int border = 2 * border_of(image);
    return (size_t)(e.width + border) * (size_t)(e.height + border) * (size_t)e.depth;
}

ImageLevel image_level(const Image *image, int level, int face) {
    const Extent e = level_extent(image, level);
    const ptrdiff_t texel = (ptrdiff_t)texel_size(image), border = border_of(image);
    const ptrdiff_t row = (e.width + 2 * border) * texel;
    const size_t start =
        image->view.facts[FACT_LEVEL_START + level] + (size_t)face * face_texels(image, level);
    return (ImageLevel){image->texels + start * texel_size(image) + border * (row + texel), e,
                        texel, row, row * e.height};
}

static bool layouts_equal(ImageLayout a, ImageLayout b) {
    return a.shape == b.shape && a.floats == b.floats && a.mipmapped == b.mipmapped &&
           a.extent.width == b.extent.width && a.extent.height == b.extent.height &&
           a.extent.depth == b.extent.depth;
}

bool image_make(Log *log, Image *image, ImageLayout layout) {
    if (image->texels && layouts_equal(image->layout, layout)) return true;
    free(image->texels);
    const Extent e = layout.extent;
    *image = (Image){.layout = layout,
                     .view.facts = {(uint32_t)e.width, (uint32_t)e.height, (uint32_t)e.depth}};
    const int longest = layout.mipmapped ? MAX(MAX(e.width, e.height), e.depth) : 1;
    uint32_t *facts = image->view.facts;
    size_t count = 0;
    for (int level = 0; level < MOST_LEVELS && longest >> level; level++) {
        facts[FACT_LEVEL_START + facts[FACT_LEVELS]++] = (uint32_t)count;
        count += face_texels(image, level) * (size_t)image_faces(image);
    }
    if (count * texel_size(image) / sizeof(Word) >= INT32_MAX - 4)
        return fail(log, SV_INPUT, "a texture of %dx%d is past this device's limit of 8 GB",
                    e.width, e.height);
    image->view.texels = image->texels = allocate(log, count + 1, texel_size(image));
    image->view.last = (uint32_t)count;
    return image->texels != NULL;
}

void image_clear(const Image *image) {
    memset(image->texels, 0, image->view.last * texel_size(image));
}

static float channel_at(const void *texels, size_t index, PixelType type) {
    return type == PIXELS_U8    ? (float)((const uint8_t *)texels)[index] / UINT8_MAX
           : type == PIXELS_U16 ? (float)((const uint16_t *)texels)[index] / UINT16_MAX
                                : ((const float *)texels)[index];
}

static void convert_row(uint8_t *to, bool floats, const uint8_t *from, PixelType type,
                        size_t count) {
    if (type == (floats ? PIXELS_F32 : PIXELS_U8)) {
        memcpy(to, from, count * pixel_size(type));
        return;
    }
    for (size_t i = 0; i < 4 * count; i++) {
        const float value = channel_at(from, i, type);
        if (floats)
            memcpy(to + i * sizeof value, &value, sizeof value);
        else
            to[i] = (uint8_t)(value > 0 ? MIN(value, 1) * UINT8_MAX + 0.5F : 0);
    }
}

bool image_fill(Log *log, Image *image, const Upload *upload) {
    const Extent e = upload->extent;
    const bool floats = image->layout.floats || (upload->type != PIXELS_U8 && !upload->face);
    if (!image_make(log, image, (ImageLayout){upload->shape, e, floats, upload->mipmapped}))
        return false;
    const ImageLevel level = image_level(image, 0, upload->face);
    const uint8_t *from = upload->texels;
    for (int z = 0; z < e.depth; z++)
        for (int y = 0; y < e.height; y++, from += (size_t)e.width * pixel_size(upload->type))
            convert_row(texel_at(&level, 0, y, z), floats, from, upload->type, (size_t)e.width);
    return true;
}

ImageView unbound_view(void) {
    static const _Alignas(Word) uint8_t texels[2][4] = {{0, 0, 0, UINT8_MAX}};
    return (ImageView){texels, 1, {1, 1, 1, 1}};
}
