#include "framework/platform/launcher.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>

#include "framework/platform/files.hpp"

namespace landweave::platform {

int launched_ranks() {
  for (const char* name : {"PMI_SIZE", "OMPI_COMM_WORLD_SIZE"}) {
    if (const char* size = std::getenv(name)) return std::max(1, std::atoi(size));
  }
  return 1;
}

const MpiModule& load_mpi() {
  void* library = dlopen((library_folder() / "landweave" / "mpi.so").c_str(), RTLD_NOW | RTLD_GLOBAL);
  const void* module = library != nullptr ? dlsym(library, "landweave_mpi") : nullptr;
  if (module == nullptr) {
    throw Error(Status::fault, fmt::format("this Landweave cannot run under mpiexec ({}); install libmpich-dev and "
                                           "build it again, or split the work with --shard",
                                           dlerror()));
  }
  return *static_cast<const MpiModule*>(module);
}

}  // namespace landweave::platform
