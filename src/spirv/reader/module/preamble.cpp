// Capabilities, the memory model and the entry points.
#include <algorithm>

#include "spirv/reader/address_formats.h"
#include "spirv/reader/handlers.h"
#include "spirv/reader/module/module.h"

namespace nirvana::spirv {
namespace {

[[noreturn]] void refuse_choice(Translator& t, const char* trouble) {
  constexpr const char* kStages[] = {"vertex",  "tess-ctrl", "tess-eval", "geometry", "fragment",
                                     "compute", "task",      "mesh",      "rgen",     "rahit",
                                     "rchit",   "rmiss",     "rint",      "rcall",    "kernel"};
  std::string list;
  for (const EntryPointDeclaration& entry : t.module.entry_points) {
    list += format("{}\"{}\" ({})", list.empty() ? "" : ", ", entry.name,
                   kStages[static_cast<unsigned>(entry.stage)]);
  }
  t.point_errors_at(nullptr);
  fail(ErrorKind::invalid, "{}; the module has {}", trouble, list.empty() ? "none" : list);
}

const EntryPointDeclaration* chosen_entry_point(Translator& t) {
  const Options& options = t.options;
  const EntryPointDeclaration* chosen = nullptr;
  for (const EntryPointDeclaration& entry : t.module.entry_points) {
    if (options.stage.value_or(entry.stage) != entry.stage) continue;
    if (options.entry.value_or(entry.name) != entry.name) continue;
    if (chosen) refuse_choice(t, "choose one entry point, by its name and its stage");
    chosen = &entry;
  }
  const bool is_library = t.module.has_linkage && t.module.entry_points.empty() && !options.entry;
  if (!chosen && !is_library) refuse_choice(t, "there is no such entry point");
  return chosen;
}

}  // namespace

void on_capability(Translator& t, const Instruction& in) {
  const auto capability = static_cast<spv::Capability>(in[0]);
  if (!is_supported(capability)) unsupported("capability", capability);
  if (const auto& has = t.options.capabilities; has && std::ranges::count(*has, in[0]) == 0) {
    unsupported("capability " + spv::spell(capability) + ", which the device lacks");
  }
  t.shader().add_spirv_capability(in[0]);
  t.module.is_kernel |= capability == spv::Capability::Kernel;
  t.module.has_linkage |= capability == spv::Capability::Linkage;
  t.module.has_descriptor_heaps |= capability == spv::Capability::DescriptorHeapEXT;
  t.module.has_demote |= capability == spv::Capability::DemoteToHelperInvocation;
  t.module.has_untyped_pointers |= capability == spv::Capability::UntypedPointersKHR;
  t.module.has_gather_lod |= capability == spv::Capability::ImageGatherBiasLodAMD;
  t.module.has_float_controls2 |= capability == spv::Capability::FloatControls2;
}

void on_extension(Translator& t, const op::Extension& in) {
  t.shader().add_spirv_extension(string_in(in.name));
}

void on_source(Translator& t, const op::Source& in) {
  ShaderInfo& info = t.shader().info();
  info.source_language = kSourceLanguages.to_nir(in.language).value_or(SourceLanguage::unknown);
  info.source_version = in.version;
}

void on_memory_model(Translator& t, const Instruction& in) {
  const auto addressing = static_cast<spv::AddressingModel>(in[0]);
  const auto model = static_cast<spv::MemoryModel>(in[1]);
  ShaderInfo& info = t.shader().info();
  switch (addressing) {
    case spv::AddressingModel::Physical32: info.kernel_pointer_bits = 32; break;
    case spv::AddressingModel::Physical64: info.kernel_pointer_bits = 64; break;
    case spv::AddressingModel::Logical:
    case spv::AddressingModel::PhysicalStorageBuffer64: break;
    default: unsupported("addressing model", addressing);
  }
  if (model > spv::MemoryModel::Vulkan) unsupported("memory model", model);
  info.vulkan_memory_model = model == spv::MemoryModel::Vulkan;
  t.module.has_memory_model = true;
}

void on_entry_point(Translator& t, const Instruction& in) {
  const auto model = static_cast<spv::ExecutionModel>(in[0]);
  const std::string_view name = string_in(in.from(2));
  const bool is_nv = model == spv::ExecutionModel::TaskNV || model == spv::ExecutionModel::MeshNV;
  t.module.entry_points.push_back({name, mapped(kStages, in[0], "execution model"), is_nv, in[1],
                                   in.from(3 + name.size() / 4)});
}

void select_entry_point(Translator& t) {
  ShaderInfo& info = t.shader().info();
  const EntryPointDeclaration* entry = t.module.entry = chosen_entry_point(t);
  const Stage library_stage = t.module.is_kernel ? Stage::kernel : Stage::compute;
  info.stage = entry ? entry->stage : t.options.stage.value_or(library_stage);
  t.module.is_kernel = info.stage == Stage::kernel;
  if (t.module.is_kernel != (info.kernel_pointer_bits != 0)) {
    unsupported(t.module.is_kernel ? "a kernel with logical addressing"
                                   : "physical addressing outside a kernel");
  }
  info.environment = t.module.is_kernel ? Environment::opencl
                     : t.options.opengl ? Environment::opengl
                                        : Environment::vulkan;
  t.module.buffers = t.options.buffers;
  apply_address_formats(t.options, info);
  if (!entry) return;
  info.nv_mesh = entry->is_nv;
  for (const Id id : entry->interface) t.ids.set_listed(id);
}

}  // namespace nirvana::spirv
