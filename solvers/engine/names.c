// Reading a solver's name: ALGORITHM[:OPTION[+OPTION]...].
#include "base/text.h"
#include "engine/engine.h"

#include <string.h>

// One part of a solver's name.
typedef struct name_part {
    const char *text;
    int length;
} name_part;

typedef struct name_reader {
    const char *name;
    bool with_plugins;
    sb_method *method;
    sb_error *error;
} name_reader;

static bool part_is(name_part part, const char *name) {
    return strncmp(part.text, name, (size_t)part.length) == 0 && name[part.length] == '\0';
}

// Moves on to the next option; false at the end of the name.
static bool next_option(name_part *part) {
    if (part->text[part->length] == '\0') {
        return false;
    }
    part->text += part->length + 1;
    part->length = (int)strcspn(part->text, "+");
    return true;
}

static const char *value_in(name_part part) {
    const char *equals = memchr(part.text, '=', (size_t)part.length);
    return equals != NULL ? equals + 1 : NULL;
}

static const sb_solver_spec *find_solver(name_part part, const sb_solver_spec *(*at)(size_t)) {
    const sb_solver_spec *entry = at(0);
    for (size_t i = 1; entry != NULL && !part_is(part, entry->name); i++) {
        entry = at(i);
    }
    return entry;
}

static const heuristic_entry *find_plugin_heuristic(const name_reader *r, name_part part) {
    for (size_t i = 0; r->with_plugins && sb_plugin_heuristic_at(i) != NULL; i++) {
        const sb_heuristic_spec *spec = &sb_plugin_heuristic_at(i)->spec;
        if (part_is(part, spec->name) &&
            (spec->domain == NULL || strcmp(spec->domain, r->method->domain->name) == 0)) {
            return sb_plugin_heuristic_at(i);
        }
    }
    return NULL;
}

// A released plugin may have an equals sign in a heuristic's name.
static bool is_setting(const name_reader *r, name_part part) {
    return value_in(part) != NULL && find_plugin_heuristic(r, part) == NULL;
}

static bool find_heuristic(const name_reader *r, name_part part) {
    sb_method *method = r->method;
    const sb_guidance *guidance = method->domain->guidance;
    method->heuristic = HEURISTIC_ZERO;
    method->plugin_heuristic = find_plugin_heuristic(r, part);
    for (size_t i = 0; method->plugin_heuristic == NULL && i < guidance->heuristic_count; i++) {
        if (part_is(part, guidance->heuristics[i].name)) {
            method->heuristic = (int)i;
            return true;
        }
    }
    return method->plugin_heuristic != NULL || part_is(part, sb_zero_heuristic.name);
}

static bool add_option(const name_reader *r, name_part part) {
    sb_method *method = r->method;
    const sb_solver_spec *solver = method->solver;
    if (part_is(part, "indirect")) {
        method->indirect = true;
        return (solver->traits & (FROM_PLUGIN | PLAIN | BACKWARD | SB_TWO_WAY | STAGED)) == 0 ||
               sb_fail(r->error, 0, "'%s': this solver has no indirect form", r->name);
    }
    if ((solver->traits & (SB_INFORMED | SB_PRUNED)) == 0) {
        return sb_fail(r->error, 0, "'%s': this solver takes no heuristic or pruning rule",
                       r->name);
    }
    const sb_guidance *guidance = method->domain->guidance;
    for (size_t rule = 0; rule < guidance->pruning_count; rule++) {
        if (part_is(part, guidance->prunings[rule].name)) {
            method->pruning |= 1U << rule;
            return true;
        }
    }
    if ((solver->traits & SB_INFORMED) == 0) {
        return sb_fail(r->error, 0, "'%s': this solver takes no heuristic", r->name);
    }
    bool first = method->heuristic == HEURISTIC_BEST;
    if (!find_heuristic(r, part)) {
        return sb_fail(r->error, 0, "'%s': %s has no heuristic or pruning rule named '%.*s'",
                       r->name, method->domain->name, part.length, part.text);
    }
    return first || sb_fail(r->error, 0, "'%s' names two heuristics", r->name);
}

// Where the best heuristic does not depend on the instance, the name can set its parameters.
static void choose_heuristic(sb_method *method) {
    const sb_guidance *guidance = method->domain->guidance;
    unsigned traits = method->solver->traits;
    unsigned needs = (traits & (SB_TWO_WAY | SB_CONSISTENT)) != 0 ? SB_CONSISTENT : 0;
    needs |= traits & SB_TWO_WAY;
    if ((traits & SB_INFORMED) == 0) {
        method->heuristic = HEURISTIC_ZERO;
    } else if (needs != 0 || guidance->heuristic_count == 1) {
        size_t index = 0;
        while (index < guidance->heuristic_count &&
               (guidance->heuristics[index].traits & needs) != needs) {
            index++;
        }
        method->heuristic = index < guidance->heuristic_count ? (int)index : HEURISTIC_ZERO;
    }
}

