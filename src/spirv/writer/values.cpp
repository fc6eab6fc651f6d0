#include "spirv/writer/values.h"

#include "spirv/writer/refusal.h"

namespace nirvana::spirv::writer {
namespace {

using ValueKind = Value::Kind;

/// Whether the value can have any type at no cost.
bool is_typeless(const Value& value) {
  return value.kind == ValueKind::constant || value.kind == ValueKind::undefined;
}

uint64_t bits_in(const Channel& part) {
  return part.value->kind == ValueKind::constant ? part.value->bits[part.component] : 0;
}

/// The reading that all parts have, `any` if none has one, and `none` if they differ.
Number shared_number(std::span<const Channel> parts) {
  Number shared = Number::any;
  for (const Channel& part : parts) {
    if (!is_typeless(*part.value)) shared &= part.value->number;
  }
  return shared;
}

/// The value that all defined parts come from, and their places in it. Null if there are several.
Value* only_source(std::span<const Channel> parts, Swizzle& places) {
  Value* source = nullptr;
  for (const Channel& part : parts) {
    if (part.value->kind == ValueKind::undefined) continue;
    if (source && source != part.value) return nullptr;
    source = part.value;
  }
  for (unsigned i = 0; source && i < parts.size(); ++i) {
    const bool is_defined = parts[i].value == source;
    places.set(i, is_defined ? parts[i].component : i < source->shape.components ? i : 0);
  }
  return source;
}

spv::Op width_conversion(Number number) {
  return number == Number::real   ? spv::Op::FConvert
         : number == Number::sint ? spv::Op::SConvert
                                  : spv::Op::UConvert;
}

}  // namespace

Values::Values(std::span<Value> table, Module& module, Types& types, Section& code, Arena& arena)
    : table_(table),
      module_(module),
      types_(types),
      code_(code),
      arena_(arena),
      is_open_(arena),
      region_(open_region()) {}

Region Values::open_region() {
  is_open_.push_back(true);
  return static_cast<Region>(is_open_.size() - 1);
}

const Typed* Values::find_form(Value& value, uint32_t key, Number accepted) {
  for (Form** link = &value.forms; Form* form = *link;) {
    if (!is_open_[word(form->region)]) {
      *link = form->next;
      continue;
    }
    if (form->key == key && has(form->made.number, accepted)) return &form->made;
    link = &form->next;
  }
  return nullptr;
}

Typed Values::add_form(Value& value, uint32_t key, Typed made, Region region) {
  value.forms = arena_.make<Form>(Form{value.forms, key, region, made});
  return made;
}

Value& Values::new_value(Shape shape, Typed made) {
  Value& value = *arena_.make<Value>();
  value.id = made.id;
  value.shape = shape;
  value.number = made.number;
  value.kind = made.id ? ValueKind::written : ValueKind::undefined;
  return value;
}

Id Values::narrow(Typed wide, Shape shape) {
  return emit(width_conversion(wide.number), types_.of(wide.number, shape), wide.id);
}

void Values::define_channels(const Alu& alu) {
  const unsigned count = alu.def()->components();
  const bool is_move = alu.op() == Op::mov;
  Channel* channels = arena_.uninitialized<Channel>(count);
  for (unsigned i = 0; i < count; ++i) {
    const Src& source = alu.srcs()[is_move ? 0 : i];
    channels[i] = channel_of((*this)[*source.def()], source.swizzle()[is_move ? i : 0]);
  }
  Value& value = (*this)[*alu.def()];
  value.kind = ValueKind::channels;
  value.channels = channels;
}

void Values::define_parts(const Def& def, Typed first, unsigned first_count, Typed second) {
  if (first_count == def.components() && !second.id) return define(def, first);
  Value& head = new_value({first_count, def.bits()}, first);
  Value& filler = new_value({1, def.bits()}, {});
  Channel* channels = arena_.uninitialized<Channel>(def.components());
  for (unsigned i = 0; i < def.components(); ++i) {
    channels[i] = i < first_count ? Channel{&head, i} : Channel{&filler, 0};
  }
  if (second.id) channels[def.components() - 1] = {&new_value({1, def.bits()}, second), 0};
  Value& value = (*this)[def];
  value.kind = ValueKind::channels;
  value.channels = channels;
}

void Values::define_swizzle(const Def& def, Typed vector, unsigned vector_count, Swizzle picks) {
  if (vector_count == def.components() && picks.is_identity(vector_count)) {
    return define(def, vector);
  }
  Value& whole = new_value({vector_count, def.bits()}, vector);
  Channel* channels = arena_.uninitialized<Channel>(def.components());
  for (unsigned i = 0; i < def.components(); ++i) channels[i] = {&whole, picks[i]};
  Value& value = (*this)[def];
  value.kind = ValueKind::channels;
  value.channels = channels;
}

Id Values::gather(std::span<const ConstOperand> scalars, Number number) {
  const unsigned bits = std::ranges::find_if(scalars, &ConstOperand::def)->bits();
  const uint64_t one_bits = float_to_bits(1, bits);
  Value one{.shape = {1, bits}, .kind = ValueKind::constant, .bits = &one_bits};
  Channel parts[4];
  for (size_t i = 0; i < scalars.size(); ++i) {
    const Def* def = scalars[i].def();
    parts[i] = def ? channel_of((*this)[*def], scalars[i].swizzle()[0]) : Channel{&one, 0};
  }
  return get({parts, scalars.size()}, number);
}

Id Values::get(std::span<const Channel> parts, Number number) {
  const unsigned count = word(parts.size());
  Value whole{.shape = {count, parts[0].value->shape.bits},
              .kind = ValueKind::channels,
              .channels = parts.data()};
  return derive(whole, {}, count, number).id;
}

Number Values::natural(const ConstOperand& operand) {
  Value& value = (*this)[*operand.def()];
  if (operand.bits() == 64 && operand.components() > 1 && !types_.has_int64()) return Number::real;
  if (value.number != Number::none) return value.number;
  for (unsigned i = 0; value.kind == ValueKind::channels && i < operand.components(); ++i) {
    const Number number = value.channels[operand.swizzle()[i]].value->number;
    if (number != Number::none) return number;
  }
  return Number::any;
}

bool Values::is_constant(const ConstOperand& operand) {
  for (unsigned i = 0; i < operand.components(); ++i) {
    const Value& source = *channel_of((*this)[*operand.def()], operand.swizzle()[i]).value;
    if (source.kind != ValueKind::constant && source.kind != ValueKind::specialized) return false;
  }
  return true;
}

bool Values::is_splat(const ConstOperand& operand) {
  Value& value = (*this)[*operand.def()];
  const Channel first = channel_of(value, operand.swizzle()[0]);
  for (unsigned i = 1; i < operand.components(); ++i) {
    const Channel other = channel_of(value, operand.swizzle()[i]);
    if (other.value != first.value || other.component != first.component) return false;
  }
  return true;
}

Id Values::bitcast(Typed value, Shape from, Number number, Shape to) {
  const Id type = types_.of(number, to);
  if (type == types_.of(value.number, from)) return value.id;
  if (!types_.has_arithmetic(value.number, from.bits) || !types_.has_arithmetic(number, to.bits)) {
    refuse("a bitcast of {}-bit numbers, where the source only stores such numbers,",
           unsigned{std::min(from.bits, to.bits)});
  }
  return emit(spv::Op::Bitcast, type, value.id);
}

Typed Values::cast(Typed value, Shape shape, Number accepted) {
  const Number number = types_.pick(accepted, shape.bits);
  if (types_.has_arithmetic(number, shape.bits) ||
      !has_only(number | value.number, Number::integer)) {
    return {bitcast(value, shape, number, shape), number};
  }
  // Without arithmetic of this width, only a conversion can change the sign.
  const Id wide = emit(spv::Op::UConvert, types_.uint32(shape.components), value.id);
  return {narrow({wide, number}, shape), number};
}

Typed Values::derive(Value& value, Swizzle swizzle, unsigned count, Number accepted) {
  const Shape shape(count, value.shape.bits);
  if (value.kind == ValueKind::unwritten) refuse("a pointer or a descriptor as a number");
  if (count > 4) types_.of(Number::uint, shape);
  accepted = shape.bits == 1 ? Number::boolean : accepted;

  if (value.kind == ValueKind::constant && shape.bits == 32) {
    uint64_t bits[4];
    for (unsigned i = 0; i < count; ++i) bits[i] = value.bits[swizzle[i]];
    const Number number = types_.pick(accepted, 32);
    return {types_.constant(number, 32, {bits, count}), number};
  }
  Channel storage[4];
  const std::span<Channel> parts(storage, count);
  for (unsigned i = 0; i < count; ++i) parts[i] = channel_of(value, swizzle[i]);
  if (is_typeless(value)) return assemble(parts, accepted);
  if (value.kind == ValueKind::channels) {
    Swizzle places;
    if (Value* source = only_source(parts, places)) return get(*source, places, count, accepted);
  }

  const uint32_t key = word(swizzle.key(count)) | count << 16;
  const Typed* other = value.forms ? find_form(value, key) : nullptr;
  if (other) {
    const Typed* known = has(other->number, accepted) ? other : find_form(value, key, accepted);
    if (known) return *known;
  }
  const bool is_specialized = value.kind == ValueKind::specialized;
  Typed made{value.id, value.number};
  if (other && !is_specialized) {
    made = *other;
  } else if (value.kind == ValueKind::channels || is_specialized ||
             !types_.has_arithmetic(value.number, shape.bits)) {
    made = add_form(value, key, assemble(parts, accepted), region_);
  } else if (count != value.shape.components || !swizzle.is_identity(count)) {
    made = add_form(value, key, pick_components(value, swizzle, count), region_);
  }
  if (has(made.number, accepted)) return made;
  return add_form(value, key, cast(made, shape, accepted), region_);
}

Typed Values::pick_components(Value& value, Swizzle swizzle, unsigned count) {
  const Id type = types_.of(value.number, {count, value.shape.bits});
  Id id = 0;
  if (count == 1) {
    id = emit(spv::Op::CompositeExtract, type, value.id, swizzle[0]);
  } else if (value.shape.components == 1) {
    const Id copies[] = {value.id, value.id, value.id, value.id};
    id = emit_list(spv::Op::CompositeConstruct, type, {copies, count});
  } else {
    const uint32_t operands[] = {value.id,   value.id,   swizzle[0],
                                 swizzle[1], swizzle[2], swizzle[3]};
    id = emit_list(spv::Op::VectorShuffle, type, {operands, 2 + count});
  }
  if (value.is_relaxed) module_.decorate(id, spv::Decoration::RelaxedPrecision);
  return {id, value.number};
}

/// The result may need a bitcast yet: one for the whole is cheaper than one for each part.
Typed Values::assemble(std::span<const Channel> parts, Number accepted) {
  const Shape shape(word(parts.size()), parts[0].value->shape.bits);
  Number shared = shared_number(parts);
  if (shape.bits == 64 && parts.size() > 1 && !types_.has_int64()) {
    accepted = Number::real;
    if (shared != Number::any) shared = Number::real;
  }
  const bool is_mixed = shared == Number::none || shared == Number::any;
  const Number number = is_mixed ? types_.pick(accepted, shape.bits) : shared;
  if (!types_.has_arithmetic(number, shape.bits)) return assemble_narrow(parts, number, accepted);
  if (shared == Number::any) return {constant_of(parts, number), number};
  if (parts.size() == 1) return {parts[0].value->id, number};

  Id id = shuffle_of_two(parts, number);
  if (!id) id = construct(parts, number);
  const auto is_relaxed = [](const Channel& part) {
    return part.value->is_relaxed && part.value->kind == ValueKind::written;
  };
  if (std::ranges::all_of(parts, is_relaxed)) {
    module_.decorate(id, spv::Decoration::RelaxedPrecision);
  }
  return {id, number};
}

Id Values::constant_of(std::span<const Channel> parts, Number number) {
  const unsigned bits = parts[0].value->shape.bits;
  uint64_t values[4];
  bool is_defined = false;
  for (size_t i = 0; i < parts.size(); ++i) {
    values[i] = bits_in(parts[i]);
    is_defined |= parts[i].value->kind == ValueKind::constant;
  }
  return is_defined ? types_.constant(number, bits, {values, parts.size()})
                    : types_.undef(types_.of(number, {word(parts.size()), bits}));
}

/// Returns zero unless the parts are of one vector, and of another or of constants; or unless they
/// are a vector with one component replaced.
Id Values::shuffle_of_two(std::span<const Channel> parts, Number number) {
  Value* sources[2] = {};
  bool has_constants = false;
  for (const Channel& part : parts) {
    if (is_typeless(*part.value)) {
      has_constants = true;
    } else if (!sources[0] || sources[0] == part.value) {
      sources[0] = part.value;
    } else if (!sources[1] || sources[1] == part.value) {
      sources[1] = part.value;
    } else {
      return 0;
    }
  }
  if (has_constants && sources[1]) return 0;
  if (sources[1] && sources[0]->shape.components == 1) std::swap(sources[0], sources[1]);
  const unsigned split = sources[0]->shape.components;
  if (split == 1) return 0;

  const Id type = types_.of(number, {word(parts.size()), sources[0]->shape.bits});
  const auto whole = [&](Value& source) {
    return get(source, {}, source.shape.components, number).id;
  };
  if (sources[1] && sources[1]->shape.components == 1) {
    unsigned replaced = 0;
    unsigned place = 0;
    for (unsigned i = 0; i < parts.size(); ++i) {
      if (parts[i].value == sources[0] && parts[i].component == i) continue;
      place = i;
      ++replaced;
    }
    if (replaced != 1 || split != parts.size()) return 0;
    const Id inserted = whole(*sources[1]);
    return emit(spv::Op::CompositeInsert, type, inserted, whole(*sources[0]), place);
  }

  OperandList operands{whole(*sources[0])};
  operands.add(sources[1] ? whole(*sources[1]) : constant_of(parts, number));
  for (unsigned i = 0; i < parts.size(); ++i) {
    operands.add(parts[i].value == sources[0] ? parts[i].component
                                              : split + (sources[1] ? parts[i].component : i));
  }
  return emit_list(spv::Op::VectorShuffle, type, operands.words());
}

Id Values::construct(std::span<const Channel> parts, Number number) {
  OperandList operands;
  bool is_specialized = true;
  for (size_t first = 0, end = 0; first < parts.size(); first = end) {
    // Neighbours from one vector make one operand.
    Value& source = *parts[first].value;
    const bool makes_runs = source.shape.components > 1 && !is_typeless(source);
    Swizzle run;
    do {
      run.set(word(end - first), parts[end].component);
    } while (++end < parts.size() && makes_runs && parts[end].value == &source);
    operands.add(get(source, run, word(end - first), number).id);
    is_specialized &= source.kind == ValueKind::constant ||
                      (source.kind == ValueKind::specialized && source.number == number);
  }
  const Id type = types_.of(number, {word(parts.size()), parts[0].value->shape.bits});
  return is_specialized ? module_.intern(spv::Op::SpecConstantComposite, type, operands.words())
                        : emit_list(spv::Op::CompositeConstruct, type, operands.words());
}

Value& Values::widen(Value& value, Number number) {
  const Shape shape(value.shape.components, 32);
  if (value.kind == ValueKind::undefined) return new_value(shape, {});
  if (value.kind == ValueKind::constant) {
    uint64_t* bits = arena_.uninitialized<uint64_t>(shape.components);
    for (unsigned i = 0; i < shape.components; ++i) {
      const uint64_t narrow = value.bits[i];
      bits[i] = number == Number::real   ? float_to_bits(float_from_bits(narrow, 16), 32)
                : number == Number::sint ? word(sign_extend(narrow, value.shape.bits))
                                         : narrow;
    }
    Value& wide = new_value(shape, {});
    wide.kind = ValueKind::constant;
    wide.bits = bits;
    return wide;
  }
  if (const Typed* known = find_form(value, Form::widened, number)) return new_value(shape, *known);
  if ((value.number == Number::real) != (number == Number::real)) {
    refuse("a bitcast of 16-bit numbers, where the source only stores such numbers,");
  }
  const Id id = emit(width_conversion(number), types_.of(number, shape), value.id);
  return new_value(shape, add_form(value, Form::widened, {id, number}, region_));
}

Id Values::widened(const ConstOperand& operand, Number number) {
  Channel parts[4];
  types_.of(number, {operand.components(), 32});
  for (unsigned i = 0; i < operand.components(); ++i) {
    parts[i] = channel_of((*this)[*operand.def()], operand.swizzle()[i]);
  }
  return assemble_wide({parts, operand.components()}, number);
}

Id Values::assemble_wide(std::span<const Channel> parts, Number number) {
  Channel wide[4];
  for (size_t i = 0; i < parts.size(); ++i) {
    const bool repeats = i != 0 && parts[i].value == parts[i - 1].value;
    wide[i] = {repeats ? wide[i - 1].value : &widen(*parts[i].value, number), parts[i].component};
  }
  return get({wide, parts.size()}, number);
}

/// Numbers that the module may only store are put together as 32-bit ones.
Typed Values::assemble_narrow(std::span<const Channel> parts, Number number, Number accepted) {
  const Shape shape(word(parts.size()), parts[0].value->shape.bits);
  if (has(number, Number::integer) && has(accepted, Number::integer)) {
    number = types_.pick(narrowed(accepted & Number::integer, number), shape.bits);
  }
  return {narrow({assemble_wide(parts, number), number}, shape), number};
}

}  // namespace nirvana::spirv::writer
