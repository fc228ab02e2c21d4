#include "glsl/syntax/specifiers.h"

#include "base/bounds.h"
#include "base/text.h"
#include "glsl/syntax/expressions.h"
#include "glsl/syntax/make.h"
#include "glsl/syntax/typing.h"

#define STORAGE_WORDS "const|uniform|in|out|inout|attribute|varying"
/* These and QUALIFIER_WORDS are qualifiers in some versions and plain names in others. */
#define DROPPED_WORDS "invariant|sample|coherent|volatile|restrict|readonly|writeonly"

/* Valid GLSL that no scene can feed or read back. Each is known by how its first word starts. */
static const struct {
    const char *start, *what;
} unsupported[] = {
    {"buffer", "storage blocks"},
    {"atomic_uint", "atomic counters"},
    {"image", "images"},
    {"iimage", "images"},
    {"uimage", "images"},
    {"subroutine", "subroutines"},
    {"shared", "shared variables"},
    {"patch", "tessellation variables"},
    {"samplerExternalOES", "external textures"},
};
/* From Vulkan's GLSL, and from extensions. */
#define SEPARATE_WORDS "sampler|samplerShadow|texture2D|texture3D|textureCube|subpassInput"
#define SIZED_WORDS                                                                               \
    "int64_t|uint64_t|int16_t|uint16_t|int8_t|uint8_t|float16_t|f16vec2|f16vec3|f16vec4|i64vec2|" \
    "i64vec3|i64vec4|u64vec2|u64vec3|u64vec4"

bool at_qualifier(const Parser *p) {
    const char *word = p->at->name->text;
    if (p->at->kind != TOKEN_NAME || p->at->name->type) return false;
    if (word_in(word, STORAGE_WORDS "|" PRECISION_WORDS)) return true;
    if (look_up(p->at)) return false;
    if (same(word, "layout")) return token_is(p->at + 1, "(");
    return word_in(word, QUALIFIER_WORDS "|" DROPPED_WORDS) && p->at[1].kind == TOKEN_NAME;
}

/* Layouts are dropped: inputs are matched and uniforms are set by name. */
static void parse_layout(Parser *p, Qualifiers *qualifiers) {
    while (p->at->kind != TOKEN_END && !take_if(p, ")")) {
        const Token *token = take_token(p);
        const Node *given = take_if(p, "=") ? parse_assignment(p) : NULL;
        if (given && token_is(token, "location"))
            qualifiers->elsewhere = !given->value || *given->value != 0;
        if (word_in(token->name->text, "origin_upper_left|pixel_center_integer"))
            reject_at(p->scratch, SV_SHADER, token->place,
                      "%s is not supported; work the coordinate out from gl_FragCoord",
                      token->name->text);
    }
}

Qualifiers parse_qualifiers(Parser *p) {
    const bool vertex = p->tree->stage == SHADER_VERTEX;
    const Storage storages[] = {STORAGE_CONST,
                                STORAGE_UNIFORM,
                                STORAGE_IN,
                                STORAGE_OUT,
                                STORAGE_INOUT,
                                STORAGE_IN,
                                vertex ? STORAGE_OUT : STORAGE_IN};
    Qualifiers qualifiers = {0};
    while (at_qualifier(p)) {
        const char *word = take_token(p)->name->text;
        if (same(word, "layout"))
            parse_layout(p, &qualifiers);
        else if (word_in(word, STORAGE_WORDS))
            qualifiers.storage = storages[word_index(word, STORAGE_WORDS)];
        else if (word_in(word, QUALIFIER_WORDS))
            qualifiers.kept |= 1U << word_index(word, QUALIFIER_WORDS);
    }
    return qualifiers;
}

Type *parse_fields(Parser *p, Chain *out) {
    Type *type = NEW(p->tree->arena, Type);
    type->base = TYPE_STRUCT;
    descend(p);
    for (expect(p, "{"); !take_if(p, "}"); expect(p, ";")) {
        parse_qualifiers(p);
        const Type *base = parse_type(p, out);
        do {
            const Token *name = expect_name(p);
            const StructField field = {name->name->text, safe_name(p->tree->arena, name->name),
                                       parse_array_suffix(p, base), name->place};
            if (!type_is_complete(field.type)) note_untyped(p->tree, field.place);
            PUSH(p->tree->arena, type->fields, field);
        } while (take_if(p, ","));
    }
    ascend(p);
    return type;
}

/* Bounds what walking a type can cost, since structs of structs double at each level. */
static int count_members(const Type *type, int budget) {
    while (type->element) type = type->element;
    int count = 1;
    EACH (field, type->fields)
        if (count < budget) count += count_members(field->type, budget - count);
    return count;
}

/* A struct is declared on its own, ahead of any variables, so one with no name is given one. */
const Type *declare_struct(Parser *p, const Token *name, bool named, Type *type, Chain *out) {
    if (count_members(type, LIMIT_STRUCT_MEMBERS + 1) > LIMIT_STRUCT_MEMBERS)
        reject_at(p->scratch, SV_SHADER, name->place, "a struct may have at most %d members in all",
                  LIMIT_STRUCT_MEMBERS);
    Symbol *symbol = symbol_new(p, SYMBOL_STRUCT, name, type);
    if (named)
        declare(p, symbol);
    else
        symbol->name = symbol->printed = fresh_name(p->tree, "struct");
    type->name = symbol->printed;
    type->symbol = symbol;
    Node *node = node_new(p->tree, NODE_STRUCT, name->place, NULL, NULL);
    node->symbol = symbol;
    chain_add(out, node);
    return type;
}

static const char *unsupported_feature(const Name *name) {
    for (int i = 0; name->reserved && i < COUNT(unsupported); i++)
        if (starts_with(name->text, unsupported[i].start)) return unsupported[i].what;
    if (word_in(name->text, SEPARATE_WORDS)) return "separate textures and samplers";
    return word_in(name->text, SIZED_WORDS) ? "8-, 16- and 64-bit types" : NULL;
}

static _Noreturn void reject_type(const Parser *p) {
    const Token *token = p->at;
    const char *text = token->name->text, *feature = unsupported_feature(token->name);
    if (token->kind != TOKEN_NAME || token->place.source->host) reject_token(p, "a declaration");
    if (feature)
        reject_at(p->scratch, SV_SHADER, token->place, "'%s': %s are not supported", text, feature);
    reject_at(
        p->scratch, SV_SHADER, token->place, "'%s' is not a type%s", text,
        did_you_mean(p->scratch, text,
                     "float|int|bool|void|vec2|vec3|vec4|mat2|mat3|mat4|sampler2D|uniform|const"));
}

const Type *parse_type(Parser *p, Chain *out) {
    const Token *token = p->at;
    if (take_if(p, "struct")) {
        const bool named = p->at->kind == TOKEN_NAME;
        if (named) token = take_token(p);
        return parse_array_suffix(p, declare_struct(p, token, named, parse_fields(p, out), out));
    }
    const Type *type = type_named(token);
    if (!type) reject_type(p);
    take_token(p);
    return parse_array_suffix(p, type);
}
