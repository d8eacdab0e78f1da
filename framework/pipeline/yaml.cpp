#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <array>
#include <sstream>
#include <unordered_map>

#include "framework/pipeline/node.hpp"
#include "framework/pipeline/yaml_hints.hpp"
#include "framework/pipeline/yaml_probe.hpp"
#include "framework/platform/files.hpp"
#include "framework/world/limits.hpp"

namespace landweave {
namespace {

/// Builds our own bounded tree from yaml-cpp's events. Its own tree would accept repeated keys and cycles.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(Sources& sources, std::size_t source) : sources_(sources), source_(source), text_(sources[source].text) {
    for (std::size_t i = 0; i < text_.size(); ++i) {
      if ((text_[i] & 0xc0) == 0x80) continuations_.push_back(static_cast<std::ptrdiff_t>(i));
    }
  }

  /// yaml-cpp counts bytes from 0, and people count characters from 1.
  Place place_of(const YAML::Mark& mark) const {
    if (mark.is_null()) return make_place(source_, 1, 1);
    const auto before = [&](int at) { return std::lower_bound(continuations_.begin(), continuations_.end(), at); };
    const auto extra = before(mark.pos) - before(mark.pos - mark.column);
    return make_place(source_, static_cast<std::size_t>(mark.line) + 1,
                      static_cast<std::size_t>(mark.column - extra) + 1);
  }
  std::optional<Node>& root() { return root_; }
  const YAML::Mark& document_start() const { return document_start_; }
  /// How many keys were repeated. Unlike other slips, these leave a tree that is still worth checking.
  std::size_t repeats() const { return repeats_; }

