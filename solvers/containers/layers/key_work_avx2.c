#define KEY_WORK sb_key_work_avx2
#include "containers/layers/key_loops.h"
