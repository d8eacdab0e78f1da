// What libFuzzer calls. `readers_fuzz NAME FOLDER [FLAG...]` fuzzes one reader, and keeps its corpus in the folder;
// with files in the folder's place, it replays them. Without arguments, it lists the names.
#include <iostream>

#include "landweave/export.hpp"
#include "tests/fuzz/readers.hpp"

namespace {

const landweave::testing::FuzzedReader* chosen_reader = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  using namespace landweave::testing;
  if (*count < 3) {
    for (const FuzzedReader& reader : fuzzed_readers()) std::cout << reader.name << '\n';
    std::exit(0);
  }
  chosen_reader = &fuzzed_reader((*arguments)[1]);
  const std::filesystem::path corpus = (*arguments)[2];
  // Making the samples also writes the files that they name.
  const std::vector<std::string> samples = chosen_reader->samples();
  for (std::size_t i = 0; i < samples.size() && std::filesystem::is_directory(corpus); ++i)
    landweave::save_bytes(corpus / ("sample-" + std::to_string(i)), samples[i]);
  // libFuzzer would take the name for a folder.
  (*arguments)[1] = (*arguments)[0];
  ++*arguments;
  --*count;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  refusal(*chosen_reader, {bytes, size});
  return 0;
}
