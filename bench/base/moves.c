#include "base/moves.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define SEPARATORS " \t\n,;[]'\""
enum { MOST_RETREATS = 100000, MOST_MOVES = UINT8_MAX + 1, NAME_BYTES = 1024 };

char *moves_format(const sb_instance *instance, const sb_answer *answer) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = checked(open_memstream(&text, &length));
    uint8_t board[SB_MAX_CELLS];
    sb_start_board(instance, board);
    for (int i = 0; i < answer->length; i++) {
        fputs(i > 0 ? " " : "", out);
        sb_move_write(out, instance, board, answer->moves[i]);
        instance->domain->play(instance, board, answer->moves[i]);
    }
    fclose(out);
    return checked(text);
}

// A board on the way, with the text that is left and how many of its moves have been tried.
typedef struct reading {
    uint8_t *board;
    const char *text;
    size_t tried;
} reading;

// Finds the next move that the text begins with. False if there is none.
static bool read_move(const sb_instance *instance, reading *from, reading *to, sb_move *move) {
    sb_move moves[MOST_MOVES];
    size_t count = instance->domain->candidate_moves(instance, from->board, moves);
    for (; from->tried < count; from->tried++) {
        char name[NAME_BYTES] = "";
        memcpy(to->board, from->board, instance->cell_count);
        if (!instance->domain->play(instance, to->board, moves[from->tried])) {
            continue;
        }
        FILE *out = checked(fmemopen(name, sizeof name - 1, "w"));
        sb_move_write(out, instance, from->board, moves[from->tried]);
        fclose(out);
        size_t length = strlen(name);
        if (length > 0 && strncasecmp(from->text, name, length) == 0 &&
            strchr(SEPARATORS, from->text[length])) {
            *to = (reading){to->board,
                            from->text + length + strspn(from->text + length, SEPARATORS), 0};
            *move = moves[from->tried++];
            return true;
        }
    }
    return false;
}

bool moves_parse(const sb_instance *instance, const char *text, sb_decimal cost, sb_answer *answer,
                 const char **rest) {
    size_t most = strlen(text) / 2 + 3;
    g_autofree reading *way = checked_calloc(most, sizeof *way);
    g_autofree sb_move *moves = checked_calloc(most, sizeof *moves);
    *rest = text + strspn(text, SEPARATORS);
    *way = (reading){checked_calloc(instance->cell_count, 1), *rest, 0};
    sb_start_board(instance, way->board);
    *answer = (sb_answer){SB_UNSOLVABLE_LENGTH, checked_calloc(most, sizeof *moves)};
    for (size_t depth = 0, retreats = 0; depth != SIZE_MAX && retreats < MOST_RETREATS;) {
        reading *at = &way[depth];
        *rest = at->text > *rest ? at->text : *rest;
        if (*at->text == '\0' && instance->domain->is_goal(instance, at->board)) {
            memcpy(answer->moves, moves, depth);
            answer->length = (int)depth;
            if (cost.value < 0 ||
                costs_agree(
                    cost_of(instance->domain, sb_solution_cost(instance, moves, (int)depth)),
                    cost)) {
                break;
            }
        }
        at[1].board = at[1].board ? at[1].board : checked_calloc(instance->cell_count, 1);
        bool goes_on = read_move(instance, at, at + 1, &moves[depth]);
        depth = goes_on ? depth + 1 : depth - 1;
        retreats += !goes_on;
    }
    for (size_t i = 0; i < most; i++) {
        free(way[i].board);
    }
    return answer->length >= 0;
}
