#include "ground.hpp"

#include <cmath>
#include <limits>
#include <set>

namespace landweave::gameplay {
namespace {

constexpr float kNoWay = std::numeric_limits<float>::infinity();

/// How far a coordinate lies outside the span of `count` cells from `first`.
Coord gap_to_span(Coord at, Coord first, Coord count) {
  return std::max<Coord>({first - at, at - first - count + 1, 0});
}

/// Folds `choose` over a field. It goes down a few columns at once, which vectorises however narrow the field is. The
/// columns past its edge lie in the rows' slack, and are left out at the end.
template <class Choose>
float extreme_distance(Grid<const float> field, float none, const Choose& choose) {
  constexpr Coord kColumns = 12, kRows = 32;
  const Rect rect = field.rect();
  float best = none;
  for (Coord top = rect.y; top < rect.bottom(); top += kRows) {
    for (Coord left = rect.x; left < rect.right(); left += kColumns) {
      std::array<float, kColumns> columns{};
      columns.fill(none);
      for (Coord y = top; y < std::min(top + kRows, rect.bottom()); ++y) {
        const float* row = &field(left, y);
#pragma GCC unroll 1
        for (Coord i = 0; i < kColumns; ++i) columns[i] = choose(columns[i], row[i]);
      }
      for (Coord i = 0; i < std::min(kColumns, rect.right() - left); ++i) best = choose(best, columns[i]);
    }
  }
  return best;
}

}  // namespace

Ground::Ground(const Region& region, kernels::Workspace& workspace, const Stage& stage, const Rect& area)
    : region_(region),
      workspace_(workspace),
      stage_(stage),
      walkable_(workspace, region.in(stage.terrain).part(area), stage.walkable),
      vacant_(walkable_.copy(workspace)) {
  for (Coord y = area.y; y < area.bottom() && stage.parity != Stage::Parity::any; ++y) {
    const bool from_first = (floor_mod(area.x + y, 2) == 0) == (stage.parity == Stage::Parity::even);
    for (auto& word : std::span(vacant_.row(y), vacant_.stride())) word &= 0x5555555555555555U << (from_first ? 0 : 1);
  }
  const Feature* start = nullptr;
  for (const Reads<Feature> port : {stage.spawns, stage.rooms, stage.landmarks}) {
    const Features layer = features_in(region, port);
    features_.reserve(features_.size() + layer.size());
    for (const Feature& feature : layer) {
      features_.push_back(&feature);
      if (feature.shape == LW_POINT || feature.is("door")) occupy(kernels::footprint(feature));
      if (region.map().empty()) continue;
      if (feature.shape == LW_RECTANGLE && feature.is("room")) rooms_.push_back(&feature);
      if (start == nullptr && feature.is("start")) start = &feature;
    }
  }
  measure(start);
}

void Ground::measure(const Feature* start) {
  const Rect map = region_.map();
  starts_at_origin_ = start == nullptr;
  if (stage_.distance.used) {
    distances_ = region_.in(stage_.distance);
  } else if (start != nullptr) {
    const Grid<float> field = region_.scratch<float>(map);
    kernels::walk_everywhere(workspace_, walkable_, std::array{Rect::of(start->anchor)}, field);
    distances_ = field;
  }

  if (stage_.ramp || map.empty()) {
    ramp_ = stage_.ramp.value_or(1000);
  } else if (distances_) {
    ramp_ = extreme_distance(*distances_, 0, [](float best, float value) { return value > best ? value : best; });
  } else {
    const Point far{stage_.origin.x < map.centre().x ? map.right() - 1 : map.x,
                    stage_.origin.y < map.centre().y ? map.bottom() - 1 : map.y};
    ramp_ = distance(Rect::of(far));
  }
  if (!(ramp_ > 0)) ramp_ = 1;
}

double Ground::distance(const Rect& rect) const {
  if (distances_) {
    if (rect.area() == 1 && distances_->rect().covers(rect)) return (*distances_)[rect.origin()];
    const float least = extreme_distance(distances_->part(rect), kNoWay, [](float best, float value) {
      const float steps = value >= 0 ? value : kNoWay;
      return steps < best ? steps : best;
    });
    return least == kNoWay ? -1 : least;
  }
  const auto across = static_cast<double>(gap_to_span(stage_.origin.x, rect.x, rect.width));
  const auto down = static_cast<double>(gap_to_span(stage_.origin.y, rect.y, rect.height));
  return std::sqrt(across * across + down * down);
}

kernels::Bitmap Ground::matching(const std::optional<TileSet>& tiles, const std::optional<Condition>& when) {
  const Rect area = walkable_.rect();
  if (!tiles && !when) return walkable_;
  const kernels::Bitmap cells(workspace_, region_.in(stage_.terrain).part(area), tiles.value_or(stage_.walkable));
  if (when) {
    if (!mask_) mask_ = region_.scratch<std::uint8_t>(area);
    region_.test(*when, *mask_);
    const kernels::Bitmap holds(workspace_, *mask_, {255});
    for (std::size_t i = 0; i < cells.words().size(); ++i) cells.words()[i] &= holds.words()[i];
  }
  return cells;
}

void Ground::gather(const Rect& rect, Cells& cells) const {
  const Rect inside = rect.clipped(vacant_.rect());
  for (Coord y = inside.y; y < inside.bottom(); ++y) {
    for (Coord x = inside.x, count = 0; x < inside.right(); x += count) {
      const Index first = vacant_.index({x, y});
      count = std::min<Coord>(64 - static_cast<Coord>(first % 64), inside.right() - x);
      auto bits = vacant_.words()[first / 64] >> (first % 64) & ~std::uint64_t{0} >> (64 - count);
      for (; bits != 0; bits &= bits - 1) {
        const int offset = std::countr_zero(bits);
        if (!distances_ || (*distances_)(x + offset, y) >= 0) cells.push_back(first + offset);
      }
    }
  }
}

void Ground::occupy(const Rect& rect) const {
  const Rect inside = rect.clipped(vacant_.rect());
  if (!inside.empty()) vacant_.assign(inside, false);
}

void Ground::occupy_around(const Rect& rect, Coord squared) const {
  const auto root = [](Coord value) { return static_cast<Coord>(std::sqrt(static_cast<double>(value))); };
  const Rect rows = rect.grown(root(squared)).clipped(vacant_.rect());
  for (Coord y = rows.y; y < rows.bottom(); ++y) {
    const Coord down = gap_to_span(y, rect.y, rect.height);
    const Coord across = root(squared - down * down);
    occupy({rect.x - across, y, rect.width + 2 * across, 1});
  }
}

std::string Ground::roles() const {
  std::set<std::string_view> roles;
  for (const Feature* room : rooms_) roles.insert((*room)["role"].text());
  roles.erase("");
  std::string list;
  for (const std::string_view role : roles) list.append(list.empty() ? "" : ", ").append(role);
  return rooms_.empty() ? " (it has no rooms)"
         : list.empty() ? " (no room has a role)"
                        : " (its roles are " + list + ")";
}

}  // namespace landweave::gameplay
