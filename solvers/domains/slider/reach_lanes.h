// The body of `reach`, under the name REACH. Each lane of a vector is a state, so nothing branches
// on one. Every time here is a lower bound, and 255 stands for that or more.
//
// In each function, `a` is the axis along which the player comes to a slider, and `b` the other. So
// a slider's line is its coordinate on b. LOW and HIGH are its two sides on an axis.
#include "base/byte_lanes.h"
#include "domains/slider/reach.h"

enum { LOW, HIGH };

#define ONE all_lanes(1)
#define THREE all_lanes(3)
#define LATEST all_lanes(UINT8_MAX)

typedef struct slider {
    lanes at[2];
    lanes direct[2][2];  // By axis and side: `arrival`, for a player who keeps to the present line.
    lanes arrival[2][2]; // The player stands beside it there, and can pull it next.
    lanes to_border[2][2]; // From an arrival there to being with it on the border line that way.
} slider;

// How one slider, the opener, can put the player on the line of another, the target.
typedef struct opening {
    lanes is_high;   // The target's line is on that side of the opener.
    lanes is_apart;  // They are on different lines.
    lanes to_target; // These three are from arrivals to entering the target's line, the opener's or
    lanes to_opener; // one beyond it, and one between the two.
    lanes to_between;
    lanes slide[2]; // By the target's side: from entering the line to arriving there.
    lanes pulls[2]; // From an arrival on axis a to entering the line right beside the target.
} opening;

typedef struct reach {
    size_t count;
    int side;
    lanes player[2];
    lanes last_move;
    slider sliders[REACH_MOST_SLIDERS];
    opening openings[REACH_MOST_SLIDERS * (REACH_MOST_SLIDERS - 1) * 2]; // By target, axis, opener.
} reach;

SB_INLINE lanes twice(lanes n) {
    return plus(n, n);
}

// A pull, and the three moves round the slider for the next.
SB_INLINE lanes rounds(lanes n) {
    return twice(twice(n));
}

// From an arrival at a slider to entering, by its help, the line `gap` > 0 away on that side.
SB_INLINE lanes entering(lanes gap) {
    lanes pulls = minus(gap, ONE);
    return plus(rounds(pulls), least(pulls, ONE));
}

// From an arrival at a slider to being with it on the line `gap` > 0 away on that side.
SB_INLINE lanes bringing(lanes gap) {
    return plus(rounds(minus(gap, ONE)), THREE);
}

// The coordinate beside a slider, plus 1 so that it cannot be negative.
SB_INLINE lanes port_of(const slider *s, size_t a, size_t side) {
    return s->at[a] + (uint8_t)(2 * side);
}

SB_INLINE lanes is_on_side(const slider *s, size_t a, size_t side, lanes coordinate) {
    return side == HIGH ? above(coordinate, s->at[a]) : above(s->at[a], coordinate);
}

SB_INLINE lanes is_off_board(const reach *r, const slider *s, size_t a, size_t side) {
    return equal(s->at[a], all_lanes(side == HIGH ? r->side - 1 : 0));
}

// The arrivals that need no slider's help: on the player's own line, or on a border line.
SB_INLINE void begin_slider(const reach *r, slider *s, size_t a) {
    size_t b = 1 - a;
    lanes in_line = equal(r->player[b], s->at[b]);
    lanes is_inner = ~(is_off_board(r, s, b, LOW) | is_off_board(r, s, b, HIGH));
    s->to_border[b][LOW] = bringing(s->at[b]);
    s->to_border[b][HIGH] = bringing(all_lanes(r->side - 1) - s->at[b]);
    for (size_t side = LOW; side <= HIGH; side++) {
        lanes slide = least(apart(r->player[a] + 1, port_of(s, a, side)), ONE);
        lanes turns_back = equal(r->last_move, all_lanes((int)(2 * a + side + 1)));
        s->direct[a][side] = slide | turns_back | ~(in_line & is_on_side(s, a, side, r->player[a]));
        lanes by_border = choose(in_line, THREE, slide + 1) | is_inner;
        s->arrival[a][side] = least(s->direct[a][side], by_border) | is_off_board(r, s, a, side);
    }
}

SB_INLINE opening find_opening(const slider *opener, const slider *target, size_t a) {
    size_t b = 1 - a;
    lanes gap = apart(opener->at[b], target->at[b]);
    lanes shares_line = equal(gap, all_lanes(0));
    opening o = {.is_high = above(target->at[b], opener->at[b]),
                 .to_target = entering(gap) | shares_line,
                 .is_apart = ~shares_line,
                 .to_opener = bringing(gap),
                 .to_between = minus(twice(gap), all_lanes(4)) | above(all_lanes(2), gap)};
    for (size_t side = LOW; side <= HIGH; side++) {
        lanes pulls = apart(opener->at[a] + 1, port_of(target, a, side));
        o.slide[side] = least(pulls, ONE) | ~is_on_side(target, a, side, opener->at[a]);
        o.pulls[side] = rounds(pulls);
    }
    return o;
}

