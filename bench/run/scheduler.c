#include "run/scheduler.h"

#include "base/clock.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/stop.h"
#include "process/process_tree.h"
#include "results/judge.h"
#include "results/speed.h"
#include "run/job.h"
#include "run/pinning.h"

#include <malloc.h>
#include <omp.h>
#include <stdlib.h>

#define TICK_S 0.1
#define SYNC_EVERY_S 10.0
// More CPU time outside the jobs' threads than the harness could have spent.
#define STRAY_CPU_S 0.05
#define STRAY_CPU_SHARE 0.05

// The runs that take one core each, or those that take more.
typedef struct run_phase {
    run_list runs;
    int jobs;
    int threads;          // The most that a run takes.
    planned_run *samples; // One run of each solver on each puzzle, to warm up on.
    size_t sample_count;
} run_phase;

typedef struct run_scheduler {
    experiment_state *experiment;
    job_state *jobs;
    int job_count;
    size_t total;
    double started;
    double synced;
} run_scheduler;

static size_t send_rows(run_scheduler *scheduler) {
    size_t done = 0;
    for (int i = 0; i < scheduler->job_count; i++) {
        done += row_buffer_send(&scheduler->jobs[i].rows);
    }
    return done;
}

// Finished rows must not wait for a long run, nor be lost to a power cut.
static double tick(void *context) {
    run_scheduler *scheduler = context;
    size_t done = send_rows(scheduler);
    if (stop_requested()) {
        progress_show("stopping; Ctrl-C again does not wait for the solvers");
    } else {
        progress_count(done, scheduler->total, now() - scheduler->started);
    }
    if (now() - scheduler->synced >= SYNC_EVERY_S) {
        writer_sync(&scheduler->experiment->folder);
        scheduler->synced = now();
    }
    return TICK_S;
}

static void add_sample(run_phase *phase, const planned_run *run) {
    *APPEND(phase->samples, phase->sample_count) = *run;
}

// Sorts the runs into the two phases, and builds their tables now, so that no timed run shares
// the machine with that work. The narrow runs stay in the caller's list.
static void survey(const experiment_state *experiment, run_list runs, run_phase *narrow,
                   run_phase *wide) {
    const run_plan *plan = &experiment->plan;
    g_autofree bool *sampled =
        checked_calloc(plan->solver_count * plan->puzzle_count, sizeof *sampled);
    narrow->runs.items = runs.items;
    wide->runs.items = checked_calloc(runs.count, sizeof *runs.items);
    for (size_t i = 0; i < runs.count && !stop_requested(); i++) {
        planned_run run = plan_run_at(plan, runs.items[i]);
        int threads = binding_threads(experiment, run_binding(&run));
        run_phase *phase = threads > 1 ? wide : narrow;
        phase->threads = threads > phase->threads ? threads : phase->threads;
        phase->runs.items[phase->runs.count++] = runs.items[i];
        size_t kind = run_pair(plan, &run);
        if (!sampled[kind] && (!run.solver->external || experiment->manifest->warm_externals)) {
            sampled[kind] = true;
            add_sample(phase, &run);
        }
        if (!needs_process(experiment, run.solver)) {
            sb_solver_prepare(&run_binding(&run)->resolved, run_instance(&run),
                              experiment->manifest->used.threads);
        }
    }
}

// Each thread has an allocator cache of its own to warm. Processes share only the disk's cache.
static void warm_up_all(job_state *job, const run_phase *phase, bool processes) {
    const experiment_state *experiment = job->experiment;
    int threads = processes ? experiment->manifest->used.threads : phase->threads;
    for (int round = 0; round < experiment->manifest->warmup; round++) {
        for (size_t i = 0; i < phase->sample_count; i++) {
            if (needs_process(experiment, phase->samples[i].solver) == processes) {
                warm_up(job, &phase->samples[i], threads);
            }
        }
    }
}

// The order is shuffled, so a small solve would begin by waiting for its instance to reach the
// cache.
static void prefetch_after(const run_plan *plan, const run_list *runs, size_t index) {
    if (index + 2 < runs->count) {
        planned_run next = plan_run_at(plan, runs->items[index + 1]);
        planned_run later = plan_run_at(plan, runs->items[index + 2]);
        __builtin_prefetch(run_instance(&next)->cells);
        __builtin_prefetch(run_instance(&later));
    }
}

// Every thread of the team runs this, or the main thread with no team.
static void work(const run_scheduler *scheduler, const run_phase *phase, const core_claims *cores) {
    int index = omp_get_thread_num();
    if (cores) {
        pin_to_core(cores, index);
    }
    warm_up_all(&scheduler->jobs[index], phase, false);
    scheduler->jobs[index].alone = omp_get_num_threads() == 1;
    const run_plan *plan = &scheduler->experiment->plan;
    speed_gauge gauge = {0};
#pragma omp for schedule(dynamic) nowait
    for (size_t i = 0; i < phase->runs.count; i++) {
        planned_run run = plan_run_at(plan, phase->runs.items[i]);
        prefetch_after(plan, &phase->runs, i);
        speed_gauge_poll(&gauge, now());
        job_perform(&scheduler->jobs[index], &run);
    }
    speed_gauge_save(&gauge, scheduler->experiment->folder.path);
    if (cores) {
        unpin(cores);
    }
}

