#include "results/manifest.h"

#include "results/folder.h"
#include "results/record.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define JSON_STYLE JSON_REAL_PRECISION(15)
#define MOST_BYTES 0x1p60
#define MOST_SECONDS 1e9

typedef enum field_kind {
    COUNT,
    REAL,
    FACTOR,
    FLAG,
    TEXT,
    ANY_JSON,
    TEXTS,
    COUNTS,
    ENTRIES
} field_kind;
// How a zero is written, and whether `rerun` fills it in.
enum { OMITTED = 0, NULLED = 1, WRITTEN = 2, INHERITED = 4 };

typedef struct field {
    const char *path;
    size_t offset;
    size_t size;
    field_kind kind;
    unsigned traits;
    double most;
    // A letter for each manifest_use: it must be the Same, earns a Warning, or is free.
    const char *strictness;
    const char *what;
    const struct field *members; // Of each entry. The last has no path, and the entry's size.
} field;

typedef LIST(char) any_list;

// clang-format off
#define OF(type, member) offsetof(type, member), sizeof(__typeof__(((type *)0)->member))
#define CORPUS(path, member, kind, traits) {path, OF(corpus_entry, member), kind, traits, 0x1p62, "", "", NULL}
#define SOLVER(path, member, kind) {path, OF(solver_entry, member), kind, OMITTED, INFINITY, "", "", NULL}
#define PLUGIN(member) {#member, OF(plugin_entry, member), TEXT, NULLED, 0, "", "", NULL}
#define FIELD(path, member, kind, traits, most, strictness, what) \
    {path, OF(experiment_manifest, member), kind, traits, most, strictness, what, NULL}
