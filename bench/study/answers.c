// What the judge makes of each instance's runs.
#include "base/array.h"
#include "study/loading.h"
#include "study/outcome.h"

static instance_evidence gather_evidence(const study *s, const study_run *runs, size_t count) {
    instance_evidence evidence = no_evidence();
    for (size_t i = 0; i < count; i++) {
        evidence_add_proof(&evidence, run_claim_of(s, &runs[i]), runs[i].solver);
    }
    for (size_t i = 0; i < count; i++) {
        evidence_add_claim(&evidence, run_claim_of(s, &runs[i]), runs[i].solver);
    }
    return evidence;
}

static bool settles(const study *s, const study_run *run) {
    return run->status == STATUS_UNSOLVABLE ||
           (run->status == STATUS_SOLVED && run_value(s, run, METRIC_BOUND) == 1 &&
            run_value(s, run, METRIC_COST) >= 0);
}

void study_judge_instance(study *s, study_instance *instance, study_run *runs) {
    instance_evidence evidence = gather_evidence(s, runs, instance->run_count);
    for (study_run *run = runs; run < runs + instance->run_count; run++) {
        claim_verdict verdict = judge_claim(&evidence, run_claim_of(s, run));
        if (verdict.kind == CLAIM_REFUTED) {
            run->status = STATUS_WRONG;
        }
        run->disputed = verdict.kind == CLAIM_DISPUTED;
        instance->disputed |= run->disputed;
        instance->settled |= settles(s, run);
        if ((run->disputed || status_failed(run->status)) && s->solvers[run->solver].chosen) {
            *APPEND(s->faults, s->fault_count) =
                (study_fault){(uint32_t)(run - s->runs), verdict.against};
        }
    }
    instance->settled &= !instance->disputed;
    instance->best_cost = instance->disputed ? evidence.proved.cost : evidence.cheapest.cost;
}
