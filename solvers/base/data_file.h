// Files that instances share, such as maps. Each is read once and kept until the process ends.
#ifndef SB_BASE_DATA_FILE_H
#define SB_BASE_DATA_FILE_H

#include <searchbench/search.h>

#include <sys/stat.h>

// Returns what is kept of the bytes; or NULL, with the error filled.
typedef const void *data_reader(const char *text, size_t length, sb_error *error);

typedef struct data_file {
    const void *contents;
    uint64_t digest;
    data_reader *read;
    char *name; // By which a corpus asked for it, without a folder.
    char *path; // Absolute. NULL until a file that was generated is kept.
    char *text; // Of one that was generated.
    struct stat status;
    struct data_file *next;
} data_file;

// All of a stream, and then a zero byte. The caller frees it.
char *sb_read_text(FILE *in, size_t *length, sb_error *error);

// Whether the file that a corpus calls `written` lies near it, or where it says. The corpus's path
// may be NULL. The caller frees the result.
char *sb_data_find(const char *written, const char *corpus_path);
// A fault in the file has the file and its line in the cause. The second takes the text.
const data_file *sb_data_open(data_reader *read, const char *path, const char *written,
                              sb_error *error);
const data_file *sb_data_make(data_reader *read, char *text, const char *name, sb_error *error);
// The newest first.
const data_file *sb_data_files(void);

// How a corpus of so many instances names it.
static inline const char *data_reference(const data_file *file, size_t count) {
    return count == 1 && file->path != NULL ? file->path : file->name;
}

#endif
