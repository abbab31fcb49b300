#define REACH sb_reach_portable
#include "domains/slider/reach_lanes.h"
