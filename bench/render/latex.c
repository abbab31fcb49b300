#include "render/latex.h"

#include "render/text.h"

#define GREEK_ALPHA 0x3B1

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

// pdfLaTeX stops at a character that it has no glyph for, so such a one shows as its code.
static const char preamble[] =
    "\\providecommand{\\toprule}{\\hline}\\providecommand{\\midrule}{\\hline}%\n"
    "\\providecommand{\\bottomrule}{\\hline}%\n"
    "\\providecommand{\\sbchar}[2]{\\ifdefined\\Umathchar#1\\else\\ifcsname u8:\\detokenize{#1}"
    "\\endcsname\n  {\\fontencoding{T1}\\selectfont#1}\\else[U+#2]\\fi\\fi}%\n";

static bool in_every_font_encoding(uint32_t c) {
    bool eth_or_thorn = (c | 0x20) == 0xF0 || (c | 0x20) == 0xFE;
    return c < 0x80 || (c >= 0xC0 && c <= 0xFF && !eth_or_thorn);
}

static void write_latex(FILE *out, const char *text) {
    while (*text != '\0') {
        uint32_t c = next_character(&text);
        size_t greek = c - (size_t)GREEK_ALPHA;
        if (c < sizeof commands / sizeof *commands && commands[c] != NULL) {
            fputs(commands[c], out);
        } else if (greek < sizeof greek_letters / sizeof *greek_letters && greek_letters[greek]) {
            fprintf(out, "$\\%s$", greek_letters[greek]);
        } else if (c == 0x2013) {
            fputs("--", out);
        } else if (in_every_font_encoding(c)) {
            write_character(out, c);
            fputs((c == '-' || c == ',') && *text == (char)c ? "{}" : "", out); // No ligature.
        } else {
            fputs("\\sbchar{", out);
            write_character(out, c);
            fprintf(out, "}{%04X}", c);
        }
    }
}

void latex_write_table(FILE *out, table *t) {
    fputs("% ", out);
    write_latex(out, t->caption);
    fprintf(out, "\n%s\\begin{tabular}{", preamble);
    for (size_t col = 0; col < t->column_count; col++) {
        fputc(t->columns[col].unit == UNIT_TEXT ? 'l' : 'r', out);
    }
    fputs("}\n\\toprule\n", out);
    for (size_t col = 0; col < t->column_count; col++) {
        write_latex(out, t->columns[col].title);
        fputs(col + 1 < t->column_count ? " & " : " \\\\\n\\midrule\n", out);
    }
    for (size_t row = 0; row < table_row_count(t); row++) {
        const table_cell *cells = table_row(t, row);
        for (size_t col = 0; col < t->column_count; col++) {
            short_text buffer;
            write_latex(out, table_cell_text(&cells[col], t->columns[col].unit, &buffer));
            fputs(col + 1 < t->column_count ? " & " : " \\\\\n", out);
        }
    }
    fputs("\\bottomrule\n\\end{tabular}%\n", out);
}

void latex_begin_document(FILE *out) {
    fputs("\\documentclass{article}\n"
          "\\usepackage[margin=2cm]{geometry}\n"
          "\\usepackage{booktabs,graphicx}\n"
          "\\setlength{\\parindent}{0pt}\n"
          "% Shrinks a table that is wider or taller than the page.\n"
          "\\newsavebox{\\fitted}\n"
          "\\newcommand{\\fit}[1]{\\sbox{\\fitted}{\\small\\input{#1}}%\n"
          "  \\ifdim\\wd\\fitted>\\linewidth\n"
          "    \\sbox{\\fitted}{\\resizebox{\\linewidth}{!}{\\usebox{\\fitted}}}\\fi\n"
          "  \\ifdim\\ht\\fitted>.42\\textheight\n"
          "    \\sbox{\\fitted}{\\resizebox{!}{.42\\textheight}{\\usebox{\\fitted}}}\\fi\n"
          "  \\usebox{\\fitted}}\n"
          "\\begin{document}\n",
          out);
}

void latex_include_table(FILE *out, const table *t) {
    fputs("\\subsection*{", out);
    write_latex(out, t->title);
    fprintf(out, "}\n\\fit{%s}\n\n\\nopagebreak\\medskip\n", t->name);
    write_latex(out, t->caption);
    fputs("\n\n", out);
}

void latex_end_document(FILE *out) {
    fputs("\\end{document}\n", out);
}
