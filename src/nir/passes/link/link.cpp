// The variables of both stages are sorted into clusters whose locations overlap. If all variables
// of a cluster can be split, each component is decided on its own, and gets a scalar variable on
// both sides if it stays. Any other cluster goes or moves as a whole.
#include "nirvana/passes/link.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "nir/analysis/io_slots.h"
#include "nir/components_read.h"
#include "nir/passes/link/varyings.h"
#include "nir/passes/lower/deref_rewrites.h"
#include "nirvana/passes/inline.h"
#include "nirvana/passes/variables.h"
#include "util/error.h"

namespace nirvana {
namespace {

bool can_follow(Stage producer, Stage consumer) {
  using enum Stage;
  switch (consumer) {
    case tess_ctrl: return producer == vertex;
    case tess_eval: return producer == tess_ctrl;
    case geometry: return producer == vertex || producer == tess_eval;
    case fragment:
      return producer == vertex || producer == tess_eval || producer == geometry ||
             producer == mesh;
    default: return false;
  }
}

bool is_output(const Varying& varying) { return varying.variable->mode() == Mode::shader_out; }

/// Varyings of both stages whose locations overlap, directly or through others.
struct Cluster {
  std::vector<Varying*> varyings;
  int64_t first_location;
  int64_t end_location;
};

std::vector<Cluster> find_clusters(std::vector<Varying>& varyings) {
  std::ranges::stable_sort(varyings, {}, [](const Varying& varying) {
    return std::pair(varying.is_patch, varying.first_location);
  });
  std::vector<Cluster> clusters;
  for (Varying& varying : varyings) {
    if (clusters.empty() || clusters.back().varyings[0]->is_patch != varying.is_patch ||
        clusters.back().end_location <= varying.first_location) {
      clusters.push_back({{}, varying.first_location, 0});
    }
    clusters.back().varyings.push_back(&varying);
    clusters.back().end_location = std::max(clusters.back().end_location, varying.end_location);
  }
  return clusters;
}

/// Returns a component's constant, looking through the moves that gather a vector.
std::optional<uint64_t> constant_component(const Def* value, unsigned component) {
  while (const Alu* move = value->as<Alu>()) {
    if (move->info().kind != AluKind::move) break;
    const ConstOperand source =
        is_vec(move->op()) ? move->operand(component) : move->operand(0).channel(component);
    value = source.def();
    component = source.swizzle()[0];
  }
  return value->constant(component);
}

/// One 32-bit component of the interface.
struct Component {
  struct Side {
    /// A variable that held it, and the scalar one that takes its place.
    const Variable* declared = nullptr;
    Variable* scalar = nullptr;
    bool is_read = false;
  };

  Side output;
  Side input;
  BaseType type = BaseType::uint32;
  bool is_written = false;
  bool varies = false;
  /// What all stores write, unless it varies. Reading what nothing writes gives zero.
  uint64_t constant = 0;

  bool is_relaxed() const {
    return std::ranges::any_of(
        std::array{output.declared, input.declared},
        [](const Variable* side) { return side && side->data().medium_precision; });
  }
  /// The side that says how it is interpolated.
  const VariableData& qualifiers() const {
    return (input.declared ? input : output).declared->data();
  }
  /// Only components that are alike in this share a location (Vulkan, "Component Assignment").
  auto kind() const {
    const VariableData& data = qualifiers();
    const Interpolation mode =
        data.interpolation == Interpolation::none ? Interpolation::smooth : data.interpolation;
    return std::tuple(!data.patch, mode, data.centroid, data.sample, data.per_primitive,
                      data.per_vertex, type, is_relaxed());
  }
};

class Linker {
 public:
  Linker(Shader& producer, Shader& consumer) : producer_(producer), consumer_(consumer) {}

