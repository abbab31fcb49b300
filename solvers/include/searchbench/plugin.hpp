// Writing a solver in C++17.
//
//     sb_status search(sb_run *run, const sb_problem &problem, const sb_context &context) {...}
//     SB_SOLVERS(sb::solver<search>("mine", "what it is", SB_INFORMED | SB_COSTS));
//
// A limit is thrown, so destructors do the freeing, and no exception reaches the program. Memory on
// the default heap is counted too, but is weighed only between expansions. sb::Allocator is exact.
#ifndef SEARCHBENCH_PLUGIN_HPP
#define SEARCHBENCH_PLUGIN_HPP

#include "containers.h"

#include <exception>
#include <iterator>
#include <new>
#include <vector>

namespace sb {

struct LimitMet {};

// Takes the result of one of our functions that can meet a limit.
inline void check(bool going) {
    if (!going) {
        throw LimitMet{};
    }
}

// Counted memory for the standard containers.
template <class T> struct Allocator {
    using value_type = T;
    sb_run *run; // NOLINT(misc-non-private-member-variables-in-classes): for the other types

    Allocator(sb_run *owner) : run(owner) {}
    template <class U> Allocator(const Allocator<U> &other) : run(other.run) {}

    T *allocate(size_t count) {
        void *block = sb_alloc(run, count * sizeof(T)); // NOLINT(bugprone-sizeof-expression)
        check(block != nullptr);
        return static_cast<T *>(block);
    }
    void deallocate(T *block, size_t count) {
        sb_free(run, block, count * sizeof(T)); // NOLINT(bugprone-sizeof-expression)
    }
    template <class U> bool operator==(const Allocator<U> &other) const {
        return run == other.run;
    }
    template <class U> bool operator!=(const Allocator<U> &other) const {
        return run != other.run;
    }
};

template <class T> using Vector = std::vector<T, Allocator<T>>;

// One of containers.h's structs that closes itself: sb::Queue open{sb_queue_open(run)};
template <class T, void (*close)(T *)> struct Closing : T {
    explicit Closing(const T &opened) : T(opened) {}
    Closing(const Closing &) = delete;
    Closing &operator=(const Closing &) = delete;
    ~Closing() {
        close(this);
    }
};

using Store = Closing<sb_store, sb_store_close>;
using Queue = Closing<sb_queue, sb_queue_close>;
using Frontier = Closing<sb_frontier, sb_frontier_close>;

using Search = sb_status(sb_run *run, const sb_problem &problem, const sb_context &context);

// Any other exception ends the run as crashed, with its text as the note.
template <Search *search>
sb_status guarded(sb_run *run, const sb_problem *problem, const sb_context *context) noexcept {
    try {
        return search(run, *problem, *context);
    } catch (const LimitMet &) {
        return sb_failure(run);
    } catch (const std::bad_alloc &) {
        return SB_MEMOUT;
    } catch (const std::exception &error) {
        return sb_crash(run, error.what());
    } catch (...) {
        return sb_crash(run, "it threw something that is no std::exception");
    }
}

// `parameters` and `counters` are as in an sb_solver_spec, whose other members can be set later.
template <Search *search>
constexpr sb_solver_spec solver(const char *name, const char *summary, unsigned traits,
                                const sb_parameter *parameters = nullptr,
                                const char *const *counters = nullptr,
                                double (*bound)(const double *) = nullptr) noexcept {
    sb_solver_spec spec{};
    spec.name = name;
    spec.summary = summary;
    spec.traits = traits;
    spec.parameters = parameters;
    spec.counters = counters;
    spec.bound = bound;
    spec.search = guarded<search>;
    return spec;
}

} // namespace sb

// Defines the plugin's one symbol, for one solver or several.
#define SB_SOLVERS(...)                                                                            \
    static const sb_solver_spec searchbench_solvers[] = {__VA_ARGS__};                             \
    const sb_plugin2 searchbench_plugin2 = {SB_PLUGIN2_ABI,                                        \
                                            sizeof(sb_solver_spec),                                \
                                            sizeof(sb_heuristic_spec),                             \
                                            searchbench_solvers,                                   \
                                            std::size(searchbench_solvers),                        \
                                            nullptr,                                               \
                                            0}

#endif
