/* Text decoding and the lexer. */
#include "../fuzz.h"
#include "glsl/preprocess/token.h"

void fuzz(Trial *trial) {
    Names names = {.arena = trial->arena};
    Lexer lexer = {.names = &names, .source = trial_source(trial)};
    const int length = (int)strlen(lexer.source->text);
    int previous = -1;
    Token token;
    while ((token = lex(&lexer)).kind != TOKEN_END) {
        PROMISE(token.place.offset > previous && token.place.offset < length);
        previous = token.place.offset;
        if (token_is(&token, "pragma") && !lex_at_line_end(&lexer)) lex_raw_line(&lexer);
    }
    error_at(trial->arena, (Place){lexer.source, MAX(previous, 0)}, "the last token");
}
