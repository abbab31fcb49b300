// Shared tables, their cache on disk, and large blocks of counted memory.
#include "fixtures.h"

#include "base/allocator.h"
#include "base/run.h"
#include "base/shared_table.h"
#include "base/table_cache.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[32];
static char path[64];

static int make_cache(void **state) {
    (void)state;
    strcpy(folder, "cache-test-XXXXXX");
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/test.2.table", folder);
    return setenv("SEARCHBENCH_CACHE_DIR", folder, 1);
}

// Fails if anything else is left in the folder.
static int remove_cache(void **state) {
    (void)state;
    unlink(path);
    return rmdir(folder);
}

static bool loads(const char *name, const uint8_t *table, size_t bytes) {
    cache_file file = {0};
    const uint8_t *loaded =
        sb_cache_load(name, sb_whole_pages(bytes), &(size_t){bytes}, &(table_birth){0}, &file);
    sb_cache_release(&file);
    if (loaded != NULL) {
        assert_true(loaded[0] == table[0] && loaded[bytes - 2] == table[bytes - 2]);
        sb_pages_unmap((void *)loaded, sb_whole_pages(bytes));
    }
    return loaded != NULL;
}

static void a_damaged_cache_is_not_believed(void **state) {
    (void)state;
    const uint8_t table[] = "a table";
    assert_false(loads("test", table, sizeof table));
    // A changed byte, a changed checksum, and a byte too many.
    for (long offset = 0; offset <= 16; offset += 8) {
        sb_cache_save("test", table, sizeof table, (table_birth){0});
        assert_true(loads("test", table, sizeof table));
        assert_int_equal(chmod(path, 0644), 0);
        FILE *file = fopen(path, "r+b");
        fseek(file, offset, SEEK_SET);
        fputs("xx", file);
        fclose(file);
        assert_false(loads("test", table, sizeof table));
    }
    char other[sizeof path];
    snprintf(other, sizeof other, "%s/other.2.table", folder);
    sb_cache_save("other", table, sizeof table, (table_birth){0});
    assert_int_equal(rename(other, path), 0);
    assert_false(loads("test", table, sizeof table));
    sb_cache_save("test", table, sizeof table, (table_birth){0});
    assert_true(chmod(path, 0644) == 0 && truncate(path, 5) == 0);
    assert_false(loads("test", table, sizeof table));
}

static int status_of_child(int (*work)(void)) {
    pid_t child = fork();
    if (child == 0) {
        _exit(work());
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static int die_while_saving(void) {
    static const uint8_t table[1 << 16];
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, 1000});
    signal(SIGXFSZ, SIG_DFL);
    sb_cache_save("test", table, sizeof table, (table_birth){0});
    return 0;
}

static void an_interrupted_save_leaves_nothing(void **state) {
    (void)state;
    assert_true(WIFSIGNALED(status_of_child(die_while_saving)));
    assert_int_not_equal(access(path, F_OK), 0);
}

// One write() takes a little under 2 GiB at most.
static void a_table_over_2_gib_is_cached(void **state) {
    (void)state;
    size_t bytes = ((size_t)2 << 30) + 100;
    uint8_t *table = sb_pages_map(sb_whole_pages(bytes));
    table[bytes - 2] = 7;
    sb_cache_save("test", table, bytes, (table_birth){0});
    assert_true(loads("test", table, bytes));
    sb_pages_unmap(table, sb_whole_pages(bytes));
}

static int builds;

static size_t one_byte(const sb_instance *instance, const double *parameters) {
    (void)instance, (void)parameters;
    return 1;
}

static bool build_byte(uint8_t *table, const sb_instance *instance, const double *parameters,
                       int threads) {
    (void)instance, (void)threads;
    *table = (uint8_t)*parameters;
    builds++;
    return true;
}

static void name_sevens(const sb_instance *instance, const double *parameters,
                        char name[SB_TABLE_NAME_BYTES]) {
    (void)instance;
    snprintf(name, SB_TABLE_NAME_BYTES, "%s", *parameters == 7 ? "test" : "");
}

static sb_table_source fetch(const sb_instance *instance, double value) {
    static const sb_table_recipe recipe = {one_byte, build_byte, name_sevens};
    const shared_table *table =
        sb_shared_table(&(table_order){&recipe, instance, &value, 1, 1, NULL});
    assert_int_equal(*table->data, (int)value);
    return table->source;
}

static void a_table_is_built_once_until_it_is_released(void **state) {
    (void)state;
    const sb_instance instance = {.domain = sb_domain_at(0), .size = 4};
    size_t mapped = sb_pages_mapped_bytes();
    assert_int_equal(fetch(&instance, 7), SB_TABLE_BUILT);
    assert_int_equal(fetch(&instance, 8), SB_TABLE_BUILT);
    assert_int_equal(fetch(&instance, 7), SB_TABLE_BUILT);
    assert_int_equal(builds, 2);
    sb_tables_release(&instance);
    assert_int_equal(sb_pages_mapped_bytes(), mapped);
    assert_int_equal(fetch(&instance, 7), SB_TABLE_LOADED);
    assert_int_equal(fetch(&instance, 8), SB_TABLE_BUILT);
}

