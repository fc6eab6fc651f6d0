// Each function here has its twin in read.cpp.

#include <bit>

#include "nir/binary/stream.h"
#include "nir/nesting_limit.h"
#include "nir/text/op_declarations.h"
#include "nirvana/binary.h"

namespace nirvana {
namespace binary {
namespace {

class Writer {
 public:
  explicit Writer(const Shader& shader)
      : shader_(shader),
        type_numbers_(shader.types().count()),
        variable_numbers_(shader.variable_count()),
        function_numbers_(shader.function_count()) {}

  std::string write_shader() {
    write_header();
    write_variables(shader_.variables());
    uint32_t count = 0;
    for (const Function& function : shader_.functions()) {
      function_numbers_[function.index()] = count++;
    }
    out_.number(count);
    for (const Function& function : shader_.functions()) write_signature(function);
    for (const Function& function : shader_.functions()) {
      out_.number(function.has_body());
      if (function.has_body()) write_body(function);
    }
    return seal(out_.content());
  }

 private:
  void write_header() {
    out_.record(shader_.info());
    out_.name(shader_.name());
    size_t lacked_count = shader_.lacked_ops().count();
    out_.number(lacked_count);
    for (unsigned i = 0; lacked_count != 0; ++i) {
      if (!shader_.lacks(static_cast<Op>(i))) continue;
      out_.enumerator(static_cast<Op>(i));
      --lacked_count;
    }
    out_.number(shader_.printf_formats().size());
    for (const PrintfFormat& format : shader_.printf_formats()) {
      out_.name(format.text);
      out_.number(format.argument_sizes.size());
      for (const uint32_t size : format.argument_sizes) out_.number(size);
    }
    out_.number(shader_.spec_constants().size());
    for (const SpecConstant& constant : shader_.spec_constants()) {
      out_.number(constant.id);
      out_.name(constant.name);
      out_.enumerator(constant.type);
      out_.number(constant.default_bits);
      out_.enumerator(constant.state);
    }
    out_.number(shader_.spirv_capabilities().size());
    for (const uint32_t capability : shader_.spirv_capabilities()) out_.number(capability);
    out_.number(shader_.spirv_extensions().size());
    for (const std::string_view extension : shader_.spirv_extensions()) out_.name(extension);
    out_.number(op_declarations_.size());
    for (const std::string& line : op_declarations_) out_.name(line);
    out_.number(shader_.source_locations().size());
    for (const SourceLocation& location : shader_.source_locations()) {
      out_.name(location.file);
      out_.number(location.line);
      out_.number(location.column);
    }
  }

  /// Its number, or zero and then its parts.
  void write_type(const Type* type) {
    out_.number(type_numbers_[type->index()]);
    if (type_numbers_[type->index()]) return;
    out_.enumerator(type->kind());
    if (type->is_value() || type->is_matrix()) {
      out_.enumerator(type->base());
      out_.number(type->components());
      out_.number(type->is_matrix() ? type->length() : 1);
      out_.number(type->stride());
      out_.number(type->row_major());
    } else if (type->is_array()) {
      write_type(type->element());
      out_.number(type->length());
      out_.number(type->stride());
    } else if (type->is_struct()) {
      write_struct(*type);
    } else if (type->has_image()) {
      out_.enumerator(type->image().dim);
      out_.number(type->image().is_array);
      out_.enumerator(type->image().sampled);
    } else if (type->kind() == TypeKind::cmat) {
      out_.enumerator(type->cmat().element);
      out_.enumerator(type->cmat().scope);
      out_.enumerator(type->cmat().use);
      out_.number(type->cmat().rows);
      out_.number(type->cmat().columns);
    }
    type_numbers_[type->index()] = ++type_count_;
  }

  void write_struct(const Type& type) {
    out_.name(type.name());
    out_.number(type.struct_info().block);
    out_.number(type.struct_info().packed);
    out_.number(type.length());
    for (const Member& member : type.members()) {
      write_type(member.type);
      out_.name(member.name);
      out_.number(static_cast<uint32_t>(member.offset) + 1);
      out_.enumerator(member.access);
      out_.number(uint64_t{member.length_spec_id} << 8 | member.spec_dimensions);
    }
  }