static bool read_options(const name_reader *r, name_part part) {
    sb_method *method = r->method;
    bool bare = true;
    while (next_option(&part)) {
        if (!is_setting(r, part)) {
            bare = false;
            if (!add_option(r, part)) {
                return false;
            }
        }
    }
    if (method->heuristic == HEURISTIC_BEST) {
        choose_heuristic(method);
    }
    const sb_solver_spec *spec = method->solver;
    if ((spec->traits & (SB_PRUNED | SB_TWO_WAY)) != SB_PRUNED) {
        return method->pruning == 0 ||
               sb_fail(r->error, 0, "'%s': pruning rules do not reach %s", r->name,
                       spec->traits & SB_TWO_WAY ? "a backward side"
                                                 : "a solver without SB_PRUNED");
    }
    if (bare) {
        method->pruning = (1U << method->domain->guidance->pruning_count) - 1;
    }
    return true;
}

static const sb_parameter *parameter_at(const sb_method *method, size_t index) {
    return sb_solver_parameter(&(sb_solver){.method = method}, index, &(double){0});
}

static bool refuse_key(const name_reader *r, name_part key) {
    char keys[sizeof r->error->cause] = "";
    for (size_t i = 0; parameter_at(r->method, i) != NULL; i++) {
        size_t used = strlen(keys);
        snprintf(keys + used, sizeof keys - used, "%s%s", i > 0 ? ", " : "",
                 parameter_at(r->method, i)->key);
    }
    return sb_fail(r->error, 0, "'%s' has no parameter '%.*s'; it takes %s", r->name, key.length,
                   key.text, *keys != '\0' ? keys : "none");
}

static bool set_parameter(const name_reader *r, name_part part, unsigned *given) {
    const char *value_text = value_in(part);
    name_part key = {part.text, (int)(value_text - part.text) - 1};
    size_t index = 0;
    while (parameter_at(r->method, index) != NULL &&
           !part_is(key, parameter_at(r->method, index)->key)) {
        index++;
    }
    const sb_parameter *parameter = parameter_at(r->method, index);
    if (parameter == NULL) {
        return refuse_key(r, key);
    }
    char text[SB_VALUE_BYTES];
    double value = 0;
    if (snprintf(text, sizeof text, "%.*s", part.length - key.length - 1, value_text) >=
            (int)sizeof text ||
        !sb_parameter_read(parameter, text, &value)) {
        char takes[sizeof r->error->cause];
        sb_parameter_describe(parameter, takes, sizeof takes);
        return sb_fail(r->error, 0, "'%s': %s takes %s, not '%s'", r->name, parameter->key, takes,
                       text);
    }
    if (parameter == &sb_threads_parameter) {
        r->method->threads = (int)value;
    } else {
        r->method->values[index] = value;
    }
    bool again = (*given >> index & 1) != 0;
    *given |= 1U << index;
    return !again || sb_fail(r->error, 0, "'%s' sets %s twice", r->name, parameter->key);
}

// A plugin's puzzle gets the defaults that suit its kernel.
static const char *usual_deepening(const sb_method *method) {
    const sb_guidance *guidance = method->domain->guidance;
    const sb_kernel *own = sb_own_kernel(method->domain);
    if (guidance->deepening != NULL) {
        return guidance->deepening(method->domain, method->heuristic);
    }
    if (own != NULL && own->walk != NULL) {
        bool probes = method->heuristic >= 0 && method->heuristic == own->walk->probed_heuristic;
        return probes ? DEEPENING_BY_PROBES : DEEPENING_IN_A_TREE;
    }
    return own != NULL && own->has_rules ? DEEPENING_BY_RULES : NULL;
}

static bool read_settings(const name_reader *r, name_part part) {
    sb_method *method = r->method;
    const sb_parameter *own = method->solver->parameters;
    sb_parameters_fill(own, method->values);
    sb_parameters_fill(sb_method_heuristic(method)->parameters,
                       method->values + sb_parameter_count(own));
    const char *usual = (method->solver->traits & DEEPENS) != 0 ? usual_deepening(method) : NULL;
    for (name_part setting = {usual, 0}; usual != NULL && next_option(&setting);) {
        set_parameter(r, setting, &(unsigned){0});
    }
    unsigned given = 0;
    while (next_option(&part)) {
        if (is_setting(r, part) && !set_parameter(r, part, &given)) {
            return false;
        }
    }
    return true;
}

bool sb_method_parse(const char *name, const sb_domain *domain, bool with_plugins,
                     sb_method *method, sb_error *error) {
    name_part part = {name, (int)strcspn(name, ":")};
    const sb_solver_spec *solver = with_plugins ? find_solver(part, sb_plugin_solver_at) : NULL;
    solver = solver != NULL ? solver : find_solver(part, sb_built_in_solver_at);
    if (solver == NULL) {
        return sb_fail(error, 0, "unknown solver '%.*s'", part.length, part.text);
    }
    *method = (sb_method){.domain = domain, .solver = solver, .heuristic = HEURISTIC_BEST};
    name_reader r = {name, with_plugins, method, error};
    return read_options(&r, part) && sb_method_serves(method, domain, error) &&
           read_settings(&r, part);
}
