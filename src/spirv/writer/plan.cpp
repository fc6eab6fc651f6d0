#include "spirv/writer/plan.h"

#include "nir/jumps.h"
#include "spirv/writer/recipes.h"

namespace nirvana::spirv::writer {
namespace {

constexpr Mode kViewableModes = Mode::ubo | Mode::ssbo | Mode::push_const | Mode::shared;

Mode mode_of_descriptor(const Intrinsic& intrinsic) {
  if (intrinsic.desc_type() == DescriptorType::acceleration_structure) return Mode::uniform;
  return intrinsic.desc_type() == DescriptorType::ubo ? Mode::ubo : Mode::ssbo;
}

const Intrinsic* made_by(const Def& value, IntrinsicOp op) {
  const Intrinsic* maker = value.as<Intrinsic>();
  return maker && maker->op() == op ? maker : nullptr;
}

/// Whether the operation needs 64-bit integers, and does more than move their halves.
bool computes_with_int64(const Alu& alu) {
  const OpInfo& info = alu.info();
  const auto is_int64 = [](const OpInfo::Port& port, const Def& value) {
    return value.bits() == 64 && unsized(port.type) != AluType::float_;
  };
  if (!is_int64(info.output, *alu.def()) && !is_int64(info.inputs[0], *alu.src(0))) return false;
  using enum Op;
  constexpr Op kMovesHalves[] = {bcsel,          pack_64_2x32,          pack_64_2x32_split,
                                 pack_64_4x16,   unpack_64_2x32,        unpack_64_2x32_split_x,
                                 unpack_64_4x16, unpack_64_2x32_split_y};
  return std::ranges::count(kMovesHalves, alu.op()) == 0;
}

class Planner {
 public:
  Planner(const Function& function, const Features& features, Variables& variables,
          FusionFinder& fusions, Obstacles& obstacles, Arena& arena)
      : function_(function),
        features_(features),
        has_int64_(features.allows(spv::Capability::Int64)),
        variables_(variables),
        fusions_(fusions),
        obstacles_(obstacles),
        arena_(arena),
        plan_{arena.array<Value>(function.instr_count()),
              arena.array<BlockPlan>(function.block_count())} {}

  Plan run() {
    for (const Block& block : function_.blocks_reversed()) visit(block);
    for (const Variable& local : function_.locals()) {
      variables_[local].needs_memory |= variables_[local].read_in != nullptr;
    }
    return plan_;
  }

 private:
  Value& at(const Def& def) { return plan_.values[def.index()]; }

  /// For a pointer or a descriptor that is used as such.
  void keep(const Def& def) { at(def).is_live = true; }

  void want(const Def& def, Number accepted) {
    Value& value = at(def);
    value.is_live = true;
    value.wanted = value.wanted == Number::none ? accepted : narrowed(value.wanted, accepted);
  }

  void visit(const Block& block) {
    if (const If* branch = block.next() ? block.next()->as<If>() : nullptr) {
      want(*branch->condition().def(), Number::any);
    }
    current_ = &block;
    size_t count = 0;
    for (const Instr& instr : block.instrs().reversed()) count += word(visit(instr));
    plan_.blocks[block.index()].has_code = count != 0;
    plan_.live_count += count + 1;

    // What a loop's phis get from its end must be known to be needed before the walk enters it.
    if (const Loop* loop = block.prev() ? block.prev()->as<Loop>() : nullptr) {
      for (const Phi& phi : loop->header()->phis()) {
        if (!phi.def()->is_used()) continue;
        keep(*phi.def());
        feed(phi, Number::any);
      }
      obstacles_.has_irregular_region |= !has_regular_region(*loop);
    }
  }

  /// Returns whether it is written where it stands.
  bool visit(const Instr& instr) {
    Value& value = plan_.values[instr.index()];
    if (const Def* def = instr.def()) value.shape = def->shape();
    switch (instr.kind()) {
      case InstrKind::alu: return value.is_live && visit(*instr.as<Alu>(), value);
      case InstrKind::deref: return value.is_live && visit(*instr.as<Deref>(), value);
      case InstrKind::intrinsic: {
        const Intrinsic& intrinsic = *instr.as<Intrinsic>();
        value.is_live = value.is_live || !intrinsic.can_eliminate();
        if (value.is_live) visit(intrinsic, value);
        return value.is_live;
      }
      case InstrKind::tex:
        if (value.is_live) visit(*instr.as<Tex>());
        return value.is_live;
      case InstrKind::call:
        value.is_live = true;
        visit(*instr.as<Call>());
        return true;
      case InstrKind::jump:
        if (instr.as<Jump>()->jump_kind() == JumpKind::continue_) {
          plan_.blocks[instr.block()->enclosing_loop()->header()->index()].is_continued = true;
        }
        return false;
      case InstrKind::phi:
        if (value.is_live && !is_header(*instr.block())) feed(*instr.as<Phi>(), value.wanted);
        return value.is_live;
      case InstrKind::load_const:
        value.kind = Value::Kind::constant;
        value.bits = instr.as<LoadConst>()->values().data();
        return false;
      case InstrKind::undef: value.kind = Value::Kind::undefined; break;
    }
    return false;
  }