  void write_constant(const Constant* constant) {
    const auto tag = [&](ConstantTag value, size_t offset = 0) {
      out_.number(static_cast<uint64_t>(value) + offset);
    };
    if (!constant) return tag(ConstantTag::none);
    if (constant->is_zero()) return tag(ConstantTag::zero);
    if (const auto found = constant_numbers_.find(constant); found != constant_numbers_.end()) {
      return tag(ConstantTag::first_earlier, found->second);
    }
    tag(constant->values().empty() ? ConstantTag::elements : ConstantTag::values);
    out_.number(constant->values().size() + constant->elements().size());
    for (const uint64_t value : constant->values()) out_.number(value);
    for (const Constant* element : constant->elements()) write_constant(element);
    constant_numbers_.emplace(constant, constant_numbers_.size());
  }

  void write_variables(ListView<const Variable> variables) {
    const uint32_t first = variable_count_;
    for (const Variable& variable : variables) {
      variable_numbers_[variable.index()] = variable_count_++;
    }
    out_.number(variable_count_ - first);
    for (const Variable& variable : variables) {
      out_.enumerator(variable.mode());
      write_type(variable.type());
      out_.name(variable.name());
      out_.record(variable.data());
      out_.number(variable.members().size());
      for (const VariableData& member : variable.members()) out_.record(member);
      write_constant(variable.initializer());
    }
    for (const Variable& variable : variables) {
      const Variable* target = variable.pointer_initializer();
      out_.number(target ? variable_numbers_[target->index()] + 1 : 0);
      if (!has(variable.mode(), Mode::global | Mode::constant)) continue;
      out_.number(variable.relocations().size());
      for (const Relocation& relocation : variable.relocations()) {
        out_.number(relocation.offset);
        out_.number(variable_numbers_[relocation.target->index()]);
        out_.number(static_cast<uint64_t>(relocation.addend));
      }
    }
  }

  void write_shape(Shape shape) {
    out_.number(shape.components ? 8 * shape.components + std::countr_zero(shape.bits) : 0);
  }

  void write_signature(const Function& function) {
    out_.name(function.name());
    out_.number(function.params().size());
    for (const Shape param : function.params()) write_shape(param);
    out_.number(&function == shader_.entry_point());
    out_.number(function.is_exported());
    out_.enumerator(function.control());
  }

  /// The sources of phis come last, when all values and blocks are known.
  void write_body(const Function& function) {
    write_variables(function.locals());
    value_numbers_.assign(function.instr_count(), 0);
    value_count_ = 0;
    std::vector<uint32_t> positions(function.block_count());
    uint32_t position = 0;
    for (const Block& block : function.blocks()) {
      positions[block.index()] = position++;
      for (const Instr& instr : block.instrs()) write_instr(instr);
      write_marker_after(block);
    }
    for (const Block& block : function.blocks()) {
      for (const Phi& phi : block.phis()) {
        out_.number(phi.srcs().size());
        for (const Src& source : phi.srcs()) {
          out_.number(positions[source.predecessor()->index()]);
          write_value(source.def());
        }
      }
    }
  }

  void write_marker_after(const Block& block) {
    const auto marker = [&](Marker value) { out_.number(static_cast<uint64_t>(value)); };
    const Block* following = block.next_block();
    if (const If* branch = block.next() ? block.next()->as<If>() : nullptr) {
      marker(Marker::begin_if);
      write_value(branch->condition().def());
      out_.enumerator(branch->control());
    } else if (block.next()) {
      marker(Marker::begin_loop);
      out_.enumerator(block.next()->as<Loop>()->control());
    } else if (!following || following->prev()) {
      marker(Marker::end);
    } else {
      marker(block.parent()->kind() == CfKind::if_ ? Marker::begin_else : Marker::begin_continue);
    }
  }

  /// By how far back it is, which is mostly a small number.
  void write_value(const Def* value) {
    out_.number(value_count_ - 1 - value_numbers_[value->index()]);
  }

  void write_values(const Instr& instr) {
    out_.number(instr.srcs().size());
    for (const Src& source : instr.srcs()) write_value(source.def());
  }

