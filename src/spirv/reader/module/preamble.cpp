#include "spirv/reader/module/preamble.h"

#include <algorithm>

#include "spirv/reader/address_formats.h"
#include "spirv/reader/handlers.h"
#include "spirv/reader/module/module.h"
#include "spirv/reader/size_limits.h"

namespace nirvana::spirv {

Preamble::Preamble(Arena& arena, Words module)
    : header_(module.data()), entry_points_(arena), execution_modes_(arena) {
  if (module.size() < kHeaderWords) {
    fail(ErrorKind::invalid, "the module is cut short in its header, at word {}", module.size());
  }
  const uint32_t major = version() >> 16;
  const uint32_t minor = (version() >> 8) & 0xff;
  if (major != 1 || minor > 6) unsupported(format("SPIR-V version {}.{}, in word 1", major, minor));
  if (id_bound() > kMaxIdBound) {
    fail(ErrorKind::limit, "the id bound in word 3 is {}, which is over {}", id_bound(),
         kMaxIdBound);
  }
}

void Preamble::add_capability(spv::Capability capability) {
  using enum spv::Capability;
  switch (capability) {
    case Kernel: capabilities_.kernel = true; break;
    case Linkage: capabilities_.linkage = true; break;
    case DemoteToHelperInvocation: capabilities_.demote = true; break;
    case DescriptorHeapEXT: capabilities_.descriptor_heaps = true; break;
    case FloatControls2: capabilities_.float_controls2 = true; break;
    case ImageGatherBiasLodAMD: capabilities_.gather_lod = true; break;
    case UntypedPointersKHR: capabilities_.untyped_pointers = true; break;
    default: break;
  }
}

void Preamble::refuse_choice(const char* trouble) const {
  constexpr const char* kStageNames[] = {
      "vertex", "tess-ctrl", "tess-eval", "geometry", "fragment", "compute", "task",  "mesh",
      "rgen",   "rahit",     "rchit",     "rmiss",    "rint",     "rcall",   "kernel"};
  std::string list;
  for (const EntryPointDeclaration& entry : entry_points_) {
    list += format("{}\"{}\" ({})", list.empty() ? "" : ", ", entry.name,
                   kStageNames[static_cast<unsigned>(entry.stage)]);
  }
  fail(ErrorKind::invalid, "{}; the module has {}", trouble, list.empty() ? "none" : list);
}

void Preamble::choose_entry_point(const Options& options) {
  for (const EntryPointDeclaration& entry : entry_points_) {
    if (options.stage.value_or(entry.stage) != entry.stage) continue;
    if (options.entry.value_or(entry.name) != entry.name) continue;
    if (entry_) refuse_choice("choose one entry point, by its name and its stage");
    entry_ = &entry;
  }
  const bool is_library = capabilities_.linkage && entry_points_.empty() && !options.entry;
  if (!entry_ && !is_library) refuse_choice("there is no such entry point");
}

bool Preamble::has_execution_mode(spv::ExecutionMode mode) const {
  return std::ranges::any_of(execution_modes_, [&](const uint32_t* at) {
    return op::decode<op::ExecutionMode>(at).mode == mode;
  });
}

void on_capability(Translator& t, const op::Capability& in) {
  const spv::Capability capability = in.capability;
  const auto number = static_cast<uint32_t>(capability);
  if (!is_supported(capability)) unsupported("capability", capability);
  if (const auto& has = t.options().capabilities; has && std::ranges::count(*has, number) == 0) {
    unsupported("capability " + spv::spell(capability) + ", which the device lacks");
  }
  t.shader().add_spirv_capability(number);
  t.preamble().add_capability(capability);
}

void on_extension(Translator& t, const op::Extension& in) {
  t.shader().add_spirv_extension(string_in(in.name));
}

void on_source(Translator& t, const op::Source& in) {
  ShaderInfo& info = t.shader().info();
  info.source_language = kSourceLanguages.to_nir(in.language).value_or(SourceLanguage::unknown);
  info.source_version = in.version;
}

void on_memory_model(Translator& t, const op::MemoryModel& in) {
  ShaderInfo& info = t.shader().info();
  switch (in.addressing) {
    case spv::AddressingModel::Physical32: info.kernel_pointer_bits = 32; break;
    case spv::AddressingModel::Physical64: info.kernel_pointer_bits = 64; break;
    case spv::AddressingModel::Logical:
    case spv::AddressingModel::PhysicalStorageBuffer64: break;
    default: unsupported("addressing model", in.addressing);
  }
  if (in.model > spv::MemoryModel::Vulkan) unsupported("memory model", in.model);
  info.vulkan_memory_model = in.model == spv::MemoryModel::Vulkan;
  t.preamble().note_memory_model();
}

void on_entry_point(Translator& t, const op::EntryPoint& in) {
  const std::string_view name = string_in(in.name_and_interface);
  const bool is_nv =
      in.model == spv::ExecutionModel::TaskNV || in.model == spv::ExecutionModel::MeshNV;
  t.preamble().add_entry_point({name, mapped(kStages, in.model, "execution model"), is_nv,
                                in.function, in.name_and_interface.subspan(name.size() / 4 + 1)});
}

void select_entry_point(Translator& t) {
  ShaderInfo& info = t.shader().info();
  const Preamble& preamble = t.preamble();
  info.spirv_version = {1, static_cast<uint8_t>(preamble.version() >> 8)};
  info.spirv_generator = preamble.generator();

  // A failed choice is about no one instruction.
  const uint32_t* position = t.position();
  t.point_errors_at(nullptr);
  t.preamble().choose_entry_point(t.options());
  t.point_errors_at(position);
  const EntryPointDeclaration* entry = preamble.entry();
  const Stage library_stage = preamble.capabilities().kernel ? Stage::kernel : Stage::compute;
  info.stage = entry ? entry->stage : t.options().stage.value_or(library_stage);

  if (t.is_kernel() != (info.kernel_pointer_bits != 0)) {
    unsupported(t.is_kernel() ? "a kernel with logical addressing"
                              : "physical addressing outside a kernel");
  }
  info.environment = t.is_kernel()        ? Environment::opencl
                     : t.options().opengl ? Environment::opengl
                                          : Environment::vulkan;

  apply_address_formats(t.options(), info);
  if (!entry) return;
  info.nv_mesh = entry->is_nv;
  for (const Id id : entry->interface) t.ids().set_listed(id);
}

}  // namespace nirvana::spirv
