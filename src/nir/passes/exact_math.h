#pragma once

#include "nirvana/builder.h"

namespace nirvana {

/// While it lives, what the builder emits keeps its rounding, and is not assumed to be free of NaN.
class ExactMath {
 public:
  explicit ExactMath(Builder& b) : builder_(b), saved_(b.math_flags()) {
    b.set_math_flags(MathFlags::exact | MathFlags::preserve_signed_zero | MathFlags::preserve_inf |
                     MathFlags::preserve_nan);
  }
  ExactMath(const ExactMath&) = delete;
  ExactMath& operator=(const ExactMath&) = delete;
  ~ExactMath() { builder_.set_math_flags(saved_); }

 private:
  Builder& builder_;
  MathFlags saved_;
};

}  // namespace nirvana
