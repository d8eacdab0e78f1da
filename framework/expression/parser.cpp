#include "framework/expression/parser.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "framework/expression/functions.hpp"
#include "framework/world/limits.hpp"
#include "landweave/math.hpp"

namespace landweave::expression {
namespace {

constexpr std::size_t kMostInstructions = 10'000;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || static_cast<unsigned char>(c) > 127;
}
bool in_name(char c) { return is_letter(c) || is_digit(c); }

/// A parsed value. A name stays a `word` until its use says whether it is a tile or a variable.
struct Parsed {
  enum class Kind { number, truth, word };
  Kind kind = Kind::word;
  std::size_t at = 0;
  Term term{};
  std::string word{};
};
using Kind = Parsed::Kind;

class Parser {
 public:
  Parser(std::string_view text, const Vocabulary& vocabulary, Program& program, std::size_t depth)
      : text_(text), vocabulary_(vocabulary), program_(program), depth_(depth) {}

  Parsed whole() {
    Parsed value = either();
    if (peek() == '=') fail("write == to compare");
    if (peek() == ',') fail("a comma only separates arguments; write a number with a point, as in 0.5");
    if (peek() != '\0' || at_ < text_.size()) fail("an operator is missing here, or there is text after the end");
    return value;
  }

  Term number(const Parsed& value) {
    if (value.kind != Kind::word) return value.term;
    const auto variable = vocabulary_.variable(value.word);
    if (!variable && value.word == "pi") return constant(math::kPi);
    if (!variable) throw SyntaxError(value.at, vocabulary_.unknown_variable(value.word));
    if (variable->load == Op::tiles) {
      const std::span<const TileKind> tiles = vocabulary_.tiles();
      throw SyntaxError(value.at, fmt::format("\"{0}\" holds tiles, not numbers; compare it, as in {0} == {1}",
                                              value.word, tiles.empty() ? "grass" : tiles.back().name));
    }
    return load(*variable);
  }

