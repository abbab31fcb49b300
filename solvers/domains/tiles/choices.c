// The shape, the goal and the cost as text, in header lines and options alike.
#include "domains/tiles/tiles.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const goals[] = {
    [GOAL_BLANK_FIRST] = "blank-first", [GOAL_BLANK_LAST] = "blank-last", NULL};
static const char *const costs[] = {[COST_UNIT] = "unit",
                                    [COST_HEAVY] = "heavy",
                                    [COST_INVERSE] = "inverse",
                                    [COST_SQRT] = "sqrt",
                                    NULL};

const char *sb_tiles_cost_name(int cost) {
    return cost > COST_UNIT ? costs[cost] : NULL;
}

// In any letter case, and with a space or an underscore for a hyphen.
static bool spells(const char *text, const char *name) {
    for (; *name != '\0'; text++, name++) {
        bool joins = *name == '-' && (*text == ' ' || *text == '_');
        if (!joins && tolower((unsigned char)*text) != *name) {
            return false;
        }
    }
    return *text == '\0';
}

static bool choose_name(int *choice, const char *key, const char *const *names, const char *listed,
                        const char *value, sb_error *error) {
    int named = 1;
    while (names[named] != NULL && !spells(value, names[named])) {
        named++;
    }
    if (names[named] == NULL) {
        return sb_fail(error, 0, "the %s is %s, not \"%.40s\"", key, listed, value);
    }
    if (*choice != 0 && *choice != named) {
        return sb_fail(error, 0, "\"%s %s\" contradicts the %s already chosen, %s", key,
                       names[named], key, names[*choice] != NULL ? names[*choice] : "a board");
    }
    *choice = named;
    return true;
}

bool sb_tiles_choose_goal(tiles_choices *choices, const uint8_t *board, int cells,
                          sb_error *error) {
    bool in_order = board[0] <= 1;
    for (int cell = 0; cell < cells; cell++) {
        in_order &= board[cell] == (cell + board[0]) % cells;
    }
    int goal = in_order ? GOAL_BLANK_FIRST + board[0] : GOAL_BOARD;
    if ((choices->goal != GOAL_UNNAMED && choices->goal != goal) ||
        (choices->goal_cells != 0 && (choices->goal_cells != cells ||
                                      memcmp(choices->goal_board, board, (size_t)cells) != 0))) {
        return sb_fail(error, 0,
                       "this goal contradicts the one already chosen; a file has one goal");
    }
    choices->goal = goal;
    choices->goal_cells = cells;
    memcpy(choices->goal_board, board, (size_t)cells);
    return true;
}

// Reads "4x3", "4 X 3", or the same with a multiplication sign.
static bool read_shape(const char *text, long *columns, long *rows) {
    static const char times[] = "\xC3\x97";
    char *end = NULL;
    *columns = strtol(text, &end, 10);
    const char *sign = end + strspn(end, " ");
    size_t width = strncmp(sign, times, 2) == 0 ? 2 : *sign == 'x' || *sign == 'X';
    *rows = strtol(sign + width, &end, 10);
    return isdigit((unsigned char)*text) && width > 0 && end != sign + width && *end == '\0';
}

static bool choose_shape(tiles_choices *choices, const char *value, sb_error *error) {
    long columns = 0;
    long rows = 0;
    if (!read_shape(value, &columns, &rows)) {
        return sb_fail(error, 0, "the shape is columns by rows, such as 4x3, not \"%.40s\"", value);
    }
    if (columns < TILES_MIN_SIDE || rows < TILES_MIN_SIDE) {
        return sb_fail(error, 0,
                       "the shape %.40s is too thin: tiles need 2 columns and 2 rows to pass each "
                       "other",
                       value);
    }
    if (columns > TILES_MAX_CELLS / rows) {
        return sb_fail(error, 0, "the shape %.40s has more than the limit of %d cells", value,
                       TILES_MAX_CELLS);
    }
    if (choices->columns != 0 && (choices->columns != columns || choices->rows != rows)) {
        return sb_fail(error, 0, "\"shape %ldx%ld\" contradicts the shape already chosen, %dx%d",
                       columns, rows, choices->columns, choices->rows);
    }
    choices->columns = (int)columns;
    choices->rows = (int)rows;
    return true;
}

bool sb_tiles_choose(tiles_choices *choices, const char *key, const char *value, sb_error *error) {
    if (strcasecmp(key, "shape") == 0) {
        return choose_shape(choices, value, error);
    }
    if (strcasecmp(key, "goal") == 0) {
        return strpbrk(value, "123456789") != NULL
                   ? sb_tiles_parse_goal(choices, value, error)
                   : choose_name(&choices->goal, "goal", goals,
                                 "blank-first, blank-last or a board", value, error);
    }
    if (strcasecmp(key, "cost") == 0) {
        return choose_name(&choices->cost, "cost", costs, "unit, heavy, inverse or sqrt", value,
                           error);
    }
    return sb_fail(error, 0, "tiles have a shape, a goal and a cost to choose, but no %.40s", key);
}

void sb_tiles_write_choices(FILE *out, const tiles_choices *choices) {
    if (choices->columns != 0) {
        fprintf(out, "shape %dx%d\n", choices->columns, choices->rows);
    }
    if (choices->goal == GOAL_BOARD) {
        fputs("goal", out);
        for (int cell = 0; cell < choices->goal_cells; cell++) {
            fprintf(out, " %d%s", choices->goal_board[cell],
                    cell + 1 == choices->goal_cells ? "\n" : "");
        }
    } else if (choices->goal != GOAL_UNNAMED) {
        fprintf(out, "goal %s\n", goals[choices->goal]);
    }
    if (choices->cost != COST_UNNAMED) {
        fprintf(out, "cost %s\n", costs[choices->cost]);
    }
}
