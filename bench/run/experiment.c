#include "run/experiment.h"

#include "base/build_info.h"
#include "base/clock.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/stop.h"
#include "base/typed.h"
#include "process/allocators.h"
#include "process/exchange.h"
#include "run/resume.h"
#include "run/scheduler.h"
#include "run/stored_inputs.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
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
    if (settings->manifest.allocators.count == 0) {
        allocators_add(&settings->manifest.allocators, sb_allocator_name());
    }
    settings->manifest.isolate |= allocators_need_processes(&settings->manifest.allocators);
    if (settings->manifest.limits.seconds == 0) {
        settings->manifest.limits.seconds =
            fmax(USUAL_TIME_LIMIT_S, WALL_PER_CPU_SECOND * settings->manifest.limits.cpu_seconds);
    }
}

static const char *processor(void) {
    FILE *in = fopen("/proc/cpuinfo", "re");
    g_autofree char *name = in ? processor_name(in) : NULL;
    const char *kept = lasting(name);
    if (in) {
        fclose(in);
    }
    return kept;
}

// All that the user does not choose.
static void note_facts(experiment_manifest *m, const run_settings *settings, time_t started) {
    char text[PATH_MAX];
    strftime(text, sizeof text, "%FT%TZ", gmtime(&started));
    m->started = lasting(text);
    m->format = RESULT_FORMAT_VERSION;
    m->kind = m->budgets.count > 0 ? "stress" : "run";
    m->version = sb_version();
    m->limits.scratch =
        m->limits.scratch && realpath(m->limits.scratch, text) ? lasting(text) : m->limits.scratch;
    m->build.commit = build_commit;
    m->build.compiler = build_compiler;
    m->build.flags = build_flags;
    m->build.digest = lasting(digest_of_file(THIS_PROGRAM).text);

    struct utsname system;
    struct timespec resolution;
    uname(&system);
    clock_getres(CLOCK_THREAD_CPUTIME_ID, &resolution);
    snprintf(text, sizeof text, "%s %s %s", system.sysname, system.release, system.machine);
    m->machine.system = lasting(text);
    m->machine.host = is_utf8(system.nodename) ? lasting(system.nodename) : NULL;
    m->machine.cpu = processor();
    m->machine.kernel = sb_kernel_name();
    m->machine.cores = available_cores();
    m->machine.memory_bytes = available_memory();
    m->machine.clock_resolution_s = (double)resolution.tv_nsec * 1e-9;
    m->allocator.name = sb_allocator_name();
    m->allocator.version = lasting(sb_allocator_version());
    m->allocator.environment = getenv("MALLOC_CONF");

    for (size_t i = 0; i < settings->plugins.count; i++) {
        const char *name = basename(settings->plugins.items[i]);
        *PUSH(m->plugins) = (plugin_entry){
            is_utf8(name) ? name : NULL, lasting(digest_of_file(settings->plugins.items[i]).text)};
    }
    m->directories = checked(json_object());
    m->program_files = checked(json_object());
    const char *current = getcwd(text, sizeof text);
    for (size_t i = 0; i < settings->externals.count; i++) {
        const external_solver *e = &settings->externals.items[i];
        json_object_set_new(m->directories, e->name,
                            json_string(e->directory ? e->directory : current));
        json_object_set_new(m->program_files, e->name,
                            command_files(e->program.command, e->directory));
    }
}

void experiment_begin(experiment_state *experiment, run_settings *settings) {
    experiment_manifest *m = &settings->manifest;
    fill_standard_descriptors();
    complete_settings(settings);
    *experiment = (experiment_state){
        .settings = settings,
        .manifest = m,
        .table_limits = {.seconds = table_seconds_of(m->limits),
                         .bytes = table_bytes_of(m->limits)},
        .plan = {.manifest = m},
        .keeper = {.plan = &experiment->plan,
                   .out = settings->out,
                   .lock = PTHREAD_MUTEX_INITIALIZER},
        .started = seconds_on(CLOCK_REALTIME),
    };
    sb_tables_limit(experiment->table_limits.seconds, experiment->table_limits.bytes);
    sb_tables_charge_since(experiment->started);
    for (size_t i = 0; i < settings->externals.count; i++) {
        check_external_name(settings->externals.items[i].name);
    }
    allocators_check(&m->allocators);
    note_facts(m, settings, (time_t)experiment->started);
}

void experiment_complete_plan(experiment_state *experiment, const experiment_manifest *earlier) {
    plan_number_runs(&experiment->plan);
    settings_share_machine(experiment->settings, earlier->used.memory_limit);
    experiment->tally = tally_new(&experiment->plan);
}

// A resumed folder keeps what it says of the first command, and gets the plan as it has grown.
void experiment_save(experiment_state *experiment) {
    const experiment_manifest *present = experiment->manifest;
    experiment_manifest saved = experiment->resumed.document ? experiment->resumed : *present;
    saved.corpora = present->corpora;
    saved.solvers = present->solvers;
    saved.repeats = present->repeats;
    saved.ending = present->ending;
    if (!experiment->folder.path) {
        writer_open(&experiment->folder, experiment->settings->out, false);
    }
    manifest_save(experiment->settings->out, &saved);
}

