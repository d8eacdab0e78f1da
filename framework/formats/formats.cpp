#include <charconv>
#include <cstring>

#include "framework/formats/format.hpp"
#include "framework/world/suggest.hpp"

namespace landweave {
namespace fs = std::filesystem;
namespace {

struct Format {
  const char* extension;
  void (*write)(const World&, const ExportOptions&, const Destination&);
};

constexpr Format kFormats[] = {
    {"png", write_png}, {"json", write_json}, {"csv", write_csv},    {"txt", write_text},
    {"tmx", write_tmx}, {"tmj", write_tmj},   {"tscn", write_godot},
};

/// The digits and the comma of each number below 1000, which covers tiles and most gids.
constexpr auto kShortNumbers = [] {
  std::array<std::array<char, 4>, 1000> table{};
  for (int number = 0; number < 1000; ++number) {
    std::size_t length = 0;
    for (const int unit : {100, 10, 1}) {
      if (number >= unit || unit == 1) table[number][length++] = static_cast<char>('0' + number / unit % 10);
    }
    table[number][length] = ',';
  }
  return table;
}();

/// If every number is one digit, as most palettes' are, writes them all in a loop that vectorises. Returns how many.
template <class Number>
std::size_t put_digits(std::span<const Number> numbers, char*& end) {
  Number long_ones = 0;
  for (const Number number : numbers) long_ones |= number > 9 ? 1 : 0;
  if (long_ones != 0) return 0;
  char* to = end;
  for (const Number number : numbers) *to++ = static_cast<char>('0' + number), *to++ = ',';
  end = to;
  return numbers.size();
}

const Format& find_format(std::string_view extension) {
  for (const Format& format : kFormats) {
    if (extension == format.extension) return format;
  }
  throw Error(Status::bad_input, fmt::format("there is no format \"{}\"; the extension picks one of: {}", extension,
                                             fmt::join(export_formats(), ", ")));
}

}  // namespace

std::ostream& Destination::beside(const std::string& name) const {
  if (files_ == nullptr)
    throw Error(Status::bad_input, "this format is several files, so it needs a path and not a stream");
  return files_->emplace_back(path_.parent_path() / name).stream();
}

template <class Number>
void TextWriter::numbers(std::span<const Number> values) {
  constexpr std::size_t kBatch = 4096;
  constexpr std::size_t kLongest = 16;
  for (std::size_t done = 0; done < values.size(); done += kBatch) {
    const std::size_t start = buffer_.size();
    buffer_.resize(start + kBatch * (kLongest + 1));
    char* end = buffer_.data() + start;
    std::span<const Number> batch = values.subspan(done, std::min(kBatch, values.size() - done));
    if constexpr (std::is_integral_v<Number>) batch = batch.subspan(put_digits(batch, end));
    for (const Number value : batch) {
      if constexpr (std::is_integral_v<Number>) {
        if (const std::size_t number = value; number < kShortNumbers.size()) {
          std::memcpy(end, kShortNumbers[number].data(), 4);
          end += 2 + int{number >= 10} + int{number >= 100};
          continue;
        }
      }
      // Neither JSON nor a spreadsheet has a word for a value that a faulty plugin left infinite.
      end = std::to_chars(end, end + kLongest, std::isfinite(static_cast<float>(value)) ? value : Number{}).ptr;
      *end++ = ',';
    }
    buffer_.resize(static_cast<std::size_t>(end - buffer_.data()) - (done + kBatch >= values.size() ? 1 : 0));
    flush_if_full();
  }
}
template void TextWriter::numbers(std::span<const Tile>);
template void TextWriter::numbers(std::span<const float>);
template void TextWriter::numbers(std::span<const std::uint32_t>);

const Layer& main_layer(const World& world, const ExportOptions& options) {
  if (!options.layer.empty()) return world.layer(options.layer);
  if (world.layers().empty()) throw Error(Status::bad_input, "the world has no layer to write");
  const auto rank = [](const Layer& layer) {
    return layer.type() == LayerType::tiles      ? (layer.name() == "terrain" ? 3 : 2)
           : layer.type() != LayerType::features ? 1
                                                 : 0;
  };
  return *std::max_element(world.layers().rbegin(), world.layers().rend(),
                           [&](const Layer& a, const Layer& b) { return rank(a) < rank(b); });
}

std::vector<std::string> export_formats() {
  Names names;
  for (const Format& format : kFormats) names.emplace_back(format.extension);
  return names;
}

std::string format_of(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return find_format(extension.empty() ? extension : extension.substr(1)).extension;
}

void save(const World& world, std::span<const fs::path> paths, const ExportOptions& options) {
  std::deque<platform::AtomicFile> files;
  for (const fs::path& path : paths) {
    const Format& format = find_format(format_of(path));
    format.write(world, options, {files.emplace_back(path).stream(), path, &files});
  }
  for (platform::AtomicFile& file : files) file.close();
  // A file comes after those that it refers to.
  for (auto file = files.rbegin(); file != files.rend(); ++file) file->commit();
}

void write(const World& world, std::string_view format, std::ostream& out, const ExportOptions& options) {
  find_format(format).write(world, options, {out, {}, nullptr});
}

void save_bytes(const fs::path& path, std::string_view bytes) {
  platform::AtomicFile file(path);
  file.stream() << bytes;
  file.commit();
}

}  // namespace landweave
