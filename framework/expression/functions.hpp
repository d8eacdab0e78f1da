#pragma once

#include <span>
#include <string_view>

#include "framework/expression/program.hpp"

namespace landweave::expression {

/// A value in a program that is being built. Arithmetic on it adds instructions.
struct Term {
  Program* program;
  int index;

  Term constant(double value) const { return {program, program->add({.constant = value})}; }
  Term apply(Op op) const { return {program, program->add({op, {index}})}; }
  Term apply(Op op, Term b) const { return {program, program->add({op, {index, b.index}})}; }
  Term apply(Op op, double b) const { return apply(op, constant(b)); }
  Term select(Term then, Term otherwise) const {
    return {program, program->add({Op::select, {index, then.index, otherwise.index}})};
  }
};

struct Function {
  const char* name;
  const char* signature;
  std::size_t least, most;
  Term (*build)(std::span<const Term> arguments);
};

/// The functions of numbers, which are all built from the machine's few operations.
std::span<const Function> functions();

}  // namespace landweave::expression
