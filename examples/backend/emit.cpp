// Writes Mite's assembly. Its mnemonics are NIR's names, which spares this example a table of them.
#include <sstream>
#include <utility>

#include <nirvana/error.h>

#include "mite.h"

namespace mite {
namespace {

using namespace nirvana;

class Emitter {
 public:
  explicit Emitter(const Allocation& allocation) : allocation_(allocation) {}

  std::string emit(const Function& function) {
    out_ << "; " << allocation_.own_count << " own and " << allocation_.shared_count
         << " shared registers\n";
    for (const Block& block : function.blocks()) {
      for (const Instr& instr : block.instrs()) emit(instr);
      emit_control_flow_after(block);
    }
    return out_.str();
  }

 private:
  std::ostream& line() { return out_ << std::string(2 * depth_, ' '); }

  /// One component of a value: a constant, or its first register.
  std::string component(const Def& value, unsigned i) const {
    if (value.as<Undef>()) return "#0";
    if (const std::optional<uint64_t> bits = value.constant(i)) return '#' + std::to_string(*bits);
    const Register first = allocation_.registers[value.index()];
    return (first.is_shared ? 's' : 'v') +
           std::to_string(first.number + i * words_per_component(value));
  }

  std::string whole(const Def& value) const {
    if (value.components() == 1) return component(value, 0);
    std::string text;
    for (unsigned i = 0; i < value.components(); ++i) text += (i ? ' ' : '[') + component(value, i);
    return text + ']';
  }

  void emit_control_flow_after(const Block& block) {
    if (block.next()) {
      const If* branch = block.following_if();
      line() << (branch ? "if " + whole(*branch->condition().def()) : "loop") << '\n';
      ++depth_;
    } else if (const CfNode* node = block.parent()) {
      --depth_;
      const bool is_end = block.next_block() == node->block_after();
      line() << (node->as<Loop>() ? "endloop" : is_end ? "endif" : "else") << '\n';
      if (!is_end) ++depth_;
    }
  }

  void emit(const Instr& instr) {
    switch (instr.kind()) {
      case InstrKind::alu: return emit_alu(*instr.as<Alu>());
      case InstrKind::intrinsic: return emit_intrinsic(*instr.as<Intrinsic>());
      case InstrKind::tex: return emit_tex(*instr.as<Tex>());
      case InstrKind::deref: return emit_descriptor(*instr.as<Deref>());
      case InstrKind::jump: line() << name_of(instr.as<Jump>()->jump_kind()) << '\n'; return;
      case InstrKind::load_const:
      case InstrKind::undef: return;
      case InstrKind::call:
      case InstrKind::phi: throw Error(ErrorKind::unsupported, "Mite has no calls");
    }
  }

  /// Only a vec is still a vector. Its result shares no register with its sources.
  void emit_alu(const Alu& alu) {
    const auto source = [&](unsigned i) {
      return component(*alu.src(i), alu.operand(i).swizzle()[0]);
    };
    if (is_vec(alu.op())) {
      for (unsigned i = 0; i < alu.srcs().size(); ++i) {
        line() << "mov." << alu.def()->bits() << ' ' << component(*alu.def(), i) << ", "
               << source(i) << '\n';
      }
      return;
    }
    line() << alu.info().name << '.' << alu.src(alu.srcs().size() - 1)->bits() << ' '
           << whole(*alu.def());
    for (unsigned i = 0; i < alu.srcs().size(); ++i) out_ << ", " << source(i);
    out_ << '\n';
  }

  /// What stood for a phi has registers of its own, so reading and writing it are moves.
  void emit_intrinsic(const Intrinsic& intrinsic) {
    if (intrinsic.op() == IntrinsicOp::decl_reg) return;
    if (intrinsic.op() == IntrinsicOp::load_reg)
      return emit_move(*intrinsic.def(), *intrinsic.src(0), *intrinsic.def());
    if (intrinsic.op() == IntrinsicOp::store_reg)
      return emit_move(*intrinsic.src(1), *intrinsic.src(0), *intrinsic.src(0));

    line() << intrinsic.info().name;
    const char* separator = " ";
    if (intrinsic.def()) out_ << std::exchange(separator, ", ") << whole(*intrinsic.def());
    for (const Src& source : intrinsic.srcs())
      out_ << std::exchange(separator, ", ") << whole(*source.def());
    for (const Index index : intrinsic.info().indices) {
      const uint32_t value = intrinsic.get(index);
      const EnumInfo* names = info_of(index).type.enumeration;
      const std::string_view name = names ? names->text_of(value) : "";
      if (value == 0) continue;
      out_ << ' ' << info_of(index).name << ':'
           << (name.empty() ? std::to_string(value) : std::string(name));
    }
    out_ << '\n';
  }

  void emit_move(const Def& to, const Def& from, const Def& moved) {
    line() << "mov." << moved.bits() << ' ' << whole(to) << ", " << whole(from) << '\n';
  }

  void emit_tex(const Tex& tex) {
    line() << name_of(tex.op()) << '.' << name_of(tex.info().dim)
           << (tex.info().is_array ? ".array " : " ") << whole(*tex.def());
    for (const Src& source : tex.srcs())
      out_ << ", " << name_of(source.role()) << ':' << whole(*source.def());
    if (tex.op() == TexOp::tg4) out_ << " component:" << unsigned{tex.info().component};
    out_ << '\n';
  }

  /// The derefs that `lower` leaves lead to images and samplers, which Mite finds by descriptor.
  void emit_descriptor(const Deref& deref) {
    if (const Variable* variable = deref.variable()) {
      line() << "descriptor " << whole(*deref.def()) << " set:" << variable->data().descriptor_set
             << " binding:" << variable->data().binding << '\n';
    } else if (deref.deref_kind() == DerefKind::array) {
      line() << "imad.32 " << whole(*deref.def()) << ", " << whole(*deref.array_index()) << ", #"
             << deref.type()->leaf_count() << ", " << whole(*deref.src(0)) << '\n';
    } else {
      emit_move(*deref.def(), *deref.src(0), *deref.def());
    }
  }

  const Allocation& allocation_;
  std::ostringstream out_;
  size_t depth_ = 0;
};

}  // namespace

std::string emit_assembly(const Function& function, const Allocation& allocation) {
  return Emitter(allocation).emit(function);
}

}  // namespace mite