#define FACT(path, member, kind, traits, most) FIELD(path, member, kind, traits, most, "----", "")
#define PLANNED(member, fields) \
    {"plan." #member, OF(experiment_manifest, member), ENTRIES, WRITTEN, 0, "S---", "the plan", fields}

static const field corpus_fields[] = {
    CORPUS("name", name, TEXT, NULLED),
    CORPUS("domain", domain, TEXT, NULLED),
    CORPUS("rules", rules, TEXT, OMITTED),
    CORPUS("instances", instances, COUNT, WRITTEN),
    CORPUS("answers", answers, FLAG, WRITTEN),
    CORPUS("digest", digest, TEXT, OMITTED),
    CORPUS("instances_digest", instances_digest, TEXT, OMITTED),
    CORPUS("costs", costs, TEXT, OMITTED),
    CORPUS("step", step, COUNT, OMITTED),
    CORPUS("states", states, COUNT, OMITTED),
    CORPUS("budget_bytes", budget, COUNT, OMITTED),
    CORPUS("spare", is_spare, FLAG, OMITTED),
    {.size = sizeof(corpus_entry)},
};

static const field solver_fields[] = {
    SOLVER("name", label, TEXT),
    SOLVER("domains", domains, TEXTS),
    SOLVER("skips", skips, TEXTS),
    SOLVER("solver", name, TEXT),
    SOLVER("plugin", is_plugin, FLAG),
    SOLVER("libraries", libraries, TEXTS),
    SOLVER("family", family, TEXT),
    SOLVER("sweep", sweep, ANY_JSON),
    SOLVER("external", program.command, TEXT),
    SOLVER("bound", program.bound, FACTOR),
    SOLVER("answer", program.answer, TEXT),
    SOLVER("moves", program.moves, TEXT),
    SOLVER("counters", program.counters, ANY_JSON),
    SOLVER("persistent", program.persistent, FLAG),
    {.size = sizeof(solver_entry)},
};

static const field plugin_fields[] = {PLUGIN(name), PLUGIN(digest), {.size = sizeof(plugin_entry)}};

static const field fields[] = {
    FIELD("format", format, COUNT, WRITTEN, UINT32_MAX, "SS--", "the result format"),
    FIELD("kind", kind, TEXT, NULLED, 0, "SS--", "the kind of experiment"),
    FACT("version", version, TEXT, NULLED, 0),
    FACT("command", command, ANY_JSON, NULLED, 0),
    FACT("started", started, TEXT, NULLED, 0),
    PLANNED(corpora, corpus_fields),
    PLANNED(solvers, solver_fields),
    FIELD("plan.repeats", repeats, COUNT, WRITTEN, MAX_RUNS, "S---", "the plan"),
    FIELD("plan.allocators", allocators, TEXTS, WRITTEN | INHERITED, 0, "SSWW", "--allocator"),
    FIELD("plan.seed", seed, COUNT, WRITTEN, (double)MAX_SEED, "SS--", "--seed"),
    FIELD("plan.budgets", budgets, COUNTS, OMITTED, MOST_BYTES, "SS--", "--memory-limit"),
    FIELD("plan.limits.time_s", limits.seconds, REAL, WRITTEN | INHERITED, MOST_SECONDS, "SSWW", "--time-limit"),
    FIELD("plan.limits.cpu_s", limits.cpu_seconds, REAL, INHERITED, MOST_SECONDS, "SSWW", "--cpu-limit"),
    FIELD("plan.limits.nodes", limits.nodes, COUNT, NULLED | INHERITED, 0x1p63, "SSWW", "--node-limit"),
    FIELD("plan.limits.memory_bytes", limits.bytes, COUNT, NULLED | INHERITED, MOST_BYTES, "SSWW", "--memory-limit"),
    FIELD("plan.limits.disk_bytes", limits.disk_bytes, COUNT, INHERITED, MOST_BYTES, "SSWW", "--disk-limit"),
    FIELD("plan.limits.table_time_s", limits.table_seconds, REAL, INHERITED, MOST_SECONDS, "SSWW", "--table-time-limit"),
    FIELD("plan.limits.table_memory_bytes", limits.table_bytes, COUNT, INHERITED, MOST_BYTES, "SSWW", "--table-memory-limit"),
    FIELD("plan.threads", threads, COUNT, NULLED, MAX_THREADS, "SS--", "--threads"),
    FIELD("plan.isolate", isolate, FLAG, WRITTEN | INHERITED, 0, "SSWW", "--isolate"),
    PLANNED(plugins, plugin_fields),
    FIELD("plan.steps.domain", steps.domain, TEXT, OMITTED, 0, "SS--", "the puzzle"),
    FIELD("plan.steps.instances", steps.instances, COUNT, INHERITED, MAX_STEP_INSTANCES, "SS--", "--instances"),
    FIELD("plan.steps.variant", steps.variant, ANY_JSON, INHERITED, 0, "SS--", "the puzzle"),
    FIELD("shard.index", shard_index, COUNT, WRITTEN, MAX_SHARDS, "-S--", "--shard"),
    FIELD("shard.count", shard_count, COUNT, WRITTEN, MAX_SHARDS, "-S--", "--shard"),
    FIELD("build.commit", build.commit, TEXT, NULLED, 0, "SS-W", "the build"),
    FIELD("build.compiler", build.compiler, TEXT, NULLED, 0, "SS-W", "the build"),
    FIELD("build.flags", build.flags, TEXT, NULLED, 0, "SS-W", "the build"),
    FIELD("build.digest", build.digest, TEXT, NULLED, 0, "SS-W", "the build"),
    FIELD("machine.host", machine.host, TEXT, NULLED, 0, "-WWW", "the host"),
    FIELD("machine.cpu", machine.cpu, TEXT, NULLED, 0, "WWWW", "the processor"),
    FACT("machine.cores", machine.cores, COUNT, WRITTEN, INT32_MAX),
    FACT("machine.memory_bytes", machine.memory_bytes, COUNT, WRITTEN, MOST_BYTES),
    FACT("machine.system", machine.system, TEXT, NULLED, 0),
    FIELD("machine.kernel", machine.kernel, TEXT, NULLED, 0, "WWWW", "the vector code"),
    FACT("machine.clock_resolution_s", machine.clock_resolution_s, REAL, WRITTEN, MOST_SECONDS),
    FIELD("allocator.name", allocator.name, TEXT, NULLED, 0, "WS--", "the allocator"),
    FIELD("allocator.version", allocator.version, TEXT, NULLED, 0, "WS--", "the allocator's version"),
    FIELD("allocator.environment", allocator.environment, TEXT, NULLED, 0, "WWWW", "MALLOC_CONF"),
    FIELD("execution.jobs", used.jobs, COUNT, WRITTEN, MAX_THREADS, "--WW", "--jobs"),
    FIELD("execution.threads", used.threads, COUNT, WRITTEN, MAX_THREADS, "--WW", "the threads"),
    FIELD("execution.memory_limit_bytes", used.memory_limit, COUNT, WRITTEN, MOST_BYTES, "W---", "the default memory limit"),
    FIELD("execution.pin", pin, FLAG, WRITTEN | INHERITED, 0, "--WW", "--pin"),
    FACT("execution.warmup", warmup, COUNT, WRITTEN, MAX_WARMUP),
    FACT("execution.warm_externals", warm_externals, FLAG, WRITTEN, 0),
    FACT("execution.save_moves", save_moves, FLAG, WRITTEN | INHERITED, 0),
    FACT("execution.keep_output", keep_output, FLAG, WRITTEN | INHERITED, 0),
    FACT("execution.duration_s", duration, REAL, INHERITED, INFINITY),
    FACT("execution.scratch", limits.scratch, TEXT, OMITTED, 0),
    FACT("directories", directories, ANY_JSON, OMITTED, 0),
    FACT("program_files", program_files, ANY_JSON, OMITTED, 0),
    FACT("ending", ending, TEXT, OMITTED, 0),
    FACT("resumed", resumed, ANY_JSON, OMITTED, 0),
    FACT("merged", merged, ANY_JSON, OMITTED, 0),
    {.size = sizeof(experiment_manifest)},
};
// clang-format on

static size_t entry_size(const field *members) {
    while (members->path) {
        members++;
    }
    return members->size;
}

static void *place_of(const field *f, const void *owner) {
    return (char *)owner + f->offset;
}

// The object that holds the last part of a dotted path, to which `path` moves on.
static json_t *holder_of(json_t *object, const char **path, bool makes) {
    for (const char *dot; (dot = strchr(*path, '.')); *path = dot + 1) {
        size_t length = (size_t)(dot - *path);
        if (makes && !json_is_object(json_object_getn(object, *path, length))) {
            json_object_setn_new(object, *path, length, json_object());
        }
        object = json_object_getn(object, *path, length);
    }
    return object;
}

static json_t *member_at(json_t *object, const char *path) {
    object = holder_of(object, &path, false);
    return json_object_get(object, path);
}

// NOLINTBEGIN(misc-no-recursion): an entry holds no entries.

static const char *read_fields(const field *table, json_t *object, void *owner);

// False if it is out of range.
static bool read_field(const field *f, json_t *value, void *place) {
    double number = json_number_value(value);
    if (number < 0 || (number > f->most && f->kind <= REAL)) {
        return false;
    }
    uint64_t count = json_is_integer(value) ? (uint64_t)json_integer_value(value)
                                            : (uint64_t)fmin(number, 0x1p63);
    any_list *list = place;
    for (size_t i = 0; f->kind >= TEXTS && i < json_array_size(value); i++) {
        json_t *item = json_array_get(value, i);
        size_t size = f->kind == ENTRIES ? entry_size(f->members) : sizeof count;
        if (f->kind == TEXTS && json_is_string(item)) {
            text_list_append(place, json_string_value(item));
        } else if (f->kind != TEXTS) {
            list->items = array_with_room(list->items, list->count, size);
            void *entry = memset(list->items + size * list->count++, 0, size);
            const field counted = {.size = size, .kind = COUNT, .most = f->most};
            if (f->kind == ENTRIES ? read_fields(f->members, item, entry) != NULL
                                   : !read_field(&counted, item, entry)) {
                return false;
            }
        }
    }
    if (f->kind == COUNT) {
        memcpy(place, f->size == sizeof count ? (void *)&count : &(uint32_t){(uint32_t)count},
               f->size);
    } else if (f->kind == REAL || f->kind == FACTOR) {
        *(double *)place = f->kind == REAL         ? number
                           : json_is_string(value) ? INFINITY
                                                   : fmax(number, 1);
    } else if (f->kind == FLAG) {
        *(bool *)place = json_is_true(value);
    } else if (f->kind == TEXT) {
        *(const char **)place = lasting(json_string_value(value));
    } else if (f->kind == ANY_JSON) {
        *(json_t **)place = json_is_null(value) ? NULL : json_incref(value);
    }
    return true;
}

// Returns the path of the first field that is out of range.
static const char *read_fields(const field *table, json_t *object, void *owner) {
    const char *flaw = NULL;
    for (const field *f = table; f->path; f++) {
        if (!read_field(f, member_at(object, f->path), place_of(f, owner)) && !flaw) {
            flaw = f->path;
        }
    }
    return flaw;
}

// To the digits that the file keeps, so that a manifest equals itself once it is read back.
static json_t *real_json(double number) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    return json_real(strtod(text, NULL));
}

