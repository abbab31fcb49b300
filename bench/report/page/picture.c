// A chapter's summary as a row of bars for each solver. It is plain HTML, so that it needs neither
// gnuplot nor a script, and fits any screen.
#include "report/page/page.h"

#include "report/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_STEPS 4
#define LEAST_SPAN 2 // The greatest ratio of a ruler over its least.

// Ratios on a logarithmic scale, with a tick at each power of `step`.
typedef struct ruler {
    double least, most, step;
} ruler;

static ruler fit_ruler(const chapter *c, metric m) {
    ruler scale = {1, 1, 2};
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        ratio r = c->overview[rank].ratios[m];
        scale.least = fmin(scale.least, fmin(r.value, r.low));
        scale.most = fmax(scale.most, fmax(r.value, r.high));
    }
    scale.least = fmax(scale.least, 1e-30);
    scale.most = fmin(fmax(scale.most, LEAST_SPAN * scale.least), 1e30);
    while (pow(scale.step, MAX_STEPS) < scale.most / scale.least) {
        scale.step = scale.step < 4 ? 4 : scale.step < 10 ? 10 : 10 * scale.step;
    }
    return scale;
}

static double percent_across(ruler scale, double factor) {
    return 100 * log(factor) / log(scale.most / scale.least);
}

static double percent_along(ruler scale, double value) {
    return fmin(fmax(percent_across(scale, value / scale.least), 0), 100);
}

static void write_span(FILE *out, const char *name, ruler scale, double from, double to) {
    double left = percent_along(scale, fmin(from, to));
    fprintf(out, "<i class=\"%s\" style=\"left:%.1f%%;width:%.1f%%\"></i>", name, left,
            percent_along(scale, fmax(from, to)) - left);
}

static void write_ruler(FILE *out, const char *title, ruler scale) {
    fprintf(out, "<div class=\"gauge\"><span>%s</span><span class=\"ruler\">", title);
    for (int power = (int)ceil(log(scale.least) / log(scale.step));
         pow(scale.step, power) <= scale.most; power++) {
        double value = pow(scale.step, power);
        fprintf(out, "<i style=\"left:%.1f%%\">%s%s×</i>", percent_along(scale, value),
                power < 0 ? "1/" : "",
                tick_quantity(power < 0 ? round(1 / value) : value, UNIT_ROUGH_COUNT).text);
    }
    fputs("</span></div>", out);
}

static void write_gauge(FILE *out, const chapter *c, size_t rank, metric m, ruler scale) {
    const study_metric *shown = metric_of(c->study, m);
    const overview_row *row = &c->overview[rank];
    ratio r = row->ratios[m];
    short_text median = quantity(row->medians[m], shown->unit);
    write_element(out, "<div class=\"gauge\" data-tip=\"", ranked_solver(c, rank)->name, "\n");
    fprintf(out, "median %s: %s\n%s", shown->label,
            isinf(row->medians[m]) ? "unfinished" : median.text, ratio_text(r).text);
    write_element(out, " that of ", c->puzzle->solvers[c->reference].name, "");
    fprintf(out, "\nover %s instance%s that both finished\"><span><b>%s</b> %s</span>",
            count_text(r.count).text, plural(r.count), median.text,
            isnan(r.value) ? "" : quantity(r.value, UNIT_RATIO).text);
    fprintf(out, "<span class=\"track\" style=\"--one:%.1f%%;--step:%.1f%%\">",
            percent_along(scale, 1), percent_across(scale, scale.step));
    if (!isnan(r.value)) {
        bool whole = c->standings[rank].finished == c->standings[rank].attempted;
        write_span(out, whole ? "bar" : "bar partial", scale, 1, r.value);
        if (!isnan(r.low)) {
            write_span(out, "interval", scale, r.low, r.high);
        }
        write_span(out, "dot", scale, r.value, r.value);
    }
    fputs("</span></div>", out);
}

