#include "shim.h"

#include <benchmark/benchmark.h>
#include <cstdarg>
#include <cstdio>
#include <vector>

struct micro_state {
    benchmark::State &state;
};

void micro_register(micro_function *function, const void *argument, size_t argument_bytes,
                    const char *name, ...) {
    char text[256];
    va_list values;
    va_start(values, name);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): va_start is just above
    std::vsnprintf(text, sizeof text, name, values);
    va_end(values);
    const char *bytes = static_cast<const char *>(argument);
    auto body = [function,
                 copy = std::vector<char>(bytes, bytes + argument_bytes)](benchmark::State &state) {
        micro_state wrapped{state};
        function(&wrapped, copy.data());
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's register owns it
    benchmark::RegisterBenchmark(text, body)->Unit(benchmark::kMicrosecond)->UseRealTime();
}

int micro_run(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return matched > 0 ? 0 : 2;
}

bool micro_keep_running(micro_state *state) {
    return state->state.KeepRunning();
}

void micro_report(micro_state *state, double states, double bytes) {
    state->state.counters["states_per_second"] =
        benchmark::Counter(states, benchmark::Counter::kIsIterationInvariantRate);
    state->state.counters["bytes_per_state"] = bytes / states;
}

void micro_keep(const void *result) {
    benchmark::DoNotOptimize(result);
    benchmark::ClobberMemory();
}
