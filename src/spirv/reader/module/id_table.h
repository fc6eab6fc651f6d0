#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "nirvana/arena.h"
#include "spirv/reader/cfg/block_scope.h"
#include "spirv/reader/module/annotations.h"
#include "spirv/reader/module/basic_block.h"
#include "spirv/reader/values/definitions.h"

namespace nirvana::spirv {

/// What each id stands for, where it may be used, and its name and decorations. Ids are dense, and
/// the header gives their bound, so this is one array. Every lookup checks the id against that
/// bound.
class IdTable {
 public:
  IdTable(Arena& arena, Words module, Id bound)
      : arena_(arena),
        module_(module.data()),
        entries_(arena.uninitialized<Entry>(bound)),
        bound_(bound) {
    if (bound != 0) std::memset(entries_, 0, bound * sizeof(Entry));
    module_scope_.is_open = true;
  }

  /// The block that definitions belong to and uses are in. Null outside the functions.
  void set_block(const BlockScope* block) { block_ = block ? block : &module_scope_; }
  const BlockScope& block() const { return *block_; }
  bool in_function() const { return block_ != &module_scope_; }

  void define(Id id, const Definition* definition) {
    Entry& entry = target(id);
    if (entry.definition) [[unlikely]] {
      refuse(id, "is defined twice");
    }
    entry.definition = definition;
    entry.block = block_;
  }
  /// Defines an id as if outside the functions, wherever the translator is.
  void define_global(Id id, const Definition* definition) {
    define(id, definition);
    at(id).block = &module_scope_;
  }
  /// Makes an id undefined again, and returns what it was.
  const Definition* forget(Id id) {
    const Definition* old = at(id).definition;
    at(id).definition = nullptr;
    return old;
  }

  /// The id's definition, or null if it has none yet. It does not check the scope.
  const Definition* find(Id id) const { return at(id).definition; }
  /// The definition of an operand. It must be outside the functions, or have been translated in the
  /// current one.
  const Definition& get(Id id) {
    const Entry& entry = at(id);
    if (!entry.definition || !entry.block->is_open) [[unlikely]] {
      check_use_out_of_scope(id);
    }
    return *entry.definition;
  }
  /// The definition of an operand that must be a T, such as a type, which is never inside a
  /// function.
  template <typename T>
  const T& get(Id id, const char* complaint) const {
    const Definition* definition = find(id);
    const T* found = definition ? definition->as<T>() : nullptr;
    if (!found) [[unlikely]] {
      refuse(id, complaint);
    }
    return *found;
  }

  /// Tells of the uses that may lack a dominating definition in NIR. A use needs no second look if
  /// its definition's scope is still open.
  struct UsesOutOfScope {
    /// Whether a value was used after the if or loop that holds its definition had been closed.
    bool any = false;
    /// Whether such a use is not even dominated by its definition in SPIR-V.
    bool any_undominated = false;
  };
  /// The uses out of scope since the last call.
  UsesOutOfScope take_uses_out_of_scope() { return std::exchange(uses_out_of_scope_, {}); }

  void annotate(Id id, spv::Decoration decoration, Words operands,
                uint32_t member = Annotation::kWhole) {
    Entry& entry = target(id);
    entry.is_non_uniform |= decoration == spv::Decoration::NonUniform;
    entry.has_fast_math_mode |= decoration == spv::Decoration::FPFastMathMode;
    if (const MathFlags* flags = kMathDecorations.find(decoration)) entry.math_flags |= *flags;
    entry.annotations = arena_.make<Annotation>(entry.annotations, operands, decoration, member);
  }
  Annotations annotations(Id id) const { return Annotations(at(id).annotations); }
  // So many instructions ask about these decorations that the answers need no search.
  bool is_non_uniform(Id id) const { return at(id).is_non_uniform; }
  bool has_fast_math_mode(Id id) const { return at(id).has_fast_math_mode; }
  MathFlags math_flags(Id id) const { return at(id).math_flags; }
  bool is_relaxed(Id id) const { return has(math_flags(id), MathFlags::relaxed_precision); }

  /// Takes the OpName, which is read only if the name is needed.
  void set_name(Id id, const uint32_t* instruction) {
    target(id).name_at = static_cast<uint32_t>(instruction - module_);
  }
  std::string_view name(Id id) const {
    const uint32_t* instruction = module_ + at(id).name_at;
    return instruction == module_ ? std::string_view()
                                  : string_filling({instruction + 2, length_at(instruction) - 2});
  }

  /// Whether the chosen OpEntryPoint lists the id in its interface.
  bool is_listed(Id id) const { return at(id).is_listed; }
  void set_listed(Id id) { target(id).is_listed = true; }

  /// Whether it is a specialization constant, or an operation on such.
  bool is_specializable(Id id) const { return at(id).is_specializable; }
  void set_specializable(Id id) { target(id).is_specializable = true; }

  /// Throws "%ID COMPLAINT".
  [[noreturn, gnu::cold]] static void refuse(Id id, const char* complaint);

 private:
  struct Entry {
    const Definition* definition;
    const Annotation* annotations;
    const BlockScope* block;
    uint32_t name_at;
    MathFlags math_flags;
    bool is_non_uniform : 1;
    bool has_fast_math_mode : 1;
    bool is_listed : 1;
    bool is_specializable : 1;
  };

  /// There is an entry for the id 0 too, which stays empty.
  Entry& at(Id id) const {
    if (id >= bound_) [[unlikely]] {
      refuse(id, "is not between 1 and the module's bound");
    }
    return entries_[id];
  }
  Entry& target(Id id) const {
    if (id == 0) [[unlikely]] {
      refuse(id, "is not between 1 and the module's bound");
    }
    return at(id);
  }
  [[gnu::noinline]] void check_use_out_of_scope(Id id);

  Arena& arena_;
  const uint32_t* module_;
  Entry* entries_;
  Id bound_;
  const BlockScope* block_ = &module_scope_;
  BlockScope module_scope_;
  UsesOutOfScope uses_out_of_scope_;
};

}  // namespace nirvana::spirv
