// A program as it was written for release 1.0.0. It calls every function of that release's
// headers, and prints what must stay the same. A struct that has grown overwrites its fence.
#include <searchbench/plugin.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FENCE 0x5AFE5AFE5AFE5AFEU
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared
#define FENCED(type, name)                                                                         \
    struct {                                                                                       \
        type value;                                                                                \
        uint64_t fence;                                                                            \
    } name = {.fence = FENCE}
// NOLINTEND(bugprone-macro-parentheses)
#define REQUIRE(condition) require(condition, #condition)

static void require(bool holds, const char *text) {
    if (!holds) {
        printf("failed: %s\n", text);
        exit(1);
    }
}

static void solve_and_print(const char *name, const sb_instance *instance, sb_limits limits) {
    FENCED(sb_solver, solver);
    FENCED(sb_result, result);
    sb_error error;
    REQUIRE(sb_solver_find(name, instance->domain, &solver.value, &error));
    REQUIRE(solver.value.domain == instance->domain);
    int64_t table_bytes = sb_solver_prepare(&solver.value, instance, 1);
    sb_solve(&solver.value, instance, &limits, &result.value);
    const sb_result *r = &result.value;
    REQUIRE(solver.fence == FENCE && result.fence == FENCE);
    REQUIRE(r->table_bytes <= table_bytes && r->wall_s >= 0 && r->cpu_s >= 0);
    REQUIRE(r->status != SB_SOLVED ||
            sb_replays_to_goal(instance, r->answer.moves, r->answer.length));
    printf("%s %s: parallel %d, status %d, length %d", instance->domain->name, name,
           solver.value.parallel, r->status, r->answer.length);
    if (strcmp(name, "packed-bfs") == 0 || strcmp(name, "mm:manhattan") == 0) {
        printf(", counts %" PRId64 " %" PRId64 " %" PRId64, r->expanded, r->generated, r->stored);
    }
    putchar('\n');
    free(r->answer.moves);
}

static void try_puzzle(const sb_domain *domain, sb_shape shape) {
    static const char *const names[] = {
        "auto",    "string-map", "memo-dfs",     "packed-bfs", "bidirectional", "astar",
        "idastar", "lean",       "parallel-bfs", "astar:zero", "astar:indirect"};
    sb_random random = {7};
    sb_corpus corpus = {0};
    sb_error error;
    REQUIRE(sb_corpus_generate(domain, &random, shape, &corpus, &error));
    REQUIRE(sb_corpus_generate(domain, &random, shape, &corpus, &error));
    domain->write_corpus(stdout, corpus.instances, corpus.count);
    const sb_instance *second = &corpus.instances[1];
    uint8_t board[SB_MAX_CELLS];
    sb_move moves[SB_MAX_SUCCESSORS];
    sb_start_board(second, board);
    domain->draw(stdout, second, board);
    printf("%s %d to %d, goal %d, %zu candidates\n", domain->size_unit, domain->min_size,
           shape.size <= domain->max_size, domain->is_goal(second, board),
           domain->candidate_moves(second, board, moves));
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        solve_and_print(names[i], second, (sb_limits){.nodes = 200000});
    }
    solve_and_print("string-map", second, (sb_limits){.nodes = 1});
    solve_and_print("string-map", second, (sb_limits){.failing_allocation = 1});
    sb_corpus_free(&corpus);
}

static void try_catalogue(void) {
    FENCED(sb_entry, entry);
    for (size_t i = 0; sb_catalogue_at(i, &entry.value); i++) {
        REQUIRE(entry.fence == FENCE && entry.value.kind <= SB_ENTRY_PRUNING);
        if (entry.value.standard || entry.value.from_plugin) {
            printf("entry %d %s\n", entry.value.kind, entry.value.name);
        }
    }
}

static void try_text_and_plugin(void) {
    char boards[] = "1 2 5 3 4 0 6 7 8\n";
    char answers[] = "3\n";
    const sb_domain *tiles = sb_domain_of_path("easy.tiles");
    sb_corpus corpus;
    sb_error error;
    REQUIRE(!sb_corpus_parse(tiles, "\n1 2 x", 6, &corpus, &error) && error.line == 2);
    FILE *in = fmemopen(boards, strlen(boards), "r");
    REQUIRE(sb_corpus_read(tiles, in, &corpus, &error) && corpus.instances->domain == tiles);
    fclose(in);
    int length = 0;
    in = fmemopen(answers, strlen(answers), "r");
    REQUIRE(sb_lengths_read(in, &length, 1, &error) && length == 3);
    fclose(in);

    REQUIRE(!sb_plugin_load("absent.so", &error));
    REQUIRE(sb_plugin_register(&searchbench_plugin, &error));
    solve_and_print("mm:manhattan", corpus.instances, (sb_limits){0});
    solve_and_print("astar:gaps", corpus.instances, (sb_limits){0});
    sb_solver solver;
    FENCED(sb_audit_report, audit);
    REQUIRE(sb_solver_find("astar:gaps", tiles, &solver, &error));
    REQUIRE(sb_audit(&solver, corpus.instances, 500, &audit.value) && audit.fence == FENCE);
    printf("audit: %" PRIu64 " states, %" PRIu64 " overestimates\n", audit.value.states,
           audit.value.overestimates);
    sb_corpus_free(&corpus);
}

int main(void) {
    REQUIRE(sb_allocator_select("system") && strcmp(sb_allocator_name(), "system") == 0);
    REQUIRE(*sb_allocator_version() && *sb_kernel_name() && *sb_version());
    REQUIRE(sb_allocator_measure().allocated >= 0);
    sb_random random = {1};
    uint64_t first = sb_random_next(&random);
    printf("random %" PRIu64 " %" PRIu64 "\n", first, sb_random_below(&random, 1000));
    REQUIRE(sb_domain_at(0) == sb_domain_named("gap"));
    try_puzzle(sb_domain_at(0), (sb_shape){4, -1});
    try_puzzle(sb_domain_at(1), (sb_shape){5, 3});
    try_puzzle(sb_domain_at(2), (sb_shape){3, 12});
    try_text_and_plugin();
    try_catalogue();
    return 0;
}
