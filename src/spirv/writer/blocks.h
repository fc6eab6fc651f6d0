#pragma once

#include "spirv/writer/values.h"

namespace nirvana::spirv::writer {

/// Opens and closes the basic blocks of one function.
class Blocks {
 public:
  Blocks(const Shader& shader, Module& module, Values& values, Section& code, Id entry);

  Id label() const { return label_; }
  /// False after a terminator, until a block that something leads to begins.
  bool is_reachable() const { return is_reachable_; }
  /// The region that ends with the current block.
  Region region() const { return region_; }

  void begin(Id label);
  /// Begins a block that nothing leads to, and ends it.
  void add_unreachable(Id label);
  /// Ends the block with a branch, which may follow a loop's OpLoopMerge.
  template <typename... Operands>
  void branch(spv::Op opcode, Operands... operands) {
    if (loop_merge_.is_due) write_loop_merge();
    code_.add(opcode, operands...);
    is_reachable_ = false;
  }
  /// Ends the block with an instruction that leaves the function or ends the invocation.
  void exit(spv::Op opcode, Words operands = {});

  /// Makes the current block a loop's header. The code that follows stays in it for as long as it
  /// can. `position` is set to the place of the continue target's id, once that is written.
  void make_header(Id merge, Id continue_target, spv::LoopControl control, size_t* position);
  /// Goes on in a new block if the current one is a header, as it must before it heads a selection.
  void leave_header();
  /// Opens a selection whose only branch runs if the condition holds. Returns its merge block.
  Id begin_guard(Id condition);
  void end_guard(Id merge);

  /// Writes an OpLine or an OpNoLine, if the location is not the one in force.
  void locate(LocationId location) {
    if (location != location_) [[unlikely]] {
      write_location(location);
    }
  }

 private:
  struct LoopMerge {
    bool is_due;
    Id merge;
    Id continue_target;
    spv::LoopControl control;
    size_t* position;
  };
  struct File {
    std::string_view name;
    Id id;
  };

  void write_loop_merge();
  void write_location(LocationId location);

  const Shader& shader_;
  Module& module_;
  Values& values_;
  Section& code_;
  Id label_;
  bool is_reachable_ = true;
  Region region_;
  LoopMerge loop_merge_{};
  LocationId location_ = LocationId::none;
  /// The latest source files, so that few are declared twice.
  File files_[16] = {};
  unsigned file_count_ = 0;
};

}  // namespace nirvana::spirv::writer
