// A plugin as it was written for release 1.0.0. It calls every function that a plugin was given,
// and takes names that later releases have for their own solvers and heuristics.
#include <searchbench/plugin.h>

#include <string.h>

enum { DEEPEST = 40 };

typedef struct frame {
    uint64_t children[SB_MAX_SUCCESSORS * SB_MAX_KEY_WORDS];
    sb_move moves[SB_MAX_SUCCESSORS];
    size_t count;
    size_t tried;
} frame;

static bool enter(sb_run *run, const sb_space *space, const uint64_t *key, frame *top) {
    if (!sb_may_expand(run)) {
        return false;
    }
    top->count = space->expand(space, key, top->children, top->moves);
    top->tried = 0;
    sb_count_generated(run, top->count);
    return true;
}

static sb_status write_path(sb_run *run, const frame *path, int length) {
    sb_move *moves = sb_solution(run, length);
    for (int i = 0; moves && i < length; i++) {
        moves[i] = path[i].moves[path[i].tried - 1];
    }
    return moves ? SB_SOLVED : SB_MEMOUT;
}

static sb_status search_within(sb_run *run, const sb_space *space, frame *path, int bound) {
    if (!enter(run, space, space->start, path)) {
        return SB_TIMEOUT;
    }
    for (int depth = 1; depth > 0;) {
        frame *top = &path[depth - 1];
        if (top->tried == top->count) {
            depth--;
            continue;
        }
        const uint64_t *key = top->children + top->tried++ * space->key_words;
        if (space->is_goal(space, key)) {
            return write_path(run, path, depth);
        }
        if (depth < bound && depth + space->estimate(space, key) <= bound &&
            !enter(run, space, key, &path[depth++])) {
            return SB_TIMEOUT;
        }
    }
    return SB_UNSOLVABLE;
}

static sb_status deepen(sb_run *run, const sb_space *space) {
    if (space->is_goal(space, space->start)) {
        return write_path(run, NULL, 0);
    }
    size_t bytes = sizeof(frame);
    frame *path = sb_alloc(run, bytes);
    sb_status status = path ? SB_UNSOLVABLE : SB_MEMOUT;
    for (int bound = 1; status == SB_UNSOLVABLE; bound++) {
        frame *longer = sb_realloc(run, path, bytes, bytes + sizeof(frame));
        if (!longer || bound > DEEPEST) {
            status = SB_MEMOUT;
        }
        if (longer) {
            path = longer;
            bytes += sizeof(frame);
            sb_note_lower_bound(run, bound);
            sb_note_stored(run, (uint64_t)bound);
            status = status == SB_MEMOUT ? status : search_within(run, space, path, bound);
        }
    }
    sb_free(run, path, bytes);
    return status;
}

static void *prepare(sb_run *run, const sb_instance *instance) {
    uint8_t *goal = sb_alloc_zeroed(run, SB_MAX_CELLS);
    for (size_t cell = 0; goal && cell < instance->cell_count; cell++) {
        goal[cell] = (uint8_t)cell;
    }
    return goal;
}

static void release(sb_run *run, void *goal) {
    sb_free(run, goal, SB_MAX_CELLS);
}

static int misplaced(const sb_instance *instance, const uint8_t *board, void *data) {
    const uint8_t *goal = data;
    int count = 0;
    for (size_t cell = 0; cell < instance->cell_count; cell++) {
        count += board[cell] != 0 && board[cell] != goal[cell];
    }
    return count;
}

static const sb_plugin_solver solvers[] = {
    {"mm", "iterative deepening", NULL, true, deepen},
    {"wastar", "the same without a heuristic", "tiles", false, deepen},
};

static const sb_plugin_heuristic heuristics[] = {
    {"gaps", "misplaced tiles", "tiles", misplaced, prepare, release},
};

const sb_plugin searchbench_plugin = {SB_PLUGIN_ABI, solvers, 2, heuristics, 1};
