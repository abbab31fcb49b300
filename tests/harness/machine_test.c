// Reading machines whose /proc and /sys differ from this one's.
#include "base/machine.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <ftw.h>
#include <glib.h>
#include <math.h>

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

static void put(const char *root, const char *name, const char *text) {
    char *path = g_build_filename(root, name, NULL);
    char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    free(folder);
    free(path);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void the_tightest_control_group_binds(void **state) {
    (void)state;
    char *root = g_dir_make_tmp(NULL, NULL);
    assert_true(isinf(control_group_cores(root)));
    put(root, "proc/self/cgroup", "0::/job/step\n");
    put(root, "sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
    put(root, "sys/fs/cgroup/job/cpu.max", "250000 100000\n");
    put(root, "sys/fs/cgroup/job/step/memory.max", "4096\n");
    put(root, "sys/fs/cgroup/job/memory.max", "8192\n");
    assert_true(control_group_cores(root) == 2.5 && control_group_bytes(root) == 4096);

    // CentOS 7 lists the controllers in one order and mounts them in the other, with links.
    put(root, "proc/self/cgroup", "4:cpuacct,cpu:/old\n3:memory:/old\n");
    put(root, "sys/fs/cgroup/cpu/old/cpu.cfs_quota_us", "300000\n");
    put(root, "sys/fs/cgroup/cpu/old/cpu.cfs_period_us", "100000\n");
    put(root, "sys/fs/cgroup/memory/old/memory.limit_in_bytes", "1024\n");
    assert_true(control_group_cores(root) == 3 && control_group_bytes(root) == 1024);
    assert_int_equal(nftw(root, remove_entry, 8, FTW_DEPTH), 0);
    free(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_architecture_names_its_processor),
                                       cmocka_unit_test(the_tightest_control_group_binds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
