#pragma once

#include "nirvana/builder.h"

namespace nirvana {

/// Emits "Cube Map Face Selection" of the Vulkan specification, for 32-bit floats.
class CubeFaceSelection {
 public:
  CubeFaceSelection(Builder& b, const Operand& direction) : b_(b) {
    Def* size = b.fabs(direction);
    is_z_ = b.fge(channel(size, 2), b.fmax(channel(size, 0), channel(size, 1)));
    is_y_ = b.iand({b.inot(is_z_), b.fge(channel(size, 1), channel(size, 0))});
    is_negative_ = b.flt({pick(channel(direction, 0), channel(direction, 1), channel(direction, 2)),
                          b.imm_float(0)});
  }

  Def* index() const {
    Def* const firsts[] = {b_.imm_float(0), b_.imm_float(2), b_.imm_float(4)};
    return b_.fadd({pick(firsts[0], firsts[1], firsts[2]), b_.b2f32(is_negative_)});
  }

  /// Where the direction meets the face's plane, from 0 to 1.
  Def* coordinate(const Operand& direction) const {
    Def* on_face = to_face(direction);
    Def* half = b_.imm_float(0.5);
    return b_.fadd(b_.fmul(b_.fdiv(channels(on_face, 0, 2), channel(on_face, 2)), half), half);
  }

  /// The derivative of coordinate(), by the quotient rule.
  Def* gradient(const Operand& direction, const Operand& derivative) const {
    Def* on_face = to_face(direction);
    Def* change = to_face(derivative);
    const Operand major = channel(on_face, 2);
    Def* drift = b_.fmul(b_.fdiv(channels(on_face, 0, 2), major), channel(change, 2));
    return b_.fdiv(b_.fmul({b_.fadd(channels(change, 0, 2), b_.fneg(drift)), b_.imm_float(0.5)}),
                   major);
  }

 private:
  Def* pick(const Operand& for_x, const Operand& for_y, const Operand& for_z) const {
    return b_.bcsel(is_z_, for_z, b_.bcsel(is_y_, for_y, for_x));
  }

  /// The components along the face's s, t and major axes.
  Def* to_face(const Operand& vector) const {
    Def* negated = b_.fneg(vector);
    Def* flipped = b_.bcsel(is_negative_, negated, vector);
    Def* s = pick(b_.fneg(channel(flipped, 2)), channel(vector, 0), channel(flipped, 0));
    Def* t = b_.bcsel(is_y_, channel(flipped, 2), channel(negated, 1));
    return b_.vec({s, t, pick(channel(flipped, 0), channel(flipped, 1), channel(flipped, 2))});
  }

  Builder& b_;
  Def* is_z_;
  Def* is_y_;
  Def* is_negative_;
};

}  // namespace nirvana
