// Copies a whole shader into a new arena. The original is only read: not even a use list changes.
#include <unordered_map>

#include "nir/scratch.h"
#include "nirvana/binary.h"
#include "nirvana/builder.h"
#include "nirvana/declared_ops.h"

namespace nirvana {
namespace {

/// An arena that has been optimized is mostly dead storage, and one that has not is all live.
constexpr size_t kUsualDeadShare = 3;

class ShaderCopier {
 public:
  ShaderCopier(const Shader& from, Shader& to) : from_(from), to_(to) {
    scratch_.set_limit(SIZE_MAX);
    types_ = scratch_.array<const Type*>(from.types().count());
    variables_ = scratch_.array<Variable*>(from.variable_count());
    functions_ = scratch_.array<Function*>(from.function_count());
  }

  void copy_shader() {
    copy_header();
    copy_variables(from_.variables(), nullptr);
    for (const Function& function : from_.functions()) {
      Function* copy = to_.add_function(function.name(), function.params());
      copy->set_exported(function.is_exported());
      copy->set_control(function.control());
      if (&function == from_.entry_point()) to_.set_entry_point(copy);
      functions_[function.index()] = copy;
    }
    for (const Function& function : from_.functions()) {
      if (function.has_body()) copy_body(function, *functions_[function.index()]);
    }
  }

 private:
  void copy_header() {
    to_.info() = from_.info();
    to_.set_name(from_.name());
    to_.set_lacked_ops(from_.lacked_ops());
    for (const SourceLocation& place : from_.source_locations()) to_.add_source_location(place);
    for (const PrintfFormat& format : from_.printf_formats()) to_.add_printf_format(format);
    for (const SpecConstant& constant : from_.spec_constants()) to_.add_spec_constant(constant);
    for (const uint32_t number : from_.spirv_capabilities()) to_.add_spirv_capability(number);
    for (const std::string_view name : from_.spirv_extensions()) to_.add_spirv_extension(name);
    for (const OpInfo* op : from_.declared_alu_ops()) to_.declare(declaration_of(*op));
    for (const IntrinsicInfo* op : from_.declared_intrinsics()) to_.declare(declaration_of(*op));
  }

  const Type* copy_of(const Type* type) {
    const Type*& copy = types_[type->index()];
    if (!copy) copy = make_type(*type);
    return copy;
  }

  const Type* make_type(const Type& type) {
    TypeTable& types = to_.types();
    if (type.is_value()) return types.strided_vector(type.base(), type.components(), type.stride());
    if (type.is_matrix()) {
      return types.matrix(type.base(), type.components(), type.length(), type.stride(),
                          type.row_major());
    }
    if (type.is_array()) return types.array(copy_of(type.element()), type.length(), type.stride());
    if (type.has_image()) return types.image(type.kind(), type.image());
    if (type.kind() == TypeKind::cmat) return types.cmat(type.cmat());
    if (!type.is_struct()) return Type::simple(type.kind());
    const std::span<Member> members = scratch_.copy(type.members());
    for (Member& member : members) member.type = copy_of(member.type);
    return types.structure(type.name(), members, type.struct_info());
  }

  /// Parts that the original shares stay shared, which keeps the copy's size linear.
  const Constant* copy_of(const Constant* constant) {
    if (!constant || constant->is_zero()) return constant;
    if (const auto known = constants_.find(constant); known != constants_.end())
      return known->second;
    const std::span<const Constant*> elements = scratch_.copy(constant->elements());
    for (const Constant*& element : elements) element = copy_of(element);
    return constants_[constant] = elements.empty()
                                      ? Constant::of_values(to_.arena(), constant->values())
                                      : Constant::of_elements(to_.arena(), elements);
  }

  void copy_variables(ListView<const Variable> variables, Function* owner) {
    for (const Variable& variable : variables) {
      Variable* copy =
          to_.add_variable(variable.mode(), copy_of(variable.type()), variable.name(), owner);
      copy->data() = variable.data();
      copy->set_members(to_.arena().copy(variable.members()));
      copy->set_initializer(copy_of(variable.initializer()));
      variables_[variable.index()] = copy;
    }
    for (const Variable& variable : variables) {
      if (const Variable* target = variable.pointer_initializer()) {
        variables_[variable.index()]->set_pointer_initializer(variables_[target->index()]);
      }
      const std::span<Relocation> relocations = to_.arena().copy(variable.relocations());
      for (Relocation& copy : relocations) copy.target = variables_[copy.target->index()];
      variables_[variable.index()]->set_relocations(relocations);
    }
  }

  void copy_body(const Function& function, Function& copy) {
    Builder b(copy);
    copy_variables(function.locals(), &copy);
    values_ = {scratch_.uninitialized<Def*>(function.instr_count()), function.instr_count()};
    const std::span<Block*> blocks = scratch_.array<Block*>(function.block_count());
    for (const Block& block : function.blocks()) {
      for (const Instr& instr : block.instrs()) copy_instr(instr, b);
      const If* branch = block.following_if();
      blocks[block.index()] =
          b.follow_structure(block, branch ? values_[branch->condition().def()->index()] : nullptr);
    }
    // A loop's phi may name a value and a block that come later.
    while (!phis_.empty()) {
      const Phi& phi = *phis_.pop_back();
      Phi& phi_copy = *values_[phi.index()]->as<Phi>();
      for (const Src& source : phi.srcs()) {
        phi_copy.add_src(blocks[source.predecessor()->index()], values_[source.def()->index()]);
      }
    }
  }

  void copy_instr(const Instr& instr, Builder& b) {
    Instr* copy = b.copy(instr, values_);
    copy->set_source_location(instr.source_location());
    values_[instr.index()] = copy->def();
    if (Deref* deref = copy->as<Deref>()) {
      deref->set_type(copy_of(deref->type()));
      if (deref->variable()) deref->set_variable(variables_[deref->variable()->index()]);
    } else if (Call* call = copy->as<Call>()) {
      call->set_callee(functions_[call->callee()->index()]);
    } else if (const Phi* phi = instr.as<Phi>()) {
      phis_.push_back(phi);
    }
  }

  const Shader& from_;
  Shader& to_;
  Scratch scratch_;
  // Each table is by the index of the original.
  std::span<const Type*> types_;
  std::span<Variable*> variables_;
  std::span<Function*> functions_;
  std::span<Def*> values_;
  std::unordered_map<const Constant*, const Constant*> constants_;
  ArenaVector<const Phi*> phis_{scratch_};
};

}  // namespace

std::unique_ptr<Shader> clone(const Shader& shader) {
  auto copy = std::make_unique<Shader>(shader.stage(), shader.arena().reserved() / kUsualDeadShare);
  copy->arena().set_limit(shader.arena().limit());
  ShaderCopier(shader, *copy).copy_shader();
  return copy;
}

}  // namespace nirvana