  static bool is_header(const Block& block) {
    const Loop* loop = block.parent() ? block.parent()->as<Loop>() : nullptr;
    return loop && loop->header() == &block;
  }

  void feed(const Phi& phi, Number accepted) {
    for (const Src& source : phi.srcs()) {
      want(*source.def(), accepted);
      const PhiFeed*& feeds = plan_.blocks[source.predecessor()->index()].feeds;
      feeds = arena_.make<PhiFeed>(PhiFeed{&source, feeds});
    }
  }

  bool visit(const Alu& alu, Value& value) {
    if ((value.fusion = fusions_.find(alu))) {
      const Fusion& fusion = *value.fusion;
      for (const ConstOperand& operand : std::span(fusion.operands, fusion.operand_count)) {
        if (operand.def()) want(*operand.def(), fusion.number);
      }
      if (fusion.matrix) want(*fusion.matrix);
      return true;
    }
    const OpInfo& info = alu.info();
    const bool passes_on = info.kind == AluKind::move || info.kind == AluKind::select;
    // An integer operation is free to give either sign, and mostly takes that of its operand.
    const bool gives_integer = has(number_of(info.output.type), Number::integer);
    const Number integers = narrowed(Number::integer, gives_integer ? value.wanted : Number::any);
    for (unsigned i = 0; i < info.input_count; ++i) {
      const bool is_real = unsized(info.inputs[i].type) == AluType::float_;
      want(*alu.src(i), passes_on ? value.wanted : is_real ? Number::real : integers);
    }
    if (info.kind == AluKind::move) return false;
    value.has_instruction = has_instruction(alu, features_);
    obstacles_.has_foreign_operations |= !value.has_instruction;
    if (!has_int64_) obstacles_.has_int64_arithmetic |= computes_with_int64(alu);
    return true;
  }

  void want(const Matrix& matrix) {
    switch (matrix.kind) {
      case Matrix::Kind::loaded: return keep(*matrix.memory->def());
      case Matrix::Kind::product: want(*matrix.left); return want(*matrix.right);
      case Matrix::Kind::columns:
        for (const ConstOperand& column : matrix.given()) want(*column.def(), Number::real);
    }
  }

  bool visit(const Deref& deref, Value& value) {
    const Mode modes = deref.modes();
    const bool is_physical = modes == Mode::global;
    if (value.wanted != Number::none && !is_physical) obstacles_.free_pointers |= modes;
    switch (deref.deref_kind()) {
      case DerefKind::var: return false;
      case DerefKind::ptr_as_array:
        if (!is_physical) obstacles_.free_pointers |= modes;
        [[fallthrough]];
      case DerefKind::array: want(*index_of(deref).def(), Number::integer); [[fallthrough]];
      case DerefKind::struct_: keep(*deref.src(0)); return is_physical;
      case DerefKind::cast: break;
    }
    if (is_transparent(deref) || (has(modes, Mode::global | kHeapModes) && deref.parent())) {
      keep(*deref.src(0));
    } else if (is_physical) {
      want(*deref.src(0), Number::integer);
    } else if (!(value.root = root_of(deref))) {
      obstacles_.free_pointers |= modes;
    }
    return is_physical;
  }

  /// Null unless the cast gives a type to the start of a variable that has just that type.
  const Root* root_of(const Deref& cast) {
    const Def& pointer = *cast.src(0);
    if (made_by(pointer, IntrinsicOp::load_shader_record_ptr)) {
      for (const Variable& variable : function_.shader().variables()) {
        if (variable.mode() == Mode::constant && variable.type() == cast.type()) {
          return arena_.make<Root>(Root{&variable});
        }
      }
    }
    if (const Intrinsic* descriptor = made_by(pointer, IntrinsicOp::load_buffer_ptr_deref)) {
      keep(*descriptor->src(0));
      return cast.type()->is_struct() ? arena_.make<Root>(Root{.descriptor = descriptor}) : nullptr;
    }
    const Intrinsic* parameter = made_by(pointer, IntrinsicOp::load_param);
    if (parameter && parameter->param_idx() == 0 && cast.type()->is_scalar()) {
      return arena_.make<Root>(Root{.is_result = true});
    }
    const Intrinsic* descriptor = made_by(pointer, IntrinsicOp::load_vulkan_descriptor);
    return descriptor ? root_at(*descriptor, *cast.type()) : nullptr;
  }

