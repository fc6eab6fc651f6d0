#pragma once

#include <span>
#include <string_view>

#include "nirvana/spirv.h"
#include "spirv/grammar/words.h"

namespace nirvana::spirv {

/// An OpEntryPoint.
struct EntryPointDeclaration {
  std::string_view name;
  Stage stage;
  /// Whether its execution model is TaskNV or MeshNV.
  bool is_nv;
  Id function;
  /// The global variables that it lists.
  Words interface;
};

/// The declared capabilities that change what other instructions mean.
struct Capabilities {
  bool kernel = false;
  bool linkage = false;
  bool demote = false;
  bool descriptor_heaps = false;
  bool float_controls2 = false;
  bool gather_lod = false;
  bool untyped_pointers = false;
};

/// What a module says of itself before it declares anything: its header, capabilities, entry points
/// and execution modes (SPIR-V specification, 2.4 "Logical Layout of a Module").
class Preamble {
 public:
  static constexpr size_t kHeaderWords = 5;

  /// Checks the header of a module in this machine's byte order.
  Preamble(Arena& arena, Words module);

  uint32_t version() const { return header_[1]; }
  uint32_t generator() const { return header_[2]; }
  uint32_t id_bound() const { return header_[3]; }

  void add_capability(spv::Capability capability);
  const Capabilities& capabilities() const { return capabilities_; }

  void note_memory_model() { has_memory_model_ = true; }
  bool has_memory_model() const { return has_memory_model_; }

  void add_entry_point(const EntryPointDeclaration& entry) { entry_points_.push_back(entry); }
  std::span<const EntryPointDeclaration> entry_points() const { return entry_points_; }
  /// Picks the one entry point that fits the options, or refuses with a list of them all.
  void choose_entry_point(const Options& options);
  /// The chosen entry point. It is null in a library of functions.
  const EntryPointDeclaration* entry() const { return entry_; }

  /// Takes an OpExecutionMode of the chosen entry point.
  void add_execution_mode(const uint32_t* instruction) { execution_modes_.push_back(instruction); }
  std::span<const uint32_t* const> execution_modes() const { return execution_modes_; }
  bool has_execution_mode(spv::ExecutionMode mode) const;

 private:
  [[noreturn]] void refuse_choice(const char* trouble) const;

  const uint32_t* header_;
  Capabilities capabilities_;
  bool has_memory_model_ = false;
  ArenaVector<EntryPointDeclaration> entry_points_;
  const EntryPointDeclaration* entry_ = nullptr;
  ArenaVector<const uint32_t*> execution_modes_;
};

}  // namespace nirvana::spirv
