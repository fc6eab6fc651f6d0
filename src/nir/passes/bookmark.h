#pragma once

#include "nirvana/control_flow.h"

namespace nirvana {

/// A place that is known by what comes before it. Unlike a Cursor, it ends up in front of the code
/// that is put there, and it outlasts the splitting and joining of its block.
class Bookmark {
 public:
  explicit Bookmark(Cursor at)
      : instr_(at.next() ? at.next()->prev() : at.block()->instrs().last()),
        node_(at.block()->prev()),
        list_(at.block()->list()) {}

  Cursor cursor() const {
    if (instr_) return Cursor::after(*instr_);
    return node_ ? Cursor::after(*node_) : Cursor::start_of(*list_);
  }

 private:
  Instr* instr_;
  CfNode* node_;
  CfList* list_;
};

}  // namespace nirvana