static void write_finished(FILE *out, const standing *place, const overview_row *row) {
    fprintf(out,
            "<div class=\"finished\"><span class=\"meter\"><i style=\"width:%.1f%%\"></i></span>%s "
            "of %s",
            100 * (double)place->finished / (double)place->attempted,
            count_text(place->finished).text, count_text(place->attempted).text);
    for (run_status status = 0; status < STATUS_COUNT; status++) {
        size_t count = status_finished(status) ? 0 : row->statuses[status];
        if (count > 0) {
            fprintf(out, " <em>%s %s%s</em>", count_text(count).text, status_names[status],
                    status >= STATUS_UNKNOWN ? "" : plural(count));
        }
    }
    fputs("</div>", out);
}

static void write_row(FILE *out, const chapter *c, size_t rank, const ruler scales[2]) {
    const study_solver *solver = ranked_solver(c, rank);
    fprintf(out,
            "<div class=\"row\" data-owner=\"%" PRIu32 "\" style=\"--c:%s\"><div class=\"name\">",
            solver->number + 1, numbered_style(solver->number).colour);
    write_solver_name(out, solver);
    if (c->standings[rank].unsound) {
        fputs(" <small class=\"bad\">wrong or disputed</small>", out);
    } else if (c->standings[rank].bounded) {
        fputs(" <small>not optimal</small>", out);
    }
    if (c->overview[rank].disk > 0 && isfinite(c->overview[rank].disk)) {
        fprintf(out, " <small>%s on disk</small>",
                quantity(c->overview[rank].disk, UNIT_BYTES).text);
    }
    fputs("</div>", out);
    write_finished(out, &c->standings[rank], &c->overview[rank]);
    for (metric m = METRIC_TIME; m <= METRIC_MEMORY; m++) {
        write_gauge(out, c, rank, m, scales[m]);
    }
    fputs("</div>\n", out);
}

static void write_picture(FILE *out, const chapter *c) {
    const ruler scales[] = {fit_ruler(c, METRIC_TIME), fit_ruler(c, METRIC_MEMORY)};
    fputs("<div class=\"picture\"><div class=\"row head\"><div class=\"name\">Solver</div>"
          "<div class=\"finished\">Finished</div>",
          out);
    write_ruler(out, c->study->options.cpu_time ? "CPU time" : "Time", scales[METRIC_TIME]);
    write_ruler(out, "Memory", scales[METRIC_MEMORY]);
    fputs("</div>\n", out);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        if (c->standings[rank].attempted > 0) {
            write_row(out, c, rank, scales);
        }
    }
    write_element(
        out, "</div>\n<p class=\"note\">Medians, and geometric mean ratios over ",
        c->puzzle->solvers[c->reference].name,
        " with 95% intervals; further left is better. A hatched bar leaves unfinished runs out.");
    fprintf(out, "%s</p>\n", tables_remark(c));
}

void write_solver_name(FILE *out, const study_solver *solver) {
    series_style style = numbered_style(solver->number);
    fprintf(out, "<svg class=\"marker%s\" style=\"--c:%s\"><path d=\"M6 6%s\"/></svg>",
            style.marker % 2 == 1 ? " filled" : "", style.colour, marker_outline(style.marker));
    for (const char *at = solver->name; *at != '\0';) { // A line may break after each part of it.
        size_t length = strcspn(at, ":+@");
        g_autofree char *part = g_strndup(at, length + (at[length] != '\0'));
        at += strlen(part);
        write_element(out, strlen(part) < 24 ? "<span class=\"word\">" : "<span>", part, "</span>");
    }
}

void write_sentences(FILE *out, const text_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        write_element(out, i == 0 ? "<ul><li>" : "<li>", list->items[i],
                      i + 1 == list->count ? "</li></ul>\n" : "</li>\n");
    }
}

void write_answer(FILE *out, const chapter *c) {
    write_sentences(out, &c->verdict);
    if (!c->study->is_stress) {
        write_picture(out, c);
    }
}
