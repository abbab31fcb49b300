// Writing and reading the rows of runs.csv.
#include "results/record.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>
#include <stdlib.h>

#define HEADER "domain,corpus,instance,solver,repeat,status,stored,wall_s\n"

// What a reader saw, with the last row written out again.
typedef struct seen {
    bool accepted;
    size_t rows;
    row_reader reader;
    sb_error error;
    char solver[64];
    char last[1024];
    char extras[256]; // As NAME=TEXT, with a space after each.
    run_record record;
} seen;

static bool remember(const void *row, void *context, sb_error *error) {
    (void)error;
    seen *s = context;
    s->rows++;
    s->record = *(const run_record *)row;
    snprintf(s->solver, sizeof s->solver, "%s", s->record.id.solver);
    const extra_cells *extras = &s->record.extras;
    char *end = s->extras;
    for (size_t i = 0; i < extras->count; i++) {
        end += sprintf(end, "%s=%s ", extras->names[i], extras->texts[i]);
    }
    s->record.extras.count = 0;
    s->last[row_format(&record_layout, &s->record, s->last)] = '\0';
    return true;
}

static void read_bytes(seen *s, const char *text, size_t length, bool require_line_end) {
    *s = (seen){.reader = {.visit = remember, .context = s, .require_line_end = require_line_end}};
    FILE *in = fmemopen((void *)text, length, "r");
    s->accepted = rows_read(&record_layout, in, &s->reader, &s->error);
    fclose(in);
}

static size_t write_file(char *file, const char *solver) {
    run_record record = record_blank((run_id){"gap", "a.gap", 12, solver, 1}, STATUS_SOLVED);
    record.length = 0;
    record.stored = 9876543210;
    record.wall_s = 1.9999999996;
    record.cpu_s = 0.000000042;
    record.kept = "1,2,";
    char *names = header_format(&record_layout, NULL, 0);
    size_t header = (size_t)(stpcpy(file, names) - file);
    free(names);
    size_t row = row_format(&record_layout, &record, file + header);
    assert_true(row <= row_size_bound(&record_layout, &record));
    file[header + row] = '\0';
    return header;
}

static void unknown_is_empty_and_times_keep_nanoseconds(void **state) {
    (void)state;
    char file[2048];
    assert_string_equal(file + write_file(file, "astar"),
                        "gap,a.gap,12,astar,1,solved,0,,,,,,,9876543210,,,2.000000000,0.000000042,"
                        ",,,,,,,,,,,,,,,,,,,,,\"1,2,\"\n");
}

static void names_survive_and_never_start_a_formula(void **state) {
    (void)state;
    const char *names[] = {"a,b", "say \"x\"", "=1+1", "'=1+1", "'quoted'", "-x",        "@x",
                           "+x",  " padded ",  "a\nb", "a;b",   "`x`<b>_",  "größe λ 日"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char file[2048];
        const char *row = file + write_file(file, names[i]);
        const char *cell = row + strlen("gap,a.gap,12,");
        assert_null(strchr("=+-@", cell[*cell == '"']));
        seen s;
        read_bytes(&s, file, strlen(file), true);
        assert_true(s.accepted && s.reader.appendable);
        assert_string_equal(s.solver, names[i]);
        assert_string_equal(s.last, row);
    }
}

static void a_cut_at_any_byte_leaves_whole_rows(void **state) {
    (void)state;
    char file[2048];
    size_t header = write_file(file, "é,\"x\"");
    for (size_t cut = 1; cut < strlen(file); cut++) {
        seen s;
        read_bytes(&s, file, cut, true);
        assert_true(s.accepted);
        assert_int_equal(s.rows, 0);
        assert_int_equal(s.reader.whole_bytes, cut < header ? 0 : header);
        assert_int_equal(s.reader.torn_line, cut < header ? 1 : cut == header ? 0 : 2);
        if (cut > header && file[cut - 1] != ',') {
            read_bytes(&s, file, cut, false);
            assert_true(s.accepted);
            assert_int_equal(s.rows, cut == strlen(file) - 1);
            assert_int_equal(s.reader.torn_line, s.rows == 1 ? 0 : 2);
        }
    }
}