static json_t *write_fields(const field *table, const void *owner, json_t *object);

static json_t *list_json(const field *f, const any_list *list) {
    json_t *array = checked(json_array());
    for (size_t i = 0; i < list->count; i++) {
        const void *items = list->items;
        json_array_append_new(array, f->kind == TEXTS ? json_string(((char *const *)items)[i])
                                     : f->kind == COUNTS
                                         ? json_integer(((const json_int_t *)items)[i])
                                         : write_fields(f->members,
                                                        list->items + i * entry_size(f->members),
                                                        json_object()));
    }
    return array;
}

// NULL if it is zero, unless that is to be written.
static json_t *field_json(const field *f, const void *owner) {
    const void *place = place_of(f, owner);
    bool always = (f->traits & WRITTEN) != 0;
    json_t *value = NULL;
    if (f->kind == COUNT) {
        json_int_t count =
            f->size == sizeof count ? *(const json_int_t *)place : *(const uint32_t *)place;
        value = count != 0 || always ? json_integer(count) : NULL;
    } else if (f->kind == REAL || f->kind == FACTOR) {
        double real = *(const double *)place;
        value = isinf(real)                            ? json_string("inf")
                : real > (f->kind == FACTOR) || always ? real_json(real)
                                                       : NULL;
    } else if (f->kind == FLAG) {
        value = *(const bool *)place || always ? json_boolean(*(const bool *)place) : NULL;
    } else if (f->kind == TEXT) {
        const char *text = *(const char *const *)place;
        value = text && *text ? json_string(text) : NULL; // Also NULL if it is not UTF-8.
    } else if (f->kind == ANY_JSON) {
        json_t *json = *(json_t *const *)place;
        value = json_object_size(json) + json_array_size(json) > 0 ? json_incref(json) : NULL;
    } else if (((const any_list *)place)->count > 0 || always) {
        value = list_json(f, place);
    }
    return value;
}

