// Each function here has its twin in write.cpp.

#include <algorithm>

#include "nir/binary/stream.h"
#include "nir/checked_builder.h"
#include "nir/scratch.h"
#include "nir/text/op_declarations.h"
#include "nir/validate/violation.h"
#include "nirvana/binary.h"

namespace nirvana {
namespace binary {
namespace {

class Reader {
 public:
  explicit Reader(std::string_view data) : in_(unseal(data), scratch_), version_(version_of(data)) {
    constexpr size_t kUsualGrowth = 12;
    shader_ = std::make_unique<Shader>(Stage::vertex, kUsualGrowth * data.size());
  }

  std::unique_ptr<Shader> read_shader() {
    read_header();
    read_variables(nullptr);
    for (uint32_t left = in_.count(); left; --left) read_signature();
    for (Function* function : functions_) {
      if (read_flag()) read_body(*function);
    }
    if (!in_.at_end()) fail_damaged("there are bytes after its end");
    return std::move(shader_);
  }

 private:
  bool read_flag() { return in_.below(2); }

  void read_header() {
    in_.record(shader_->info());
    shader_->set_name(in_.name());
    for (uint32_t left = in_.count(); left; --left) shader_->set_lacks(in_.enumerator<Op>());
    for (uint32_t left = in_.count(); left; --left) {
      const std::string_view text = in_.name();
      std::vector<uint32_t> sizes(in_.count());
      for (uint32_t& size : sizes) size = in_.number32();
      shader_->add_printf_format({text, sizes});
    }
    // Braces evaluate their elements in order.
    for (uint32_t left = in_.count(); left; --left) {
      shader_->add_spec_constant({in_.number32(), in_.name(), in_.enumerator<BaseType>(),
                                  in_.number(),
                                  version_ > 1 ? in_.enumerator<SpecState>() : SpecState::assumed});
    }
    if (version_ > 1) {
      for (uint32_t left = in_.count(); left; --left) shader_->add_spirv_capability(in_.number32());
      for (uint32_t left = in_.count(); left; --left) shader_->add_spirv_extension(in_.name());
      for (uint32_t left = in_.count(); left; --left) {
        text::Scanner line(in_.name());
        if (!text::read_op_declaration(line.word("a declaration"), line, *shader_)) {
          fail_damaged("a declaration is of no operation");
        }
      }
    }
    for (uint32_t left = in_.count(); left; --left) {
      locations_.push_back(
          shader_->add_source_location({in_.name(), in_.number32(), in_.number32()}));
    }
  }

  static void check_depth(unsigned depth) {
    if (depth > Type::kMaxDepth + 1) fail_damaged("a type or a constant is nested too deep");
  }

  const Type* read_type(unsigned depth = 0) {
    if (const uint32_t known = in_.below(types_.size() + 1)) return types_[known - 1];
    check_depth(depth);
    const Type* type = read_new_type(depth);
    types_.push_back(type);
    return type;
  }

  const Type* read_new_type(unsigned depth) {
    TypeTable& types = shader_->types();
    switch (const auto kind = in_.enumerator<TypeKind>()) {
      case TypeKind::scalar:
      case TypeKind::vector:
      case TypeKind::matrix: {
        const auto base = in_.enumerator<BaseType>();
        const uint32_t rows = in_.number32();
        const uint32_t columns = in_.number32();
        const uint32_t stride = in_.number32();
        return checked_numeric(types, base, rows, columns, stride, read_flag());
      }
      case TypeKind::array: {
        const Type* element = read_type(depth + 1);
        const uint32_t length = in_.number32();
        return types.array(element, length, in_.number32());
      }
      case TypeKind::structure: return read_struct(depth);
      case TypeKind::texture:
      case TypeKind::combined_sampler:
      case TypeKind::image:
        return types.image(kind,
                           {in_.enumerator<ImageDim>(), read_flag(), in_.enumerator<BaseType>()});
      case TypeKind::cmat:
        return checked_cmat(types, {in_.enumerator<BaseType>(), in_.enumerator<Scope>(),
                                    in_.enumerator<CmatUse>(), read_size(), read_size()});
      default: return Type::simple(kind);
    }
  }

  uint16_t read_size() { return static_cast<uint16_t>(in_.below(UINT16_MAX)); }

  const Type* read_struct(unsigned depth) {
    const std::string_view name = in_.name();
    const StructInfo info{read_flag(), read_flag()};
    ArenaVector<Member> members(scratch_);
    for (uint32_t left = in_.count(); left; --left) {
      members.push_back({read_type(depth + 1), in_.name(),
                         static_cast<int32_t>(in_.below(uint64_t{INT32_MAX} + 2) - 1),
                         in_.enumerator<Access>()});
      const uint64_t specs = version_ > 1 ? in_.number() : 0;
      members.back().spec_dimensions = static_cast<uint8_t>(specs);
      members.back().length_spec_id = static_cast<uint32_t>(specs >> 8);
    }
    return shader_->types().structure(name, members, info);
  }

