// Feeds files to a fuzz target, for builds without libFuzzer.
#include "fuzz.h"

int main(int argc, char **argv) {
    static uint8_t data[1 << 20];
    REQUIRE(argc > 1);
    for (int i = 1; i < argc; i++) {
        FILE *in = fopen(argv[i], "rb");
        REQUIRE(in != NULL);
        size_t size = fread(data, 1, sizeof data, in);
        REQUIRE(feof(in));
        fclose(in);

        // A block of the exact size lets ASan see a read past the end.
        uint8_t *exact = malloc(size ? size : 1);
        REQUIRE(exact != NULL);
        fprintf(stderr, "%s\n", argv[i]);
        LLVMFuzzerTestOneInput(memcpy(exact, data, size), size);
        free(exact);
    }
    return 0;
}
