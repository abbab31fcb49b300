#include "render/table.h"

#include "render/embedded.h"
#include "render/text.h"

#include <ctype.h>
#include <string.h>

#define GREEK_ALPHA 0x3B1
#define EN_DASH 0x2013
#define DAGGER 0x2020
#define LONGEST_UNBROKEN 6      // Characters between those places.
#define CHARACTERS_ON_A_LINE 44 // Of 3.3 inches.
#define LINES_ON_A_PAGE 36

static const char *const commands[] = {
    ['#'] = "\\#",
    ['$'] = "\\$",
    ['%'] = "\\%",
    ['&'] = "\\&",
    ['_'] = "\\_",
    ['{'] = "\\{",
    ['}'] = "\\}",
    ['~'] = "\\textasciitilde{}",
    ['^'] = "\\textasciicircum{}",
    ['\\'] = "\\textbackslash{}",
    ['<'] = "\\textless{}",
    ['>'] = "\\textgreater{}",
    ['|'] = "\\textbar{}",
    ['`'] = "\\textasciigrave{}",
    ['\''] = "\\textquotesingle{}",
    ['"'] = "\\texttt{\\char34}",
    ['['] = "{[}", // These two would join the \\ that ends the row above.
    ['*'] = "{*}",
    [0xB5] = "$\\mu$",
    [0xD7] = "$\\times$",
};

// Lower case; the two gaps are omicron and final sigma.
static const char *const greek_letters[] = {
    "alpha", "beta",   "gamma",   "delta",  "varepsilon", "zeta", "eta",  "theta", "iota",
    "kappa", "lambda", "mu",      "nu",     "xi",         NULL,   "pi",   "rho",   NULL,
    "sigma", "tau",    "upsilon", "varphi", "chi",        "psi",  "omega"};

static bool in_every_font_encoding(uint32_t c) {
    bool eth_or_thorn = (c | 0x20) == 0xF0 || (c | 0x20) == 0xFE;
    return c < 0x80 || (c >= 0xC0 && c <= 0xFF && !eth_or_thorn);
}

// A word that may be wider than its column in a split table gets places to break.
static void write_latex(FILE *out, const table *t, const char *text) {
    size_t longest_word = CHARACTERS_ON_A_LINE / (t->key_columns + 1);
    bool long_word = false;
    for (size_t unbroken = 0, in_word = 0; *text != '\0';) {
        long_word = in_word == 0 ? strcspn(text, " ") > longest_word : long_word;
        uint32_t c = next_character(&text);
        in_word = c == ' ' ? 0 : in_word + 1;
        unbroken = c == ' ' ? 0 : unbroken + 1;
        size_t greek = c - (size_t)GREEK_ALPHA;
        if (c < sizeof commands / sizeof *commands && commands[c] != NULL) {
            fputs(commands[c], out);
        } else if (greek < sizeof greek_letters / sizeof *greek_letters && greek_letters[greek]) {
            fprintf(out, "$\\%s$", greek_letters[greek]);
        } else if (c == EN_DASH || c == DAGGER) {
            fputs(c == DAGGER ? "$\\dagger$" : "--", out);
        } else if (in_every_font_encoding(c)) {
            write_character(out, c);
            fputs((c == '-' || c == ',') && *text == (char)c ? "{}" : "", out); // No ligature.
        } else {
            fputs("\\sbchar{", out);
            write_character(out, c);
            fprintf(out, "}{%04X}\\allowbreak{}", c);
        }
        if (long_word && *text != '\0' && (c == ':' || c == '+' || unbroken >= LONGEST_UNBROKEN)) {
            fputs(c == ':' || c == '+' ? "\\allowbreak{}" : "\\penalty500{}", out);
            unbroken = 0;
        }
    }
}

static void write_row(FILE *out, const table *t, const table_cell *cells) {
    for (size_t col = 0; col < t->column_count; col++) {
        short_text buffer;
        fputs(cells[col].is_best ? "\\textbf{" : "", out);
        write_latex(out, t, table_cell_text(&cells[col], t->columns[col].unit, &buffer));
        fputs(cells[col].is_best ? "}" : "", out);
        fputs(col + 1 < t->column_count ? " & " : " \\\\\n", out);
    }
}

// At the most, in a narrow column.
static size_t text_lines(const table *t, const char *text) {
    size_t width = text_width(text);
    for (const char *at = text; *at != '\0'; at++) {
        width += isupper((unsigned char)*at) || *at == 'm' || *at == 'w';
    }
    return 1 + width * (t->key_columns + 1) / CHARACTERS_ON_A_LINE;
}

// Those of the titles if there are no cells.
static size_t row_lines(const table *t, const table_cell *cells) {
    size_t most = 0;
    for (size_t col = 0; col < t->column_count; col++) {
        short_text buffer;
        const table_column *heading = &t->columns[col];
        size_t lines =
            text_lines(t, cells != NULL ? table_cell_text(&cells[col], heading->unit, &buffer)
                                        : heading->title);
        most = lines > most ? lines : most;
    }
    return most;
}

// A tabular cannot break across pages. Returns the first row that is left for the next one.
static size_t write_tabular(FILE *out, table *t, size_t row) {
    fprintf(out, "\\sbfit{%zu}{%%\n\\begin{tabular}{", t->key_columns);
    for (size_t col = 0; col < t->column_count; col++) {
        fputc(t->columns[col].unit == UNIT_TEXT ? 'l' : 'r', out);
    }
    fputs("}\n\\toprule\n", out);
    for (size_t col = 0; col < t->column_count; col++) {
        write_latex(out, t, t->columns[col].title);
        fputs(col + 1 < t->column_count ? " & " : " \\\\\n\\midrule\n", out);
    }
    for (size_t first = row, lines = row_lines(t, NULL); row < table_row_count(t); row++) {
        const table_cell *cells = table_row(t, row);
        lines += row_lines(t, cells);
        if (lines > LINES_ON_A_PAGE && row > first) {
            break;
        }
        write_row(out, t, cells);
    }
    fputs("\\bottomrule\n\\end{tabular}%\n}%\n", out);
    return row;
}

void latex_write_table(FILE *out, table *t) {
    fputs("% ", out);
    write_plain(out, t->caption);
    fprintf(out, "\n%s", embedded_table_macros_tex);
    for (size_t row = write_tabular(out, t, 0); row < table_row_count(t);) {
        fputs("\\par\\medskip\n", out);
        row = write_tabular(out, t, row);
    }
}

void latex_begin_document(FILE *out) {
    fputs("\\documentclass{article}\n"
          "\\usepackage[margin=2cm]{geometry}\n"
          "\\usepackage{booktabs}\n"
          "\\usepackage{textcomp}\n"
          "\\setlength{\\parindent}{0pt}\n"
          "\\raggedright\n"
          "\\begin{document}\n",
          out);
}

void latex_include_table(FILE *out, const table *t) {
    fputs("\\subsection*{", out);
    write_latex(out, t, t->title);
    fprintf(out, "}\n\\input{%s}\n\n\\nopagebreak\\medskip\n", t->name);
    write_latex(out, t, t->caption);
    fputs("\n\n", out);
}

void latex_end_document(FILE *out) {
    fputs("\\end{document}\n", out);
}
