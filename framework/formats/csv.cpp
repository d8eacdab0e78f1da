#include <map>

#include "framework/formats/format.hpp"

namespace landweave {
namespace {

std::string csv_property(const Value& value) {
  if (value.type == LW_TEXT) return csv_cell(value.text());
  // In a spreadsheet, an id such as 12e4... would turn into a number.
  if (value.type == LW_REFERENCE) return "#" + to_hex(static_cast<std::uint64_t>(value.reference()));
  return !value.present() ? "" : value.items().empty() ? json_value(value) : csv_cell(json_value(value));
}

/// One row for each feature, and one column for each property that any has.
void write_feature_rows(TextWriter& out, Features features) {
  std::vector<std::string_view> columns;
  std::map<std::string_view, std::size_t> column_of;
  for (const Feature& feature : features) {
    for (const Value& value : feature.values()) {
      if (column_of.emplace(value.key, columns.size()).second) columns.emplace_back(value.key);
    }
  }
  out.put("id,kind,x,y,width,height");
  for (const std::string_view column : columns) out.print(",{}", csv_cell(column));
  out.put("\n");
  std::vector<Value> row;
  for (const Feature& feature : features) {
    const bool point = feature.shape == LW_POINT;
    out.print("{},{},{},{},{},{}", csv_property(feature.identity()), csv_cell(feature.kind), feature.anchor.x,
              feature.anchor.y, point ? 1 : feature.bounds.width, point ? 1 : feature.bounds.height);
    row.assign(columns.size(), {});
    for (const Value& value : feature.values()) row[column_of[value.key]] = value;
    for (const Value& value : row) out.print(",{}", csv_property(value));
    out.put("\n");
  }
}

}  // namespace

std::string csv_cell(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool formula =
      first != std::string_view::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
  if (!formula && text.find_first_of(",;\"\t\r\n") == std::string_view::npos) return std::string(text);
  std::string quoted = formula ? "\"'" : "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

void write_csv(const World& world, const ExportOptions& options, const Destination& to) {
  const Layer& layer = main_layer(world, options);
  TextWriter out(to.stream());
  if (layer.type() == LayerType::features) return write_feature_rows(out, layer.features());
  for (Coord y = world.area().y; y < world.area().bottom(); ++y) {
    with_grid(layer, [&](auto grid) { out.numbers(grid.row(y)); });
    out.put("\n");
  }
}

}  // namespace landweave
