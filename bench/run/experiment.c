#include "run/experiment.h"

#include "base/catalogue.h"
#include "base/memory.h"
#include "base/stop.h"
#include "process/allocators.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void refuse_taken_name(const char *name) {
    for (size_t i = 0; sb_domain_at(i); i++) {
        sb_solver solver;
        sb_error free_name;
        if (sb_solver_find(name, sb_domain_at(i), &solver, &free_name)) {
            die(EXIT_USAGE, "--external: there is a solver called %s already", name);
        }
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

void experiment_begin(experiment_state *experiment, const run_settings *settings) {
    fill_standard_descriptors();
    *experiment = (experiment_state){
        .settings = settings,
        .plan = {.repeats = settings->repeats},
        .plugin_digests = checked_calloc(settings->plugins.count + 1, sizeof(digest)),
        .started = time(NULL),
    };
    for (size_t i = 0; i < settings->plugins.count; i++) {
        load_plugin(settings->plugins.items[i]);
        experiment->plugin_digests[i] = digest_of_file(settings->plugins.items[i]);
    }
    for (size_t i = 0; i < settings->external_count; i++) {
        refuse_taken_name(settings->externals[i].name);
    }
    allocators_check(&settings->allocators);
}

int experiment_end(experiment_state *experiment) {
    writer_close(&experiment->folder);
    bool failed = experiment->tally.faults > 0 || stop_requested();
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
            stop_because("%s: the plugin changed during the experiment", plugins->items[i]);
            return false;
        }
    }
    return true;
}
