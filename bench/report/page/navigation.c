// The bar that stays in view, with the reader's choices; choices.js acts on them.
#include "report/page/sections.h"

#include "render/page/html_table.h"

#include <inttypes.h>

static void write_scopes(FILE *out, const chapter *c) {
    write_element(out, "<optgroup label=\"", c->puzzle->name, "\">");
    fprintf(out, "<option data-puzzle=\"%s\">", c->slug);
    write_element(out, "All of ", c->puzzle->name, "</option>");
    for (const scope *s = c->scopes; s < c->scopes + c->scope_count; s++) {
        fprintf(out, "<option data-puzzle=\"%s\" data-part=\"%zu\"", c->slug, s->part);
        if (s->corpus != NULL) {
            write_element(out, " data-corpus=\"", s->corpus, "\">");
            write_element(out, "", s->corpus, "</option>");
        } else {
            fprintf(out, " data-size=\"%.9g\">Size %.9g</option>", s->size, s->size);
        }
    }
    fputs("</optgroup>\n", out);
}

void write_navigation(FILE *out, const report *r) {
    const study *s = r->study;
    const chapter *end = r->chapters + s->puzzle_count;
    fputs("<nav><div class=\"links\"><a href=\"#answer\">Answer</a><a href=\"#setup\">Setup</a>",
          out);
    for (const chapter *c = r->chapters; c < end; c++) {
        fprintf(out, "<a href=\"#puzzle-%s\" data-puzzle=\"%s\">", c->slug, c->slug);
        write_element(out, "", c->puzzle->name, "</a>");
    }
    fputs("</div>\n<select id=\"scope\" aria-label=\"Corpus or size\" "
          "autocomplete=\"off\"><option>All instances</option>\n",
          out);
    for (const chapter *c = r->chapters; c < end; c++) {
        write_scopes(out, c);
    }
    fputs("</select>\n<details id=\"solvers\"><summary>Solvers</summary><div><p>"
          "<button id=\"all\">All</button> <button id=\"none\">None</button></p>\n",
          out);
    for (const study_solver *solver = s->solvers; solver < s->solvers + s->solver_count; solver++) {
        if (solver->chosen) {
            fprintf(out,
                    "<label><input type=\"checkbox\" value=\"%" PRIu32
                    "\" checked autocomplete=\"off\">",
                    solver->number + 1);
            html_write_marker(out, solver->number);
            write_element(out, "", solver->name, "</label>\n");
        }
    }
    fputs("</div></details></nav>\n", out);
}