static json_t *write_fields(const field *table, const void *owner, json_t *object) {
    for (const field *f = table; f->path; f++) {
        json_t *value = field_json(f, owner);
        value = !value && (f->traits & NULLED) ? json_null() : value;
        const char *key = f->path;
        json_t *holder = holder_of(object, &key, value != NULL);
        if (value) {
            json_object_set_new(holder, key, value);
        } else {
            json_object_del(holder, key);
        }
    }
    // A solver's name stands once, unless allocators are compared.
    if (json_equal(json_object_get(object, "solver"), json_object_get(object, "name"))) {
        json_object_del(object, "solver");
    }
    return object;
}

static void free_field(const field *f, void *owner) {
    any_list *list = place_of(f, owner);
    for (size_t i = 0; f->kind == ENTRIES && i < list->count; i++) {
        for (const field *member = f->members; member->path; member++) {
            free_field(member, list->items + i * entry_size(f->members));
        }
    }
    if (f->kind == TEXTS) {
        text_list_free(place_of(f, owner));
    } else if (f->kind == ANY_JSON) {
        json_decref(*(json_t **)place_of(f, owner));
    } else if (f->kind > TEXTS) {
        free(list->items);
    }
    memset(place_of(f, owner), 0, f->size);
}

// The first value in which the two differ, as a sentence; or NULL. The caller frees it.
static char *first_difference(const char *path, json_t *a, json_t *b, const char *const names[2]) {
    bool objects = json_is_object(a) && json_is_object(b);
    if (json_equal(a, b) || a == b) {
        return NULL;
    }
    if (!objects && !(json_is_array(a) && json_is_array(b))) {
        g_autofree char *in_a = a ? json_dumps(a, JSON_ENCODE_ANY | JSON_STYLE) : NULL;
        g_autofree char *in_b = b ? json_dumps(b, JSON_ENCODE_ANY | JSON_STYLE) : NULL;
        char *sentence = checked_format("%s is %s in %s and %s in %s", path, a ? in_a : "absent",
                                        names[0], b ? in_b : "absent", names[1]);
        return sentence;
    }
    json_t *members = json_copy(a);
    json_object_update_missing(members, b);
    void *member = json_object_iter(members);
    char *found = NULL;
    for (size_t i = 0; !found; i++, member = json_object_iter_next(members, member)) {
        const char *key = json_object_iter_key(member);
        g_autofree char *inner =
            objects ? checked_format("%s.%s", path, key) : checked_format("%s[%zu]", path, i);
        found = first_difference(inner, objects ? json_object_get(a, key) : json_array_get(a, i),
                                 objects ? json_object_get(b, key) : json_array_get(b, i), names);
    }
    json_decref(members);
    return found;
}

