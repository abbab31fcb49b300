#define KEY_WORK sb_key_work_portable
#include "containers/layers/key_loops.h"