// The player enters the target's line, wherever that then is, by the opener's help.
SB_INLINE lanes entry_time(const opening *o, const slider *opener, const slider *target, size_t b) {
    const lanes *own = opener->arrival[b];
    const lanes *other = target->arrival[b];
    lanes by_opener = choose(o->is_high, own[HIGH], own[LOW]);
    lanes by_target = choose(o->is_high, other[LOW], other[HIGH]);
    lanes at_target = plus(by_opener, o->to_target);
    lanes used = least(own[LOW], own[HIGH]);
    lanes swapped_or_moved = least(plus(used, ONE), plus(least(other[LOW], other[HIGH]), THREE));
    lanes at_opener =
        most(most(used, swapped_or_moved), plus(by_target, o->to_opener) & o->is_apart);
    lanes brought = plus(by_target, THREE);
    lanes between = most(most(by_opener, brought), plus(mean(by_opener, brought), o->to_between));
    return least(least(at_target, at_opener), between);
}

// The opener is pulled until it is right beside the target: outwards if it is not yet on that side.
SB_INLINE lanes aligned_time(const opening *o, const slider *opener, size_t a, size_t side) {
    lanes is_behind = equal(o->slide[side], LATEST);
    return plus(choose(is_behind, opener->arrival[a][side], opener->arrival[a][!side]),
                o->pulls[side]);
}

SB_INLINE lanes arrival_after(lanes entry, lanes slide, lanes aligned) {
    return least(plus(entry, slide), most(entry, aligned));
}

// Lowers the arrivals of a target on one axis, and returns what has changed.
SB_INLINE lanes relax(reach *r, slider *target, size_t a, const opening *o) {
    size_t b = 1 - a;
    lanes on_border = least(plus(target->arrival[b][LOW], target->to_border[b][LOW]),
                            plus(target->arrival[b][HIGH], target->to_border[b][HIGH]));
    lanes times[2] = {on_border, on_border};
    for (const slider *opener = r->sliders; opener < r->sliders + r->count; opener++) {
        if (opener != target) {
            lanes entry = entry_time(o, opener, target, b);
            for (size_t side = LOW; side <= HIGH; side++) {
                lanes aligned = aligned_time(o, opener, a, side);
                times[side] = least(times[side], arrival_after(entry, o->slide[side], aligned));
            }
            o++;
        }
    }
    lanes changes = all_lanes(0);
    for (size_t side = LOW; side <= HIGH; side++) {
        lanes *arrival = &target->arrival[a][side];
        lanes time = least(*arrival, times[side] | is_off_board(r, target, a, side));
        changes |= time ^ *arrival;
        *arrival = time;
    }
    return changes;
}

static void find_arrivals(reach *r) {
    opening *o = r->openings;
    for (size_t target = 0; target < r->count; target++) {
        for (size_t a = 0; a < 2; a++) {
            begin_slider(r, &r->sliders[target], a);
            for (size_t opener = 0; opener < r->count; opener++) {
                if (opener != target) {
                    *o++ = find_opening(&r->sliders[opener], &r->sliders[target], a);
                }
            }
        }
    }
    for (lanes changes = ONE; any_lane(changes);) {
        changes = all_lanes(0);
        o = r->openings;
        for (slider *target = r->sliders; target < r->sliders + r->count; target++) {
            changes |= relax(r, target, 0, o);
            changes |= relax(r, target, 1, o + r->count - 1);
            o += 2 * (r->count - 1);
        }
    }
}

// For one slider and one line: the player enters it by the slider's help, or is on it with the
// slider.
typedef struct line_times {
    lanes entered;
    lanes brought;
} line_times;

SB_INLINE line_times times_for_line(const slider *s, size_t b, int line) {
    const lanes *arrival = s->arrival[b];
    lanes gap = apart(s->at[b], all_lanes(line));
    lanes is_there = equal(gap, all_lanes(0));
    lanes first = choose(above(s->at[b], all_lanes(line)), arrival[LOW], arrival[HIGH]);
    lanes swapped = plus(least(arrival[LOW], arrival[HIGH]), ONE);
    return (line_times){choose(is_there, swapped, plus(first, entering(gap))),
                        plus(first, bringing(gap)) & ~is_there};
}