// NOLINTEND(misc-no-recursion)

// The one place that fills in what older releases left out.
static void complete(experiment_manifest *m) {
    for (solver_entry *s = m->solvers.items; s < m->solvers.items + m->solvers.count; s++) {
        s->label = s->label ? s->label : "";
        s->name = s->name ? s->name : s->label;
    }
    for (size_t i = 0; i < m->corpora.count; i++) {
        corpus_entry *c = &m->corpora.items[i];
        c->name = c->name ? c->name : "";
        c->domain = c->domain ? c->domain : "";
        c->instances_digest = c->instances_digest || c->answers ? c->instances_digest : c->digest;
        c->step = manifest_is_stress(m) && !m->steps.domain ? i + 1 : c->step;
    }
}

bool manifest_load(const char *folder, experiment_manifest *m) {
    *m = (experiment_manifest){0};
    g_autofree char *path = checked_format("%s/%s", folder, MANIFEST_FILE);
    FILE *in = fopen(path, "re");
    if (!in && errno != ENOENT && errno != ENOTDIR) {
        die_at(EXIT_USAGE, path, 0, "%s", strerror(errno));
    }
    if (in) {
        char start[4] = "";
        if (!fgets(start, sizeof start, in) || strcmp(start, BYTE_ORDER_MARK) != 0) {
            rewind(in);
        }
        json_error_t error;
        m->document = json_loadf(in, 0, &error);
        fclose(in);
        if (!m->document) {
            die_at(EXIT_USAGE, path, error.line > 0 ? (size_t)error.line : 0, "%s", error.text);
        }
        m->flaw = read_fields(fields, m->document, m);
        complete(m);
    }
    if (m->format > RESULT_FORMAT_VERSION) {
        die_at(EXIT_USAGE, path, 0, "format %u needs a later searchbench; this one reads up to %d",
               m->format, RESULT_FORMAT_VERSION);
    }
    return m->document != NULL;
}

json_t *manifest_json(const experiment_manifest *m) {
    return write_fields(
        fields, m,
        checked(json_is_object(m->document) ? json_deep_copy(m->document) : json_object()));
}

void manifest_save(const char *folder, const experiment_manifest *m) {
    json_t *json = manifest_json(m);
    output_file file = output_open(folder, MANIFEST_FILE, "");
    json_dumpf(json, file.stream, JSON_INDENT(2) | JSON_STYLE);
    fputc('\n', file.stream);
    output_close(&file);
    folder_sync(folder);
    json_decref(json);
}

void manifest_free(experiment_manifest *m) {
    for (const field *f = fields; f->path; f++) {
        free_field(f, m);
    }
    json_decref(m->document);
    m->document = NULL;
}

void manifest_clear_runs(experiment_manifest *m) {
    for (const field *f = fields; f->path; f++) {
        if (f->members == corpus_fields || f->members == solver_fields) {
            free_field(f, m);
        }
    }
}

solver_entry solver_entry_copy(const solver_entry *entry) {
    solver_entry copy = {0};
    json_t *json = write_fields(solver_fields, entry, json_object());
    read_fields(solver_fields, json, &copy);
    json_decref(json);
    copy.name = entry->name;
    return copy;
}

void manifest_inherit(experiment_manifest *m, const experiment_manifest *earlier) {
    static const char zeros[sizeof(any_list)];
    for (const field *f = fields; f->path; f++) {
        if ((f->traits & INHERITED) && memcmp(place_of(f, m), zeros, f->size) == 0) {
            json_t *value = field_json(f, earlier);
            read_field(f, value, place_of(f, m));
            json_decref(value);
        }
    }
}