  void write_instr(const Instr& instr) {
    out_.number(static_cast<uint64_t>(instr.kind()));
    write_shape(instr.def() ? instr.def()->shape() : Shape());
    switch (instr.kind()) {
      case InstrKind::alu: write_alu(*instr.as<Alu>()); break;
      case InstrKind::deref: write_deref(*instr.as<Deref>()); break;
      case InstrKind::intrinsic: write_intrinsic(*instr.as<Intrinsic>()); break;
      case InstrKind::tex:
        out_.record(instr.as<Tex>()->info());
        write_values(instr);
        for (const Src& source : instr.srcs()) out_.enumerator(source.role());
        break;
      case InstrKind::call:
        out_.number(function_numbers_[instr.as<Call>()->callee()->index()]);
        out_.enumerator(instr.as<Call>()->call_kind());
        write_values(instr);
        break;
      case InstrKind::jump: out_.enumerator(instr.as<Jump>()->jump_kind()); break;
      case InstrKind::load_const:
        for (const uint64_t value : instr.as<LoadConst>()->values()) out_.number(value);
        break;
      case InstrKind::phi:
      case InstrKind::undef: break;
    }
    if (!shader_.source_locations().empty()) {
      out_.number(static_cast<uint32_t>(instr.source_location()));
    }
    if (instr.def()) value_numbers_[instr.index()] = value_count_++;
  }

  /// In a shader that declares operations of this kind, a number comes first: the place of a
  /// declared one plus one, or zero.
  template <typename Opcode>
  void write_op(Opcode op, unsigned first_declared, size_t declared_count) {
    if (is_declared(op)) return out_.number(static_cast<unsigned>(op) - first_declared + 1);
    if (declared_count != 0) out_.number(0);
    out_.enumerator(op);
  }

  void write_alu(const Alu& alu) {
    write_op(alu.op(), kOpCount, shader_.declared_alu_ops().size());
    out_.enumerator(alu.math_flags());
    for (unsigned i = 0; i < alu.srcs().size(); ++i) {
      const ConstOperand operand = alu.operand(i);
      write_value(operand.def());
      // A scalar has one swizzle, and the usual one of a vector becomes zero.
      if (operand.def()->components() == 1) continue;
      out_.number(operand.swizzle().key(operand.components()) ^
                  Swizzle().key(operand.components()));
    }
  }

  void write_deref(const Deref& deref) {
    out_.enumerator(deref.deref_kind());
    for (const Src& source : deref.srcs()) write_value(source.def());
    if (deref.array_index()) out_.number(deref.is_in_bounds());
    if (deref.variable()) out_.number(variable_numbers_[deref.variable()->index()]);
    if (deref.deref_kind() == DerefKind::struct_) out_.number(deref.member());
    if (deref.deref_kind() != DerefKind::cast) return;
    out_.enumerator(deref.modes());
    write_type(deref.type());
    out_.number(deref.cast().stride);
    out_.number(deref.cast().align_mul);
    out_.number(deref.cast().align_offset);
  }

  void write_intrinsic(const Intrinsic& intrinsic) {
    write_op(intrinsic.op(), kIntrinsicCount, shader_.declared_intrinsics().size());
    write_values(intrinsic);
    if (is_declared(intrinsic.op())) {
      for (const uint32_t value : intrinsic.index_values()) out_.number(value);
      return;
    }
    size_t count = 0;
    for (const uint32_t value : intrinsic.index_values()) count += value != 0;
    out_.number(count);
    for (const Index index : intrinsic.info().indices) {
      if (!intrinsic.get(index)) continue;
      out_.place_in<IndexInfo>(kIndexInfos, static_cast<size_t>(index));
      out_.value(info_of(index).type, intrinsic.get(index));
    }
  }

  const Shader& shader_;
  const std::vector<std::string> op_declarations_ = text::spell_op_declarations(shader_);
  Output out_;
  // Each vector is by index.
  std::vector<uint32_t> type_numbers_;
  std::vector<uint32_t> variable_numbers_;
  std::vector<uint32_t> function_numbers_;
  std::vector<uint32_t> value_numbers_;
  std::unordered_map<const Constant*, size_t> constant_numbers_;
  uint32_t type_count_ = 0;
  uint32_t variable_count_ = 0;
  uint32_t value_count_ = 0;
};

}  // namespace
}  // namespace binary

std::string serialize(const Shader& shader) {
  check_stored_nesting(shader);
  return binary::Writer(shader).write_shader();
}

}  // namespace nirvana
