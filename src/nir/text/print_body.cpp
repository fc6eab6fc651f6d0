// Prints control flow and instructions, in Mesa's look.

#include <algorithm>
#include <cmath>

#include "nir/text/printer.h"
#include "nir/text/spelling.h"
#include "util/format.h"

namespace nirvana::text {
namespace {

constexpr size_t kShapeWidth = 6;

size_t digit_count(uint32_t number) {
  size_t count = 1;
  for (; number >= 10; number /= 10) ++count;
  return count;
}

bool reads_float(const Alu& alu, size_t input) {
  return unsized(alu.info().inputs[input].type) == AluType::float_;
}

// Values have no type, so these two are guesses. They decide only what is shown beside the bits.

bool looks_like_float(const LoadConst& load) {
  if (load.def()->bits() < 32) return false;
  bool any = false;
  for (const uint64_t value : load.values()) {
    const double magnitude = std::abs(float_from_bits(value, load.def()->bits()));
    const bool is_plausible = magnitude > 1e-9 && magnitude < 1e9;
    if (value && !is_plausible) return false;
    any |= value != 0;
  }
  return any;
}

bool is_read_as_float(const Def& value) {
  for (const Src& use : value.uses()) {
    const Alu* alu = use.user() ? use.user()->as<Alu>() : nullptr;
    if (alu && reads_float(*alu, &use - alu->srcs().data())) return value.bits() >= 16;
  }
  return false;
}

std::string show_float(uint64_t value, unsigned bits) {
  const double number = float_from_bits(value, bits);
  const bool is_moderate = number == 0 || (std::abs(number) >= 1e-4 && std::abs(number) < 1e9);
  return is_moderate ? format("{:f}", number) : format("{:e}", number);
}

std::string write_mask_text(uint32_t mask) {
  std::string text;
  for (unsigned i = 0; i < kMaxComponents; ++i) {
    if (mask >> i & 1) text += component_letter(i, mask < 16 ? 4 : kMaxComponents);
  }
  return text;
}

}  // namespace

void Printer::print_body(const Function& function) {
  const ControlFlowGraph graph(function);
  function_ = &function;
  graph_ = &graph;
  number_values(function);
  if (ranges_) (*ranges_)[function.index()].resize(function.instr_count());

  put("\nimpl ", function_names_[function.index()], " {\n");
  depth_ = 1;
  for (const Variable& variable : function.locals()) print_variable(variable);
  for (const Block* block : graph.blocks()) {
    print_block(*block);
    print_between(*block);
  }
  graph_ = nullptr;
}

void Printer::number_values(const Function& function) {
  value_numbers_.assign(function.instr_count(), 0);
  uint32_t count = 0;
  for (const Instr& instr : function.instrs()) {
    if (instr.def()) value_numbers_[instr.index()] = count++;
  }
  number_width_ = digit_count(std::max(count, 1U) - 1);
}

void Printer::print_block(const Block& block) {
  start_line();
  put("block b", graph_->position(block), ":  // preds:");
  for (const Block* predecessor : graph_->predecessors(block)) {
    put(" b", graph_->position(*predecessor));
  }
  std::string_view separator = ", succs: b";
  for (const Block* successor : block.successors()) {
    if (successor) put(std::exchange(separator, " b"), graph_->position(*successor));
  }
  put('\n');
  for (const Instr& instr : block.instrs()) print_instr(instr);
}

/// The line between a block and the next one in the text.
void Printer::print_between(const Block& block) {
  if (const CfNode* next = block.next()) {
    start_line();
    if (const If* branch = next->as<If>()) {
      put("if ");
      print_value(branch->condition().def());
      print_control(branch->control());
    } else {
      put("loop");
      print_control(next->as<Loop>()->control());
    }
    put(" {\n");
    ++depth_;
    return;
  }
  --depth_;
  start_line();
  const Block* following = block.next_block();
  if (!following || following->prev()) return put("}\n");
  put(following->parent()->kind() == CfKind::if_ ? "} else {\n" : "} continue {\n");
  ++depth_;
}

void Printer::print_control(Control control) {
  if (control != Control::none) put(" (control=", name_of(control), ')');
}

void Printer::print_instr(const Instr& instr) {
  start_line();
  const size_t value_column = kShapeWidth + number_width_;
  if (!instr.def()) put(Spaces{value_column + std::string_view("% = ").size()});
  const size_t begin = out_.size();
  if (const Def* value = instr.def()) {
    put(value->bits());
    if (value->components() != 1) put('x', value->components());
    const uint32_t number = value_numbers_[instr.index()];
    const size_t shape_width = std::min(out_.size() - begin, kShapeWidth - 1);
    put(Spaces{value_column - shape_width - digit_count(number)}, '%', number, " = ");
  }
  switch (instr.kind()) {
    case InstrKind::alu: print_alu(*instr.as<Alu>()); break;
    case InstrKind::deref: print_deref(*instr.as<Deref>()); break;
    case InstrKind::intrinsic: print_intrinsic(*instr.as<Intrinsic>()); break;
    case InstrKind::tex: print_tex(*instr.as<Tex>()); break;
    case InstrKind::call:
      put(name_of(instr.as<Call>()->call_kind()), ' ',
          function_names_[instr.as<Call>()->callee()->index()]);
      if (!instr.srcs().empty()) put(' ');
      print_values(instr.srcs());
      break;
    case InstrKind::jump: put(name_of(instr.as<Jump>()->jump_kind())); break;
    case InstrKind::phi: print_phi(*instr.as<Phi>()); break;
    case InstrKind::load_const: print_load_const(*instr.as<LoadConst>()); break;
    case InstrKind::undef: put("undefined"); break;
  }
  if (instr.source_location() != LocationId::none) {
    const SourceLocation& location = shader_.source_location(instr.source_location());
    put("  at ", quoted(location.file), ':', location.line, ':', location.column);
  }
  if (ranges_) {
    (*ranges_)[function_->index()][instr.index()] = {static_cast<uint32_t>(begin),
                                                     static_cast<uint32_t>(out_.size())};
  }
  put('\n');
}

template <typename Show>
void Printer::print_components(const LoadConst& load, Show show) {
  for (const uint64_t& value : load.values()) {
    if (&value != load.values().data()) put(", ");
    load.def()->bits() == 1 ? put(std::string_view(value ? "true" : "false")) : show(value);
  }
}

void Printer::print_value(const Def* value, bool as_float) {
  if (!value || !value->block() || value->block()->function() != function_) return put("%?");
  put('%', value_numbers_[value->index()]);
  if (const LoadConst* load = value->as<LoadConst>()) {
    put(" (");
    print_components(*load, [&](uint64_t component) {
      as_float && value->bits() >= 16 ? put(show_float(component, value->bits()))
                                      : put(Hex{component});
    });
    put(')');
  }
}

void Printer::print_values(std::span<const Src> sources) {
  for (const Src& source : sources) {
    if (&source != sources.data()) put(", ");
    print_value(source.def());
  }
}

void Printer::print_alu(const Alu& alu) {
  const bool is_exact = (alu.math_flags() & MathFlags::exact) == MathFlags::exact;
  put(alu.info().name);
  if (is_exact) put('!');
  for (unsigned i = 0; i < alu.srcs().size(); ++i) {
    if (i) put(',');
    put(' ');
    print_value(alu.src(i), reads_float(alu, i));
    const ConstOperand operand = alu.operand(i);
    if (!operand.def() || operand.is_whole()) continue;
    put('.');
    for (unsigned c = 0; c < std::min(operand.components(), kMaxComponents); ++c) {
      put(component_letter(operand.swizzle()[c], operand.def()->components()));
    }
  }
  const MathFlags others = is_exact ? alu.math_flags() & ~MathFlags::exact : alu.math_flags();
  if (others != MathFlags::none) put(" (flags=", spell(others), ')');
}

void Printer::print_deref(const Deref& deref) {
  const DerefKind kind = deref.deref_kind();
  put("deref_", name_of(kind), ' ');
  switch (kind) {
    case DerefKind::var: put('&', variable_names_[deref.variable()->index()]); break;
    case DerefKind::array:
    case DerefKind::ptr_as_array:
      put(kind == DerefKind::array ? "&(*" : "&(");
      print_value(deref.src(0));
      put(")[");
      print_value(deref.array_index());
      put(']');
      break;
    case DerefKind::struct_: {
      const Deref* parent = deref.src(0) ? deref.parent() : nullptr;
      const std::span<const std::string> names =
          parent ? struct_names_[parent->type()->index()].members : std::span<const std::string>();
      put('&');
      print_value(deref.src(0));
      deref.member() < names.size() ? put("->", names[deref.member()]) : put("->#", deref.member());
      break;
    }
    case DerefKind::cast:
      put('(');
      print_type(deref.type());
      put(" *)");
      print_value(deref.src(0));
      break;
  }
  put(" (");
  put_enum(deref.modes());
  put(' ');
  print_type(deref.type());
  put(')');
  if (deref.is_in_bounds()) put(" in_bounds");
  if (kind == DerefKind::cast) {
    const CastInfo& cast = deref.cast();
    put("  (ptr_stride=", cast.stride, ", align_mul=", cast.align_mul,
        ", align_offset=", cast.align_offset, ')');
  }
}

void Printer::print_intrinsic(const Intrinsic& intrinsic) {
  put('@', intrinsic.info().name);
  if (!intrinsic.srcs().empty()) {
    put(" (");
    print_values(intrinsic.srcs());
    put(')');
  }
  std::string_view separator = " (";
  for (const Index index : intrinsic.info().indices) {
    const uint32_t value = intrinsic.get(index);
    put(std::exchange(separator, ", "), info_of(index).name, '=');
    index == Index::write_mask ? put(write_mask_text(value))
                               : put_value(info_of(index).type, value);
  }
  const std::span<const std::string_view> declared = intrinsic.info().declared_indices;
  for (size_t i = 0; i < declared.size(); ++i) {
    put(std::exchange(separator, ", "), declared[i], '=', intrinsic.index_values()[i]);
  }
  if (!intrinsic.index_values().empty()) put(')');
}

void Printer::print_tex(const Tex& tex) {
  const TexInfo& info = tex.info();
  put('(', spell(info.dest_type), ')', name_of(info.op), ' ');
  for (const Src& source : tex.srcs()) {
    const LoadConst* load = source.def() ? source.def()->as<LoadConst>() : nullptr;
    print_value(source.def(), load && looks_like_float(*load));
    put(" (", name_of(source.role()), "), ");
  }
  put(name_of(info.dim));
  const TexInfo shown{.op = info.op, .dim = info.dim, .dest_type = info.dest_type};
  if (print_attributes(" (", info, shown)) put(')');
}

void Printer::print_phi(const Phi& phi) {
  std::vector<std::pair<uint32_t, const Def*>> sources;
  for (const Src& source : phi.srcs()) {
    const Block* from = source.predecessor();
    const bool is_here = from && from->list() && from->function() == function_;
    sources.emplace_back(is_here ? graph_->position(*from) : UINT32_MAX, source.def());
  }
  std::sort(sources.begin(), sources.end());
  put("phi");
  std::string_view separator = " b";
  for (const auto& [position, value] : sources) {
    put(std::exchange(separator, ", b"), position == UINT32_MAX ? "?" : std::to_string(position),
        ": ");
    print_value(value);
  }
}

void Printer::print_load_const(const LoadConst& load) {
  const unsigned bits = load.def()->bits();
  const auto values = load.values();
  const auto print_reading = [&](auto show) {
    put(std::string_view(values.size() == 1 ? " = " : ") = ("));
    print_components(load, show);
  };
  put("load_const (");
  print_components(load, [&](uint64_t value) { put(Hex{value, bits / 4}); });
  if (is_read_as_float(*load.def()) || looks_like_float(load)) {
    print_reading([&](uint64_t value) { put(show_float(value, bits)); });
  } else if (std::ranges::any_of(values, [](uint64_t value) { return value > 9; })) {
    print_reading([&](uint64_t value) { put(sign_extend(value, bits)); });
  }
  put(')');
}

}  // namespace nirvana::text