  bool run() {
    std::vector<Varying> varyings = find_varyings(producer_, Mode::shader_out);
    for (Varying& input : find_varyings(consumer_, Mode::shader_in))
      varyings.push_back(std::move(input));
    std::vector<Varying*> split;
    for (const Cluster& cluster : find_clusters(varyings)) {
      if (std::ranges::all_of(cluster.varyings, &Varying::is_splittable)) {
        split.insert(split.end(), cluster.varyings.begin(), cluster.varyings.end());
      } else if (std::ranges::any_of(cluster.varyings, [](const Varying* any) {
                   return any->is_read || any->is_captured();
                 })) {
        move_whole(cluster);
      } else {
        for (Varying* varying : cluster.varyings) remove(*varying);
      }
    }
    for (const Varying* varying : split) note_accesses(*varying);
    pack_components();
    for (Varying* varying : split) {
      for (const VaryingAccess& access : varying->accesses) replace_access(*varying, access);
      remove(*varying);
    }
    return progress_;
  }

 private:
  Shader& shader_of(const Varying& varying) const {
    return is_output(varying) ? producer_ : consumer_;
  }

  /// Stores are all that may still use it.
  void remove(Varying& varying) {
    for (Deref* deref : varying.derefs) {
      for (Src& store : deref->def()->uses()) store.user()->remove();
      deref->remove();
    }
    shader_of(varying).remove_variable(*varying.variable);
    progress_ = true;
  }

  void move_whole(const Cluster& cluster) {
    // Narrowing one side alone would break the interface, so all of a cluster narrows or none.
    const bool is_relaxed = std::ranges::any_of(cluster.varyings,
                                                [](const Varying* any) {
                                                  return any->variable->data().medium_precision;
                                                }) &&
                            cluster.varyings.size() == 2 &&
                            is_output(*cluster.varyings[0]) != is_output(*cluster.varyings[1]) &&
                            std::ranges::all_of(cluster.varyings, [](const Varying* any) {
                              const Type* element = any->variable->type()->without_arrays();
                              return !any->is_captured() && !element->is_struct();
                            });
    const int64_t distance = next_location_ - cluster.first_location;
    const auto move = [&](VariableData& data) {
      progress_ |= distance != 0 || data.medium_precision != is_relaxed;
      if (data.location >= 0) data.location = static_cast<int32_t>(data.location + distance);
      data.medium_precision = is_relaxed;
    };
    for (Varying* varying : cluster.varyings) {
      move(varying->variable->data());
      for (VariableData& member : varying->variable->members()) move(member);
    }
    next_location_ += cluster.end_location - cluster.first_location;
  }

  Component& component_of(const Varying& varying, const VaryingAccess& access, unsigned i) {
    return components_[{varying.is_patch, access.first_component + i}];
  }

  void note_accesses(const Varying& varying) {
    for (const VaryingAccess& access : varying.accesses) {
      const Intrinsic& intrinsic = *access.intrinsic;
      const uint32_t mask =
          intrinsic.def() ? components_read(*intrinsic.def()) : intrinsic.write_mask();
      for (unsigned i = 0; i < intrinsic.deref()->type()->components(); ++i) {
        if (!(mask & (1U << i))) continue;
        Component& component = component_of(varying, access, i);
        Component::Side& side = is_output(varying) ? component.output : component.input;
        side.declared = varying.variable;
        side.is_read |= intrinsic.def() != nullptr;
        if (!is_output(varying) || !component.input.declared)
          component.type = intrinsic.deref()->type()->base();
        if (intrinsic.def()) continue;
        const std::optional<uint64_t> constant = constant_component(intrinsic.src(1), i);
        component.varies |= !constant || (component.is_written && constant != component.constant);
        component.constant = constant.value_or(0);
        component.is_written = true;
      }
    }
  }

