#pragma once

#include "framework/engine/attempt.hpp"

namespace landweave {

struct Pipeline::Loaded {
  /// Throws `PipelineError`.
  static Pipeline from(const std::shared_ptr<const Catalogue>& catalogue, FileSnapshot files,
                       const std::filesystem::path& path, const Settings& settings,
                       const ParsedTexts* earlier = nullptr);

  Loaded(std::unique_ptr<const Graph> checked, Sources& read, std::filesystem::path from, Settings with);

  std::unique_ptr<const Graph> graph;
  FileSnapshot files;
  ParsedTexts parsed;
  std::filesystem::path path;
  Settings settings;
  /// For the usual request: every pass, and the file's `keep:`.
  Schedule schedule;
  mutable WorkspacePool workspaces;
  Cache recent_plans;
};

}  // namespace landweave