// Uses of one slider are 3 moves apart if they change axis, and else 4. This is what they take
// beyond 3 for each of those along the axis.
SB_INLINE lanes zigzag(lanes along, lanes across) {
    return plus(across + across + across, apart(along, across));
}

// Raises the bounds on solutions that end with a use of `last`, by the axis of the last move.
SB_INLINE void bound_endings(const reach *r, size_t last, size_t a,
                             line_times (*lines)[REACH_MOST_SLIDERS], lanes *bounds) {
    const size_t count = r->count;
    size_t b = 1 - a;
    const slider *s = &r->sliders[last];
    const opening *o = r->openings + (2 * last + a) * (count - 1);
    int middle = r->side / 2;
    lanes centre = all_lanes(middle);
    lanes is_high = above(centre, s->at[a]); // The side on which it is pulled inwards.
    lanes on_centre_line = ~(equal(r->player[b], centre) & equal(s->at[b], centre));
    lanes slides[REACH_MOST_SLIDERS];
    lanes aligned[REACH_MOST_SLIDERS];
    for (size_t i = 0; i < count - 1; i++, o++) {
        const slider *opener = &r->sliders[i + (i >= last)];
        slides[i] = choose(is_high, o->slide[HIGH], o->slide[LOW]);
        aligned[i] =
            choose(is_high, aligned_time(o, opener, a, HIGH), aligned_time(o, opener, a, LOW));
        on_centre_line = least(on_centre_line, lines[middle][i + (i >= last)].entered);
    }

    lanes uses = apart(s->at[a], centre);
    lanes further = minus(uses, ONE);
    lanes direct = choose(is_high, s->direct[a][HIGH], s->direct[a][LOW]);
    lanes ending_along = LATEST;
    lanes ending_across = LATEST;
    lanes gap = all_lanes(0);
    for (int distance = 0; distance <= middle; distance++, gap += 1) {
        lanes first = LATEST;
        for (int end = 0; end < 2; end++) {
            int line = end == 0 ? middle - distance : min_int(middle + distance, r->side - 1);
            lanes arrival = line == 0 || line == r->side - 1 ? ONE : LATEST;
            for (size_t i = 0; i < count - 1; i++) {
                lanes entered = lines[line][i + (i >= last)].entered;
                arrival = least(arrival, arrival_after(entered, slides[i], aligned[i]));
            }
            lanes brought = lines[line][last].brought;
            first =
                least(first, least(most(arrival, brought), direct | ~equal(brought, all_lanes(0))));
        }
        ending_along = least(ending_along, plus(first, zigzag(further, gap)));
        ending_across = least(ending_across, plus(first, zigzag(uses, most(gap, ONE))));
    }
    lanes own = plus(plus(twice(further), further), ONE);
    bounds[a] = most(bounds[a], plus(on_centre_line, ONE));
    bounds[a] = most(bounds[a], plus(ending_along, own) & above(uses, ONE));
    bounds[b] = most(bounds[b], plus(ending_across, own) & above(uses, all_lanes(0)));
}

static lanes bound_solutions(const reach *r) {
    lanes bounds[REACH_MOST_SLIDERS][2];
    line_times lines[SLIDER_MAX_SIDE][REACH_MOST_SLIDERS];
    for (size_t i = 0; i < r->count; i++) {
        bounds[i][0] = bounds[i][1] = all_lanes(0);
    }
    for (size_t a = 0; a < 2; a++) {
        for (size_t i = 0; i < r->count; i++) {
            for (int line = 0; line < r->side; line++) {
                lines[line][i] = times_for_line(&r->sliders[i], 1 - a, line);
            }
        }
        for (size_t last = 0; last < r->count; last++) {
            bound_endings(r, last, a, lines, bounds[last]);
        }
    }
    lanes bound = LATEST;
    for (size_t last = 0; last < r->count; last++) {
        bound = least(bound, least(bounds[last][0], bounds[last][1]));
    }
    return bound;
}

void REACH(reach_batch *batch, size_t count) {
    for (size_t first = 0; first < count; first += LANE_COUNT) {
        reach r;
        r.count = batch->slider_count;
        r.side = batch->side;
        r.last_move = *(const lanes *)&batch->last_move[first];
        for (size_t a = 0; a < 2; a++) {
            r.player[a] = *(const lanes *)&batch->player[a][first];
            for (size_t i = 0; i < r.count; i++) {
                r.sliders[i].at[a] = *(const lanes *)&batch->sliders[i][a][first];
            }
        }
        find_arrivals(&r);
        *(lanes *)&batch->estimates[first] = bound_solutions(&r);
    }
}
