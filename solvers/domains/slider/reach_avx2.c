#define REACH sb_reach_avx2
#include "domains/slider/reach_lanes.h"
