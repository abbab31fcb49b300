// Finds the command and hands it the rest of the command line.
#include "base/messages.h"
#include "base/stop.h"
#include "cli/commands.h"
#include "process/exchange.h"

#include <argp.h>
#include <searchbench/search.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary; // NULL for one that only the program itself starts.
} command;

static const command commands[] = {
    {"solve", solve_command, "Answer each instance of a file"},
    {"run", run_command, "Run solvers x instances x repeats into a result folder"},
    {"rerun", rerun_command, "Repeat an experiment from its result folder alone"},
    {"stress", stress_command, "Find how each solver's memory grows, and where it gives out"},
    {"generate", generate_command, "Write random instances, of a chosen difficulty if need be"},
    {"enumerate", enumerate_command, "Count the states at each distance"},
    {"report", report_command, "Write a page, plots and tables from a result folder"},
    {"compare", compare_command, "Say what changed between two result folders"},
    {"merge", merge_command, "Join the shards of an experiment"},
    {"check-heuristic", check_heuristic_command, "Find where a heuristic overestimates"},
    {"list", list_command, "Name the puzzles, solvers and heuristics"},
    {GUARD_COMMAND, guard_command, NULL},
    {WORKER_COMMAND, worker_command, NULL},
};
static const size_t command_count = sizeof commands / sizeof *commands;

static void print_help(FILE *out) {
    fputs("Usage: searchbench COMMAND [OPTION...]\n"
          "Benchmark and research harness for puzzle search.\n\nCommands:\n",
          out);
    for (size_t i = 0; i < command_count; i++) {
        if (commands[i].summary) {
            fprintf(out, "  %-17s%s\n", commands[i].name, commands[i].summary);
        }
    }
    fputs("\n'searchbench COMMAND --help' gives a command's options.\n"
          "'searchbench --version' gives the version.\n\nExample:\n"
          "  searchbench generate --domain gap --size 7 --count 100 --seed 1 > deals.gap\n"
          "  searchbench run --out first deals.gap\n"
          "  searchbench report first\n",
          out);
}

static void print_version(FILE *out, struct argp_state *state) {
    (void)state;
    fprintf(out, "searchbench %s\n", sb_version());
}

static int dispatch(int argc, char **argv) {
    for (size_t i = 0; i < command_count; i++) {
        if (strcmp(argv[0], commands[i].name) == 0) {
            static char title[64];
            snprintf(title, sizeof title, "searchbench %s", commands[i].name);
            argv[0] = title;
            return commands[i].run(argc, argv);
        }
    }
    die(EXIT_USAGE, "unknown %s '%s'; 'searchbench --help' lists the commands",
        argv[0][0] == '-' ? "option" : "command", argv[0]);
}

typedef void early_function(int argc, char **argv, char **environment);
__attribute__((used, section(".preinit_array"))) static early_function *const before_libraries =
    openmp_drop_binding;

int main(int argc, char **argv) {
    argp_err_exit_status = EXIT_USAGE;
    argp_program_version_hook = print_version;
    signal(SIGXFSZ, SIG_IGN); // A limit on file size then fails a write, as a full disk does.
    sb_tables_watch(progress_table);
    explain_crashes();
    atexit(close_standard_output);

    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    const char *first = argv[1];
    if (strcmp(first, "help") == 0 && argc > 2) {
        return dispatch(2, (char *[]){argv[2], "--help", NULL});
    }
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        print_help(stdout);
        return EXIT_DONE;
    }
    if (strcmp(first, "--version") == 0 || strcmp(first, "-V") == 0) {
        print_version(stdout, NULL);
        return EXIT_DONE;
    }
    return dispatch(argc - 1, argv + 1);
}
