// Reads NIR text from standard input, runs a pass of its own on it, and prints the result.
//
//   c++ -std=c++20 custom_pass.cpp $(pkg-config --cflags --libs nirvana) -o custom_pass

#include <iostream>
#include <iterator>

#include <nirvana/error.h>
#include <nirvana/pass.h>
#include <nirvana/text.h>
#include <nirvana/validate.h>

using namespace nirvana;

/// Rewrites a - b as a + (-b).
bool lower_subtraction(Shader& shader) {
  return rewrite<Alu>(shader, [](Builder& b, Alu& alu) -> Def* {
    if (alu.op() != Op::fsub) return nullptr;
    return b.fadd(alu.operand(0), b.fneg(alu.operand(1)));
  });
}

int main() {
  try {
    const std::unique_ptr<Shader> shader =
        parse(std::string(std::istreambuf_iterator(std::cin), {}));
    lower_subtraction(*shader);
    validate(*shader, "lower_subtraction");
    std::cout << print(*shader);
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