  const Constant* read_constant(unsigned depth = 0) {
    constexpr auto kFirstEarlier = static_cast<uint32_t>(ConstantTag::first_earlier);
    const uint32_t number = in_.below(kFirstEarlier + constants_.size());
    if (number >= kFirstEarlier) return constants_[number - kFirstEarlier];
    const auto tag = static_cast<ConstantTag>(number);
    if (tag == ConstantTag::none) return nullptr;
    if (tag == ConstantTag::zero) return Constant::zero();
    check_depth(depth);
    std::vector<uint64_t> values;
    std::vector<const Constant*> elements;
    for (uint32_t left = in_.count(); left; --left) {
      tag == ConstantTag::values ? values.push_back(in_.number())
                                 : elements.push_back(read_constant(depth + 1));
    }
    return constants_.emplace_back(values.empty()
                                       ? Constant::of_elements(shader_->arena(), elements)
                                       : Constant::of_values(shader_->arena(), values));
  }

  void read_variables(Function* function) {
    const size_t first = variables_.size();
    for (uint32_t left = in_.count(); left; --left) {
      const auto mode = in_.enumerator<Mode>();
      const Type* type = read_type();
      Variable* variable = checked_variable(*shader_, mode, type, in_.name(), function);
      in_.record(variable->data());
      variable->set_members(shader_->arena().array<VariableData>(in_.count()));
      for (VariableData& member : variable->members()) in_.record(member);
      variable->set_initializer(read_constant());
      variables_.push_back(variable);
    }
    for (Variable* variable : std::span(variables_).subspan(first)) {
      const uint32_t target = in_.below(variables_.size() + 1);
      if (target) variable->set_pointer_initializer(variables_[target - 1]);
      if (version_ == 1 || !has(variable->mode(), Mode::global | Mode::constant)) continue;
      variable->set_relocations(shader_->arena().array<Relocation>(in_.count()));
      for (Relocation& relocation : variable->relocations()) {
        relocation = {in_.number32(), variables_[in_.below(variables_.size())],
                      static_cast<int64_t>(in_.number())};
      }
    }
  }

  Shape read_shape(bool may_be_empty) {
    const uint64_t code = in_.number();
    return code == 0 && may_be_empty ? Shape() : checked_shape(code / 8, 1U << code % 8);
  }

  void read_signature() {
    const std::string_view name = in_.name();
    std::vector<Shape> params(in_.count());
    for (Shape& param : params) param = read_shape(false);
    Function* function = functions_.emplace_back(shader_->add_function(name, params));
    if (read_flag()) shader_->set_entry_point(function);
    function->set_exported(read_flag());
    function->set_control(in_.enumerator<Control>());
  }

  void read_body(Function& function) {
    CheckedBuilder builder(function);
    read_variables(&function);
    values_.clear();
    phis_.clear();
    while (read_statement(builder)) {
    }
    for (Phi* phi : phis_) {
      for (uint32_t left = in_.count(); left; --left) {
        const uint64_t block = in_.number();
        builder.add_phi_source(*phi, block, read_value());
      }
    }
  }

  /// False at the function's end.
  bool read_statement(CheckedBuilder& builder) {
    const uint32_t code = in_.below(UINT8_MAX);
    switch (static_cast<Marker>(code)) {
      case Marker::begin_if: {
        If* node = builder.begin_if(read_value());
        node->set_control(in_.enumerator<Control>());
        return true;
      }
      case Marker::begin_loop: builder.begin_loop()->set_control(in_.enumerator<Control>()); break;
      case Marker::begin_else: builder.begin_second_list(CfKind::if_); break;
      case Marker::begin_continue: builder.begin_second_list(CfKind::loop); break;
      case Marker::end:
        if (builder.is_at_top()) return false;
        builder.end_node();
        break;
      default: {
        Instr* instr = read_instr(builder, static_cast<InstrKind>(code));
        const uint32_t location = locations_.empty() ? 0 : in_.below(locations_.size() + 1);
        if (location) instr->set_source_location(locations_[location - 1]);
        if (instr->def()) values_.push_back(instr->def());
      }
    }
    return true;
  }

  Def* read_value() { return values_[values_.size() - 1 - in_.below(values_.size())]; }

  std::span<Def* const> read_values() {
    sources_.clear();
    for (uint32_t left = in_.count(); left; --left) sources_.push_back(read_value());
    return sources_;
  }

