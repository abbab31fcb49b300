// A count whose file has a name, and can be taken up again at its last whole layer.
//
// The file starts with the place of a record of the layers. A new record goes to another place, and
// one small write then points to it, so the file is whole at whatever moment its process dies.
#ifndef SB_CONTAINERS_LAYERS_CHECKPOINT_H
#define SB_CONTAINERS_LAYERS_CHECKPOINT_H

#include "containers/layers/layers.h"

#include <limits.h>

typedef struct checkpoint_head {
    uint64_t identity;
    uint64_t offset; // Of the record: the layers' sizes, then each known sequence with its index.
    uint64_t bytes;
    uint64_t checksum;
    uint64_t depth;
    uint64_t sequence_count;
} checkpoint_head;

typedef struct checkpoint {
    char path[PATH_MAX];
    checkpoint_head head;
    double synced_at;
} checkpoint;

// Makes the file, or restores the layers that it holds. False on failure.
bool sb_checkpoint_open(layering *l, checkpoint *c);
// These do nothing without a checkpoint.
bool sb_checkpoint_save(layering *l);
void sb_checkpoint_close(layering *l, bool keep);

// For checkpoint.c: reads the record that the head names. False if the file does not bear it out.
bool sb_checkpoint_restore(layering *l);

// What the record has of a sequence, before its index.
typedef struct saved_sequence {
    uint64_t count;
    uint64_t page_count;
} saved_sequence;

#endif