static void a_cached_table_is_read_only_and_never_replaced(void **state) {
    (void)state;
    struct stat first;
    struct stat second;
    sb_cache_save("test", (const uint8_t *)"one", 4, (table_birth){0});
    assert_int_equal(stat(path, &first), 0);
    sb_cache_save("test", (const uint8_t *)"two", 4, (table_birth){0});
    assert_int_equal(stat(path, &second), 0);
    assert_true((first.st_mode & 0222) == 0 && first.st_ino == second.st_ino);
    assert_true(loads("test", (const uint8_t *)"one", 4));
}

static void a_full_cache_drops_only_what_is_not_mapped_and_tells_of_changes(void **state) {
    (void)state;
    size_t bytes = (size_t)64 << 20;
    uint8_t *table = sb_pages_map(bytes);
    setenv("SEARCHBENCH_CACHE_LIMIT", "100M", 1);
    sb_cache_save("first", table, bytes, (table_birth){0});
    cache_file file = {0};
    const uint8_t *mapped = sb_cache_load("first", bytes, &bytes, &(table_birth){0}, &file);
    sb_cache_save("test", table, bytes, (table_birth){0});
    assert_true(mapped != NULL && sb_cache_has("first") && !sb_cache_has("test"));

    assert_false(sb_cache_has_changed(&file));
    assert_true(chmod(file.path, 0644) == 0 && truncate(file.path, (off_t)bytes) == 0);
    assert_true(sb_cache_has_changed(&file));

    sb_pages_unmap((void *)mapped, bytes);
    sb_cache_release(&file);
    sb_cache_save("test", table, bytes, (table_birth){0});
    assert_true(!sb_cache_has("first") && sb_cache_has("test"));
    unsetenv("SEARCHBENCH_CACHE_LIMIT");
    sb_pages_unmap(table, bytes);
}

static bool build_until_stopped(uint8_t *table, const sb_instance *instance,
                                const double *parameters, int threads) {
    build_byte(table, instance, parameters, threads);
    while (sb_table_may_go_on()) {
    }
    return false;
}

static void a_build_past_its_limits_fails_once(void **state) {
    (void)state;
    static const sb_table_recipe endless = {one_byte, build_until_stopped, NULL};
    const sb_instance instance = {.domain = sb_domain_at(0), .size = 5};
    const table_order order = {&endless, &instance, &(double){0}, 1, 1, NULL};
    builds = 0;
    sb_tables_limit(0.001, 0);
    for (int i = 0; i < 3; i++) {
        const shared_table *table = sb_shared_table(&order);
        assert_true(table->data == NULL && table->limit == SB_LIMIT_TIME && builds == 1);
        assert_non_null(strstr(table->trouble.cause, "time limit of 0.001 s"));
    }
    sb_tables_limit(0, 1);
    assert_true(sb_shared_table(&order)->limit == SB_LIMIT_MEMORY && builds == 1);
    sb_tables_limit(0, 0);
}

static int grow_to_most_of_the_address_space(void) {
    const size_t step = (size_t)32 << 20;
    char sizes[64] = "";
    FILE *statm = fopen("/proc/self/statm", "r");
    if (statm == NULL || fgets(sizes, sizeof sizes, statm) == NULL) {
        return 2;
    }
    fclose(statm);
    rlim_t limit = strtoul(sizes, NULL, 10) * sb_whole_pages(1) + 10 * step;
    setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit});
    sb_run run;
    sb_run_open(&run, NULL, &(sb_limits){0});
    void *block = sb_alloc(&run, step);
    for (size_t steps = 1; block != NULL && steps < 9; steps++) {
        block = sb_realloc(&run, block, steps * step, (steps + 1) * step);
    }
    return block == NULL;
}

static void growth_needs_no_room_for_a_copy(void **state) {
    (void)state;
    assert_int_equal(status_of_child(grow_to_most_of_the_address_space), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_damaged_cache_is_not_believed, make_cache, remove_cache),
        cmocka_unit_test_setup_teardown(an_interrupted_save_leaves_nothing, make_cache,
                                        remove_cache),
        cmocka_unit_test_setup_teardown(a_table_over_2_gib_is_cached, make_cache, remove_cache),
        cmocka_unit_test_setup_teardown(a_table_is_built_once_until_it_is_released, make_cache,
                                        remove_cache),
        cmocka_unit_test_setup_teardown(a_cached_table_is_read_only_and_never_replaced, make_cache,
                                        remove_cache),
        cmocka_unit_test_setup_teardown(
            a_full_cache_drops_only_what_is_not_mapped_and_tells_of_changes, make_cache,
            remove_cache),
        cmocka_unit_test(a_build_past_its_limits_fails_once),
        cmocka_unit_test(growth_needs_no_room_for_a_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
