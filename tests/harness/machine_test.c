// Naming the processor on machines whose /proc/cpuinfo differs.
#include "base/machine.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void each_architecture_names_its_processor(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"cpu family\t: 6\nmodel\t\t: 85\nmodel name\t: Some x86 CPU\n", "Some x86 CPU"},
        {"processor\t: 0\nCPU implementer\t: 0x41\nCPU architecture: 8\nCPU part\t: 0xd0c\n",
         "Arm, implementer 0x41, part 0xd0c"},
        {"processor\t: 0\ncpu\t\t: POWER9\n", "POWER9"},
        {"processor\t: 0\ncpu MHz\t: 1000\n", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        FILE *in = fmemopen((void *)cases[i][0], strlen(cases[i][0]), "r");
        char *name = processor_name(in);
        assert_string_equal(name, cases[i][1]);
        free(name);
        fclose(in);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_architecture_names_its_processor)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