// A counter serves all the programs, so one match anywhere clears it.
static void warn_of_idle_counters(const experiment_state *experiment) {
    const run_plan *plan = &experiment->plan;
    for (size_t i = 0; experiment->has_counted && i < plan->solver_count * plan->puzzle_count;
         i++) {
        const plan_solver *solver = &plan->solvers[i / plan->puzzle_count];
        const solver_binding *binding = &solver->bindings[i % plan->puzzle_count];
        for (size_t c = 0; solver->external && experiment->has_counted[plan->columns.count] &&
                           c < binding->counter_count;
             c++) {
            if (!experiment->has_counted[binding->counter_columns[c]]) {
                progress_tell_once(plan->columns.names[binding->counter_columns[c]] +
                                       strlen(COUNTER_PREFIX),
                                   "warning: its --counter matched no number in any run");
            }
        }
    }
}

void experiment_hint(const experiment_state *experiment) {
    g_autofree char *out = shell_quoted(experiment->settings->out);
    fflush(stdout);
    message("next: searchbench %s %s",
            experiment->manifest->shard_count > 1 ? "merge --out ALL" : "report", out);
}

int experiment_end(experiment_state *experiment) {
    warn_of_idle_counters(experiment);
    writer_close(&experiment->folder);
    bool failed = experiment->tally.faults > 0 || (stop_requested() && !stop_is_planned());
    tally_free(&experiment->tally);
    plan_free(&experiment->plan);
    manifest_free(&experiment->resumed);
    free(experiment->has_counted);
    stop_pass_signal_on();
    return failed ? EXIT_FAILED : EXIT_DONE;
}

bool experiment_check_plugins(const experiment_state *experiment) {
    const text_list *plugins = &experiment->settings->plugins;
    for (size_t i = 0; i < plugins->count; i++) {
        digest present = digest_of_file(plugins->items[i]);
        if (strcmp(present.text, experiment->manifest->plugins.items[i].digest) != 0) {
            stop_because("%s: the %s changed during the experiment", plugins->items[i],
                         text_list_has(&experiment->settings->puzzles, plugins->items[i])
                             ? "puzzle"
                             : "plugin");
            return false;
        }
    }
    return true;
}

bool experiment_find_resumed(experiment_state *experiment) {
    const run_settings *settings = experiment->settings;
    const char *out = settings->out;
    if (!out || !(settings->resume || settings->dry_run) || !folder_has_results(out)) {
        return false;
    }
    if (!settings->dry_run) {
        writer_open(&experiment->folder, out, true);
    }
    bool found = manifest_load(out, &experiment->resumed);
    if (!found && folder_has_rows(out)) {
        die_at(EXIT_USAGE, out, 0, "cannot resume without %s", MANIFEST_FILE);
    }
    return found;
}

static int most_threads(const experiment_state *experiment) {
    const run_plan *plan = &experiment->plan;
    int most = experiment->manifest->used.threads;
    for (size_t i = 0; i < plan->solver_count * plan->puzzle_count; i++) {
        int threads =
            plan->solvers[i / plan->puzzle_count].bindings[i % plan->puzzle_count].threads;
        most = threads > most ? threads : most;
    }
    return most;
}

static void print_dry_run(const experiment_state *experiment, size_t missing) {
    const run_settings *settings = experiment->settings;
    uint64_t runs = (experiment->plan.numbering.total + settings->manifest.shard_count -
                     settings->manifest.shard_index) /
                    settings->manifest.shard_count;
    printf("runs %" PRIu64 "\nmissing %zu\ntime_limit_s %.9g\nmemory_limit_bytes %" PRIu64
           "\njobs %d\nthreads %d\n",
           runs, missing, settings->manifest.limits.seconds,
           experiment->manifest->used.memory_limit, experiment->manifest->used.jobs,
           most_threads(experiment));
}

static void conclude_runs(const experiment_state *experiment) {
    if (stop_requested()) {
        message("stopped; what had finished is in %s, and the same command with --resume does the "
                "rest",
                experiment->settings->out);
        return;
    }
    tally_print(&experiment->tally);
    experiment_hint(experiment);
}

void experiment_perform(experiment_state *experiment) {
    bool *done = checked_calloc(experiment->plan.numbering.total + 1, sizeof *done);
    earlier_rows rows = resume_rows(experiment, done);
    plan_name_columns(&experiment->plan);
    run_list missing = plan_schedule(&experiment->plan, done);
    free(done);
    resume_check_solvers(&experiment->plan, &missing);
    if (experiment->settings->dry_run) {
        print_dry_run(experiment, missing.count);
    } else {
        experiment_save(experiment);
        store_corpora(experiment);
        store_plugins(experiment);
        resume_begin_runs(experiment, rows);
        perform_runs(experiment, missing);
        conclude_runs(experiment);
    }
    free(missing.items);
}

int run_experiment(run_settings *settings) {
    settings_expand(settings);
    experiment_state experiment;
    experiment_begin(&experiment, settings);
    plan_load_corpora(&experiment.plan, settings);
    if (experiment_find_resumed(&experiment)) {
        resume_plan(&experiment);
    }
    plan_choose_solvers(&experiment.plan, settings, experiment.resumed.plugins.count);
    experiment_complete_plan(&experiment, &experiment.resumed);
    experiment_perform(&experiment);
    int status = experiment_end(&experiment);
    return settings->dry_run ? EXIT_DONE : status;
}
