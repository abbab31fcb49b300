#include "report/page/archive.h"

#include "base/files.h"
#include "base/memory.h"

#include <glib.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define GZIP_WINDOW (MAX_WBITS + 16)
#define MEMORY_LEVEL 8

typedef struct buffer {
    FILE *stream;
    char *bytes;
    size_t size;
} buffer;

struct archive {
    z_stream deflater;
    buffer packed, file;
};

static void buffer_open(buffer *b) {
    b->stream = checked(open_memstream(&b->bytes, &b->size));
}

static void buffer_close(buffer *b) {
    checked(file_close(b->stream) ? b->bytes : NULL);
}

archive *archive_new(void) {
    archive *a = checked_calloc(1, sizeof *a);
    int status = deflateInit2(&a->deflater, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW,
                              MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    buffer_open(&a->packed);
    return checked(status == Z_OK ? a : NULL);
}

static void pack(archive *a, char *bytes, size_t size, int flush) {
    a->deflater.next_in = (Bytef *)bytes;
    a->deflater.avail_in = (uInt)size;
    do {
        Bytef chunk[16384];
        a->deflater.next_out = chunk;
        a->deflater.avail_out = sizeof chunk;
        deflate(&a->deflater, flush);
        fwrite(chunk, 1, sizeof chunk - a->deflater.avail_out, a->packed.stream);
    } while (a->deflater.avail_out == 0);
    a->deflater.next_out = NULL;
}

FILE *archive_begin_file(archive *a) {
    buffer_open(&a->file);
    return a->file.stream;
}

void archive_end_file(archive *a, const char *folder, const char *name, const char *extension) {
    buffer_close(&a->file);
    g_autofree char *heading =
        checked_format("%s/%s.%s\n%zu\n", folder, name, extension, a->file.size);
    pack(a, heading, strlen(heading), Z_NO_FLUSH);
    pack(a, a->file.bytes, a->file.size, Z_NO_FLUSH);
    free(a->file.bytes);
}

size_t archive_page_bytes(const archive *a) {
    return a->deflater.total_out / 3 * 4;
}

void archive_close(archive *a, FILE *out) {
    pack(a, NULL, 0, Z_FINISH);
    deflateEnd(&a->deflater);
    buffer_close(&a->packed);
    g_autofree char *text = g_base64_encode((const guchar *)a->packed.bytes, a->packed.size);

    fprintf(out, "<script id=\"archive\" type=\"application/gzip\">\n%s\n</script>\n", text);
    free(a->packed.bytes);
    free(a);
}