  Instr* read_instr(CheckedBuilder& builder, InstrKind kind) {
    const Shape shape = read_shape(kind == InstrKind::intrinsic || kind == InstrKind::call ||
                                   kind == InstrKind::jump);
    switch (kind) {
      case InstrKind::alu: return read_alu(builder, shape);
      case InstrKind::deref: return read_deref(builder);
      case InstrKind::intrinsic: return read_intrinsic(builder, shape);
      case InstrKind::tex: {
        TexInfo info;
        in_.record(info);
        ArenaVector<TexOperand> operands(scratch_);
        for (Def* value : read_values()) operands.push_back({in_.enumerator<TexSrc>(), value});
        return builder.tex(info, shape, operands);
      }
      case InstrKind::call: {
        Function* callee = functions_[in_.below(functions_.size())];
        const auto call_kind = in_.enumerator<CallKind>();
        return builder->call(callee, read_values(), call_kind);
      }
      case InstrKind::jump: return builder->jump(in_.enumerator<JumpKind>());
      case InstrKind::phi: return phis_.emplace_back(builder.phi(shape));
      case InstrKind::load_const: {
        uint64_t values[kMaxComponents];
        for (unsigned i = 0; i < shape.components; ++i) values[i] = in_.number();
        return builder->constant({values, shape.components}, shape.bits)->instr();
      }
      case InstrKind::undef: return builder->undef(shape)->instr();
    }
    fail_damaged("an instruction is of no kind");
  }

  template <typename Opcode>
  Opcode read_op(unsigned first_declared, size_t declared_count) {
    const uint32_t declared = declared_count != 0 ? in_.below(declared_count + 1) : 0;
    return declared ? static_cast<Opcode>(first_declared + declared - 1) : in_.enumerator<Opcode>();
  }

  Instr* read_alu(CheckedBuilder& builder, Shape shape) {
    const auto op = read_op<Op>(kOpCount, shader_->declared_alu_ops().size());
    const OpInfo& info = shader_->info_of(op);
    builder->set_math_flags(in_.enumerator<MathFlags>());
    for (unsigned i = 0; i < info.input_count; ++i) {
      Def* value = read_value();
      const unsigned count =
          info.inputs[i].components ? info.inputs[i].components : shape.components;
      const uint64_t key = value->components() == 1 ? 0 : in_.number() ^ Swizzle().key(count);
      Swizzle swizzle;
      for (unsigned c = 0; c < count; ++c) swizzle.set(c, key >> (4 * c) & 15);
      operands_[i] = {value, swizzle, count};
    }
    return builder->alu(op, shape, {operands_, info.input_count})->instr();
  }

  Deref* read_deref(CheckedBuilder& builder) {
    const auto kind = in_.enumerator<DerefKind>();
    if (kind == DerefKind::var) return builder->deref_var(variables_[in_.below(variables_.size())]);
    Def* parent = read_value();
    if (kind == DerefKind::cast) {
      const auto modes = in_.enumerator<Mode>();
      const Type* type = read_type();
      return builder->deref_cast(parent, modes, type,
                                 {in_.number32(), in_.number32(), in_.number32()});
    }
    Deref* deref = CheckedBuilder::as_deref(parent);
    if (kind == DerefKind::struct_) return builder.deref_struct(deref, in_.number32());
    Deref* element = builder.deref_indexed(kind, deref, read_value());
    element->set_in_bounds(version_ > 1 && read_flag());
    return element;
  }

  Instr* read_intrinsic(CheckedBuilder& builder, Shape shape) {
    const auto op = read_op<IntrinsicOp>(kIntrinsicCount, shader_->declared_intrinsics().size());
    Intrinsic* intrinsic = builder.intrinsic(op, shape, read_values());
    if (is_declared(op)) {
      for (uint32_t& value : intrinsic->index_values()) value = in_.number32();
      return intrinsic;
    }
    for (uint32_t left = in_.count(); left; --left) {
      const auto index = static_cast<Index>(in_.place_in<IndexInfo>(kIndexInfos));
      if (!intrinsic->has_index(index)) fail_damaged("an intrinsic has an index of another");
      intrinsic->set(index, in_.value(info_of(index).type));
    }
    return intrinsic;
  }

  Scratch scratch_;
  Input in_;
  unsigned version_;
  std::unique_ptr<Shader> shader_;
  // Each of these is by the number that the data gives.
  ArenaVector<LocationId> locations_{scratch_};
  ArenaVector<const Type*> types_{scratch_};
  ArenaVector<const Constant*> constants_{scratch_};
  ArenaVector<Variable*> variables_{scratch_};
  ArenaVector<Function*> functions_{scratch_};
  ArenaVector<Def*> values_{scratch_};
  ArenaVector<Phi*> phis_{scratch_};
  // Room for one instruction's sources.
  ArenaVector<Def*> sources_{scratch_};
  Operand operands_[kMaxComponents];
};

}  // namespace
}  // namespace binary

std::unique_ptr<Shader> deserialize(std::string_view data) {
  std::unique_ptr<Shader> shader = binary::Reader(data).read_shader();
  if (const auto violation = find_violation(*shader, Origin::checked_builder))
    binary::fail_damaged(violation->rule);
  return shader;
}

}  // namespace nirvana
