#include "framework/capi/boundary.hpp"

#include "landweave/host.hpp"

namespace landweave::capi {
namespace {

thread_local std::string last_message;
thread_local const char* last_error = "";

}  // namespace

lw_status remember(Status status, const char* message) noexcept {
  try {
    last_error = last_message.assign(message).c_str();
  } catch (const std::bad_alloc&) {
    last_error = "out of memory";
  }
  return static_cast<lw_status>(status);
}

lw_status remember_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return remember(error.status(), error.what());
  } catch (const std::bad_alloc&) {
    return remember(Status::fault, "out of memory");
  } catch (const std::exception& error) {
    return remember(Status::fault, error.what());
  } catch (...) {
    return remember(Status::fault, "an exception of an unknown type was thrown");
  }
}

void refuse(const std::string& message) { throw Error(Status::bad_input, message); }

std::vector<std::string> texts(const char* const* list) {
  std::vector<std::string> copies;
  for (; list != nullptr && *list != nullptr; ++list) copies.emplace_back(*list);
  return copies;
}

void copy_text(const std::string& text, char* to, const char* name) {
  to[text.copy(given(to, name), LW_TEXT_SIZE - 1)] = '\0';
}

}  // namespace landweave::capi

uint32_t lw_api_version() { return LW_API_VERSION; }
const char* lw_version() { return landweave::version(); }
const char* lw_last_error() { return landweave::capi::last_error; }
