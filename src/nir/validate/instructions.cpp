// The rules for each kind of instruction. Its sources are known to be values.

#include <bit>

#include "nir/validate/validator.h"

namespace nirvana {
namespace {

bool is_scalar_role(TexSrc role) {
  using enum TexSrc;
  return role == projector || role == comparator || role == bias || role == lod ||
         role == min_lod || role == ms_index || role == texture_offset || role == sampler_offset;
}

bool is_deref_role(TexSrc role) {
  using enum TexSrc;
  return role == texture_deref || role == sampler_deref || role == texture_2_deref ||
         role == sampler_2_deref;
}

bool needs_coordinate(TexOp op) {
  return op != TexOp::txs && op != TexOp::query_levels && op != TexOp::texture_samples;
}

}  // namespace

void Validator::check_instr(const Instr& instr) const {
  if (instr.def()) check_shape(instr.def()->shape());
  if (!instr.is<Intrinsic>()) {
    require((instr.is<Call>() || instr.is<Jump>()) == (instr.def() == nullptr),
            "calls and jumps make no value, and other instructions do");
  }
  switch (instr.kind()) {
    case InstrKind::alu: return check_alu(*instr.as<Alu>());
    case InstrKind::deref: return check_deref(*instr.as<Deref>());
    case InstrKind::intrinsic:
      check_signature(*instr.as<Intrinsic>());
      check_indices(*instr.as<Intrinsic>());
      return check_operands(*instr.as<Intrinsic>());
    case InstrKind::tex: return check_tex(*instr.as<Tex>());
    case InstrKind::call: return check_call(*instr.as<Call>());
    case InstrKind::jump: return check_jump(*instr.as<Jump>());
    case InstrKind::phi:
      return require(!instr.prev() || instr.prev()->is<Phi>(), "phis come first in their block");
    case InstrKind::load_const:
      for (const uint64_t value : instr.as<LoadConst>()->values()) {
        require(value <= low_bits(instr.def()->bits()), "a constant has no bits beyond its width");
      }
      return;
    case InstrKind::undef: return;
  }
}

void Validator::check_alu(const Alu& alu) const {
  const OpInfo& info = alu.info();
  unsigned shared_bits = 0;
  const auto check_width = [&](AluType type, unsigned bits) {
    if (bits_of(type)) return require(bits == bits_of(type), "an operand has its type's width");
    if (!shared_bits) shared_bits = bits;
    require(bits == shared_bits, "the operands without a fixed width share one");
    require(type != AluType::float_ || bits >= 16, "a float has 16, 32 or 64 bits");
    require(type != AluType::bool_ || bits <= 32, "a boolean has at most 32 bits");
  };
  check_width(info.output.type, alu.def()->bits());
  require(!info.output.components || info.output.components == alu.def()->components(),
          "the result has as many components as its operation makes");
  for (unsigned i = 0; i < info.input_count; ++i) {
    const ConstOperand operand = alu.operand(i);
    check_width(info.inputs[i].type, operand.bits());
    for (unsigned c = 0; c < operand.components(); ++c) {
      require(operand.swizzle()[c] < operand.def()->components(),
              "a swizzle picks components that its value has");
    }
  }
}

void Validator::check_deref(const Deref& deref) const {
  const Shape shape = deref.def()->shape();
  require(deref.modes() != Mode::none, "a deref has a mode");
  require(shape.bits >= 32, "a pointer has 32 or 64 bits");
  if (const Variable* variable = deref.variable()) {
    require(deref.modes() == variable->mode(), "a deref has its variable's mode");
    require(deref.type() == variable->type(), "a deref has its variable's type");
    require(shape == shader_.pointer_shape(deref.modes()),
            "a deref of a variable has the shape of a pointer of that mode");
    return;
  }
  require(shape == deref.src(0)->shape(), "a deref has its parent's shape");
  if (deref.deref_kind() == DerefKind::cast) {
    return check_alignment(deref.cast().align_mul, deref.cast().align_offset);
  }

  const Deref* parent = deref.parent();
  require(parent != nullptr, "only a cast may have a parent that is not a deref");
  require(deref.modes() == parent->modes(), "a deref has its parent's modes");
  const Type* expected = parent->type();
  if (deref.deref_kind() == DerefKind::struct_) {
    require(deref.member() < expected->members().size(), "the parent's type has that member");
    expected = expected->child(deref.member());
  } else {
    require(deref.array_index()->shape() == Shape(1, shape.bits),
            "an index is a scalar as wide as its deref");
    if (deref.deref_kind() == DerefKind::array) expected = expected->element();
  }
  require(deref.type() == expected, "a deref's type follows from its parent's");
}

void Validator::check_alignment(uint32_t multiple, uint32_t offset) const {
  require(multiple ? std::has_single_bit(multiple) && offset < multiple : offset == 0,
          "align_mul is a power of two above align_offset, or both are zero");
}

void Validator::check_call(const Call& call) const {
  if (!call.is_plain()) return check_cmat_call(call);
  const std::span<const Shape> params = call.callee()->params();
  require(call.srcs().size() == params.size(), "a call has an argument for each parameter");
  for (size_t i = 0; i < params.size(); ++i) {
    require(call.src(i)->shape() == params[i], "an argument has its parameter's shape");
  }
}

void Validator::check_cmat_call(const Call& call) const {
  const std::span<const Shape> params = call.callee()->params();
  require(call.srcs().size() >= 2, "it takes a result matrix and an operand matrix");
  if (call.call_kind() != CallKind::cmat_call_per_element) {
    return require(call.srcs().size() == 2 && params.size() == 3 && params[1] == params[2],
                   "a reduction takes two matrices, and its function a result and two elements");
  }
  require(params.size() == call.srcs().size() + 2,
          "the function takes a row and a column, and a parameter for each source");
  for (size_t i = 2; i < call.srcs().size(); ++i) {
    require(call.src(i)->shape() == params[i + 2] || call.src(i)->as<Deref>(),
            "an argument is a matrix, or has its parameter's shape");
  }
}

void Validator::check_jump(const Jump& jump) const {
  require(!jump.next() && !jump.block()->next(), "nothing may follow a jump in its list");
  const JumpKind kind = jump.jump_kind();
  if (kind != JumpKind::break_ && kind != JumpKind::continue_) return;
  const Loop* loop = jump.block()->enclosing_loop();
  require(loop != nullptr, "a break or a continue is inside a loop");
  require(kind == JumpKind::break_ || jump.block()->enclosing_loop_list() == &loop->body(),
          "a continue region does not continue");
}

void Validator::check_tex(const Tex& tex) const {
  const TexInfo& info = tex.info();
  check_fields(TexInfo::fields(), &info);
  require(bits_of(info.dest_type) == tex.def()->bits(), "the result has the width of its type");
  require(tex.def()->components() <= 4U + info.is_sparse,
          "the result has at most four components, and a residency code if it is sparse");
  require(info.component < 4, "a gather picks one of four components");

  uint64_t roles = 0;
  const unsigned axes = coordinate_count(info.dim);
  for (const Src& source : tex.srcs()) {
    const TexSrc role = source.role();
    const uint64_t bit = uint64_t{1} << static_cast<unsigned>(role);
    require(!(roles & bit), "a texture instruction has at most one source in each role");
    roles |= bit;
    const unsigned components = source.def()->components();
    require(!is_scalar_role(role) || components == 1, "a source in that role is a scalar");
    require(!is_deref_role(role) || source.def()->as<Deref>(), "a source in that role is a deref");
    if (role == TexSrc::coord) {
      require(components >= axes + (info.is_array && info.op != TexOp::lod),
              "a coordinate has a component for each axis, and one for the layer");
    } else if (role == TexSrc::ddx || role == TexSrc::ddy || role == TexSrc::offset) {
      require(components >= axes, "a gradient or an offset has a component for each axis");
    }
  }
  require(!needs_coordinate(info.op) || tex.find(TexSrc::coord), "the operation needs a coord");
  require(info.op != TexOp::txb || tex.find(TexSrc::bias), "txb needs a bias");
  require(info.op != TexOp::txl || tex.find(TexSrc::lod), "txl needs a lod");
  require(info.op != TexOp::txf_ms || tex.find(TexSrc::ms_index), "txf_ms needs an ms_index");
  require(info.op != TexOp::txd || (tex.find(TexSrc::ddx) && tex.find(TexSrc::ddy)),
          "txd needs ddx and ddy");
}

}  // namespace nirvana