  void pack_components() {
    // The invocations of these stages can read each other's outputs.
    const bool shares_outputs =
        producer_.stage() == Stage::tess_ctrl || producer_.stage() == Stage::mesh;
    std::vector<std::pair<int64_t, Component*>> kept;
    for (auto& [key, component] : components_) {
      if (!component.varies) continue;
      if (component.input.is_read || (component.output.is_read && shares_outputs)) {
        kept.emplace_back(key.second, &component);
      } else if (component.output.is_read) {
        component.output.scalar =
            producer_.add_variable(Mode::shader_temp, Type::scalar(component.type));
      }
    }
    std::ranges::stable_sort(kept, {}, [](const auto& entry) { return entry.second->kind(); });

    int64_t next = 4 * next_location_;
    const Component* previous = nullptr;
    for (const auto& [old_place, component] : kept) {
      if (previous && previous->kind() != component->kind()) next = (next + 3) / 4 * 4;
      declare(producer_, *component, component->output, old_place, next);
      if (component->input.is_read)
        declare(consumer_, *component, component->input, old_place, next);
      previous = component;
      ++next;
    }
  }

  static void declare(Shader& shader, const Component& component, Component::Side& side,
                      int64_t old_place, int64_t place) {
    const Variable& whole = *side.declared;
    const Type* type = Type::scalar(component.type);
    if (is_arrayed(whole, shader.stage()))
      type = shader.types().array(type, whole.type()->length());
    std::string name(whole.name());
    if (!name.empty() && !type_of_one_vertex(whole, shader.stage())->is_scalar()) {
      const int64_t slot = old_place / 4 - whole.data().location;
      if (slot != 0) name += format(".{}", slot);
      name += format(".{}", "xyzw"[(old_place - whole.data().component) % 4]);
    }
    side.scalar = shader.add_variable(whole.mode(), type, name);
    VariableData& data = side.scalar->data();
    data = whole.data();
    data.location = static_cast<int32_t>(place / 4);
    data.component = static_cast<uint8_t>(place % 4);
    data.medium_precision = component.is_relaxed();
    data.interpolation = component.qualifiers().interpolation;
    data.centroid = component.qualifiers().centroid;
    data.sample = component.qualifiers().sample;
  }

  void replace_access(const Varying& varying, const VaryingAccess& access) {
    Intrinsic& whole = *access.intrinsic;
    Builder b(Cursor::before(whole));
    b.set_source_location(whole.source_location());
    const unsigned count = whole.deref()->type()->components();
    Operand loaded[4];
    for (unsigned i = 0; i < count; ++i) {
      const Component& component = component_of(varying, access, i);
      Variable* scalar = (is_output(varying) ? component.output : component.input).scalar;
      if (whole.def() && !scalar) loaded[i] = b.imm(component.constant);
      if (!scalar || (!whole.def() && !(whole.write_mask() & (1U << i)))) continue;
      Deref* deref = b.deref_var(scalar);
      if (deref->type()->is_array()) deref = b.deref_array(deref, vertex_of(whole));
      if (whole.def()) {
        Instr& part = *b.copy(whole);
        part.set_src(0, deref->def());
        part.def()->set_shape({1, 32});
        loaded[i] = part.def();
      } else {
        b.store(deref, b.value(channel(whole.src(1), i)), whole.access());
      }
    }
    if (whole.def()) whole.def()->replace_uses(b.vec({loaded, count}));
    whole.remove();
  }

  static Def* vertex_of(Intrinsic& access) { return steps_to(access.deref())[0]->array_index(); }

  Shader& producer_;
  Shader& consumer_;
  /// By whether it belongs to the patch, and by four times its location plus its component.
  std::map<std::pair<bool, int64_t>, Component> components_;
  int64_t next_location_ = 0;
  bool progress_ = false;
};

}  // namespace

bool link_stages(Shader& producer, Shader& consumer) {
  if (!can_follow(producer.stage(), consumer.stage())) {
    fail(ErrorKind::invalid, "{} cannot take its inputs from {}", name_of(consumer.stage()),
         name_of(producer.stage()));
  }
  bool progress = false;
  for (const auto& [shader, mode] :
       {std::pair(&producer, Mode::shader_out), {&consumer, Mode::shader_in}}) {
    progress |= inline_all(*shader);
    progress |= lower_copies_of(*shader, mode);
    require_traceable_io(*shader, mode, "linking");
  }
  return Linker(producer, consumer).run() || progress;
}

}  // namespace nirvana
