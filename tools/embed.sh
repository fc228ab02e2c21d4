#!/bin/sh
# Prints a C file that holds the given files, by their paths below prelude/ or a folder of cli/.
set -eu
echo '#include "base/embedded.h"'
echo '#include <string.h>'
echo 'static const struct { const char *name, *text; } files[] = {'
for file in "$@"; do
    name=${file#prelude/}
    echo "{\"${name#cli/*/}\", \"\""
    sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' "$file"
    echo '},'
done
cat <<'END'
};
const char *embedded_file(const char *name) {
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        if (strcmp(files[i].name, name) == 0) return files[i].text;
    return NULL;
}
const char *embedded_name(unsigned index) {
    return index < sizeof files / sizeof *files ? files[index].name : NULL;
}
END
