#include "process/instance_file.h"

#include "base/files.h"
#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static bool make_folder(char folder[PATH_MAX]) {
    const char *chosen = getenv("TMPDIR");
    char *above = realpath(chosen && *chosen ? chosen : P_tmpdir, NULL);
    bool made = above && snprintf(folder, PATH_MAX, "%s/searchbench-XXXXXX", above) < PATH_MAX &&
                mkdtemp(folder);
    if (!made) {
        *folder = '\0';
    }
    free(above);
    return made;
}

int instance_file_make(exchange *shared) {
    unsetenv(INSTANCE_VARIABLE);
    if (!make_folder(shared->instance_folder)) {
        return errno;
    }
    char *path =
        checked_format("%s/instance.%s", shared->instance_folder, shared->request.extension);
    FILE *out = fopen(path, "we");
    bool copied = out && stream_copy(stdin, out);
    int failure = file_close(out) && copied ? setenv(INSTANCE_VARIABLE, path, 1) : errno;
    lseek(STDIN_FILENO, 0, SEEK_SET);
    free(path);
    return failure;
}

void instance_file_remove(exchange *shared) {
    if (*shared->instance_folder) {
        tree_remove(shared->instance_folder);
        *shared->instance_folder = '\0';
    }
}