  const Root* root_at(const Intrinsic& descriptor, const Type& type) {
    const Intrinsic* index = made_by(*descriptor.src(0), IntrinsicOp::vulkan_resource_index);
    const Variable* variable = index ? variables_.at_binding(*index, type) : nullptr;
    if (!variable) return nullptr;
    const Type& whole = *variable->type();
    if (!whole.is_array()) return arena_.make<Root>(Root{variable});
    if (whole.element() != &type) return nullptr;
    want(*index->src(0), Number::integer);
    return arena_.make<Root>(Root{variable, index->src(0)});
  }

  void visit(const Intrinsic& intrinsic, Value& value) {
    using enum IntrinsicOp;
    const IntrinsicInfo& info = intrinsic.info();
    // The bounds of a robust access are checked once it is by offset.
    if (intrinsic.has_index(Index::access) && has(intrinsic.access(), Access::robust)) {
      const Deref* place = intrinsic.srcs().empty() ? nullptr : intrinsic.deref();
      if (place) obstacles_.offsets |= place->modes() & Mode::ssbo;
    }
    switch (intrinsic.op()) {
      case load_deref: return keep(*intrinsic.src(0));
      case store_deref:
        want(*intrinsic.src(1), number_of(intrinsic.deref()->type()->base()));
        return keep(*intrinsic.src(0));
      case copy_deref: obstacles_.has_calls_or_copies |= !is_plain_copy(intrinsic); break;
      case memcpy_deref: obstacles_.has_calls_or_copies = true; break;
      case load_vulkan_descriptor:
        if (intrinsic.desc_type() == DescriptorType::acceleration_structure) {
          value.root = root_at(intrinsic, *Type::simple(TypeKind::acceleration_structure));
          return;
        }
        [[fallthrough]];
      case vulkan_resource_index:
      case vulkan_resource_reindex: obstacles_.offsets |= mode_of_descriptor(intrinsic); break;
      case cmat_extract:
      case cmat_insert:
        // An element whose place is computed is reached through a pointer to the matrix.
        if (intrinsic.deref()->variable() && !intrinsic.srcs().back().def()->constant()) {
          variables_[*intrinsic.deref()->variable()].needs_memory = true;
        }
        break;
      case trace_ray: pass_as(*intrinsic.deref(10), spv::StorageClass::RayPayloadKHR); break;
      case execute_callable:
        pass_as(*intrinsic.deref(1), spv::StorageClass::CallableDataKHR);
        break;
      default: break;
    }
    obstacles_.offsets |= info.modes & kViewableModes;
    obstacles_.has_system_value_intrinsics |= info.system_value != BuiltIn::none;
    for (unsigned i = 0; i < info.sources.size(); ++i) {
      const IntrinsicInfo::Source& source = info.sources[i];
      if (const Deref* place = source.is_place ? place_in_heap(*intrinsic.src(i)) : nullptr) {
        keep(*place->def());
      } else if (!source.is_deref) {
        want(*intrinsic.src(i), wanted_by(intrinsic, source.role, value));
      } else {
        keep(*intrinsic.src(i));
        note_matrix_access(*intrinsic.deref(i), source.is_written);
      }
    }
  }

  static Number wanted_by(const Intrinsic& intrinsic, SourceRole role, const Value& value) {
    const IntrinsicKind kind = intrinsic.info().kind;
    if (role != SourceRole::value) return Number::any;
    if (kind == IntrinsicKind::derivative) return Number::real;
    if (intrinsic.has_index(Index::src_type)) return number_of(intrinsic.src_type());
    const bool passes_on = kind == IntrinsicKind::subgroup && value.wanted != Number::none &&
                           intrinsic.def()->shape() == intrinsic.src(0)->shape();
    return passes_on ? value.wanted : Number::any;
  }

  /// NIR keeps a payload in private memory, and SPIR-V in a storage class of its own.
  void pass_as(const Deref& payload, spv::StorageClass storage) {
    const Variable* variable = payload.variable();
    if (variable && variable->mode() != Mode::shader_call_data) {
      variables_[*variable].storage = storage;
    }
  }

