#include "run/stored_inputs.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/typed.h"
#include "results/folder.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTES_PER_CELL 4 // At most, in any format.

// Each has a folder of its own, since a.gap and a.tiles would share a.ans.
char *stored_corpus_path(const char *folder, size_t index, const char *name, const char *domain) {
    const sb_domain *puzzle = sb_domain_named(domain);
    bool tells_puzzle = sb_domain_of_path(name) == puzzle;
    return checked_format("%s/" STORED_FOLDER "/%zu/%s%s%s", folder, index + 1, basename(name),
                          tells_puzzle ? "" : ".",
                          tells_puzzle ? ""
                          : puzzle     ? sb_domain_extension(puzzle)
                                       : domain);
}

char *stored_plugin_path(const char *folder, plugin_entry plugin) {
    return checked_format("%s/" STORED_FOLDER "/plugins/%.16s/%s", folder,
                          plugin.digest ? plugin.digest : "",
                          plugin.name ? basename(plugin.name) : "plugin.so");
}

// Stores the instances of `file`, or without one a copy of `source`.
static void store(const char *path, const char *source, const corpus_file *file) {
    if (access(path, F_OK) == 0) {
        return;
    }
    g_autofree char *draft = checked_format("%s" DRAFT_ENDING, path);
    leftover_add(draft);
    FILE *out = file ? file_create(draft) : NULL;
    if (out) {
        file->domain->write_corpus(out, file->corpus.instances, file->corpus.count);
    }
    if (!(file ? file_close(out) : file_copy(source, draft)) || rename(draft, path) != 0) {
        die_at(EXIT_FAILED, path, 0, "cannot write: %s", strerror(errno));
    }
    leftover_forget(draft);
}

static void mark_as_copies(const char *out) {
    g_autofree char *path = checked_format("%s/" STORED_FOLDER "/" COPIES_MARK, out);
    if (!file_close(file_create(path))) {
        die_at(EXIT_FAILED, path, 0, "cannot write: %s", strerror(errno));
    }
}

// A file is copied as it is, which costs far less than writing its instances.
static bool store_corpus(const corpus_file *file, const char *path, size_t most_bytes) {
    struct stat status;
    bool is_file = stat(file->path, &status) == 0 && S_ISREG(status.st_mode);
    size_t bytes = is_file ? (size_t)status.st_size : 0;
    for (size_t i = 0; !is_file && i < file->corpus.count; i++) {
        bytes += file->corpus.instances[i].cell_count * BYTES_PER_CELL;
    }
    if (bytes > most_bytes) {
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    folder_create(folder);
    corpus_keep_data(file->corpus.instances, file->corpus.count, folder);
    if (file->has_ans_file) {
        g_autofree char *source = corpus_lengths_path(file->path);
        g_autofree char *copy = corpus_lengths_path(path);
        store(copy, source, NULL);
    }
    bool says_all = !file->is_varied || sb_domain_files_answer(file->domain);
    store(path, file->path, is_file && says_all ? NULL : file);
    return true;
}

void store_corpora(const experiment_state *experiment) {
    const run_settings *settings = experiment->settings;
    // A thousand shards must not hold a thousand large copies; `merge` needs only the first's.
    bool first = settings->manifest.shard_index == 1;
    size_t most_bytes =
        ((size_t)MAX_STORED_MIB << 20) / (first ? 1 : settings->manifest.shard_count);
    mark_as_copies(settings->out);
    for (size_t i = 0; i < experiment->plan.corpus_count; i++) {
        const plan_corpus *corpus = &experiment->plan.corpora[i];
        g_autofree char *path =
            stored_corpus_path(settings->out, i, corpus->entry.name, corpus->file.domain->name);
        if (!store_corpus(&corpus->file, path, most_bytes) && first) {
            message("%s is over %d MiB, so the folder holds only its digest; keep it for 'rerun'",
                    corpus->file.path, MAX_STORED_MIB);
        }
    }
}

void store_plugins(const experiment_state *experiment) {
    const text_list *plugins = &experiment->settings->plugins;
    for (size_t i = 0; i < plugins->count; i++) {
        g_autofree char *path =
            stored_plugin_path(experiment->settings->out, experiment->manifest->plugins.items[i]);
        store(path, plugins->items[i], NULL);
    }
}
