#include "device/native/lower/color.h"

#include "device/native/ir/flow.h"
#include "device/native/maths/integers.h"
#include "device/native/maths/reals.h"

static void output_floats(Ir *ir, Rgba color) {
    for (int c = 0; c < 4; c++) ir_output(ir, (Plane)(PLANE_COLOR + c), color.channels[c]);
}

/* Of channels that are from 0 to 1. Adding 2^23 leaves the rounded value in the lowest bits. */
static void output_bytes(Ir *ir, Rgba color) {
    Instr *word = integer(ir, 0);
    for (uint32_t c = 0; c < 4; c++) {
        Instr *sum = fused(ir, color.channels[c], real(ir, 255), real(ir, 0x1p23F));
        Instr *byte = op1(ir, IR_AS_INT, sum);
        word = op2(ir, IR_OR, word, c ? opi(ir, IR_SHL, byte, 8 * c) : opi(ir, IR_AND, byte, 0xff));
    }
    ir_output(ir, PLANE_BYTES, word);
}

static Instr *to_light(Ir *ir, Instr *display) {
    Instr *base = opf(ir, IR_ADD, opf(ir, IR_GREATER, display, 0), 0.055F);
    Instr *curved = real_pow(ir, opf(ir, IR_DIV, base, 1.055F), real(ir, 2.4F));
    Instr *straight = opf(ir, IR_DIV, display, 12.92F);
    return choose(ir, op2(ir, IR_LT, real(ir, 0.04045F), display), curved, straight);
}

/* One sample of the image pass, as it is averaged. */
static Rgba as_sample(Ir *ir, const SamplePlan *plan, Rgba color, Instr *discarded) {
    Instr **c = color.channels;
    for (int i = 0; i < 4; i++) {
        c[i] = plan->clamped || i == 3
                   ? real_clamp(ir, c[i], 0, 1)
                   : real_clamp(ir, choose(ir, real_is_nan(ir, c[i]), real(ir, 0), c[i]), -1e30F,
                                1e30F);
        if (plan->linear && i < 3) c[i] = to_light(ir, c[i]);
    }
    if (plan->premultiplied) {
        /* A floor under alpha lets a wholly clear pixel keep its colour. */
        c[3] = opf(ir, IR_GREATER, c[3], 0x1p-24F);
        for (int i = 0; i < 3; i++) c[i] = mul(ir, c[i], c[3]);
    }
    for (int i = 0; i < 4; i++) c[i] = choose(ir, discarded, real(ir, 0), c[i]);
    if (!plan->alpha) c[3] = real(ir, 1);
    return color;
}

/* 0.1, 0.3 and 0.5 lie halfway between two bytes. The nudge sends one sample and a mean of samples
 * the same way. */
static void output_mean(Ir *ir, const SamplePlan *plan, Rgba mean) {
    for (int c = 0; c < 4 && plan->type == PIXELS_U8; c++)
        mean.channels[c] = opf(ir, IR_ADD, mean.channels[c], 2e-5F);
    (plan->type == PIXELS_U8 ? output_bytes : output_floats)(ir, mean);
}

static void output_sum(Ir *ir, const SamplePlan *plan, Rgba sample) {
    Instr *is_first = ir_read(ir, IR_ARGUMENT, IR_BOOL, ARGUMENT_IS_FIRST, NULL);
    Instr *weight = ir_read(ir, IR_ARGUMENT, IR_FLOAT, ARGUMENT_WEIGHT, NULL);
    const int summed = plan->alpha ? 4 : 3;
    Rgba sum = sample;
    for (int c = 0; c < summed; c++) {
        Instr *so_far = ir_read(ir, IR_INPUT, IR_FLOAT, (uint32_t)(PLANE_COLOR + c), NULL);
        sum.channels[c] = add(ir, choose(ir, is_first, real(ir, 0), so_far), sample.channels[c]);
    }
    Branch branch;
    ir_if(ir, &branch, opf(ir, IR_EQ, weight, 0));
    for (int c = 0; c < summed; c++) ir_output(ir, (Plane)(PLANE_COLOR + c), sum.channels[c]);
    ir_else(ir, &branch);
    for (int c = 0; c < summed; c++) sum.channels[c] = mul(ir, sum.channels[c], weight);
    output_mean(ir, plan, sum);
    ir_end_if(ir, &branch);
}

void output_grid(Ir *ir, const SamplePlan *plan, const Shaded *samples) {
    Rgba sum = as_sample(ir, plan, samples[0].color, samples[0].discarded);
    const int summed = plan->alpha ? 4 : 3;
    for (int i = 1; i < plan->draws; i++) {
        const Rgba sample = as_sample(ir, plan, samples[i].color, samples[i].discarded);
        for (int c = 0; c < summed; c++)
            sum.channels[c] = add(ir, sum.channels[c], sample.channels[c]);
    }
    for (int c = 0; c < summed; c++)
        sum.channels[c] = opf(ir, IR_MUL, sum.channels[c], 1 / (float)plan->draws);
    output_mean(ir, plan, sum);
}

void output_sample(Ir *ir, const Pass *pass, const SamplePlan *plan, Shaded sample) {
    Rgba color = sample.color;
    Instr *discarded = sample.discarded;
    if (pass->kind == PASS_IMAGE) {
        (plan->draws > 1 ? output_sum : output_mean)(ir, plan,
                                                     as_sample(ir, plan, color, discarded));
        return;
    }
    const Texels texels = pass->target ? pass->target->texels : TEXELS_FLOAT;
    for (int c = 0; c < 4; c++) {
        Instr *value = choose(ir, discarded, real(ir, 0), color.channels[c]);
        color.channels[c] = texels == TEXELS_HALF   ? half_to_real(ir, half_from_real(ir, value))
                            : texels == TEXELS_BYTE ? real_clamp(ir, value, 0, 1)
                                                    : value;
    }
    (texels == TEXELS_BYTE ? output_bytes : output_floats)(ir, color);
    if (pass->fragment->cost.discards) ir_output(ir, PLANE_DISCARDED, discarded);
}
