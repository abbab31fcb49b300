// A* whose store is keyed by the placing of the sliders, without the player.
//
// A port is a cell beside a slider, and a placing has the least known cost of each of its ports. A
// swap arrives at a port of another placing. That arrival is queued, and expanding it slides to all
// the ports that it makes cheaper, and swaps there. So an arrival is dropped if slides from another
// have reached its port as cheaply, which a store of whole states cannot see.
#define SLIDER_WORDS 0
#include "containers/queue.h"
#include "containers/store.h"
#include "domains/slider/lines.h"
#include "kernel/guidance.h"

#include <string.h>

enum { BATCH = 64, BLOCK_ARRIVALS = 256 };

// Twice the cost, and 1 more while an arrival there waits in the queue. Port 4i + d is the one from
// which the move d swaps with the ith slider.
typedef uint16_t __attribute__((may_alias)) port_mark;
enum { UNREACHED = UINT16_MAX, MOST_COST = UNREACHED / 2 - SB_MAX_CELLS - 2 };

typedef struct placing_search {
    sb_run *run;
    const sb_problem *problem;
    sb_store placings;
    sb_queue open; // Of ports, numbered through all placings.
    size_t ports;  // Of one placing.
    sb_cost best;
    size_t goal; // Its placing.
    puzzle p;

    // The placing at hand: its sliders, their places in that list, and the sliders on each line.
    uint16_t cells[SB_MAX_CELLS];
    uint16_t rank_at[SB_MAX_CELLS];
    uint64_t lines[LINES];
    // The cells that slides have reached. A stop's note is its cost.
    slide_stop stops[SB_MAX_CELLS + DIRECTIONS];
    uint64_t seen[SLIDER_MAX_SIDE]; // By row.

    sb_block arrivals; // Each state's `parent` is its port, and its key has no player yet.
    uint16_t players[SB_BLOCK_STATES];
} placing_search;

SB_INLINE port_mark *marks_of(const placing_search *s, size_t number) {
    return (port_mark *)sb_store_own(&s->placings, number);
}

SB_INLINE int port_cell(const placing_search *s, size_t port) {
    return s->cells[port / DIRECTIONS] - stride_of(&s->p, port);
}

// The second call takes the sliders off the lines again.
SB_INLINE void flip_sliders(placing_search *s) {
    for (size_t i = 0; i < s->p.format.sliders; i++) {
        flip_lines(&s->p, s->lines, s->cells[i]); // NOLINT(clang-analyzer-core.CallAndMessage)
        s->rank_at[s->cells[i]] = (uint16_t)i;
    }
}

SB_INLINE void lay_out(placing_search *s, size_t number) {
    list_sliders(&s->p, sb_store_key(&s->placings, number), s->cells);
    flip_sliders(s);
}

// A bit for each move along the line that would be a swap.
SB_INLINE unsigned swaps_along(const placing_search *s, unsigned line, unsigned across) {
    uint64_t sliders = s->lines[line];
    unsigned place = across % COLUMNS;
    return (unsigned)((sliders << 1 >> place & 1) | (sliders >> place & 2)) << move_down(line);
}

SB_INLINE size_t add_stop(placing_search *s, size_t count, unsigned line, unsigned across,
                          unsigned cost) {
    unsigned row = line < across ? line : across;
    unsigned column = (line ^ across ^ row) % COLUMNS;
    uint64_t seen = s->seen[row];
    s->seen[row] = seen | bit_at(column);
    s->stops[count] = stop_at(line, across, cost);
    return count + (~seen >> column & 1);
}

// Adds the new stops along the line across a stop's own, since no shortest way turns back.
SB_INLINE size_t turn_at(placing_search *s, size_t count, slide_stop stop) {
    unsigned line = across_of(stop);
    uint64_t last_place = bit_at((size_t)s->p.side - 1);
    unsigned down = slide_down(s->lines[line], line_of(stop));
    unsigned up = slide_up(s->lines[line], line_of(stop), last_place);
    count = add_stop(s, count, line, down, note_of(stop) + 1);
    return add_stop(s, count, line, up, note_of(stop) + 1);
}

