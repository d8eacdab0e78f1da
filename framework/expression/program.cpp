#include "framework/expression/program.hpp"

#include <algorithm>

namespace landweave::expression {

int Program::add(Instruction instruction) {
  const std::span operands(instruction.operands.data(), operand_count(instruction.op));
  const auto is_constant = [&](int value) { return code_[value].op == Op::constant; };
  if (!operands.empty() && std::all_of(operands.begin(), operands.end(), is_constant)) {
    Program folded;
    for (int& operand : operands) operand = folded.add(code_[operand]);
    folded.code_.push_back(instruction);
    folded.finish(static_cast<int>(operands.size()));
    folded.precise_ = true;
    std::vector<double> scratch(scratch_bytes(folded) / sizeof(double));
    const Point anywhere{};
    instruction = {};
    sample(folded, {{}, {}, reinterpret_cast<std::byte*>(scratch.data())}, {&anywhere, 1}, &instruction.constant);
  }
  code_.push_back(instruction);
  return static_cast<int>(code_.size()) - 1;
}

int Program::append(const Program& other) {
  const int offset = static_cast<int>(code_.size());
  for (Instruction instruction : other.code_) {
    for (int& operand : instruction.operands) operand += offset;
    code_.push_back(instruction);
  }
  return static_cast<int>(code_.size()) - 1;
}

void Program::finish(int result) {
  constexpr int kUnused = -1;
  std::vector<int> last_use(code_.size(), kUnused);
  last_use[result] = result + 1;
  for (int i = result; i >= 0; --i) {
    for (int k = 0; last_use[i] != kUnused && k < operand_count(code_[i].op); ++k) {
      last_use[code_[i].operands[k]] = std::max(last_use[code_[i].operands[k]], i);
    }
  }

  std::vector<Instruction> kept;
  std::vector<int> new_index(code_.size());
  std::vector<int> free;
  registers_ = 0;
  for (int i = 0; i <= result; ++i) {
    if (last_use[i] == kUnused) continue;
    Instruction instruction = code_[i];
    // The register is taken before the operands' are freed, since a constant fills only the start of its own.
    if (free.empty()) free.push_back(registers_++);
    instruction.reg = free.back();
    free.pop_back();
    for (int& operand : std::span(instruction.operands.data(), operand_count(instruction.op))) {
      if (last_use[operand] == i) free.push_back(kept[new_index[operand]].reg), last_use[operand] = i - 1;
      operand = new_index[operand];
    }
    precise_ |=
        instruction.op == Op::x || instruction.op == Op::y || instruction.op == Op::ids || instruction.op == Op::metric;
    new_index[i] = static_cast<int>(kept.size());
    kept.push_back(instruction);
  }
  code_ = std::move(kept);
  bounds_ = bounds_of(code_);
}

}  // namespace landweave::expression