  /// An instruction's result comes first among its sources, so the walk meets it before the reads.
  void note_matrix_access(const Deref& deref, bool is_written) {
    const Variable* variable = deref.variable();
    if (!variable || deref.type()->kind() != TypeKind::cmat) return;
    Declaration& declared = variables_[*variable];
    const Block* here = current_;
    declared.needs_memory |=
        !variable->function() || (declared.read_in && declared.read_in != here);
    declared.read_in = is_written ? nullptr : here;
  }

  void visit(const Tex& tex) {
    const bool takes_integers = tex.op() == TexOp::txf || tex.op() == TexOp::txf_ms;
    for (const Src& source : tex.srcs()) {
      const TexSrc role = source.role();
      if (source.def()->as<Deref>()) {
        keep(*source.def());
      } else if (role == TexSrc::coord) {
        want(*source.def(), takes_integers ? Number::integer : Number::real);
      } else {
        want(*source.def(), Number::any);
      }
    }
  }

  void visit(const Call& call) {
    obstacles_.has_calls_or_copies |= call.is_plain();
    for (unsigned i = 0; i < call.srcs().size(); ++i) {
      const Deref* deref = call.src(i)->as<Deref>();
      if (deref && deref->type()->kind() == TypeKind::cmat) {
        keep(*deref->def());
        note_matrix_access(*deref, i == 0);
      } else {
        want(*call.src(i), Number::any);
      }
    }
  }

  const Function& function_;
  const Features& features_;
  bool has_int64_;
  Variables& variables_;
  FusionFinder& fusions_;
  Obstacles& obstacles_;
  Arena& arena_;
  Plan plan_;
  const Block* current_ = nullptr;
};

/// Whether the list is one block that computes nothing.
bool is_bare(const CfList& list) {
  if (!list.is_one_block()) return false;
  const Block& block = *list.first_block();
  return block.empty() || block.instrs().first() == block.jump();
}

bool ends_invocation(const Instr& instr) {
  using enum IntrinsicOp;
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  return intrinsic && (intrinsic->op() == terminate || intrinsic->op() == terminate_if ||
                       intrinsic->op() == abort);
}

}  // namespace

Plan make_plan(const Function& function, const Features& features, Variables& variables,
               FusionFinder& fusions, Obstacles& obstacles, Arena& arena) {
  return Planner(function, features, variables, fusions, obstacles, arena).run();
}

ConstOperand index_of(const Deref& deref) {
  const Def* index = deref.array_index();
  const Alu* widening = index->bits() == 64 ? index->as<Alu>() : nullptr;
  const bool is_widened = widening && widening->op() == Op::i2i64 && widening->src(0)->bits() == 32;
  return is_widened ? widening->operand(0) : index;
}

bool is_plain_copy(const Intrinsic& copy) {
  constexpr Mode kPrivate = Mode::function_temp | Mode::shader_temp;
  const Deref& to = *copy.deref(0);
  const Deref& from = *copy.deref(1);
  return has_only(to.modes() | from.modes(), kPrivate) && to.type() == from.type() &&
         to.type()->kind() != TypeKind::cmat &&
         !has(copy.dst_access() | copy.src_access(), Access::volatile_);
}

const Deref* place_in_heap(const Def& resource) {
  const Intrinsic* load = made_by(resource, IntrinsicOp::load_deref);
  const Deref* place = load ? load->deref() : resource.as<Deref>();
  return place && has(place->modes(), kHeapModes) ? place : nullptr;
}

bool is_transparent(const Deref& cast) {
  const Deref* parent = cast.parent();
  return parent && parent->type() == cast.type() && parent->modes() == cast.modes();
}

const If* final_exit_of(const Loop& loop) {
  const Block& last = *loop.continue_list().last_block();
  const If* branch = last.prev() && last.empty() ? last.prev()->as<If>() : nullptr;
  if (!branch || !is_bare(branch->then_list()) || !is_bare(branch->else_list())) return nullptr;
  const Block& on_true = *branch->then_list().first_block();
  const Block& on_false = *branch->else_list().first_block();
  const Block& exit = on_true.empty() ? on_false : on_true;
  return on_true.empty() != on_false.empty() && ends_in(exit, JumpKind::break_) ? branch : nullptr;
}

bool has_regular_region(const Loop& loop) {
  if (!loop.has_continue_list()) return true;
  const If* exit = final_exit_of(loop);
  for (const Block& block : blocks_in(loop.continue_list())) {
    if (block.jump() && (!exit || block.parent() != exit)) return false;
    if (block.next() && block.next()->as<Loop>()) return false;
    for (const Instr& instr : block.instrs()) {
      if (ends_invocation(instr)) return false;
    }
  }
  return true;
}

}  // namespace nirvana::spirv::writer