// Lists a first cell, and the stops along its row. Returns the number of stops.
SB_INLINE size_t begin_slides(placing_search *s, int cell, unsigned cost) {
    for (int row = 0; row < s->p.side; row += 8) {
        memset(&s->seen[row], 0, 8 * sizeof *s->seen);
    }
    unsigned row = s->p.row_of[cell];
    unsigned column = COLUMNS + s->p.column_of[cell];
    return turn_at(s, add_stop(s, 0, row, column, cost), stop_at(column, row, cost));
}

// Plays the swap at a port on a copy of the key, and returns the port at which it arrives.
SB_INLINE size_t swap(const placing_search *s, size_t port, const uint64_t *key, uint64_t *child) {
    size_t rank = port / DIRECTIONS;
    int from = s->cells[rank];
    int to = port_cell(s, port);
    size_t new_rank = 0;
    for (size_t i = 0; i < s->p.format.sliders; i++) {
        new_rank += s->cells[i] < to;
    }
    new_rank -= from < to;
    BY_WIDTH(s->p.format.words, key_copy, child, key);
    move_ranked_slider(&s->p, child, from, to, rank, new_rank);
    return DIRECTIONS * new_rank + (port % DIRECTIONS ^ 1);
}

SB_INLINE void note_goal(placing_search *s, int cell, sb_cost cost, size_t number) {
    if (SB_RARELY(cell == s->p.centre) && cost < s->best) {
        s->best = cost;
        s->goal = number;
    }
}

// Takes the ports of a cell that it makes cheaper, or that wait at its cost. False if none is so.
SB_INLINE bool take_ports(placing_search *s, size_t number, slide_stop stop, unsigned swaps) {
    bool any = false;
    int cell = stop_cell(&s->p, stop);
    unsigned cost = note_of(stop);
    for (; swaps != 0; swaps &= swaps - 1) {
        size_t move = lowest_bit(swaps);
        int slider = cell + stride_of(&s->p, move);
        size_t port = DIRECTIONS * (size_t)s->rank_at[slider] + move;
        port_mark *mark = &marks_of(s, number)[port];
        if (*mark > 2 * cost) {
            bool was_arrival = *mark == 2 * cost + 1;
            *mark = (port_mark)(2 * cost);
            any = true;
            size_t index = s->arrivals.count;
            if (!was_arrival) {
                uint64_t *child = s->arrivals.keys + index * s->p.format.words;
                size_t arrival = swap(s, port, sb_store_key(&s->placings, number), child);
                s->arrivals.states[index].cost = cost + 1;
                s->arrivals.states[index].parent = (uint32_t)arrival;
                s->players[s->arrivals.count++] = (uint16_t)slider;
            }
        }
    }
    return any;
}

// Queues the arrivals that make their ports cheaper.
static bool take_arrivals(placing_search *s) {
    sb_block *block = &s->arrivals;
    size_t words = s->p.format.words;
    size_t known = s->placings.count;
    uint32_t numbers[SB_BLOCK_STATES];
    s->run->generated += block->count;
    if (!sb_store_add_all(&s->placings, block->keys, block->count, numbers)) {
        return false;
    }
    if (s->placings.count * s->ports >= UINT32_MAX) {
        s->run->failure = SB_MEMOUT;
        return false;
    }
    for (; known < s->placings.count; known++) {
        memset(marks_of(s, known), UINT8_MAX, s->ports * sizeof(port_mark));
    }
    size_t kept = 0;
    for (size_t i = 0; i < block->count; i++) {
        sb_state state = block->states[i];
        port_mark *mark = &marks_of(s, numbers[i])[state.parent];
        if (*mark / 2 > state.cost) {
            *mark = (port_mark)(2 * state.cost + 1);
            note_goal(s, s->players[i], state.cost, numbers[i]);
            block->states[kept] =
                (sb_state){state.cost, .parent = numbers[i] * (uint32_t)s->ports + state.parent,
                           .history = 1 + (state.parent % DIRECTIONS ^ 1)};
            BY_WIDTH(words, key_copy, block->keys + kept * words, block->keys + i * words);
            block->keys[kept++ * words] |= s->players[i];
        }
    }
    block->count = 0;
    s->problem->estimate(s->problem, block->keys, block->states, kept, SB_NEVER);
    for (const sb_state *state = block->states; state < block->states + kept; state++) {
        sb_rank rank = {state->cost + state->estimate, -state->cost};
        if (rank.priority < s->best && !queue_push(&s->open, rank, state->parent)) {
            return false;
        }
    }
    return true;
}

