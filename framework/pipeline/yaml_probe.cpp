#include "framework/pipeline/yaml_probe.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>

#include "framework/world/limits.hpp"

namespace landweave {
namespace {

class NodeCounter : public YAML::EventHandler {
 public:
  struct PastLimit {};

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t) override { count(); }
  void OnAlias(const YAML::Mark&, YAML::anchor_t) override { count(); }
  void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t, const std::string&) override { count(); }
  void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {
    descend();
  }
  void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {
    descend();
  }
  void OnSequenceEnd() override { --depth_, count(); }
  void OnMapEnd() override { --depth_, count(); }

 private:
  // yaml-cpp takes each bracket that the cut leaves open for a key, and puts a mapping around it.
  static constexpr std::size_t kMostOpen = 2 * limits::kDepth;

  void count() {
    if (++nodes_ > limits::kNodes + 2 * kMostOpen) throw PastLimit();
  }
  void descend() {
    if (++depth_ > kMostOpen) throw PastLimit();
  }

  std::size_t nodes_ = 0, depth_ = 0;
};

bool past_a_limit(std::string_view yaml) {
  std::istringstream stream{std::string(yaml)};
  NodeCounter counter;
  try {
    YAML::Parser(stream).HandleNextDocument(counter);
  } catch (const NodeCounter::PastLimit&) {
    return true;
  } catch (const YAML::Exception&) {
    // The cut itself may be to blame.
    return false;
  }
  return false;
}

}  // namespace

std::string_view worth_parsing(std::string_view yaml) {
  // Each probe takes in twice the signs of the one before, so all of them cost less than two parses.
  std::size_t signs = 0;
  std::size_t next_probe = std::size_t{1} << 16;
  for (std::size_t at = 0; (at = yaml.find_first_of("[{,:?&*!", at)) != std::string_view::npos; ++at) {
    if (++signs < next_probe) continue;
    if (past_a_limit(yaml.substr(0, at))) return yaml.substr(0, at);
    next_probe *= 2;
  }
  return yaml;
}

}  // namespace landweave
