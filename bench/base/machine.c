#include "base/machine.h"

#include "base/memory.h"
#include "base/messages.h"

#include <glib.h>
#include <limits.h>
#include <math.h>
#include <omp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define CPU_FIELD_BYTES 256
#define THREAD_BYTES                                                                               \
    (64 << 20) // Of addresses: its stack and its share of the allocator, with room to search.
#define MEBIBYTE 0x1p20
// The rest is for shared tables, the allocator's slack and the system.
#define SHARE_FOR_RUNS 0.75

// Reads one control group's limit from its folder; INFINITY when it has none.
typedef double limit_reader(const char *folder);

// The number at `index` on the file's first line, or INFINITY if no positive number is there.
static double read_number(const char *folder, const char *name, int index) {
    char path[PATH_MAX];
    char text[64] = "";
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path) {
        return INFINITY;
    }
    FILE *file = fopen(path, "re");
    if (!file) {
        return INFINITY;
    }
    char *rest = fgets(text, sizeof text, file);
    fclose(file);
    double number = 0;
    for (int i = 0; rest && i <= index; i++) {
        number = strtod(rest, &rest);
    }
    return number > 0 ? number : INFINITY;
}

static double read_memory_limit(const char *folder) {
    return fmin(read_number(folder, "memory.max", 0),
                read_number(folder, "memory.limit_in_bytes", 0));
}

static double read_core_limit(const char *folder) {
    double quota = read_number(folder, "cpu.max", 0);
    if (isfinite(quota)) {
        return quota / read_number(folder, "cpu.max", 1);
    }
    quota = read_number(folder, "cpu.cfs_quota_us", 0);
    return isfinite(quota) ? quota / read_number(folder, "cpu.cfs_period_us", 0) : INFINITY;
}

// A group is bound by the limits of every group above it too.
static double least_on_path(const char *mount, char *group, limit_reader *read_limit) {
    double least = INFINITY;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        g_autofree char *folder = checked_format("%s%s", mount, group);
        least = fmin(least, read_limit(folder));
    }
    return least;
}

// Lines of /proc/self/cgroup are "ID:CONTROLLERS:GROUP"; version 2 names no controllers. Version 1
// has a mount, or a link to it, under each controller's name, in whatever order it lists them.
static double control_group_limit(const char *root, const char *controller,
                                  limit_reader *read_limit) {
    double least = INFINITY;
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    while (groups && fgets(line, sizeof line, groups)) {
        char **parts = g_strsplit(g_strchomp(line), ":", 3);
        char **controllers = g_strsplit(g_strv_length(parts) == 3 ? parts[1] : "none", ",", 0);
        if (!*controllers || g_strv_contains((const char **)controllers, controller)) {
            g_autofree char *mount =
                checked_format("%s/sys/fs/cgroup/%s", root, *controllers ? controller : "");
            least = fmin(least, least_on_path(mount, parts[2], read_limit));
        }
        g_strfreev(controllers);
        g_strfreev(parts);
    }
    if (groups) {
        fclose(groups);
    }
    return least;
}

double control_group_cores(const char *root) {
    return control_group_limit(root, "cpu", read_core_limit);
}

double control_group_bytes(const char *root) {
    return control_group_limit(root, "memory", read_memory_limit);
}

int affordable_threads(int wanted, const char *option) {
    struct rlimit address_space;
    uint64_t most = getrlimit(RLIMIT_AS, &address_space) == 0
                        ? address_space.rlim_cur / THREAD_BYTES
                        : UINT64_MAX;
    if (wanted > 1 && (uint64_t)wanted > most) {
        wanted = most > 0 ? (int)most : 1;
        message("%s is lowered to %d, as 'ulimit -v' leaves no room for more threads", option,
                wanted);
    }
    return wanted;
}

int available_cores(void) {
    return (int)fmin(omp_get_num_procs(), ceil(control_group_cores("")));
}

uint64_t available_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = fmin(bytes, control_group_bytes(""));
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0) {
        bytes = fmin(bytes, (double)address_space.rlim_cur);
    }
    return (uint64_t)bytes;
}

uint64_t default_memory_limit(int jobs) {
    double mebibytes = (double)available_memory() * SHARE_FOR_RUNS / jobs / MEBIBYTE;
    return (uint64_t)(fmax(floor(mebibytes), 1) * MEBIBYTE);
}

// The value on the first line that is "KEY : VALUE".
static bool find_cpu_field(FILE *cpuinfo, const char *key, char value[CPU_FIELD_BYTES]) {
    char line[CPU_FIELD_BYTES];
    rewind(cpuinfo);
    while (fgets(line, sizeof line, cpuinfo)) {
        if (strncmp(line, key, strlen(key)) == 0 &&
            sscanf(line + strlen(key), " : %255[^\n]", value) == 1) {
            return true;
        }
    }
    return false;
}

char *processor_name(FILE *cpuinfo) {
    static const char *const keys[] = {"model name", "cpu model", "cpu", "uarch"};
    char name[CPU_FIELD_BYTES];
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (find_cpu_field(cpuinfo, keys[i], name)) {
            return checked_strdup(name);
        }
    }
    char part[CPU_FIELD_BYTES];
    bool is_arm = find_cpu_field(cpuinfo, "CPU implementer", name) &&
                  find_cpu_field(cpuinfo, "CPU part", part);
    return is_arm ? checked_format("Arm, implementer %s, part %s", name, part) : checked_strdup("");
}
