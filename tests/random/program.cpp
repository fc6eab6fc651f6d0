#include "program.h"

#include <cstring>
#include <optional>
#include <string_view>

#include "function.h"
#include "reference.h"

namespace nirvana::random {
namespace {

using enum spv::Op;
using spv::Capability;
using spv::Decoration;
using spv::StorageClass;
using Layout = Module::Layout;

constexpr uint32_t kInvocations = Program::kWorkgroupSize * Program::kWorkgroupCount;

Words with_string(Words words, std::string_view text) {
  const size_t first = words.size();
  words.resize(first + text.size() / sizeof(uint32_t) + 1);
  std::memcpy(&words[first], text.data(), text.size());
  return words;
}

/// One attempt at a program. It fails if the program runs for too long.
class ProgramWriter {
 public:
  explicit ProgramWriter(uint64_t seed) : world_{Dice(seed)} {}

  std::optional<Program> shader() {
    require({Capability::Shader, Capability::VariablePointers});
    world_.glsl = module_.new_id();
    module_.preamble.push_back({OpExtInstImport, {world_.glsl}, with_string({}, "GLSL.std.450")});
    declare_entry_point(spv::AddressingModel::Logical, spv::MemoryModel::GLSL450,
                        spv::ExecutionModel::GLCompute, uint_);
    choose_data_types();
    declare_shader_memory();
    const Type* passed = dice_.pick(world_.data_types);
    for (uint32_t count = dice_.below(3); count > 0; --count) add_callee(passed);
    Value own_trace;
    const auto prologue = [&](Statements& statements) {
      const Value shared = enter_shader_function(statements);
      statements.store(shared, world_.random_constant(shared.type->pointee));
      own_trace = statements.chain(buffers_[0], uint_, {statements.number(0).id, invocation_.id});
    };
    const auto epilogue = [&](Statements& statements) {
      statements.store(own_trace, statements.load(world_.trace));
    };
    const Graph graph = structured_graph(dice_, static_cast<int>(dice_.between(1, 7)));
    add_function(world_, main_, graph, {locals(passed), prologue, epilogue});
    return finish(0x10300);
  }

  std::optional<Program> kernel(uint64_t address) {
    world_.is_kernel = true;
    require({Capability::Addresses, Capability::Kernel});
    declare_entry_point(spv::AddressingModel::Physical64, spv::MemoryModel::OpenCL,
                        spv::ExecutionModel::Kernel, module_.integer(64));
    choose_data_types();
    const Type* cell = module_.array(uint_, 4, Layout::hidden);
    const Type* cells = module_.array(cell, kInvocations, Layout::hidden);
    Value own_trace;
    const auto prologue = [&](Statements& statements) {
      const Value buffer = buffers_.emplace_back(
          statements.emit(OpConvertUToPtr, module_.pointer(StorageClass::CrossWorkgroup, cells),
                          {module_.splat(module_.integer(64), address).id}));
      load_invocation(statements);
      const Value own = statements.keep(statements.chain(buffer, cell, {invocation_.id}));
      own_trace = statements.chain(own, uint_, {statements.number(0).id});
      statements.observe(statements.load(own_trace));
      statements.observe(invocation_);
    };
    const auto epilogue = [&](Statements& statements) {
      statements.store(own_trace, statements.load(world_.trace));
    };
    const Graph graph = unstructured_graph(dice_, static_cast<int>(dice_.between(3, 16)));
    add_function(world_, main_, graph, {locals(uint_), prologue, epilogue});
    return finish(0x10000);
  }

 private:
  void require(std::vector<Capability> capabilities) {
    for (const Capability width : {Capability::Int8, Capability::Int16, Capability::Int64}) {
      capabilities.push_back(width);
    }
    for (const Capability capability : capabilities) {
      module_.preamble.push_back({OpCapability, {}, {word(capability)}});
    }
  }

