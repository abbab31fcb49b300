#include "run/experiment.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/stop.h"
#include "base/strings.h"
#include "process/allocators.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define USUAL_TIME_LIMIT_S 300
// So that the default time limit does not end a run before its --cpu-limit on a loaded machine.
#define WALL_PER_CPU_SECOND 10

// A name that a bare `run` uses is taken. Any other gives way, so that a solver which a later
// release adds breaks no command.
static void check_external_name(const char *name) {
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        if (entry.kind != SB_ENTRY_SOLVER || strcmp(entry.name, name) != 0) {
            continue;
        }
        if (entry.standard || entry.from_plugin) {
            die(EXIT_USAGE, "--external: there is a solver called %s already", name);
        }
        progress_tell_once(name, "this names the external program, and not the built-in solver");
    }
}

// Started with standard error closed, we would open runs.csv in its place and write messages there.
static void fill_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0) {
            exit(EXIT_FAILED);
        }
    }
}

static void complete_settings(run_settings *settings) {
    if (settings->allocators.count == 0) {
        allocators_add(&settings->allocators, sb_allocator_name());
    }
    settings->isolate |= allocators_need_processes(&settings->allocators);
    if (settings->limits.seconds == 0) {
        settings->limits.seconds =
            fmax(USUAL_TIME_LIMIT_S, WALL_PER_CPU_SECOND * settings->limits.cpu_seconds);
    }
}

void experiment_begin(experiment_state *experiment, run_settings *settings) {
    fill_standard_descriptors();
    complete_settings(settings);
    *experiment = (experiment_state){
        .settings = settings,
        .table_limits = {.seconds = table_seconds_of(settings->limits),
                         .bytes = table_bytes_of(settings->limits)},
        .plan = {.repeats = settings->repeats},
        .plugin_digests = checked_calloc(settings->plugins.count + 1, sizeof(digest)),
        .keeper = {.plan = &experiment->plan,
                   .out = settings->out,
                   .lock = PTHREAD_MUTEX_INITIALIZER},
        .started = time(NULL),
        .kernel = sb_kernel_name(),
    };
    sb_tables_limit(experiment->table_limits.seconds, experiment->table_limits.bytes);
    uname(&experiment->system);
    experiment->host = is_utf8(experiment->system.nodename) ? experiment->system.nodename : "";
    for (size_t i = 0; i < settings->plugins.count; i++) {
        experiment->plugin_digests[i] = digest_of_file(settings->plugins.items[i]);
    }
    for (size_t i = 0; i < settings->externals.count; i++) {
        check_external_name(settings->externals.items[i].name);
    }
    allocators_check(&settings->allocators);
}

void experiment_complete_plan(experiment_state *experiment, const json_t *earlier) {
    plan_number_runs(&experiment->plan);
    double limit = manifest_number(earlier, "execution.memory_limit_bytes");
    experiment->resources = resources_choose(experiment->settings, limit > 0 ? (uint64_t)limit : 0);
    experiment->tally = tally_new(&experiment->plan);
}

void experiment_hint(const experiment_state *experiment) {
    char *out = shell_quoted(experiment->settings->out);
    fflush(stdout);
    message("next: searchbench %s %s",
            experiment->settings->shard_count > 1 ? "merge --out ALL" : "report", out);
    free(out);
}

int experiment_end(experiment_state *experiment) {
    writer_close(&experiment->folder);
    bool failed = experiment->tally.faults > 0 || (stop_requested() && !stop_is_planned());
    tally_free(&experiment->tally);
    plan_free(&experiment->plan);
    free(experiment->plugin_digests);
    stop_pass_signal_on();
    return failed ? EXIT_FAILED : EXIT_DONE;
}

bool experiment_check_plugins(const experiment_state *experiment) {
    const text_list *plugins = &experiment->settings->plugins;
    for (size_t i = 0; i < plugins->count; i++) {
        digest present = digest_of_file(plugins->items[i]);
        if (strcmp(present.text, experiment->plugin_digests[i].text) != 0) {
            stop_because("%s: the %s changed during the experiment", plugins->items[i],
                         text_list_has(&experiment->settings->puzzles, plugins->items[i])
                             ? "puzzle"
                             : "plugin");
            return false;
        }
    }
    return true;
}