static void work_as_team(const run_scheduler *scheduler, const run_phase *phase,
                         const core_claims *cores, int jobs) {
    double stray_s = -seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    double jobs_s = 0;
#pragma omp parallel num_threads(jobs) reduction(+ : jobs_s)
    {
        jobs_s -= seconds_on(CLOCK_THREAD_CPUTIME_ID);
        work(scheduler, phase, cores);
#pragma omp barrier // A job that waits here may spin.
        jobs_s += seconds_on(CLOCK_THREAD_CPUTIME_ID);
    }
    stray_s += seconds_on(CLOCK_PROCESS_CPUTIME_ID) - jobs_s;
    const run_settings *settings = scheduler->experiment->settings;
    if (settings->plugins.count > 0 && !settings->manifest.isolate &&
        stray_s > STRAY_CPU_S + jobs_s * STRAY_CPU_SHARE) {
        progress_tell_once("warning", "a plugin seems to start threads, whose time is missing from "
                                      "cpu_s; --jobs 1 or --isolate counts it");
    }
}

static void perform_phase(const run_scheduler *scheduler, run_phase *phase) {
    int jobs = phase->runs.count < (size_t)phase->jobs ? (int)phase->runs.count : phase->jobs;
    core_claims claims;
    const core_claims *cores = NULL;
    if (scheduler->experiment->manifest->pin && phase->threads == 1) {
        cores_claim(&claims, jobs);
        cores = &claims;
    }
    if (!scheduler->experiment->processes_warm) {
        warm_up_all(scheduler->jobs, phase, true);
    }
    if (jobs > 1) {
        work_as_team(scheduler, phase, cores, jobs);
    } else if (jobs == 1) {
        work(scheduler, phase, cores); // Inside a team, a parallel solver could not form its own.
    }
    if (cores) {
        cores_release(cores);
    }
    free(phase->samples);
}

// Only processes can go side by side, as far as the cores reach: teams of threads do not nest.
static int wide_jobs(const experiment_state *experiment, int threads) {
    int fitting = experiment->manifest->isolate ? available_cores() / threads : 1;
    return CLAMP(fitting, 1, experiment->manifest->used.jobs);
}

static void perform_phases(run_scheduler *scheduler, run_phase *narrow, run_phase *wide) {
    stop_on_signals();
    adopt_orphans(); // In case a guard is killed.
    scheduler->started = scheduler->synced = now();
    ticker_thread ticker;
    ticker_start(&ticker, TICK_S, tick, scheduler);
    perform_phase(scheduler, narrow);
    send_rows(scheduler);
    perform_phase(scheduler, wide);
    ticker_stop(&ticker);
    progress_clear();
}

void perform_unsettled(experiment_state *experiment, run_list runs) {
    run_phase narrow = {.jobs = experiment->manifest->used.jobs, .threads = 1};
    run_phase wide = {.threads = 1};
    if (!experiment->has_counted) {
        experiment->has_counted =
            checked_calloc(experiment->plan.columns.count + 1, sizeof *experiment->has_counted);
    }
    progress_show("building shared tables");
    survey(experiment, runs, &narrow, &wide);
    wide.jobs = wide_jobs(experiment, wide.threads);

    run_scheduler scheduler = {
        .experiment = experiment, .job_count = narrow.jobs, .total = runs.count};
    // Not aligned_alloc(): conda-forge's jemalloc leaves that to glibc, yet takes over free().
    scheduler.jobs =
        checked(memalign(_Alignof(job_state), (size_t)scheduler.job_count * sizeof(job_state)));
    for (int i = 0; i < scheduler.job_count; i++) {
        job_init(&scheduler.jobs[i], experiment);
    }
    perform_phases(&scheduler, &narrow, &wide);
    experiment->processes_warm = true;
    for (int i = 0; i < scheduler.job_count; i++) {
        job_finish(&scheduler.jobs[i], experiment);
    }
    end_descendants();
    free(scheduler.jobs);
    free(wide.runs.items);
}

typedef struct settlement {
    experiment_state *experiment;
    row_copier copier;
} settlement;

static void settle_row(judged_row *row, void *context) {
    settlement *self = context;
    experiment_state *experiment = self->experiment;
    planned_run run = plan_run_at(&experiment->plan, (uint32_t)row->number);
    bool is_news = row->verdict.kind != CLAIM_STANDS &&
                   run.corpus >= experiment->plan.corpora + experiment->settled_corpora;
    bool is_refuted = row->verdict.kind == CLAIM_REFUTED;
    char *kept = NULL;
    if (is_news && run.solver->external) {
        row->record.kept = kept = keep_after_all(&experiment->keeper, &run,
                                                 is_refuted ? row->verdict.against.cost : NO_COST);
    }
    if (is_news && !is_refuted) {
        tally_dispute(&experiment->tally, &row->record.id, row->reason);
    } else if (is_news) {
        tally_refute(&experiment->tally, &run, row->before, &row->record);
    }
    if (is_news && is_refuted && experiment->observe) {
        experiment->observe(experiment->observer, &run, &row->record);
    }
    copier_put(&self->copier, &row->record);
    free(kept);
}

void settle_rows(experiment_state *experiment) {
    keep_agreed_answers(&experiment->keeper);
    if (experiment->tally.claims_collide && !experiment->folder.runs.failed) {
        settlement self = {.experiment = experiment};
        folder_judge judge = {&experiment->plan.numbering, settle_row, .context = &self};
        judge_enter_folder(&judge, experiment->folder.path, false);
        self.copier = copier_open(experiment->folder.path, &experiment->plan.columns);
        judge_tell_folder(&judge, experiment->folder.path, false);
        writer_replace_runs(&experiment->folder, &self.copier);
        folder_judge_free(&judge);
    }
    experiment->tally.claims_collide = false;
    experiment->settled_corpora = experiment->plan.corpus_count;
    keeper_clear(&experiment->keeper);
}

void perform_runs(experiment_state *experiment, run_list runs) {
    if (runs.count > 0) {
        perform_unsettled(experiment, runs);
    }
    settle_rows(experiment);
    writer_sync(&experiment->folder);
}