  void OnDocumentStart(const YAML::Mark& mark) override { document_start_ = mark; }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // An empty value is marked at the next token. A tilde is far more often the glyph for water than a null.
    const bool awaits_value = !open_.empty() && open_.back().key;
    const Place place = awaits_value ? open_.back().key->place : place_of(mark);
    if (first_character(past_properties(mark)) == '~' && line_of(place_of(mark)) == line_of(place))
      return OnScalar(mark, "?", anchor, "~");
    if (awaits_value) explain_missing_value(open_.back());
    finish({.place = place}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) sources_.abandon(place_of(mark), "this alias is inside the value that it stands for");
    require_depth(found->second.spend(sources_, place_of(mark)), mark);
    finish(found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& start, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const YAML::Mark mark = past_properties(start);
    const char first = first_character(mark);
    const bool quoted = first == '"' || first == '\'';
    const Place place = place_of(mark);
    if (quoted && closing_quote(text_, static_cast<std::size_t>(mark.pos)) == std::string_view::npos) {
      sources_.abandon(place, kQuoteHint);
    }
    if ((first_character(start) == '!' || tag.size() > 1) && !tag.starts_with("tag:yaml.org")) {
      sources_.error(place_of(start), "! starts a tag in YAML; write \"not\", or put quotes around the value");
    }
    if (tag == "?" && value.size() > 3 && (value.starts_with("\u201c") || value.starts_with("\u2018"))) {
      sources_.error(place, "these are curly quotes; YAML needs the straight quote \"");
    }
    if (value.find('\0') != std::string::npos || !platform::is_utf8(value))
      sources_.abandon(place, "an escape here does not stand for a character");
    last_end_ = static_cast<std::size_t>(mark.pos) + value.size() + (quoted ? 2 : 0);
    finish({Node::Kind::scalar, quoted || first == '|' || first == '>' ? first : '\0', place, value}, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    start(Node::Kind::list, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    start(Node::Kind::mapping, mark, anchor, style);
  }
  void OnSequenceEnd() override { end(); }
  void OnMapEnd() override { end(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    bool flow;
    std::optional<Node> key{};
    std::unordered_map<std::string, Place> keys{};
  };

  char first_character(const YAML::Mark& mark) const {
    return static_cast<std::size_t>(mark.pos) < text_.size() ? text_[static_cast<std::size_t>(mark.pos)] : '\0';
  }
  /// yaml-cpp marks a value where its anchor or tag starts.
  YAML::Mark past_properties(YAML::Mark mark) const {
    while (first_character(mark) == '&' || first_character(mark) == '!') {
      const std::size_t next =
          text_.find_first_not_of(" \t", text_.find_first_of(" \t\n,]}", static_cast<std::size_t>(mark.pos)));
      const int skipped = static_cast<int>(std::min(next, text_.size())) - mark.pos;
      mark.pos += skipped;
      mark.column += skipped;
    }
    return mark;
  }

  void require_depth(std::size_t more, const YAML::Mark& mark) {
    if (open_.size() + more <= limits::kDepth) return;
    sources_.abandon(place_of(mark), fmt::format("this is nested past the limit of {} deep", limits::kDepth));
  }

  /// Inside braces, a key without a colon is the rest of a value that a comma cut in two.
  void explain_missing_value(const Open& parent) {
    const std::size_t next = text_.find_first_not_of(' ', last_end_);
    if (!parent.flow || (next != std::string_view::npos && text_[next] == ':')) return;
    const std::string& key = parent.key->text;
    const char* message = "this key has no value; write key: value, with a space after the colon";
    if (!parent.node.items.empty() && key.find(':') == std::string::npos) {
      message = key.find_first_not_of("0123456789") == std::string::npos
                    ? "inside { }, a comma ends a value; write a number with a point, as in 0.05, and a list in [ ]"
                    : "inside { }, a comma ends a value; put quotes around a value that holds one, and a list in [ ]";
    }
    sources_.error(parent.key->place, message);
  }

  void start(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
    require_depth(1, mark);
    const bool flow = style == YAML::EmitterStyle::Flow || (!open_.empty() && open_.back().flow);
    open_.push_back({{.kind = kind, .place = place_of(mark)}, anchor, flow});
  }

  void end() {
    Open done = std::move(open_.back());
    open_.pop_back();
    if (const Node* merge = done.node.find("<<")) {
      const Node merged = *merge;
      done.node.erase("<<");
      for (const Node& other : merged.elements()) {
        if (!other.is_mapping()) sources_.error(other.place, "<< takes a mapping, or a list of them");
        for (const Node& item : other.items) {
          if (done.keys.emplace(item.key, item.key_place).second) done.node.items.push_back(item);
        }
      }
    }
    finish(std::move(done.node), done.anchor);
  }

  void finish(Node node, YAML::anchor_t anchor) {
    sources_.spend(1, 0, node.place);
    if (anchor != YAML::NullAnchor) {
      node.spend(sources_, node.place);
      anchors_[anchor] = node;
    }
    if (open_.empty()) return finish_document(std::move(node));
    Open& parent = open_.back();
    if (!parent.flow && !parent.key && indented_with_tab(sources_.line(node.place))) {
      sources_.error(make_place(source_, line_of(node.place), 1), kTabHint);
    }
    if (parent.node.is_list()) {
      parent.node.items.push_back(std::move(node));
    } else if (!parent.key) {
      if (!node.is_scalar()) sources_.error(node.place, "a key must be a name; put quotes around it");
      parent.key = std::move(node);
    } else {
      node.key = std::move(parent.key->text);
      node.key_place = parent.key->place;
      parent.key.reset();
      const auto [first, fresh] = parent.keys.emplace(node.key, node.key_place);
      if (fresh) return parent.node.items.push_back(std::move(node));
      ++repeats_;
      sources_.error(node.key_place, fmt::format("\"{}\" is given twice, here and on line {}; remove one", node.key,
                                                 line_of(first->second)));
    }
  }

  void finish_document(Node node) {
    if (!root_ || root_->is_null()) {
      root_ = std::move(node);
    } else if (!node.is_null()) {
      if (column_of(node.place) < column_of(root_->place) && node.place == place_of(document_start_))
        sources_.abandon(node.place, "this line is indented less than the file's first; line them up");
      sources_.abandon(place_of(document_start_),
                       "a second YAML document starts here; a file holds one, so remove the --- or the text after it");
    }
  }

  Sources& sources_;
  std::size_t source_;
  std::string_view text_;
  std::vector<std::ptrdiff_t> continuations_;
  std::vector<Open> open_;
  std::unordered_map<YAML::anchor_t, Node> anchors_;
  std::optional<Node> root_;
  YAML::Mark document_start_;
  std::size_t last_end_ = 0;
  std::size_t repeats_ = 0;
};

/// yaml-cpp takes one of them for the end of the text, and YAML allows none.
bool refuse_control_characters(Sources& sources, std::size_t source) {
  const std::string& text = sources[source].text;
  const auto found = std::ranges::find_if(text, [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n'; });
  if (found == text.end()) return false;
  sources.error(sources.place_at(source, static_cast<std::size_t>(found - text.begin())),
                fmt::format("this is the control character U+{:04X}; remove it", static_cast<int>(*found)));
  return true;
}

std::optional<Node> parse_afresh(Sources& sources, std::size_t source) {
  // yaml-cpp finds endless empty documents in some texts, such as a lone comma.
  constexpr int kMostEmptyDocuments = 16;
  if (refuse_control_characters(sources, source)) return std::nullopt;
  TreeBuilder builder(sources, source);
  const std::size_t errors_before = sources.error_count();
  try {
    std::istringstream stream{std::string(worth_parsing(sources[source].text))};
    YAML::Parser parser(stream);
    for (int count = 0; parser.HandleNextDocument(builder); ++count) {
      if (count == kMostEmptyDocuments) throw YAML::ParserException(builder.document_start(), "stray text");
    }
  } catch (const YAML::Exception& error) {
    const auto [place, message] = explain_syntax_error(sources, builder.place_of(error.mark), error.msg);
    sources.error(place, message);
  }
  const bool garbled = sources.error_count() - errors_before > builder.repeats();
  if (garbled) return std::nullopt;
  return std::move(builder.root()).value_or(Node{.place = make_place(source, 1, 1)});
}

void move_to_source(Node& node, std::size_t source) {
  for (Place* place : {&node.place, &node.key_place}) {
    if (*place != 0) *place = make_place(source, line_of(*place), column_of(*place));
  }
  for (Node& item : node.items) move_to_source(item, source);
}

}  // namespace

struct ParsedText {
  Node root;
  std::size_t nodes, bytes;  ///< What parsing it counted against the limits.
};

std::optional<Node> parse_yaml(Sources& sources, std::size_t source) {
  // A tree stays for as long as its pipeline.
  constexpr std::size_t kMostKeptBytes = 1 << 16, kMostKeptNodes = 1 << 13;
  if (sources[source].text.size() > kMostKeptBytes) return parse_afresh(sources, source);
  std::shared_ptr<const ParsedText>& kept = sources.parsed(sources[source].text);
  if (kept) {
    sources.spend(kept->nodes, kept->bytes, make_place(source, 1, 1));
    Node root = kept->root;
    move_to_source(root, source);
    return root;
  }
  const std::array before{sources.error_count(), sources.nodes_spent(), sources.bytes_spent()};
  std::optional<Node> root = parse_afresh(sources, source);
  const std::size_t nodes = sources.nodes_spent() - before[1];
  const std::size_t bytes = sources.bytes_spent() - before[2];
  if (root && sources.error_count() == before[0] && nodes <= kMostKeptNodes && bytes <= kMostKeptBytes)
    kept = std::make_shared<const ParsedText>(ParsedText{*root, nodes, bytes});
  return root;
}

std::optional<Node> open_yaml(Sources& sources, const std::filesystem::path& path, Place named_at) {
  const std::optional<std::size_t> source = sources.open(path, named_at);
  return source ? parse_yaml(sources, *source) : std::nullopt;
}

}  // namespace landweave
