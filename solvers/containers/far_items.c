#include "containers/far_items.h"

#include <string.h>

static bool make_room(far_items *far, sb_run *run) {
    if (far->head <= far->capacity / 4) {
        far_item *items = sb_grow(run, far->items, &far->capacity, far->end + 1, sizeof *items);
        far->items = items != NULL ? items : far->items;
        return items != NULL;
    }
    far->end -= far->head;
    memmove(far->items, far->items + far->head, far->end * sizeof *far->items);
    for (size_t i = 0; i < far->pivot_count; i++) {
        far->pivots[i].place -= far->head;
    }
    far->head = 0;
    return true;
}

// Each part that lies beyond the item moves up by one place.
bool sb_far_add(far_items *far, sb_run *run, sb_rank rank, uint32_t item) {
    if (far->end == far->capacity && !make_room(far, run)) {
        return false;
    }
    size_t hole = far->end++;
    for (far_pivot *p = far->pivots;
         p < far->pivots + far->pivot_count && sb_ranks_before(rank, p->rank); p++) {
        far->items[hole] = far->items[p->place];
        hole = p->place++;
    }
    far->items[hole] = (far_item){rank.priority, rank.tie, item};
    return true;
}

static sb_rank middle_of_sample(const far_item *items, size_t count) {
    enum { SAMPLE = 7 };
    sb_rank sorted[SAMPLE];
    for (size_t i = 0; i < SAMPLE; i++) {
        sb_rank rank = far_rank(&items[(2 * i + 1) * count / SAMPLE / 2]);
        size_t place = i;
        for (; place > 0 && sb_ranks_before(rank, sorted[place - 1]); place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = rank;
    }
    return sorted[SAMPLE / 2];
}

// Returns how many are now in front. There is no branch to mispredict.
static size_t move_forward(far_item *items, size_t count, sb_rank below) {
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        far_item item = items[i];
        items[i] = items[front];
        items[front] = item;
        front += sb_ranks_before(far_rank(&item), below);
    }
    return front;
}

sb_rank sb_far_take(far_items *far, size_t most) {
    for (;;) {
        far_pivot last = far->pivot_count > 0 ? far->pivots[far->pivot_count - 1]
                                              : (far_pivot){{SB_NEVER, 0}, far->end};
        size_t count = last.place - far->head;
        if (count <= most) {
            far->pivot_count -= far->pivot_count > 0;
            far->head = last.place;
            return last.rank;
        }
        far_item *items = far->items + far->head;
        sb_rank pivot = middle_of_sample(items, count);
        size_t front = move_forward(items, count, pivot);
        if (front == 0) { // It is the least rank.
            far->head += min_size(
                move_forward(items, count, (sb_rank){pivot.priority, pivot.tie + 1}), most);
            return pivot;
        }
        far->pivot_count -= far->pivot_count == MOST_PIVOTS;
        far->pivots[far->pivot_count++] = (far_pivot){pivot, far->head + front};
    }
}
