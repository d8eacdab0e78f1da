#include "landweave/host.hpp"

const char* landweave::version() { return LANDWEAVE_VERSION; }
