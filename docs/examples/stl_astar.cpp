// A solver plugin in C++: the textbook's A*, on the standard containers and their default heap.
//
//     c++ -O2 -shared -fPIC $(pkg-config --cflags searchbench) stl_astar.cpp -o stl_astar.so
//     searchbench run --out mine --plugin ./stl_astar.so --solvers stl-astar,astar deals.gap
#include <searchbench/plugin.hpp>

#include <algorithm>
#include <map>
#include <queue>
#include <tuple>

namespace {

using Key = std::vector<uint64_t>;

struct Way {
    sb_cost cost;
    const Key *from;
};

struct Entry {
    sb_cost f;
    sb_cost g;
    const Key *key;
    bool is_goal;
};

// The least f first, and then the greatest g.
bool operator<(const Entry &a, const Entry &b) {
    return std::tie(b.f, a.g) < std::tie(a.f, b.g);
}

sb_status report(sb_run *run, const sb_problem &problem, const std::map<Key, Way> &ways,
                 const Key *goal) {
    sb::Vector<const uint64_t *> path(run);
    for (const Key *key = goal; key != nullptr; key = ways.at(*key).from) {
        path.push_back(key->data());
    }
    std::reverse(path.begin(), path.end());
    return sb_solution_through(run, &problem, path.data(), path.size());
}

sb_status search(sb_run *run, const sb_problem &problem, const sb_context & /*context*/) {
    std::map<Key, Way> ways = {
        {Key(problem.start, problem.start + problem.key_words), {0, nullptr}}};
    std::priority_queue<Entry> open;
    sb_block block;
    for (open.push({0, 0, &ways.begin()->first, false}); !open.empty();) {
        Entry best = open.top();
        open.pop();
        if (best.g > ways.at(*best.key).cost) {
            continue; // It has been queued again since, at a lower cost.
        }
        if (best.is_goal) {
            return report(run, problem, ways, best.key);
        }
        sb_note_least_cost(run, best.f);
        sb::check(sb_may_expand(run));
        sb_parent parent = {best.key->data(), nullptr, best.g, 0, 0};
        sb_count_generated(run, problem.expand(&problem, &parent, 1, &block));
        problem.estimate(&problem, block.keys, block.states, block.count, SB_NEVER);
        for (size_t i = 0; i < block.count; i++) {
            const sb_state &child = block.states[i];
            const uint64_t *words = block.keys + i * problem.key_words;
            auto &[key, way] =
                *ways.try_emplace(Key(words, words + problem.key_words), Way{SB_NEVER, nullptr})
                     .first;
            if (child.cost < way.cost && child.estimate != SB_NEVER) {
                way = {child.cost, best.key};
                open.push({child.cost + child.estimate, child.cost, &key, child.is_goal});
            }
        }
        sb_note_stored(run, ways.size());
    }
    return SB_UNSOLVABLE;
}

} // namespace

SB_SOLVERS(sb::solver<search>("stl-astar", "A* on std::map and std::priority_queue",
                              SB_INFORMED | SB_COSTS | SB_PRUNED));
