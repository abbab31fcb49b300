// stopwatch REPORT COMMAND: runs COMMAND and writes "CPU_S WALL_S PEAK_RSS_KIB" to the file REPORT.
//
// scripts/versus builds and calls this. A child's peak RSS starts at the size of the process that
// forked it, and a shell would add its own CPU time, so this program is tiny and uses no shell.
#include "../base/clock.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

enum { CANNOT_MEASURE = 125, CANNOT_START = 127, SIGNALLED = 128 };

int main(int argc, char **argv) {
    wordexp_t words;
    if (argc != 3 || wordexp(argv[2], &words, WRDE_NOCMD) != 0 || words.we_wordc == 0) {
        fputs("not a simple command; put pipes and redirections inside sh -c '...'\n", stderr);
        return CANNOT_MEASURE;
    }
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        execvp(words.we_wordv[0], words.we_wordv);
        perror(words.we_wordv[0]);
        _exit(CANNOT_START);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
        perror("stopwatch");
        return CANNOT_MEASURE;
    }
    double wall = now() - start;
    double cpu = cpu_seconds_of(&usage);
    wordfree(&words);

    FILE *report = fopen(argv[1], "w");
    if (!report || fprintf(report, "%.6f %.6f %ld\n", cpu, wall, usage.ru_maxrss) < 0 ||
        fclose(report) != 0) {
        perror(argv[1]);
        return CANNOT_MEASURE;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
}