// Counts an expansion, and slides from the cell while that reaches ports that it can take.
static bool expand(placing_search *s, size_t number, int cell, unsigned cost) {
    if (run_claim(s->run, 1) == 0 || (cost > MOST_COST && !sb_run_overflow(s->run, MOST_COST))) {
        return false;
    }
    for (size_t next = 0, count = begin_slides(s, cell, cost); next < count; next++) {
        slide_stop stop = s->stops[next];
        note_goal(s, stop_cell(&s->p, stop), note_of(stop), number);
        unsigned swaps = swaps_along(s, line_of(stop), across_of(stop)) |
                         swaps_along(s, across_of(stop), line_of(stop));
        if (swaps == 0 || take_ports(s, number, stop, swaps)) {
            count = turn_at(s, count, stop);
        }
        if (SB_RARELY(s->arrivals.count >= BLOCK_ARRIVALS) && !take_arrivals(s)) {
            return false;
        }
    }
    flip_sliders(s);
    return true;
}

static bool find_goal(placing_search *s) {
    const uint64_t *start = s->problem->start;
    key_copy(s->arrivals.keys, start, s->p.format.words);
    s->arrivals.keys[0] &= ~s->p.cell_mask;
    if (sb_store_add(&s->placings, s->arrivals.keys) == SB_ABSENT) {
        return false;
    }
    memset(marks_of(s, 0), UINT8_MAX, s->ports * sizeof(port_mark));
    lay_out(s, 0);
    bool going = expand(s, 0, player_of(&s->p, start), 0);
    while (going && take_arrivals(s)) {
        if (s->open.least.priority >= s->best) {
            return true;
        }
        sb_note_least_cost(s->run, s->open.least.priority);
        // A batch mixes priorities, which fills the lanes of `reach` and wastes few expansions.
        uint32_t ports[BATCH];
        size_t wanted = min_size(1 + s->run->expanded / 8, BATCH);
        size_t count = sb_queue_take(&s->open, s->best - 1, wanted, ports);
        uint32_t numbers[BATCH] = {0};
        for (size_t i = 0; i < count; i++) {
            numbers[i] = ports[i] / (uint32_t)s->ports;
            ports[i] %= (uint32_t)s->ports;
            __builtin_prefetch(sb_store_key(&s->placings, numbers[i]));
            __builtin_prefetch(&marks_of(s, numbers[i])[ports[i]]);
        }
        for (size_t i = 0; going && i < count; i++) {
            port_mark mark = marks_of(s, numbers[i])[ports[i]];
            if ((mark & 1) != 0) {
                lay_out(s, numbers[i]);
                going = expand(s, numbers[i], port_cell(s, ports[i]), mark / 2U);
            }
        }
    }
    return false;
}

