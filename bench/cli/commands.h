// The commands. Each parses its own arguments; argv[0] is "searchbench COMMAND".
#ifndef BENCH_CLI_COMMANDS_H
#define BENCH_CLI_COMMANDS_H

int solve_command(int argc, char **argv);
int run_command(int argc, char **argv);
int rerun_command(int argc, char **argv);
int report_command(int argc, char **argv);
int compare_command(int argc, char **argv);
int generate_command(int argc, char **argv);
int stress_command(int argc, char **argv);
int enumerate_command(int argc, char **argv);
int merge_command(int argc, char **argv);
int list_command(int argc, char **argv);
int check_heuristic_command(int argc, char **argv);

#endif
