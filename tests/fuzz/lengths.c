// The reader of .ans files.
#include "fuzz.h"

enum { INSTANCES = 3 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int lengths[INSTANCES] = {INT32_MIN, INT32_MIN, INT32_MIN};
    sb_error error = {0};
    FILE *in = open_bytes(data, size);
    if (sb_lengths_read(in, lengths, INSTANCES, &error)) {
        for (size_t i = 0; i < INSTANCES; i++) {
            REQUIRE(lengths[i] >= SB_UNSOLVABLE_LENGTH);
        }
    } else {
        require_explained(&error, size);
    }
    fclose(in);
    return 0;
}
