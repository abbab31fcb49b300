#include "process/exchange.h"

#include "base/messages.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>

exchange *exchange_map(int descriptor) {
    void *shared = mmap(NULL, sizeof(exchange), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    return shared == MAP_FAILED ? NULL : shared;
}

exchange *exchange_inherit(const char *process_name) {
    struct stat status;
    bool fits = fstat(EXCHANGE_DESCRIPTOR, &status) == 0 && status.st_size == sizeof(exchange);
    exchange *shared = fits ? exchange_map(EXCHANGE_DESCRIPTOR) : NULL;
    if (!shared) {
        die(EXIT_USAGE, "only 'run' and 'stress' can start this command");
    }
    prctl(PR_SET_NAME, process_name);
    return shared;
}