  void declare_entry_point(spv::AddressingModel addressing, spv::MemoryModel memory,
                           spv::ExecutionModel model, const Type* size_type) {
    global_id_ = module_.variable(StorageClass::Input, module_.vector(size_type, 3));
    module_.decorate(global_id_.id, Decoration::BuiltIn, {word(spv::BuiltIn::GlobalInvocationId)});
    Words entry_point = with_string({word(model), main_.id}, "main");
    entry_point.push_back(global_id_.id);
    const Words size = {main_.id, word(spv::ExecutionMode::LocalSize), Program::kWorkgroupSize, 1,
                        1};
    module_.preamble.push_back({OpMemoryModel, {}, {word(addressing), word(memory)}});
    module_.preamble.push_back({OpEntryPoint, {}, entry_point});
    module_.preamble.push_back({OpExecutionMode, {}, size});
  }

  const Type* memory_type(Layout layout, int depth) {
    switch (dice_.below(depth > 0 ? 7 : 4)) {
      case 0:
      case 1: return uint_;
      case 2: return module_.vector(uint_, dice_.between(2, 4));
      case 3: return module_.vector(module_.integer(64), dice_.pick({1, 1, 2}));
      case 4: return struct_type(layout, depth - 1);
      default: {
        const Type* element = memory_type(layout, depth - 1);
        return module_.array(element, dice_.between(2, element->width ? 4 : 2), layout);
      }
    }
  }

  /// It has a 32-bit member, so that a pointer to one can always be had.
  const Type* struct_type(Layout layout, int depth) {
    std::vector<const Type*> members(dice_.between(1, 2));
    for (const Type*& member : members) member = memory_type(layout, depth);
    members.insert(members.begin() + dice_.below(members.size() + 1), uint_);
    return module_.structure(members, layout, dice_.pick({0, 0, 4}));
  }

  void choose_data_types() {
    const Type* narrow = module_.integer(dice_.pick({8, 16}));
    const Type* any = module_.integer(dice_.pick({8, 16, 32, 64}));
    world_.data_types = {uint_,
                         uint_,
                         uint_,
                         module_.boolean(),
                         dice_.pick({narrow, module_.integer(64)}),
                         module_.vector(any, dice_.between(2, 4)),
                         memory_type(Layout::hidden, 2)};
  }

  Value declare_block(StorageClass storage, const Type* block) {
    const Value variable = module_.variable(storage, block);
    if (storage == StorageClass::PushConstant) return variable;
    module_.decorate(variable.id, Decoration::DescriptorSet, {0});
    module_.decorate(variable.id, Decoration::Binding, {static_cast<uint32_t>(buffers_.size())});
    return buffers_.emplace_back(variable);
  }

  const Type* block_type(const std::vector<const Type*>& members) {
    const Type* block = module_.structure(members, Layout::declared);
    module_.decorate(block->id, Decoration::Block);
    return block;
  }

  /// Two storage buffers, each with a trace and a cell for every invocation, and the other classes.
  void declare_shader_memory() {
    cell_ = struct_type(Layout::declared, 2);
    const Type* storage = block_type({module_.array(uint_, kInvocations, Layout::declared),
                                      module_.array(cell_, kInvocations, Layout::declared, true)});
    declare_block(StorageClass::StorageBuffer, storage);
    declare_block(StorageClass::StorageBuffer, storage);
    const Type* input = block_type({module_.array(module_.vector(uint_, 4), 4, Layout::declared)});
    world_.inputs = {declare_block(StorageClass::Uniform, input),
                     declare_block(StorageClass::PushConstant, input)};
    const Type* shared_cell = struct_type(Layout::hidden, 1);
    shared_ = module_.variable(StorageClass::Workgroup,
                               module_.array(shared_cell, Program::kWorkgroupSize, Layout::hidden));
    const Type* private_type = dice_.pick(world_.data_types);
    private_ = module_.variable(StorageClass::Private, private_type,
                                world_.random_constant(private_type).id);
    world_.trace = module_.variable(StorageClass::Private, uint_, module_.splat(uint_, 1).id);
    world_.variable_pointer_types = {
        module_.pointer(StorageClass::StorageBuffer, uint_),
        module_.pointer(StorageClass::StorageBuffer, cell_),
        module_.pointer(StorageClass::StorageBuffer, dice_.pick(cell_->members).type),
        module_.pointer(StorageClass::Workgroup, uint_),
        module_.pointer(StorageClass::Workgroup, dice_.pick(shared_cell->members).type)};
  }

