#include "device/native/lower/uniforms.h"

#include "base/text.h"
#include "device/native/lower/survey.h"
#include "scene/values.h"

/* Gives the scalars of a uniform, or of a part of it, their numbers, if the scene has a value of
 * that name. Arrays and structs may be fed whole, or part by part. */
static void feed_part(Lowering *l, const Pass *pass, const char *name, const Type *type,
                      Instr **scalars) {
    Ir *ir = l->ir;
    for (int i = 0; type->base == TYPE_OPAQUE && i < pass->bindings.count; i++)
        if (same(pass->bindings.at[i].uniform.printed, name)) {
            *scalars = integer(ir, i);
            return;
        }
    if (type->base == TYPE_OPAQUE) decline(l->survey, (Place){0}, "the sampler %s", name);

    uint32_t number = 0;
    EACH (value, pass->values) {
        if (same(value->uniform.printed, name)) {
            for (int i = 0; value->feed && i < value_count(value); i++)
                scalars[i] = ir_read(ir, IR_UNIFORM, scalars[i]->type, number + (uint32_t)i, NULL);
            return;
        }
        number += (uint32_t)value_count(value);
    }
    for (int i = 0; type->base == TYPE_ARRAY && i < type->length; i++)
        feed_part(l, pass, text_format(ir->arena, "%s[%d]", name, i), type->element,
                  scalars + i * type_components(type->element));
    for (int i = 0; i < type->fields.count; i++)
        feed_part(l, pass, text_format(ir->arena, "%s.%s", name, type->fields.at[i].printed),
                  type->fields.at[i].type, scalars + type_field_offset(type, i));
}

void feed_uniform(Lowering *l, const Pass *pass, const Symbol *uniform, Scalars value) {
    if (uniform->host && same(uniform->name, "sv_face"))
        value.at[0] = ir_read(l->ir, IR_ARGUMENT, IR_INT, ARGUMENT_FACE, NULL);
    else
        feed_part(l, pass, uniform->printed, uniform->type, value.at);
}
