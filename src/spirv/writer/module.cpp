#include "spirv/writer/module.h"

#include <bit>

#include "util/error.h"

namespace nirvana::spirv::writer {

Module::Module(const Shader& shader, const WriteOptions& options, Arena& arena)
    : features(shader, arena),
      entry_point(arena),
      decorations(arena),
      globals(arena),
      arena_(arena),
      keeps_names_(options.names),
      has_vulkan_memory_model_(shader.info().vulkan_memory_model),
      imports_(arena),
      strings_(arena),
      names_(arena),
      code_(arena),
      table_(arena.array<uint32_t>(128)),
      interned_(arena) {
  globals.reserve(512);
  interned_.reserve(table_.size() / 2);
}

inline uint32_t& Module::slot_for(uint32_t head, Id type, Words operands) {
  constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;
  uint64_t hash = (uint64_t{type} << 32 | head) * kMultiplier;
  for (const uint32_t operand : operands) hash = (std::rotl(hash, 29) ^ operand) * kMultiplier;
  for (size_t i = hash >> 40;; ++i) {
    uint32_t& slot = table_[i & (table_.size() - 1)];
    if (slot == 0) return slot;
    const uint32_t* known = globals.words().data() + slot - 1;
    if (known[0] != head || (type && known[1] != type)) continue;
    known += type ? 3 : 2;
    size_t same = 0;
    while (same < operands.size() && known[same] == operands[same]) ++same;
    if (same == operands.size()) return slot;
  }
}

void Module::grow_table() {
  table_ = arena_.array<uint32_t>(4 * table_.size());
  for (const auto& [position, has_type] : interned_) {
    const Words rest = globals.words().subspan(position);
    const Words operands = rest.first(rest[0] >> 16).subspan(has_type ? 3 : 2);
    slot_for(rest[0], has_type ? rest[1] : 0, operands) = position + 1;
  }
}

Id Module::intern(spv::Op opcode, Id type, Words operands) {
  const size_t result_place = type ? 2 : 1;
  const uint32_t head = word(result_place + 1 + operands.size()) << 16 | word(opcode);
  uint32_t& slot = slot_for(head, type, operands);
  if (slot != 0) return globals.words()[slot - 1 + result_place];

  const Id id = new_id();
  interned_.push_back({word(globals.size()), type != 0});
  slot = word(globals.size() + 1);
  if (type) {
    globals.add_list(opcode, {type, id}, operands);
  } else {
    globals.add_list(opcode, {id}, operands);
  }
  if (2 * interned_.size() >= table_.size()) grow_table();
  return id;
}

Id Module::import(std::string_view name) {
  for (const Import& known : imports_) {
    if (known.name == name) return known.id;
  }
  return imports_.push_back({name, new_id()}).id;
}

Id Module::string(std::string_view text) {
  const Id id = new_id();
  strings_.add_text(spv::Op::String, {id}, text);
  return id;
}

void Module::name(Id target, std::string_view text) {
  if (keeps_names_ && !text.empty()) names_.add_text(spv::Op::Name, {target}, text);
}

void Module::name_member(Id target, uint32_t member, std::string_view text) {
  if (keeps_names_ && !text.empty()) names_.add_text(spv::Op::MemberName, {target, member}, text);
}

Section& Module::add_section() { return *code_.push_back(arena_.make<Section>(arena_)); }

std::vector<uint32_t> Module::finish() {
  constexpr uint32_t kMagic = 0x07230203;
  // The specification's 2.17 "Universal Limits".
  constexpr Id kMostIds = 4'194'303;
  if (bound_ > kMostIds) fail(ErrorKind::limit, "the module would have over {} ids", kMostIds);

  if (has_vulkan_memory_model_) features.need(spv::Capability::VulkanMemoryModel);
  Section head(arena_);
  features.declare(head);
  for (const auto& [name, id] : imports_) head.add_text(spv::Op::ExtInstImport, {id}, name);
  head.add(spv::Op::MemoryModel,
           features.has(spv::Capability::PhysicalStorageBufferAddresses)
               ? spv::AddressingModel::PhysicalStorageBuffer64
               : spv::AddressingModel::Logical,
           has_vulkan_memory_model_ ? spv::MemoryModel::Vulkan : spv::MemoryModel::GLSL450);

  const uint32_t header[] = {kMagic, features.version(), 0, bound_, 0};
  const Words declarations[] = {header,           head.words(),   entry_point.words(),
                                strings_.words(), names_.words(), decorations.words(),
                                globals.words()};
  size_t size = 0;
  for (const Words part : declarations) size += part.size();
  for (const Section* part : code_) size += part->size();
  std::vector<uint32_t> words;
  words.reserve(size);
  const auto append = [&](Words part) { words.insert(words.end(), part.begin(), part.end()); };
  for (const Words part : declarations) append(part);
  for (const Section* part : code_) append(part->words());
  return words;
}

}  // namespace nirvana::spirv::writer