  Term truth(const Parsed& value) {
    const Term term = number(value);
    if (value.kind == Kind::truth) return term;
    throw SyntaxError(value.at, "this is a number where a condition is needed; compare it, as in ... > 0");
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { throw SyntaxError(at_, message); }
  void require_few(std::size_t terms) const {
    if (terms > kMostInstructions) fail(fmt::format("the expression is past the limit of {} terms", kMostInstructions));
  }

  Term constant(double value) { return Term{&program_, 0}.constant(value); }
  Term load(const Vocabulary::Variable& variable) {
    return {&program_, program_.add({.op = variable.load, .constant = variable.constant, .input = variable.input})};
  }

  char peek() {
    while (at_ < text_.size() && trimmed(text_.substr(at_, 1)).empty()) ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }
  bool accept(std::string_view token) {
    peek();
    const std::size_t end = at_ + token.size();
    if (lower_case(text_.substr(at_, token.size())) != token) return false;
    if (token[0] >= 'a' && token[0] <= 'z' && end < text_.size() && in_name(text_[end])) return false;
    at_ = end;
    return true;
  }
  bool accept_minus() { return accept("-") || accept("\u2212"); }
  void expect(std::string_view token) {
    if (!accept(token)) fail(fmt::format("\"{}\" is missing here", token));
  }

  Parsed either() {
    Parsed left = both();
    while (accept("or") || accept("||")) left = {Kind::truth, left.at, truth(left).apply(Op::max, truth(both()))};
    return left;
  }
  Parsed both() {
    Parsed left = negation();
    while (accept("and") || accept("&&")) left = {Kind::truth, left.at, truth(left).apply(Op::min, truth(negation()))};
    return left;
  }
  Parsed negation() {
    int count = 0;
    while (accept("not") || accept("!")) ++count;
    Parsed value = comparison();
    if (count == 0) return value;
    return {Kind::truth, value.at, count % 2 == 0 ? truth(value) : truth(value).apply(Op::logical_not)};
  }

  /// `a < b < c` means `a < b and b < c`.
  Parsed comparison() {
    Parsed left = sum();
    const std::size_t start = left.at;
    if (accept("in")) return {Kind::truth, start, membership(left)};
    if (accept("not")) return expect("in"), Parsed{Kind::truth, start, membership(left).apply(Op::logical_not)};
    std::optional<Term> all;
    for (std::string_view symbol; !(symbol = comparator()).empty();) {
      Parsed right = sum();
      const Term holds = compare(left, symbol, right);
      all = all ? all->apply(Op::min, holds) : holds;
      left = std::move(right);
    }
    return all ? Parsed{Kind::truth, start, *all} : left;
  }
  std::string_view comparator() {
    for (const std::string_view symbol : {"==", "!=", "<=", ">=", "<", ">"}) {
      if (accept(symbol)) return symbol;
    }
    return {};
  }
  Term compare(const Parsed& left, std::string_view symbol, const Parsed& right) {
    if (symbol == "==") return equal(left, right);
    if (symbol == "!=") return equal(left, right).apply(Op::logical_not);
    const Term a = number(left);
    const Term b = number(right);
    const Op op = symbol.size() == 1 ? Op::less : Op::less_equal;
    return symbol[0] == '<' ? a.apply(op, b) : b.apply(op, a);
  }

  std::optional<Vocabulary::Variable> tiles_layer(const Parsed& value) const {
    const auto variable = value.kind == Kind::word ? vocabulary_.variable(value.word) : std::nullopt;
    return variable && variable->load == Op::tiles ? variable : std::nullopt;
  }
  std::optional<Tile> find_tile(std::string_view name) const {
    const std::span<const TileKind> tiles = vocabulary_.tiles();
    const auto found =
        std::find_if(tiles.begin(), tiles.end(), [&](const TileKind& tile) { return tile.name == name; });
    return found == tiles.end() ? std::nullopt : std::optional(static_cast<Tile>(found - tiles.begin()));
  }
  Tile tile(const Parsed& value) const {
    if (const auto found = find_tile(value.word)) return *found;
    Names names;
    for (const TileKind& kind : vocabulary_.tiles()) names.push_back(kind.name);
    const std::string problem =
        value.word.empty() ? "a tile's name belongs here" : "there is no tile \"" + value.word + "\"";
    throw SyntaxError(value.at, problem + suggest(value.word, names));
  }

  Term equal(const Parsed& left, const Parsed& right) {
    const auto a = tiles_layer(left);
    const auto b = tiles_layer(right);
    if (a && b && !find_tile(right.word)) return load(*a).apply(Op::equal, load(*b));
    if (a || b) return load(a ? *a : *b).apply(Op::equal, tile(a ? right : left));
    // A knob that holds a word is compared as text.
    const auto is_text = [&](const Parsed& value) { return value.kind == Kind::word && text_[value.at] == '$'; };
    if ((is_text(left) || is_text(right)) && !vocabulary_.variable(left.word) && !vocabulary_.variable(right.word)) {
      return constant(lower_case(left.word) == lower_case(right.word) ? 1 : 0);
    }
    const Term first = number(left);
    return first.apply(Op::equal, number(right));
  }

  Term membership(const Parsed& left) {
    expect("[");
    const std::vector<Parsed> items = list("]");
    if (const auto layer = tiles_layer(left)) {
      TileSet set;
      for (const Parsed& item : items) set.insert(tile(item));
      return tile_in(*layer, set);
    }
    Term any = constant(0);
    for (const Parsed& item : items) any = any.apply(Op::max, equal(left, item));
    return any;
  }
  Term tile_in(const Vocabulary::Variable& layer, const TileSet& set) {
    return {&program_, program_.add({.op = Op::tile_in, .input = layer.input, .tiles = set})};
  }
  std::vector<Parsed> list(std::string_view closer) {
    std::vector<Parsed> items;
    if (accept(closer)) return items;
    do {
      require_few(items.size());
      items.push_back(either());
    } while (accept(","));
    expect(closer);
    return items;
  }

  Parsed binary(const Parsed& left, Op op, Parsed (Parser::*operand)()) {
    const Term first = number(left);
    return {Kind::number, left.at, first.apply(op, number((this->*operand)()))};
  }
  Parsed sum() {
    for (Parsed left = product();;) {
      const bool adds = accept("+");
      if (!adds && !accept_minus()) return left;
      left = binary(left, adds ? Op::add : Op::subtract, &Parser::product);
    }
  }
  Parsed product() {
    for (Parsed left = signed_power();;) {
      const char symbol = peek();
      if (!accept("*") && !accept("/") && !accept("%")) return left;
      left = binary(left,
                    symbol == '*'   ? Op::multiply
                    : symbol == '/' ? Op::divide
                                    : Op::modulo,
                    &Parser::signed_power);
    }
  }
  /// Every path of recursion passes through here.
  Parsed signed_power() {
    if (++depth_ > limits::kDepth) fail(fmt::format("the expression is nested past the limit of {}", limits::kDepth));
    require_few(program_.code().size());
    Parsed value;
    if (accept_minus()) {
      value = signed_power();
      value = {Kind::number, value.at, number(value).apply(Op::negate)};
    } else {
      accept("+");
      value = atom();
      if (accept("^") || accept("**")) value = power(value);
    }
    --depth_;
    return value;
  }
  Parsed power(const Parsed& left) {
    const Term base = number(left);
    const Term exponent = number(signed_power());
    const Instruction& last = program_.code()[exponent.index];
    const bool square = last.op == Op::constant && last.constant == 2;
    return {Kind::number, left.at, square ? base.apply(Op::multiply, base) : base.apply(Op::pow, exponent)};
  }

  Parsed atom() {
    const char first = peek();
    const std::size_t start = at_;
    if (accept("(")) {
      Parsed inner = either();
      return expect(")"), inner;
    }
    if (is_digit(first) || first == '.') return literal();
    if (first == '"' || first == '\'') {
      at_ = text_.find(first, start + 1) + 1;
      if (at_ == 0) throw SyntaxError(start, "this quote is never closed");
      return {Kind::word, start, {}, std::string(text_.substr(start + 1, at_ - start - 2))};
    }
    if (accept("$")) return knob(start);
    if (accept("true") || accept("false")) return {Kind::truth, start, constant((first | 0x20) == 't' ? 1 : 0)};
    if (!is_letter(first)) fail(first == '\0' ? "the expression ends too soon" : "a value is missing here");
    const std::string word = name([&](std::string_view text) { return vocabulary_.variable(text) || find_tile(text); });
    return accept("(") ? call(word, start) : Parsed{Kind::word, start, {}, word};
  }
  Parsed literal() {
    const std::size_t start = at_;
    double value = 0;
    const auto [end, error] = std::from_chars(text_.begin() + at_, text_.end(), value);
    if (error != std::errc()) fail("this is not a number that can be held");
    at_ = static_cast<std::size_t>(end - text_.begin());
    return {Kind::number, start, constant(value)};
  }
  /// A name may hold `-` or `/`, which are also operators: the longest reading that is known wins.
  template <class Known>
  std::string name(const Known& known) {
    const auto extend = [&](std::size_t end) {
      while (end < text_.size() && (in_name(text_[end]) || text_[end] == '@' || text_[end] == '.')) ++end;
      return end;
    };
    const std::size_t start = at_;
    at_ = extend(start);
    for (std::size_t end = at_, parts = 0; parts < 8 && end < text_.size() && (text_[end] == '-' || text_[end] == '/');
         ++parts) {
      end = extend(end + 1);
      if (known(text_.substr(start, end - start))) at_ = end;
    }
    return std::string(text_.substr(start, at_ - start));
  }

  Parsed knob(std::size_t start) {
    const std::string word = name([&](std::string_view text) { return vocabulary_.knob(text).has_value(); });
    const std::optional<std::string> value = vocabulary_.knob(word);
    if (!value) {
      throw SyntaxError(start, fmt::format("there is no knob \"{}\" with a single value under params:{}", word,
                                           suggest(word, vocabulary_.knob_names())));
    }
    if (const auto number = parse_number(*value)) return {Kind::number, start, constant(*number)};
    if (const auto flag = parse_bool(*value)) return {Kind::truth, start, constant(*flag ? 1 : 0)};
    if (std::all_of(value->begin(), value->end(), [](char c) { return in_name(c) || c == '-'; }) || find_tile(*value)) {
      return {Kind::word, start, {}, *value};
    }
    try {
      Parsed inner = Parser(*value, vocabulary_, program_, depth_).whole();
      inner.at = start;
      return inner;
    } catch (const SyntaxError& error) {
      throw SyntaxError(start, depth_ > 1 ? error.what() : fmt::format("in the knob \"{}\": {}", word, error.what()));
    }
  }

  Parsed call(const std::string& word, std::size_t start) {
    const std::vector<Parsed> arguments = list(")");
    if (word == "walkable") return {Kind::truth, start, walkable(arguments, start)};
    Names names{"walkable"};
    for (const Function& function : functions()) {
      names.emplace_back(function.name);
      if (lower_case(word) != function.name) continue;
      if (arguments.size() < function.least || arguments.size() > function.most) {
        throw SyntaxError(start, fmt::format("the form of this function is {}", function.signature));
      }
      std::vector<Term> terms;
      terms.reserve(arguments.size());
      for (const Parsed& argument : arguments)
        terms.push_back(word == "if" && terms.empty() ? truth(argument) : number(argument));
      const bool is_truth = word == "if" && arguments[1].kind == Kind::truth && arguments[2].kind == Kind::truth;
      return {is_truth ? Kind::truth : Kind::number, start, function.build(terms)};
    }
    throw SyntaxError(start, fmt::format("there is no function \"{}\"{}", word, suggest(word, names)));
  }
  Term walkable(const std::vector<Parsed>& arguments, std::size_t start) {
    const auto layer = arguments.size() == 1 ? tiles_layer(arguments[0]) : std::nullopt;
    if (!layer) throw SyntaxError(start, "walkable takes one tiles layer that exists, as in walkable(terrain)");
    TileSet set;
    for (std::size_t i = 0; i < vocabulary_.tiles().size(); ++i) {
      if (vocabulary_.tiles()[i].walkable) set.insert(static_cast<Tile>(i));
    }
    return tile_in(*layer, set);
  }

  std::string_view text_;
  const Vocabulary& vocabulary_;
  Program& program_;
  std::size_t depth_;
  std::size_t at_ = 0;
};

}  // namespace

Program parse(std::string_view text, Wanted wanted, const Vocabulary& vocabulary) {
  Program program;
  Parser parser(text, vocabulary, program, 0);
  const Parsed value = parser.whole();
  program.finish((wanted == Wanted::condition ? parser.truth(value) : parser.number(value)).index);
  return program;
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  const bool negative = text.starts_with("\u2212");
  text.remove_prefix(negative ? 3 : text.starts_with('+') ? 1 : 0);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || !std::isfinite(value)) return std::nullopt;
  return negative ? -value : value;
}

std::optional<bool> parse_bool(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

}  // namespace landweave::expression
