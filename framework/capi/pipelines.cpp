#include <cmath>

#include "framework/capi/boundary.hpp"
#include "landweave/host.hpp"

lw_pipeline::lw_pipeline(landweave::Pipeline loaded) : pipeline(std::move(loaded)) {
  choices.reserve(pipeline.knobs().size());
  for (const landweave::Knob& knob : pipeline.knobs()) {
    std::vector<const char*>& names = choices.emplace_back();
    for (const std::string& choice : knob.choices) names.push_back(choice.c_str());
    names.push_back(nullptr);
    knobs.push_back({knob.name.c_str(), knob.doc.c_str(), knob.value.c_str(), knob.min.value_or(-HUGE_VAL),
                     knob.max.value_or(HUGE_VAL), names.data()});
  }
}

namespace landweave::capi {
namespace {

std::pair<Settings, HostOptions> settings_from(const lw_settings* pointer) {
  const lw_settings from = options_or(pointer, "lw_settings");
  Settings settings{.set = texts(from.set)};
  if (from.map_size != nullptr) settings.size = *from.map_size;
  const std::vector<std::string> plugins = texts(from.plugins);
  return {std::move(settings), HostOptions{.plugins = {plugins.begin(), plugins.end()}}};
}

}  // namespace

extern "C" {

lw_status lw_pipeline_load(const char* file_or_preset, const lw_settings* settings, lw_pipeline** pipeline) {
  return guarded([&] {
    lw_pipeline*& result = cleared(pipeline, "pipeline");
    const auto [changes, host] = settings_from(settings);
    result = new lw_pipeline(Host(host).load(given(file_or_preset, "file_or_preset"), changes));
  });
}

lw_status lw_pipeline_load_text(const char* yaml, const char* path, const lw_settings* settings,
                                lw_pipeline** pipeline) {
  return guarded([&] {
    lw_pipeline*& result = cleared(pipeline, "pipeline");
    const auto [changes, host] = settings_from(settings);
    result =
        new lw_pipeline(Host(host).load_text(given(yaml, "yaml"), changes, path != nullptr ? path : "pipeline.yaml"));
  });
}

lw_status lw_pipeline_with(const lw_pipeline* pipeline, const lw_settings* settings, lw_pipeline** changed) {
  return guarded([&] {
    lw_pipeline*& result = cleared(changed, "changed");
    const auto [changes, host] = settings_from(settings);
    if (!host.plugins.empty()) refuse("a loaded pipeline cannot take further plugins; name them when you load it");
    result = new lw_pipeline(opened(pipeline).pipeline.with(changes));
  });
}

lw_status lw_pipeline_describe(const lw_pipeline* pipeline, lw_pipeline_info* info) {
  return guarded([&] {
    const Pipeline& loaded = opened(pipeline).pipeline;
    *given(info, "info") = {loaded.legend().pipeline.c_str(), loaded.area(), loaded.infinite() ? 1U : 0U,
                            static_cast<uint32_t>(pipeline->knobs.size()), pipeline->knobs.data()};
  });
}

void lw_pipeline_free(lw_pipeline* pipeline) { release(pipeline); }

}  // extern "C"
}  // namespace landweave::capi