static void saved_again_reads_the_same(void **state) {
    (void)state;
    const char *files[] = {
        HEADER "gap,a,1,x,1,solved,12000,0.000015\n",
        HEADER "gap,a,1,x,1,solved,12000,0.000015",
        HEADER "gap,a,1,x,1,solved,12000,0.000015\n  ",
        BYTE_ORDER_MARK "\r\n" HEADER
                        "\r\n,,,,,,,\r\ngap, a ,1.0,\"x\",1,Solved,1.2E+04,1.5E-05\r\n",
        "domain,corpus,instance,solver,repeat,status,stored,wall_s\rgap,a,1,x,1,solved,12000,1.5e-"
        "5\r",
        "domain,corpus,instance,solver,repeat,status,stored,wall_s\rgap,a,2,x,1,solved,1,1\r"
        "gap,a,1,x,1,solved,12000,1.5e-5",
        "Wall S;mine;stored;status;repeat;solver;instance;corpus;domain\n"
        "0,000015;a,b;12000;solved;1;x;1;a;gap\n",
        "domain\tcorpus\tinstance\tsolver\trepeat\tstatus\tlength\tstored\twall_s\n"
        "gap\ta\t1\tx\t1\tsolved\t\t12000\t0.000015\n",
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        seen s;
        read_bytes(&s, files[i], strlen(files[i]), false);
        assert_true(s.accepted && !s.reader.appendable && s.reader.torn_line == 0);
        assert_string_equal(
            s.last, "gap,a,1,x,1,solved,,,,,,,,12000,,,0.000015000,,,,,,,,,,,,,,,,,,,,,,,\n");
    }
}

static void other_columns_are_given_by_name(void **state) {
    (void)state;
    const char file[] = "domain;corpus;instance;solver;repeat;status;PARAM_W;mine;mine;;counter_N\n"
                        "gap;a;1;x;1;solved;1,5;1,5;b;c;-3\n";
    seen s;
    read_bytes(&s, file, strlen(file), false);
    assert_string_equal(s.extras, "param_w=1.5 mine=1,5 mine#9=b #10=c counter_N=-3 ");
}

static void bad_files_get_a_line_and_a_cause(void **state) {
    (void)state;
    const struct {
        const char *text;
        size_t line;
        const char *cause;
    } cases[] = {
        {"My results\n" HEADER, 1, "no column is named domain"},
        {"param_w,PARAM_W," HEADER, 1, "two columns are named param_w"},
        {"bound," HEADER "0.5,gap,a,1,x,1,solved,1,1\n", 2, "bound holds '0.5'"},
        {"domain,corpus,instance,solver,repeat,status\r\rgap,a,1,x,1,won\r", 3, "unknown status"},
        {"stored," HEADER, 1, "two columns are named stored"},
        {HEADER "gap,a,1,x,1,solved,1\n", 2, "7 cells and the header has 8"},
        {HEADER "gap,a,1,x,1,solved,1,0,5\n", 2, "9 cells"},
        {HEADER "\ngap,a,1,x,1,won,1,1\n", 3, "unknown status 'won'"},
        {HEADER "gap,a,,x,1,solved,1,1\n", 2, "instance is empty"},
        {HEADER "gap,a,1,x,1,solved,12.000,1\n", 2, "stored holds '12.000'"},
        {HEADER "gap,a,1,x,1,solved,\"12,000\",1\n", 2, "stored holds '12,000'"},
        {HEADER "gap,a,1,x,1,solved,1,-1\n", 2, "wall_s holds '-1'"},
        {HEADER "gap,a,1,x,1,solved,1,nan\n", 2, "wall_s holds 'nan'"},
        {HEADER "gap,a,1,x,1,solved,1,1\ngap,a,2,x,1,solved,1,abc", 3, "wall_s holds 'abc'"},
        {HEADER "gap,a,1,caf\xE9,1,solved,1,1\n", 2, "not UTF-8"},
        {HEADER "gap,a,1,\"x,1,solved,1,1\ngap,a,2,x,1,solved,1,1\n", 2, "never closed"},
        {HEADER "gap,a,1,\"x,1,solved,1,1\ngap,a,2,x,1,solved,1,1", 2, "never closed"},
        {HEADER "gap,a,1,\"x,1,solved,1,1\n", 2, "never closed"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        seen s;
        read_bytes(&s, cases[i].text, strlen(cases[i].text), false);
        assert_false(s.accepted);
        assert_int_equal(s.error.line, cases[i].line);
        assert_non_null(strstr(s.error.cause, cases[i].cause));
    }
}

static void a_nul_byte_is_refused_unless_it_ends_the_file(void **state) {
    (void)state;
    static const char within[] = HEADER "gap,a,1,x,1,solved,12\0003,1\n";
    static const char after_a_crash[] = HEADER "gap,a,1,x,1,solved,1,1\ngap,a,2,x,1,solved,1,1\0\0";
    seen s;
    read_bytes(&s, within, sizeof within - 1, false);
    assert_false(s.accepted);
    read_bytes(&s, after_a_crash, sizeof after_a_crash - 1, false);
    assert_true(s.accepted);
    assert_int_equal(s.rows, 1);
    assert_int_equal(s.reader.torn_line, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unknown_is_empty_and_times_keep_nanoseconds),
        cmocka_unit_test(names_survive_and_never_start_a_formula),
        cmocka_unit_test(a_cut_at_any_byte_leaves_whole_rows),
        cmocka_unit_test(saved_again_reads_the_same),
        cmocka_unit_test(other_columns_are_given_by_name),
        cmocka_unit_test(bad_files_get_a_line_and_a_cause),
        cmocka_unit_test(a_nul_byte_is_refused_unless_it_ends_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
