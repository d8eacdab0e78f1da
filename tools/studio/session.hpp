#pragma once

#include <functional>

#include "landweave/landweave.hpp"

namespace landweave::studio {

/// What the command line asked for.
struct Launch {
  std::string pipeline;
  Settings settings;
  HostOptions host;
  /// The seed while the page names none. `spare` stands in for a fresh one, so that it stays the same.
  std::function<Seed(const Pipeline& pipeline, Seed spare)> seed;
  /// The `landweave run` command for a seed and further settings.
  std::function<std::string(Seed seed, const std::vector<std::string>& set)> command;
};

/// Answers the server's requests until it goes away.
void work_for_server(const Launch& launch);

/// The page as one file, with the graph and a picture of each stage inside it.
std::string standalone_page(const Host& host, const Pipeline& pipeline, Request request);

}  // namespace landweave::studio