// The move that leads to a stop from an earlier one, or DIRECTIONS if none does.
static sb_move move_between(const placing_search *s, slide_stop from, slide_stop to) {
    unsigned line = line_of(to);
    if (note_of(from) + 1 != note_of(to) || (line != line_of(from) && line != across_of(from))) {
        return DIRECTIONS;
    }
    unsigned across = line ^ line_of(from) ^ across_of(from);
    bool is_up = across_of(to) > across;
    unsigned end = is_up ? slide_up(s->lines[line], across, bit_at((size_t)s->p.side - 1))
                         : slide_down(s->lines[line], across);
    return (sb_move)(end == across_of(to) ? move_down(line) + is_up : DIRECTIONS);
}

// Writes the slides from one cell to another at their places among the moves, if they are in time.
static bool write_slides(placing_search *s, int cell, unsigned cost, int end, unsigned arrival,
                         sb_move *moves) {
    size_t next = 0;
    size_t count = begin_slides(s, cell, cost);
    while (next < count && stop_cell(&s->p, s->stops[next]) != end) {
        count = turn_at(s, count, s->stops[next++]);
    }
    if (next == count || note_of(s->stops[next]) != arrival) {
        return false;
    }
    for (slide_stop to = s->stops[next]; next-- > 0;) {
        sb_move move = move_between(s, s->stops[next], to);
        if (move != DIRECTIONS) {
            moves[note_of(to) - 1] = move;
            to = s->stops[next];
        }
    }
    return true;
}

// No links are kept. Each step back looks for a swap that arrives in time to slide to the cell.
static void write_moves(placing_search *s, sb_move *moves) {
    size_t number = s->goal;
    int cell = s->p.centre;
    unsigned cost = (unsigned)s->best;
    for (bool at_start = false; !at_start; flip_sliders(s)) {
        lay_out(s, number);
        int start = player_of(&s->p, s->problem->start);
        at_start = number == 0 && write_slides(s, start, 0, cell, cost, moves);
        for (size_t arrival = 0; !at_start && arrival < s->ports; arrival++) {
            unsigned arrived = marks_of(s, number)[arrival] / 2U;
            if (arrived > cost) {
                continue;
            }
            size_t left = swap(s, arrival, sb_store_key(&s->placings, number), s->arrivals.keys);
            uint32_t before = sb_store_find(&s->placings, s->arrivals.keys);
            if (before != SB_ABSENT && marks_of(s, before)[left] / 2U + 1 == arrived &&
                write_slides(s, port_cell(s, arrival), arrived, cell, cost, moves)) {
                moves[arrived - 1] = left % DIRECTIONS;
                number = before;
                cell = s->cells[arrival / DIRECTIONS];
                cost = arrived - 1;
                break;
            }
        }
    }
}

extern const sb_solver_spec sb_placings;

static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    (void)context;
    placing_search s;
    s.run = run;
    s.problem = problem;
    puzzle_open(&s.p, run, s.arrivals.keys);
    s.ports = DIRECTIONS * s.p.format.sliders;
    s.placings = sb_store_open(run, problem->key_words, s.p.format.sliders);
    s.open = sb_queue_open(run);
    s.best = SB_NEVER;
    s.goal = 0;
    s.arrivals.count = 0;
    memset(s.lines, 0, sizeof s.lines);
    sb_status status = !find_goal(&s)      ? sb_failure(run)
                       : s.best < SB_NEVER ? SB_SOLVED
                                           : SB_UNSOLVABLE;
    sb_move *moves = status == SB_SOLVED ? sb_solution(run, (int)s.best) : NULL;
    if (moves != NULL) {
        write_moves(&s, moves);
    }
    sb_note_stored(run, s.placings.count);
    sb_queue_close(&s.open);
    sb_store_close(&s.placings);
    return status == SB_SOLVED && moves == NULL ? SB_MEMOUT : status;
}

const sb_solver_spec sb_placings = {
    .name = "placings",
    .summary = "A* with one entry in its store for each placing of the sliders",
    .domain = "slider",
    .traits = SB_INFORMED | IN_BATCHES,
    .search = search,
};
