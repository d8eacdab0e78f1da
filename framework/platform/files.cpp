#include "framework/platform/files.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <iconv.h>
#include <link.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <random>
#include <sstream>

#include "landweave/error.hpp"

namespace landweave::platform {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kPartial = ".landweave-";

/// How the temporary names of one file begin.
std::string partial_prefix(const fs::path& name) {
  return fmt::format("{}{:08x}", kPartial, static_cast<std::uint32_t>(std::hash<std::string>()(name.string())));
}

}  // namespace

Error file_error(const char* verb, const fs::path& path, int code) {
  const bool wrong_path = code == ENOENT || code == ENOTDIR || code == EISDIR || code == ENAMETOOLONG;
  return {wrong_path ? Status::bad_input : Status::fault,
          fmt::format("cannot {} \"{}\": {}", verb, path.string(), std::generic_category().message(code))};
}

std::string read_file(const fs::path& path, std::size_t limit) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw file_error("read", path, errno);
  std::string bytes;
  for (std::array<char, 16384> block{}; file.read(block.data(), block.size()).gcount() > 0;) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > limit) {
      throw Error(Status::bad_input, fmt::format("\"{}\" is over the limit of {} MiB", path.string(), limit >> 20));
    }
  }
  if (file.bad()) throw file_error("read", path, errno);
  return bytes;
}

DecodedText decode_text(std::string bytes) {
  const bool wide = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", wide ? "UTF-16" : "UTF-8"), iconv_close);
  std::string text(bytes.size() * 3 / 2, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter.get(), &from, &unread, &to, &room);
  text.resize(text.size() - room);
  // glibc lets through the sequences for numbers past U+10FFFF, which Unicode dropped.
  const auto beyond = std::adjacent_find(text.begin(), text.end(), [](unsigned char lead, unsigned char next) {
    return lead > 0xf4 || (lead == 0xf4 && next >= 0x90);
  });
  const bool complete = unread == 0 && beyond == text.end();
  text.erase(beyond, text.end());
  std::size_t marks = 0;
  while (text.compare(marks, 3, "\ufeff") == 0) marks += 3;
  return {std::move(text.erase(0, marks)), complete};
}

bool is_utf8(std::string_view text) {
  // The space keeps the first bytes from being taken for a byte order mark.
  return std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; }) ||
         decode_text(" " + std::string(text)).complete;
}

fs::path library_folder() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&library_folder), &library);
  return fs::weakly_canonical(library.dli_fname).parent_path();
}

void require_whole_library(const fs::path& path) {
  ElfW(Ehdr) header{};
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof(header));
  const bool ours = std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_ehsize == sizeof(header);
  if (ours && fs::file_size(path) < header.e_shoff) throw std::runtime_error("the file is cut short");
}

std::vector<fs::path> folders_in_variable(const char* name) {
  const char* value = std::getenv(name);
  std::istringstream list(value != nullptr ? value : "");
  std::vector<fs::path> folders;
  for (std::string folder; std::getline(list, folder, ':');) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

AtomicFile::AtomicFile(const fs::path& path) : path_(path) {
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  if (fs::is_directory(old)) throw file_error("write", path, EISDIR);
  // A pipe or a device cannot be replaced, only written to. A link stays a link to the new file.
  if (!fs::is_other(old)) {
    if (fs::exists(old)) path_ = fs::canonical(path);
    std::random_device random;
    temporary_ =
        path_.parent_path() / fmt::format("{}{:08x}{:08x}.part", partial_prefix(path_.filename()), random(), random());
  }
  stream_.imbue(std::locale::classic());
  stream_.open(temporary_.empty() ? path_ : temporary_, std::ios::binary);
  if (!stream_) throw file_error("write", path, errno);
  if (fs::is_regular_file(old)) fs::permissions(temporary_, old.permissions(), ignored);
}

void AtomicFile::remove_leftovers(const fs::path& folder, const fs::path& name) {
  const std::string prefix = name.empty() ? std::string(kPartial) : partial_prefix(name);
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    if (path.extension() == ".part" && path.filename().string().starts_with(prefix)) fs::remove(path, ignored);
  }
}

AtomicFile::~AtomicFile() {
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void AtomicFile::close() {
  if (stream_.is_open()) stream_.close();
  if (!stream_) throw file_error("write", path_, errno);
}

void AtomicFile::commit() {
  close();
  std::error_code error;
  if (!temporary_.empty()) fs::rename(temporary_, path_, error);
  if (error) throw file_error("write", path_, error.value());
  temporary_.clear();
}

}  // namespace landweave::platform
