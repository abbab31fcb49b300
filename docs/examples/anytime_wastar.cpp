// A solver plugin in C++: anytime weighted A* (Hansen and Zhou, 2007). It goes on after each
// solution, drops every state that cannot lead to a cheaper one, and is optimal if it finishes.
//
//     c++ -O2 -shared -fPIC $(pkg-config --cflags searchbench) anytime_wastar.cpp -o awastar.so
//     searchbench run --out mine --plugin ./awastar.so --solvers awastar:w=3,arastar boards.tiles
#include <searchbench/plugin.hpp>

namespace {

enum { WEIGHT };
enum { SOLUTIONS };

sb_status search(sb_run *run, const sb_problem &problem, const sb_context &context) {
    sb::Frontier states{sb_frontier_open(run, &problem)};
    sb::Queue open{sb_queue_open(run)};
    sb::Vector<sb_cost> estimates(run); // By the numbers of the states.
    sb_cost best = SB_NEVER;
    sb_block block;
    sb::check(sb_frontier_start(&states, &block));
    for (;;) {
        // The block holds the children that are new, or cheaper than before.
        for (size_t i = 0; i < block.count; i++) {
            const sb_state &child = block.states[i];
            uint32_t number = child.cost + child.estimate < best
                                  ? sb_frontier_add(&states, &block, i)
                                  : SB_ABSENT;
            if (number == SB_ABSENT) {
                continue;
            }
            if (child.is_goal) {
                sb::check(sb_frontier_solution(&states, number) == SB_SOLVED);
                best = sb_announce_solution(run);
                context.counters[SOLUTIONS]++;
                continue;
            }
            estimates.resize(states.store.count);
            estimates[number] = child.estimate;
            auto weighted = sb_cost(context.parameters[WEIGHT] * double(child.estimate));
            sb::check(sb_queue_push(&open, {child.cost + weighted, -child.cost}, number));
        }
        sb_note_stored(run, states.store.count);
        uint32_t next = 0;
        do {
            if (!sb_frontier_skip_closed(&states, &open)) {
                return best != SB_NEVER ? SB_SOLVED : SB_UNSOLVABLE;
            }
            next = sb_queue_pop(&open);
        } while (sb_frontier_cost(&states, next) + estimates[next] >= best);
        sb::check(sb_frontier_expand(&states, &next, 1, &block));
    }
}

const sb_parameter parameters[] = {{"w", "the heuristic's weight", SB_REAL, 1, 100, 3, nullptr},
                                   {}};
const char *const counters[] = {"solutions", nullptr};

} // namespace

SB_SOLVERS(sb::solver<search>("awastar", "anytime weighted A*", SB_INFORMED | SB_COSTS | SB_PRUNED,
                              parameters, counters));