const solver_entry *manifest_solver(const experiment_manifest *m, const char *name) {
    for (size_t i = 0; i < m->solvers.count; i++) {
        if (same_text(m->solvers.items[i].name, name) ||
            same_text(m->solvers.items[i].label, name)) {
            return &m->solvers.items[i];
        }
    }
    return NULL;
}

const corpus_entry *manifest_corpus(const experiment_manifest *m, const char *name) {
    for (size_t i = 0; i < m->corpora.count; i++) {
        if (same_text(m->corpora.items[i].name, name)) {
            return &m->corpora.items[i];
        }
    }
    return NULL;
}

bool solver_takes_corpus(const solver_entry *solver, const corpus_entry *corpus) {
    return text_list_has(&solver->domains, corpus->domain) &&
           !text_list_has(&solver->skips, corpus->name);
}

bool corpora_match(const corpus_entry *a, const corpus_entry *b) {
    return same_text(a->rules, b->rules) &&
           ((a->instances_digest && same_text(a->instances_digest, b->instances_digest)) ||
            (a->digest && same_text(a->digest, b->digest)));
}

// Takes over the two values.
static bool tell_difference(manifest_mismatch mismatch, const char *path, json_t *values[2],
                            const char *const names[2], mismatch_visitor *visit, void *context) {
    g_autofree char *difference = first_difference(path, values[0], values[1], names);
    mismatch.difference = difference;
    if (difference) {
        visit(&mismatch, context);
    }
    json_decref(values[0]);
    json_decref(values[1]);
    return mismatch.difference != NULL;
}

// A plan leaves out what was not asked for. Anything else is absent because it was not recorded.
static bool is_recorded(const experiment_manifest *m, const field *f) {
    return m->document
               ? strncmp(f->path, "plan.", strlen("plan.")) == 0 || member_at(m->document, f->path)
               : m->format > 0;
}

static void compare_program_files(named_manifest a, named_manifest b, mismatch_visitor *visit,
                                  void *context) {
    const char *program = NULL;
    const char *file = NULL;
    json_t *files = NULL;
    json_t *before = NULL;
    json_object_foreach(a.manifest->program_files, program, files) {
        json_object_foreach(files, file, before) {
            json_t *after =
                json_object_get(json_object_get(b.manifest->program_files, program), file);
            if (after && !json_equal(before, after)) {
                g_autofree char *difference =
                    checked_format("%s, which %s names, has other contents in %s than in %s", file,
                                   program, b.name, a.name);
                visit(&(manifest_mismatch){false, "an external program", difference}, context);
            }
        }
    }
}

void manifests_compare(manifest_use use, named_manifest a, named_manifest b,
                       mismatch_visitor *visit, void *context) {
    const char *told = "";
    for (const field *f = fields; f->path; f++) {
        char level = f->strictness[use];
        if ((level == 'S' ||
             (level == 'W' && is_recorded(a.manifest, f) && is_recorded(b.manifest, f))) &&
            strcmp(f->what, told) != 0 &&
            tell_difference((manifest_mismatch){level == 'S', f->what, NULL}, f->path,
                            (json_t *[]){field_json(f, a.manifest), field_json(f, b.manifest)},
                            (const char *[]){a.name, b.name}, visit, context)) {
            told = f->what;
        }
    }
    compare_program_files(a, b, visit, context);
}

void manifests_compare_solvers(named_manifest a, named_manifest b, mismatch_visitor *visit,
                               void *context) {
    for (size_t i = 0; i < a.manifest->solvers.count && i < b.manifest->solvers.count; i++) {
        json_t *values[] = {
            write_fields(solver_fields, &a.manifest->solvers.items[i], json_object()),
            write_fields(solver_fields, &b.manifest->solvers.items[i], json_object())};
        // A plugin is known by its digest, and its file may have another name.
        json_object_del(values[0], "libraries");
        json_object_del(values[1], "libraries");
        char path[48];
        snprintf(path, sizeof path, "plan.solvers[%zu]", i);
        tell_difference((manifest_mismatch){true, "a solver", NULL}, path, values,
                        (const char *[]){a.name, b.name}, visit, context);
    }
}