  void load_invocation(Statements& statements) {
    const Value ids = statements.load(global_id_);
    invocation_ = statements.keep(
        statements.emit(OpCompositeExtract, ids.type->members[0].type, {ids.id, 0}));
  }

  /// Makes the invocation's own memory available, and returns its part of the shared memory.
  Value enter_shader_function(Statements& statements) {
    load_invocation(statements);
    statements.keep(private_);
    for (const Value buffer : {buffers_[0], buffers_[1]}) {
      statements.keep(statements.chain(buffer, cell_, {statements.number(1).id, invocation_.id}));
    }
    const Value local = statements.emit(
        OpUMod, uint_, {invocation_.id, statements.number(Program::kWorkgroupSize).id});
    return statements.keep(
        statements.chain(shared_, shared_.type->pointee->members[0].type, {local.id}));
  }

  std::vector<const Type*> locals(const Type* passed) {
    std::vector<const Type*> types = {passed};
    while (dice_.percent(50)) types.push_back(dice_.pick(world_.data_types));
    return types;
  }

  /// `passed` is the type of the local variables that go to functions by pointer.
  void add_callee(const Type* passed) {
    const auto any_type = [&] {
      return dice_.pick(dice_.percent(30) ? world_.variable_pointer_types : world_.data_types);
    };
    Signature callee = {module_.new_id(), dice_.percent(25) ? module_.void_type() : any_type()};
    while (dice_.percent(60)) callee.parameters.push_back(any_type());
    if (dice_.percent(60)) {
      callee.parameters.push_back(module_.pointer(StorageClass::Function, passed));
    }
    const Graph graph = structured_graph(dice_, static_cast<int>(dice_.below(4)));
    const auto prologue = [&](Statements& statements) { enter_shader_function(statements); };
    add_function(world_, callee, graph, {locals(passed), prologue, [](Statements&) {}});
    world_.functions.push_back(callee);
  }

  Words fill(Reference& reference, Value pointer) {
    Words words(pointer.type->pointee->stride() / sizeof(uint32_t));
    for (uint32_t& value : words) value = dice_.integer(32);
    reference.write(pointer, words);
    return words;
  }

  std::optional<Program> finish(uint32_t version) {
    Program program{module_.encode(version)};
    Reference reference(module_);
    for (const Value buffer : buffers_) {
      program.buffers.push_back(
          {buffer.type->storage == StorageClass::Uniform, fill(reference, buffer)});
    }
    if (!world_.is_kernel) program.push_constants = fill(reference, world_.inputs.back());
    for (uint32_t invocation = 0; invocation < kInvocations; ++invocation) {
      reference.store(global_id_, {invocation, 0, 0});
      if (!reference.run(main_.id)) return std::nullopt;
    }
    for (size_t i = 0; i < buffers_.size(); ++i) {
      program.buffers[i].expected = reference.read(buffers_[i]);
    }
    return program;
  }

  World world_;
  Dice& dice_ = world_.dice;
  Module& module_ = world_.module;
  const Type* uint_ = module_.integer(32);
  Signature main_ = {module_.new_id(), module_.void_type()};
  const Type* cell_ = nullptr;
  std::vector<Value> buffers_;
  Value global_id_;
  Value shared_;
  Value private_;
  /// In the function being written.
  Value invocation_;
};

}  // namespace

Program random_shader(uint64_t seed) {
  for (Dice attempts(seed);;) {
    if (auto program = ProgramWriter(attempts.bits()).shader()) return std::move(*program);
  }
}

Program random_kernel(uint64_t seed, uint64_t buffer_address) {
  for (Dice attempts(seed);;) {
    if (auto program = ProgramWriter(attempts.bits()).kernel(buffer_address)) {
      return std::move(*program);
    }
  }
}

}  // namespace nirvana::random
