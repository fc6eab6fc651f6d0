// Cuts a variable at one level of its type, and makes a variable of each part below the cut:
//
//   v[i].member[j]  =>  v.member[i][j]      v[2][j]  =>  v.2[j]
#include <algorithm>
#include <string>

#include "nir/analysis/io_slots.h"
#include "nir/passes/variables/variable_uses.h"
#include "nir/passes/variables/variables.h"
#include "nir/scratch.h"
#include "nirvana/builder.h"

namespace nirvana {
namespace {

constexpr uint32_t kMostElements = 4096;
/// Each level of a type costs a walk.
constexpr unsigned kMostCuts = 8;
/// Names grow with each level of a nested type, and only help a reader.
constexpr size_t kLongestName = 128;

enum class Cut : uint8_t { members, elements };

class Splitter {
 public:
  Splitter(Shader& shader, Variable& whole, const VariableUses::Uses& uses, Cut cut)
      : shader_(shader),
        whole_(whole),
        derefs_(uses.derefs),
        cut_type_(cut == Cut::members ? whole.type()->without_arrays() : whole.type()) {}

  bool is_only_used_by_parts() const {
    for (const auto* link = derefs_; link; link = link->next) {
      if (!is_above_cut(*link->deref)) continue;
      for (const Src& use : link->deref->def()->uses()) {
        if (classify(use) != DerefUse::step) return false;
        const Deref& child = *use.user()->as<Deref>();
        if (!is_above_cut(child) && part_index(child) >= cut_type_->length()) return false;
      }
    }
    return true;
  }

  void split(Arena& scratch) {
    parts_ = scratch.array<Variable*>(cut_type_->length());
    // An interface keeps its unused members too.
    for (uint32_t i = 0; i < whole_.members().size(); ++i) part(i)->data() = whole_.members()[i];

    for (const auto* link = derefs_; link; link = link->next) {
      Deref& deref = *link->deref;
      if (is_above_cut(deref)) {
        deref.remove();
      } else if (deref.parent()->type() == cut_type_) {
        Builder b(Cursor::before(deref));
        b.set_source_location(deref.source_location());
        deref.replace_with(follow(b, *deref.parent(), part(part_index(deref)))->def());
      }
    }
    shader_.remove_variable(whole_);
  }

 private:
  bool is_above_cut(const Deref& deref) const {
    return deref.type() == cut_type_ || deref.type()->without_arrays() == cut_type_;
  }

  static uint64_t part_index(const Deref& deref) {
    if (!deref.array_index()) return deref.member();
    return deref.array_index()->constant().value_or(UINT64_MAX);
  }

  /// The same array steps as `model` takes, from the part.
  static Deref* follow(Builder& b, Deref& model, Variable* part) {
    if (!model.parent()) return b.deref_var(part);
    return b.deref_like(model, follow(b, *model.parent(), part));
  }

  const Type* part_type(const Type* type, uint32_t i) const {
    if (type == cut_type_) return type->child(i);
    return shader_.types().array(part_type(type->element(), i), type->length(), type->stride());
  }

  Variable* part(uint32_t i) {
    if (parts_[i]) return parts_[i];
    const std::string_view member = cut_type_->is_struct() ? cut_type_->members()[i].name : "";
    name_ = whole_.name().substr(0, kLongestName);
    if (!name_.empty()) name_ += '.';
    name_ += member.substr(0, kLongestName);
    if (member.empty() && !name_.empty()) name_ += std::to_string(i);
    parts_[i] =
        shader_.add_variable(whole_.mode(), part_type(whole_.type(), i), name_, whole_.function());
    parts_[i]->data() = whole_.data();
    // A place in scratch memory was that of the whole.
    parts_[i]->data().offset = -1;
    return parts_[i];
  }

  Shader& shader_;
  Variable& whole_;
  const VariableUses::Link* derefs_;
  const Type* cut_type_;
  std::span<Variable*> parts_;
  std::string name_;
};

/// Cuts one level of each variable that `wanted` accepts.
template <typename Wanted>
bool split_once(Shader& shader, Mode modes, Cut cut, Wanted wanted) {
  Scratch scratch;
  ArenaVector<Variable*> variables(scratch);
  find_variables(shader, modes, variables, [&](const Variable& variable) {
    return wanted(variable) && !variable.initializer();
  });
  if (variables.empty()) return false;

  Mode found_modes = Mode::none;
  for (const Variable* variable : variables) found_modes |= variable->mode();
  const VariableUses all_uses(shader, found_modes, scratch);
  bool progress = false;
  for (Variable* variable : variables) {
    const VariableUses::Uses& uses = all_uses.of(*variable);
    Splitter splitter(shader, *variable, uses, cut);
    if (uses.escapes || !splitter.is_only_used_by_parts()) continue;
    splitter.split(scratch);
    progress = true;
  }
  return progress;
}

bool split_temporaries(Shader& shader, Cut cut, bool (*wanted)(const Variable&)) {
  unsigned level = 0;
  while (level < kMostCuts && split_once(shader, kTemporaryModes, cut, wanted)) ++level;
  return level != 0;
}

/// In an array of blocks, each block takes its locations before the next one does (Vulkan,
/// "Location Assignment"). An array of one member would take other locations than that member has.
bool interleaves_members(const Variable& blocks, Stage stage) {
  const auto is_built_in = [](const VariableData& member) {
    return member.builtin != BuiltIn::none;
  };
  return type_of_one_vertex(blocks, stage)->is_array() &&
         !std::ranges::all_of(blocks.members(), is_built_in);
}

}  // namespace

bool split_per_member_structs(Shader& shader) {
  // The next stage's module, which may not be rewritten, has to find the same blocks.
  if (shader.info().keeps_interface) return false;
  return split_once(shader, ~kTemporaryModes, Cut::members, [&](const Variable& variable) {
    return !variable.members().empty() && !interleaves_members(variable, shader.stage());
  });
}

bool split_struct_vars(Shader& shader) {
  return split_temporaries(shader, Cut::members, [](const Variable& variable) {
    return variable.type()->without_arrays()->is_struct();
  });
}

bool split_array_vars(Shader& shader) {
  return split_temporaries(shader, Cut::elements, [](const Variable& variable) {
    return variable.type()->is_array() && variable.type()->length() <= kMostElements;
  });
}

}  // namespace nirvana
