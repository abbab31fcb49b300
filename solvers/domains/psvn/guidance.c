// What a PSVN puzzle offers to informed search, and to a count of its states.
#include "base/shared_table.h"
#include "base/text.h"
#include "domains/psvn/packed/explore.h"
#include "domains/psvn/psvn.h"

enum { FIRST_EXPANSIONS = 1 << 21, MOST_SUCCESSOR_WORDS = 1 << 27 };

static const char *const abstraction_names[] = {[PDB_OWN] = "own", [PDB_AUTO] = "auto", NULL};

static const sb_parameter pdb_parameters[] = {
    [PDB_SIZE] = {"size", "room for the tables", SB_BYTES, 0, 0x1p35, 0x1p27, NULL},
    [PDB_ABSTRACTION] = {"abstraction", "the file's own, where it has any, or automatic ones",
                         SB_CHOICE, 0, 0, PDB_OWN, abstraction_names},
    {0},
};

static const psvn_machine *machine_of(const sb_instance *instance) {
    return &puzzle_of_domain(instance->domain)->machine;
}

static int best_heuristic(const sb_instance *instance) {
    (void)instance;
    return 0;
}

// IDA* is the faster where few ways lead to a state, and A* where many do or none leads to a goal.
static solver_stage auto_stage(const sb_instance *instance, int step) {
    const psvn_machine *m = machine_of(instance);
    size_t affordable = MOST_SUCCESSOR_WORDS / (m->lawful.most_moves * m->layout.words);
    const solver_stage stages[] = {{"idastar", FIRST_EXPANSIONS},
                                   {"astar", max_size(affordable, FIRST_EXPANSIONS / 8)},
                                   {"idastar", 0}};
    return stages[step];
}

// No tables at all, and then small ones, each get about half as long as the next take to build,
// which is about 2 successors a byte. Larger ones that are at hand are taken at once.
static solver_stage eager_stage(const sb_instance *instance, int step, uint64_t bytes) {
    static const char *const solvers[] = {"astar:zero", "astar:pdb+size=512K",
                                          "idastar:pdb+size=8M"};
    static const double next_sizes[] = {0x1p19, 0x1p23, 0x1p27};
    (void)bytes;
    if (step >= (int)SB_COUNT_OF(solvers)) {
        return auto_stage(instance, step - (int)SB_COUNT_OF(solvers));
    }
    const psvn_puzzle *puzzle = puzzle_of_domain(instance->domain);
    bool is_needless = step > 0 && puzzle->file.abstraction_count > 0;
    for (size_t i = (size_t)step; i < SB_COUNT_OF(next_sizes); i++) {
        table_order next = {&sb_psvn_tables, instance, (double[]){next_sizes[i], PDB_OWN},
                            .parameter_count = 2};
        is_needless |= sb_table_whereabouts(&next) != TABLE_UNBUILT;
    }
    size_t work = puzzle->machine.lawful.most_moves * puzzle->machine.layout.words;
    return (solver_stage){solvers[step],
                          AS_RENT + (is_needless ? 0 : (size_t)next_sizes[step] / work)};
}

// Moves that cost nothing could go round for ever in a tree.
static const char *deepening(const sb_domain *domain, int heuristic) {
    (void)heuristic;
    return puzzle_of_domain(domain)->machine.least_cost > 0 ? DEEPENING_BY_RULES : NULL;
}

static void describe(const sb_instance *instance, sb_board *board) {
    const psvn_machine *m = machine_of(instance);
    board->has_goal = m->has_one_goal;
    for (size_t i = 0; board->has_goal && i < instance->cell_count; i++) {
        board->goal[i] = field_value(m->layout.fields[i], m->goals.tests->wanted);
    }
}

static bool is_hopeless(const sb_instance *instance) {
    const psvn_laws *laws = &machine_of(instance)->laws;
    return !laws->trusts_stars && !sb_psvn_is_lawful(laws, instance->cells);
}

static const char *caveat(const sb_instance *instance, int heuristic) {
    (void)heuristic;
    const psvn_laws *laws = &machine_of(instance)->laws;
    return laws->trusts_stars && !sb_psvn_is_lawful(laws, instance->cells)
               ? "the rules' stars may not hold from this state, so pdb estimates 0"
               : NULL;
}

void sb_psvn_guide(psvn_puzzle *puzzle) {
    bool two_way = puzzle->machine.is_two_way;
    puzzle->heuristic = (sb_heuristic_spec){.name = "pdb",
                                            .summary = "the greatest of some pattern databases",
                                            .traits = SB_CONSISTENT | (two_way ? SB_TWO_WAY : 0),
                                            .parameters = pdb_parameters,
                                            .table = &sb_psvn_tables};
    puzzle->guidance = (sb_guidance){.heuristics = &puzzle->heuristic,
                                     .heuristic_count = 1,
                                     .best_heuristic = best_heuristic,
                                     .auto_stage = auto_stage,
                                     .eager_stage = eager_stage,
                                     .deepening = deepening,
                                     .describe = describe,
                                     .is_hopeless = is_hopeless,
                                     .caveat = caveat,
                                     .lacks_backward_side = !two_way};
}

bool sb_psvn_count(sb_run *run, const psvn_puzzle *puzzle, const sb_enumeration *wanted) {
    const psvn_laws *laws = &puzzle->machine.laws;
    exploration order = {.space = laws->reverses_as_written ? &laws->space : &puzzle->file.space,
                         .layout = &puzzle->machine.layout,
                         .part_of = laws->part_of,
                         .most_states = SIZE_MAX,
                         .most_work = UINT64_MAX,
                         .counts = wanted,
                         .identity = puzzle->digest[0]};
    explore_end end = sb_psvn_explore(run, &order);
    if (end == EXPLORE_TOO_BRANCHY) {
        sb_fail(&run->trouble, 0,
                "the rules overwrite so much untested that they give more backward rules than the "
                "limit of %d",
                PSVN_MAX_BACKWARD_RULES);
    }
    return end == EXPLORED;
}
