/* A driver that loads, and then fails where the environment says. */
#include <stdlib.h>

static int result(const char *variable, int otherwise) {
    const char *value = getenv(variable);
    return value ? atoi(value) : otherwise;
}

int cuDriverGetVersion(int *version) {
    *version = 13000;
    return 0;
}

int cuInit(unsigned flags) {
    return result("INIT_RESULT", 100);
}

int cuDeviceGetCount(int *count) {
    *count = 0;
    return result("COUNT_RESULT", 0);
}

int cuGetErrorString(int error, const char **text) {
    *text = "the driver's words";
    return result("TEXT_RESULT", 0);
}
